"""Accounts for every file and row of a load."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.explaining import languages
from stopsql.lists.lookup import tokenizer_of
from stopsql.lists.stop_list import thin_evidence
from stopsql.loading.duplicates import count_duplicates
from stopsql.loading.ledger import Plan
from stopsql.messages import Message, joined, option, worded
from stopsql.notes import Reason, counted, log, skip_notes, some
from stopsql.reading.sources import PythonObject
from stopsql.store import Database

ONE_DOCUMENT = (
    t"The corpus is one document, so variance means nothing here. "
    t"Load it again with {option('split', 'line')}, {option('split', 'paragraph')} or {option('split', 500)}."
)
WHAT_TO_CHECK = t"{option('encoding')}, {option('text_column')} and {option('script')}"


@dataclass(frozen=True)
class Summary:
    figures: pl.DataFrame
    lines: list[Message]
    warnings: list[Message]

    def announced(self) -> pl.DataFrame:
        for line in self.lines:
            log.info(line)
        for line in self.warnings:
            log.warning(line)
        return self.figures


def outdated_note(db: Database) -> str | None:
    outdated = "select coalesce(path, 'piped text') from sources where word_rules is distinct from $now order by place"
    names = [name for (name,) in db.rows(outdated, now=tokenizer_of(db).rules)]
    return f"Read under earlier rules, until they are loaded again: {some(names)}." if names else None


def language_notes(db: Database, earlier: Collection[str] = ()) -> tuple[list[Message], list[Message]]:
    """A summary's lines, and its warnings."""
    found, not_prose = languages.shares(db), thin_evidence(db, among=["not prose"])
    lines: list[Message] = (
        [f"{'Languages' if len(found) > 1 else 'Language'}: {languages.described(found)}."] if found else []
    )
    return lines, [doubt for _, doubt in languages.doubts(db, earlier)] + ([not_prose] if not_prose else [])


def summarise(
    db: Database, plan: Plan, first_doc_id: int, skipped: Mapping[Reason, list[str]], earlier_languages: Collection[str]
) -> Summary:
    figures = db.frame_of_step("summary", first_doc_id=first_doc_id).with_columns(
        duplicates=count_duplicates(db),
        skipped=sum(map(len, skipped.values())),
        unchanged=len(plan.unchanged),
    )
    got = figures.row(0, named=True)
    dropped = got["dropped_duplicates"]
    # A file that is emptied, or holds only duplicates, is an honest update of a corpus that has words.
    if not got["corpus_tokens"] or (plan.to_read and not (got["tokens"] or dropped or plan.unchanged or plan.stale)):
        names = some([source.shown for source in plan.to_read.values()], most=3)
        causes = [reason for reason in skipped if "PDF" in worded(reason).shell]
        cure = t"skipped {joined(' and ', causes)}" if causes else t"check the file, and {WHAT_TO_CHECK}"
        raise StopsqlError(t"{names}: no words found; {cure}")

    lines: list[Message] = []
    if plan.to_read:
        lines.append(
            f"Loaded {counted(got['documents'], 'document')} and {counted(got['tokens'], 'token')} "
            f"from {counted(len(plan.to_read), 'source')}."
        )
    if plan.changed:
        lines.append(f"Replaced the earlier documents of {some(plan.changed)}.")
    if plan.unchanged:
        lines.append(f"Skipped {len(plan.unchanged):,} unchanged since the last load: {some(plan.unchanged, 3)}.")
    if got["empty"]:
        empty = db.rows("select name from documents where length = 0 and doc_id >= $first limit 3", first=first_doc_id)
        lines.append(f"{got['empty']:,} empty, with no word, such as {', '.join(name for (name,) in empty)}.")
    if dropped:
        lines.append(f"Dropped {counted(dropped, 'exact duplicate')}.")
    if got["duplicates"]:
        lines.append(
            t"The corpus holds {counted(got['duplicates'], 'exact duplicate')}; {option('dedupe', True)} drops them."
        )
    lines.append(
        f"The corpus has {counted(got['corpus_documents'], 'document')}, {counted(got['corpus_tokens'], 'token')} "
        f"and {counted(got['corpus_terms'], 'term')}."
    )
    named, warnings = language_notes(db, earlier_languages)
    lines += named
    warnings += skip_notes(skipped)
    if plan.gone:
        warnings.append(t"Gone from disk, but still in the corpus until {option('replace', True)}: {some(plan.gone)}.")
    if twins := [f"{new} (as {old})" for new, old in plan.namesakes]:
        warnings.append(f"Probably counted twice, since a file of the same name is among those: {some(twins)}.")
    if got["duplicates"] and (repeated := _repeated_objects(db, plan, first_doc_id)):
        warnings.append(
            t"The corpus already held every text of {some(repeated)}, so they count twice; "
            t"{option('dedupe', True)} drops them."
        )
    if outdated := outdated_note(db):
        warnings.append(outdated)
    if got["corpus_documents"] == 1:
        warnings.append(ONE_DOCUMENT)
    return Summary(figures, lines, warnings)


def _repeated_objects(db: Database, plan: Plan, first_doc_id: int) -> list[str]:
    """A file is known by its path, and is never counted twice. A frame has none."""
    objects = {number: source.shown for number, source in plan.to_read.items() if isinstance(source, PythonObject)}
    if not objects or (first_doc_id == 1 and len(plan.to_read) == 1):
        return []
    repeated = db.frame_of_step("repeated_sources", first_doc_id=first_doc_id)["source_id"]
    return [objects[number] for number in repeated if number in objects]
