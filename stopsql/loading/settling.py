"""Once new documents are in, settles which stored ones they replace, and gives them those documents' identities."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.loading import kept_columns
from stopsql.loading.duplicates import misplaced_copies
from stopsql.loading.ledger import Changes
from stopsql.messages import option
from stopsql.notes import counted
from stopsql.reading.files import File
from stopsql.reading.options import OUR_COLUMNS, ReadOptions
from stopsql.store import Database
from stopsql.store.steps import identifier


class Settled(NamedTuple):
    known_ids: int = 0  # of the new documents' ids, those that the corpus had
    in_other_sources: int = 0  # of those, the ones whose earlier document no changed file replaces
    unedited: int = 0  # of all those, the ones whose text is the same
    pruned: int = 0
    notes: Sequence[str] = ()


def settle(db: Database, changes: Changes, options: ReadOptions, first_doc_id: int, update: bool) -> Settled:
    kept_columns.mirror(db)
    settled, may_replace = Settled(), first_doc_id > 1 or update
    schema = {"source_id": pl.UInt32, "successor": pl.UInt32}
    successors = pl.DataFrame(list(changes.successors.items()), schema, orient="row")
    own_columns = list(map(identifier, _users_columns(db, options.keep_column)))
    if may_replace:
        db.table_of_step("identities", successors=successors, first_doc_id=first_doc_id, is_update=update)
        has_files = any(isinstance(source, File) for source in changes.to_read.values())
        settled = _checked(db, update, options.dedupe, has_files)
        db.table_of_step("heirs", first_doc_id=first_doc_id, own_columns=own_columns)
    _forget(db, "(select doc_id from identities where is_leaving)" if may_replace else "(from documents limit 0)")
    # Once the old values are gone, and before any update, after which DuckDB could not make an index again.
    if any(getattr(source, "format", None) in kept_columns.UNTYPED for source in changes.to_read.values()):
        settled = settled._replace(notes=list(kept_columns.give_types(db, options.keep_column)))
    if may_replace:
        if db.value("select count(old_id) from heirs"):
            db.run_step("inherit", own_columns=own_columns)
        db.run_step("forget_sources", successors=successors)
    last = db.value("select greatest(max(doc_id), (select max(doc_id) from stopsql_dropped)) from documents")
    db.set(stopsql_last_doc_id=str(max(last or 0, first_doc_id - 1)))
    return settled


def _forget(db: Database, leaving: str) -> None:
    needless, needed = misplaced_copies(db, leaving)
    # A dropped copy takes its words from the document that it was dropped for, so that one goes last.
    if len(needed):
        db.run_step("restore", needed=needed)
    if len(needless) or db.value(f"select count(*) from {leaving}"):
        db.run_step("forget", leaving=leaving, needless=needless)


def _checked(db: Database, update: bool, dedupe: bool, has_files: bool) -> Settled:
    """What a program passes is always added, so only a file or a pipe is refused as a repeat."""
    found = db.frame_of_step("shared_ids").row(0, named=True)
    if update and found["ambiguous"] is not None:
        raise StopsqlError(
            t"the id {found['ambiguous']!r} names more than one document, so {option('update', True)} cannot tell "
            t"which to replace; name a column of unique ids with {option('id_column')}"
        )
    shared, same = found["in_other_sources"], found["same_in_other_sources"]
    if has_files and not update and shared and 2 * same >= shared and not (dedupe and same == shared):
        raise StopsqlError(
            t"the corpus has {counted(same, 'document')} of this table already, with the same id and text; "
            t"to replace those whose ids it has, add {option('update', True)}"
        )
    return Settled(found["known_ids"], shared, found["unedited"], found["pruned"])


def _users_columns(db: Database, kept: Sequence[str]) -> list[str]:
    """Those to which this load gives no value."""
    filled = {*OUR_COLUMNS, *map(str.lower, kept)}
    return [name for name, *_ in db.rows("describe documents") if name.lower() not in filled]
