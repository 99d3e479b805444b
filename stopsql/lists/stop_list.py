"""Reads the stop list. Its one definition is sql/lists/stop_list.sql."""

from dataclasses import dataclass
from typing import Self, Unpack

import polars as pl

from stopsql.errors import require_count
from stopsql.notes import counted, log
from stopsql.ranking import election
from stopsql.ranking.methods import DEFAULT_BALLOT, Ballot, Vote
from stopsql.store import Database

UNSCREENED_LENGTH = 100
THIN_EVIDENCE = {
    "too little text": "This corpus is too small for the screen, which needs 2,000 words and is surer with 20,000",
    "no word order": "The words of this corpus seem to be shuffled, and the screen reads their order",
}


class ListOptions(Vote, total=False):
    """The options that choose a list."""

    top: int | None
    method: str | None
    screen: bool


@dataclass(frozen=True)
class Choice:
    ballot: Ballot = DEFAULT_BALLOT
    top: int | None = None
    screen: bool = True

    @classmethod
    def of(cls, top: int | None = None, method: str | None = None, screen: bool = True, **vote: Unpack[Vote]) -> Self:
        require_count("--top", top)
        return cls(Ballot.of(method, **vote), top or (None if screen else UNSCREENED_LENGTH), screen)


def read(db: Database, choice: Choice) -> pl.DataFrame:
    """`rank` and `term`."""
    election.check(db, choice.ballot)
    return db.step("lists/stop_list", ballot=choice.ballot, length=choice.top, screen=choice.screen)


def read_with_notes(db: Database, choice: Choice) -> pl.DataFrame:
    listed = read(db, choice)
    more = "use --no-screen for the raw ranking, or decide on words with `review` or `mark`"
    if not choice.screen:
        return listed
    note_sample(db, "The verdicts")
    if doubt := thin_evidence(db):
        log.warning(f"{doubt}, so it stops no word; {more}.")
    elif len(listed) < (choice.top or 1):
        log.warning(f"Only {counted(len(listed), 'term')} pass the screen; for more, {more}.")
    return listed


def thin_evidence(db: Database) -> str | None:
    """Why the screen gave no verdicts, if so."""
    bases = {basis for (basis,) in db.run("select distinct basis from verdicts")}
    return next((doubt for basis, doubt in THIN_EVIDENCE.items() if basis in bases), None)


def note_sample(db: Database, what: str) -> None:
    if db.prefix():
        documents = counted(db.value("select count(*) from sample_documents"), "document")
        log.warning(f"{what} rest on a sample of {documents}, which is all that a Spark load keeps.")
