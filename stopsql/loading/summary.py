"""Accounts for every file and row of a load."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.lists import languages
from stopsql.lists.stop_list import thin_evidence
from stopsql.loading.duplicates import count_duplicates
from stopsql.loading.ledger import Changes
from stopsql.loading.preparing import Mode
from stopsql.loading.settling import Settled
from stopsql.messages import Message, joined, option, worded
from stopsql.notes import Reason, counted, log, skip_notes, some
from stopsql.reading.sources import PythonObject
from stopsql.store import Database

ONE_DOCUMENT = (
    t"The corpus is one document, so variance means nothing here. "
    t"Load it again with {option('split', 'line')}, {option('split', 'paragraph')} or {option('split', 500)}."
)
Figures = Mapping[str, int]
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


def language_notes(db: Database, earlier: Collection[str] = ()) -> tuple[list[Message], list[Message]]:
    """A summary's lines, and its warnings."""
    found, not_prose = languages.shares(db), thin_evidence(db, among=["not prose"])
    lines: list[Message] = (
        [f"{'Languages' if len(found) > 1 else 'Language'}: {languages.described(found)}."] if found else []
    )
    return lines, [doubt for _, doubt in languages.doubts(db, earlier)] + ([not_prose] if not_prose else [])


def summarise(
    db: Database,
    changes: Changes,
    settled: Settled,
    mode: Mode,
    skipped: Mapping[Reason, list[str]],
    earlier_languages: Collection[str],
) -> Summary:
    figures = db.frame_of_step("summary", first_source_id=changes.first_source_id).with_columns(
        duplicates=count_duplicates(db),
        skipped=sum(map(len, skipped.values())),
        unchanged=len(changes.unchanged),
        updated=settled.known_ids if mode.update else 0,
        pruned=settled.pruned,
    )
    got = figures.row(0, named=True)
    _refuse_emptiness(got, changes, skipped)
    named, doubts = language_notes(db, earlier_languages)
    warnings = [*doubts, *skip_notes(skipped), *settled.notes, *_warnings(db, got, changes, settled, mode)]
    return Summary(figures, [*_lines(db, got, changes, settled, mode), *named], warnings)


def _refuse_emptiness(got: Figures, changes: Changes, skipped: Collection[Reason]) -> None:
    """A file that is emptied, or holds only duplicates, is an honest update of a corpus that has words."""
    if got["pruned"] and not got["corpus_tokens"]:
        raise StopsqlError(t"{option('prune', True)} would empty the corpus; are its files where they were?")
    is_honest = got["tokens"] or got["dropped_duplicates"] or got["updated"] or changes.unchanged or changes.successors
    if not got["corpus_tokens"] or (changes.to_read and not is_honest):
        names = some([source.shown for source in changes.to_read.values()], most=3)
        causes = [reason for reason in skipped if "PDF" in worded(reason).shell]
        cure = t"skipped {joined(' and ', causes)}" if causes else t"check the file, and {WHAT_TO_CHECK}"
        raise StopsqlError(t"{names}: no words found; {cure}")


def _lines(db: Database, got: Figures, changes: Changes, settled: Settled, mode: Mode) -> Iterator[Message]:
    if changes.to_read:
        sources = counted(len(changes.to_read), "source")
        yield f"Loaded {counted(got['documents'], 'document')} and {counted(got['tokens'], 'token')} from {sources}."
    if changes.changed:
        yield f"Replaced the earlier documents of {some(changes.changed)}."
    if mode.update and changes.to_read:
        edited = f", of which {got['updated'] - settled.unedited:,} had another text" if settled.unedited else ""
        yield f"Updated {counted(got['updated'], 'document')}{edited}."
    if mode.prune:
        yield f"Pruned {counted(got['pruned'], 'document')}."
    if changes.unchanged:
        yield f"Skipped {len(changes.unchanged):,} unchanged since the last load: {some(changes.unchanged, 3)}."
    if got["empty"]:
        empty = "select name from documents where length = 0 and source_id >= $first limit 3"
        names = ", ".join(str(name) for (name,) in db.rows(empty, first=changes.first_source_id))
        yield f"{got['empty']:,} empty, with no word, such as {names}."
    if got["dropped_duplicates"]:
        yield f"Dropped {counted(got['dropped_duplicates'], 'exact duplicate')}."
    if got["duplicates"]:
        yield t"The corpus holds {counted(got['duplicates'], 'exact duplicate')}; {option('dedupe', True)} drops them."
    yield (
        f"The corpus has {counted(got['corpus_documents'], 'document')}, {counted(got['corpus_tokens'], 'token')} "
        f"and {counted(got['corpus_terms'], 'term')}."
    )


def _warnings(db: Database, got: Figures, changes: Changes, settled: Settled, mode: Mode) -> Iterator[Message]:
    if (gone := some([str(entry.path) for entry in changes.gone])) and mode.prune:
        yield (
            f"Not pruned, since their folder is missing or empty, as if its disk were not mounted: {gone}. "
            "If it is gone for good, make that folder again with a hidden file in it."
        )
    elif gone:
        yield t"Gone from disk, but still in the corpus until {option('prune', True)}: {gone}."
    if twins := [f"{new} (as {old})" for new, old in changes.namesakes]:
        yield f"Probably counted twice, since a file of the same name is among those: {some(twins)}."
    if settled.in_other_sources and not mode.update and got["dropped_duplicates"] < settled.in_other_sources:
        yield (
            t"The corpus already had {counted(settled.in_other_sources, 'id')} of this load, and now has both "
            t"documents of each. {option('update', True)} would have replaced the earlier ones."
        )
    if got["duplicates"] and (repeated := _repeated_objects(db, changes)):
        yield (
            t"The corpus already held every text of {some(repeated)}, so they count twice; "
            t"{option('dedupe', True)} drops them."
        )
    if got["corpus_documents"] == 1:
        yield ONE_DOCUMENT


def _repeated_objects(db: Database, changes: Changes) -> list[str]:
    """A file is known by its path, and is never counted twice. A frame has none."""
    objects = {number: source.shown for number, source in changes.to_read.items() if isinstance(source, PythonObject)}
    if max(objects, default=1) == 1:
        return []
    repeated = db.frame_of_step("repeated_sources", first_source_id=changes.first_source_id)["source_id"]
    return [objects[number] for number in repeated if number in objects]
