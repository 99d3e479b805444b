"""Stored documents as lists of tokens again, cut by other languages' rules than they were loaded with."""

from collections.abc import Iterator

import polars as pl

from stopsql.store import Database
from stopsql.text.gaps import Gap
from stopsql.text.terms import APOSTROPHES
from stopsql.text.tokenizer import Tokenizer

WORDS_AT_ONCE = 1_000_000
ANY_APOSTROPHE = f"[{APOSTROPHES}ʼ]"


def batches(db: Database, doc_ids: pl.Series, old: Tokenizer, new: Tokenizer) -> Iterator[pl.DataFrame]:
    """As `Writer` takes them, but for the kept columns."""
    documents = db.frame(
        "select doc_id, name, label, source_id, content_hash, length from documents semi join part using (doc_id) "
        "order by doc_id",
        part=doc_ids.to_frame("doc_id"),
    )
    for _, batch in documents.group_by(pl.col("length").cum_sum() // WORDS_AT_ONCE, maintain_order=True):
        pieces = db.frame_of_step("stored_pieces", docs=batch.select("doc_id"))
        tokens = _recut(pieces, old, new).group_by("doc_id").agg("text")
        yield (
            batch.join(tokens, on="doc_id", how="left", maintain_order="left")
            .with_columns(pl.col("text").fill_null([]), row=0, continues=False)
            .drop("doc_id", "length")
        )


def _recut(pieces: pl.DataFrame, old: Tokenizer, new: Tokenizer) -> pl.DataFrame:
    """Languages differ only in how they cut at an apostrophe, so an elision is put back on its word first."""
    examples = {gap.value: gap.token for gap in Gap}
    elisions = [start + "'" for start in old.profile.elisions if not old.settings.pretokenized]
    is_elided = pl.col("form").str.to_lowercase().str.replace(ANY_APOSTROPHE, "'").is_in(elisions)
    follows = is_elided.shift() & pl.col("form").is_not_null() & (pl.col("doc_id") == pl.col("doc_id").shift())
    words = pieces.group_by((~follows.fill_null(False)).cum_sum().alias("word"), maintain_order=True).agg(
        pl.first("doc_id"), text=pl.coalesce("form", pl.col("piece").replace_strict(examples, default=None)).str.join()
    )
    cut = new.pieces(words["text"].set(~words["text"].str.contains(ANY_APOSTROPHE), None))
    return words.with_columns(text=pl.coalesce(cut, pl.concat_list("text"))).explode("text", empty_as_null=False)
