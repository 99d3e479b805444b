"""Takes listed words out of texts, and leaves every other character as it is."""

import polars as pl

from stopsql.errors import UsageError
from stopsql.lists.lookup import tokenizer_of
from stopsql.store import Database
from stopsql.text.segmenter import ADDED_BREAKS
from stopsql.text.tokenizer import Segment


class Remover:
    def __init__(self, db: Database, listed: pl.DataFrame, clitics: bool, segment: Segment) -> None:
        self._tokenizer, self._segment = tokenizer_of(db), segment
        self._spared = db.frame_of_step("spared_forms", listed_terms=listed)["form"].implode()
        self._listed = pl.concat([listed["term"], *([self._behind_clitics(db, listed)] if clitics else [])]).implode()

    def __call__(self, texts: pl.Series) -> pl.Series:
        if texts.dtype != pl.String:
            return self._from_lists(texts)
        chunks = texts.str.split(" ")
        distinct = chunks.explode(empty_as_null=False, keep_nulls=False).unique()
        is_unspaced = self._tokenizer.needs_segmenting(distinct).any()
        if is_unspaced:
            chunks = self._tokenizer.segmented(texts, self._segment).str.split(" ")
            distinct = chunks.explode(empty_as_null=False, keep_nulls=False).unique()
        old, new = self._changes(distinct)
        # A chunk that was only a listed word becomes null, and its space goes with it.
        cleaned = chunks.list.eval(pl.element().replace(old, new)).list.join(" ", ignore_nulls=True)
        return cleaned.str.replace_all(ADDED_BREAKS, "") if is_unspaced else cleaned

    def _changes(self, chunks: pl.Series) -> tuple[pl.Series, pl.Series]:
        pieces = pl.DataFrame({"form": self._tokenizer.pieces(chunks)}).with_row_index("chunk")
        pieces = pieces.explode("form", empty_as_null=False)
        changes = (
            pieces.with_columns(goes=self._goes(pieces["form"]))
            .filter(pl.col("chunk").is_in(pl.col("chunk").filter("goes").implode()))
            .group_by("chunk")
            .agg(pl.col("form").filter(~pl.col("goes")))
            # Between unspaced words a space is left, or the neighbours might join into a new word.
            .with_columns(pl.col("form").list.join("").replace({"": None, "\0": " \0"}))
        )
        return chunks.gather(changes["chunk"]), changes["form"]

    def _from_lists(self, texts: pl.Series) -> pl.Series:
        tokens = texts.explode(empty_as_null=False).drop_nulls().unique()
        gone = tokens.filter(self._goes(tokens.str.strip_chars())).implode()
        return texts.list.filter(~pl.element().is_in(gone).fill_null(False))

    def _goes(self, pieces: pl.Series) -> pl.Series:
        return self._tokenizer.terms(pieces).is_in(self._listed).fill_null(False) & ~pieces.is_in(self._spared)

    def _behind_clitics(self, db: Database, listed: pl.DataFrame) -> pl.Series:
        profile = self._tokenizer.profile
        if not profile.proclitics:
            raise UsageError("--clitics needs a corpus in Arabic or Hebrew; if this is one, load it with --lang")
        return db.frame_of_step(
            "behind_clitics",
            listed_terms=listed,
            proclitics=pl.DataFrame({"proclitic": profile.proclitics, "article": profile.article}),
            lookalikes=pl.DataFrame({"term": profile.clitic_lookalikes}, {"term": pl.String}),
        )["term"]
