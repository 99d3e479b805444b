"""Reads the stop list. Its one definition is sql/lists/chosen_list.sql."""

from dataclasses import dataclass, replace
from typing import Self, Unpack

import polars as pl

from stopsql.errors import UsageError, require_choice, require_count
from stopsql.lists import election
from stopsql.messages import Message, command, decision_flag, option
from stopsql.notes import counted, log
from stopsql.ranking.methods import DEFAULT_BALLOT, Ballot, Vote
from stopsql.store import Database

UNSCREENED_LENGTH = 100
FOR_MORE = (
    t"use {option('screen', False)} for the raw ranking, "
    t"or decide on words with {command('review')} or {command('mark')}"
)
PURPOSES = ("general", "search", "topics")
NO_RANKS = pl.DataFrame(schema={"rank": pl.Int64, "term": pl.String})


class ListOptions(Vote, total=False):
    """The options that choose a list."""

    top: int | None
    method: str | None
    screen: bool
    purpose: str
    where: str | None


@dataclass(frozen=True)
class Choice:
    ballot: Ballot = DEFAULT_BALLOT
    top: int | None = None
    screen: bool = True
    purpose: str = "general"
    where: str | None = None

    @classmethod
    def of(
        cls,
        top: int | None = None,
        method: str | None = None,
        screen: bool = True,
        purpose: str = "general",
        where: str | None = None,
        **vote: Unpack[Vote],
    ) -> Self:
        require_count(option("top"), top)
        require_choice(option("purpose"), purpose, PURPOSES)
        if purpose != "general" and not screen:
            raise UsageError(
                t"{option('purpose', purpose)} starts from the screen's list, so leave out {option('screen', False)}"
            )
        return cls(Ballot.of(method, **vote), top or (None if screen else UNSCREENED_LENGTH), screen, purpose, where)

    def arguments(self) -> dict[str, object]:
        return {"ballot": self.ballot, "length": self.top, "screen": self.screen, "purpose": self.purpose}


def read(db: Database, choice: Choice, in_order: bool = True) -> pl.DataFrame:
    """`rank` and `term`. Unless they are wanted `in_order`, most lists need no ranking, and their ranks are null."""
    election.check(db, choice.ballot)
    needs_ranks = in_order or choice.top or choice.ballot.min_frequency > 1
    return db.frame_of_step("stop_list", **choice.arguments(), **({} if needs_ranks else {"election": NO_RANKS}))


def read_with_notes(db: Database, choice: Choice, in_order: bool = True) -> pl.DataFrame:
    listed = read(db, choice, in_order)
    note_doubts(db, choice, len(listed))
    return listed


def note_doubts(db: Database, choice: Choice, length: int) -> None:
    if not choice.screen:
        return
    note_sample(db, "The verdicts")
    if choice.purpose == "topics" and not db.frame_of_step("filler_threshold")["is_measurable"].item():
        log.warning("These documents are too short or too few to tell filler, such as said, from their topics.")
    if doubt := thin_evidence(db):
        log.warning(t"{doubt} For more, {FOR_MORE}.")
    elif length < (choice.top or 1):
        log.warning(t"Only {counted(length, 'term')} pass the screen; for more, {FOR_MORE}.")


def why_empty(db: Database, choice: Choice) -> Message:
    """The cause, and its cure."""
    if (least := choice.ballot.min_frequency) > 1 and len(read(db, replace(choice, ballot=DEFAULT_BALLOT))):
        return t"No word of it occurs {least:,} times; lower {option('min_frequency')}."
    if choice.purpose == "search" and len(read(db, replace(choice, purpose="general"))):
        return t"Each function word is one of this corpus's subjects; {option('purpose', 'general')} lists them."
    if not choice.screen or db.value("select count(*) from verdicts where screen_verdict = 'stop'"):
        clear = command("mark", decision_flag("clear"))
        return t"Every word that would be on it is marked keep; {clear} takes that back."
    return t"{thin_evidence(db) or 'No word passes the screen.'} For more, {FOR_MORE}."


def thin_evidence(db: Database, among: list[str] | None = None) -> str | None:
    """Why the corpus itself gave no verdicts, if so."""
    doubts = db.rows("select doubt, meaning from screen_evidence inner join stopsql_bases on doubt = basis")
    if not doubts or (among and doubts[0][0] not in among):
        return None
    has_any = db.value("select count(*) from verdicts where screen_verdict = 'stop'")
    stopped = "only the known function words of the language" if has_any else "no word"
    return f"{doubts[0][1]}. So the screen stops {stopped}."


def note_sample(db: Database, what: str) -> None:
    if db.layout.is_sample:
        documents = counted(db.frame_of_step("documents_at_hand")["documents"].item(), "document")
        log.warning(f"{what} rest on a sample of {documents}, which is all that a Spark load keeps.")
