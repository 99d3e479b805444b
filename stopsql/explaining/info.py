"""The corpus's size, settings, sources and labels, and what looks wrong with it."""

from collections.abc import Iterator

from stopsql.explaining.boilerplate import boilerplate
from stopsql.explaining.facts import Fact
from stopsql.lists import languages
from stopsql.lists.stop_list import thin_evidence
from stopsql.loading.duplicates import count_duplicates
from stopsql.loading.summary import ONE_DOCUMENT
from stopsql.messages import Message, option, worded
from stopsql.notes import counted
from stopsql.store import Database
from stopsql.text.languages import name_of

MOST_LISTED, MOST_PHRASES = 20, 8
# What is left of UTF-8 that was read as a Western code page, and saved again.
GARBLED = "^([ØÙÚÛÐÑÃÂàâ][ØÙÚÛÐÑÃÂàâªµºŠšŒœŽžŸƒˆ]*|.*[a-z]Ã.?)$"


def info(db: Database) -> Iterator[Fact]:
    size = db.frame_of_step("size").row(0, named=True)
    for name, value in size.items():
        yield "size", name, value
    for name, value in db.settings().items():
        if name not in ("stopsql_word_rules", "stopsql_last_doc_id"):
            yield "settings", name, "your own" if name == "profile" else value
    for code, share in languages.shares(db).items():
        yield "languages", name_of(code), f"{share:.0%}"
    for verdict, terms in db.rows(
        "select verdict, count(*) from verdicts where verdict != 'keep' group by all order by 1 desc"
    ):
        yield "verdicts", verdict, terms
    yield "verdicts", "decided by a person", db.value("select count(*) from decisions")
    yield from _listed("sources", db.frame_of_step("source_sizes").rows())
    yield from _listed("labels", db.rows("select label, documents from labels order by documents desc, label"))
    for name, warning in warnings(db, size):
        yield "warnings", name, worded(warning).shell


def _listed(section: str, rows: list[tuple[str, int | None]]) -> Iterator[Fact]:
    for name, documents in rows[:MOST_LISTED]:
        yield section, name, None if documents is None else counted(documents, "document")
    if len(rows) > MOST_LISTED:
        yield section, "…", f"and {len(rows) - MOST_LISTED:,} more, in the relation `{section}`"


def warnings(db: Database, size: dict[str, int]) -> Iterator[tuple[str, Message]]:
    documents, longest, tokens = db.frame_of_step("documents_at_hand").row(0)
    if db.layout.is_sample:
        sample = counted(documents, "document")
        yield "sample", f"A Spark load keeps {sample}. Verdicts, context and the warnings below rest on them."
    if size["documents"] - size["empty_documents"] == 1:
        yield "one document", ONE_DOCUMENT
    elif longest > max(tokens / 2, 1000) and not db.layout.is_sample:
        yield (
            "one long document",
            t"One document holds {longest / tokens:.0%} of the words; consider {option('split', 500)}.",
        )
    if doubt := thin_evidence(db):
        yield "no verdicts", doubt
    yield from languages.doubts(db)
    if duplicates := count_duplicates(db):
        yield (
            "duplicates",
            t"The corpus holds {counted(duplicates, 'exact duplicate')}; "
            t"to drop them, load with {option('dedupe', True)}.",
        )
    if size["empty_documents"]:
        yield (
            "empty documents",
            f"The statistics leave out {counted(size['empty_documents'], 'document')} with no word.",
        )
    garbled = "select coalesce(sum(frequency), 0) from forms where frequency > 1 and regexp_matches(form, $pattern)"
    if db.value(garbled + " and form not in ('à', 'â', 'Ã')", pattern=GARBLED) > size["tokens"] / 50:
        yield "garbled text", "The text seems to have been decoded wrongly before it was saved (as in Ø§Ù or Ã©)."
    for phrase, share, is_exact in boilerplate(db)[:MOST_PHRASES]:
        portion = f"{'' if is_exact and not db.layout.is_sample else 'about '}{share:.0%} of the documents"
        yield "repeated phrase", t'"{phrase}" is in {portion}. If it is boilerplate, {option("strip")} removes it.'
