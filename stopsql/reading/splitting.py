"""`--split` and `--strip`."""

from collections.abc import Iterable, Iterator

import polars as pl

from stopsql.errors import StopsqlError, UsageError
from stopsql.messages import Wording, option
from stopsql.reading.batches import by_size
from stopsql.reading.options import ReadOptions
from stopsql.text.segmenter import ADDED_BREAKS
from stopsql.text.tokenizer import Tokenizer

ENDS = {"line": r"\r\n|[\n\r]", "paragraph": r"\r?\n\s*\n"}


def split(batches: Iterable[pl.DataFrame], options: ReadOptions, tokenizer: Tokenizer) -> Iterator[pl.DataFrame]:
    """Parts are named `name:1`, `name:2`, … Blank ones are dropped, but a blank text stays as one document."""
    if options.split == "file":
        yield from batches
        return
    carried, parts_before = "", 0
    for batch in batches:
        texts = _texts(batch, option("split"))
        texts = texts.clone().scatter(0, carried + texts[0]) if carried else texts
        parts = batch.with_columns(
            is_blank=~texts.str.contains(r"\S") & ~batch["continues"],
            text=_parts(texts, options.split, tokenizer),
            first=pl.when(pl.int_range(pl.len()) == 0).then(parts_before + 1).otherwise(1),
        )
        parts = parts.with_columns(number=pl.int_ranges("first", pl.col("first") + pl.col("text").list.len()))
        parts = parts.explode("text", "number", empty_as_null=False)
        carried, parts_before = "", 0
        if batch["continues"][-1]:
            carried, parts_before = parts["text"][-1], parts["number"][-1] - 1
            if len(carried) > options.budget.document:
                raise StopsqlError(t"{parts['name'][-1]}: a part {options.too_large}; try {option('split', 1000)}")
            parts = parts.head(-1)
        parts = parts.filter(pl.col("text").str.contains(r"\S") | (pl.col("is_blank") & (pl.col("number") == 1)))
        for some in by_size(parts, options.budget.batch):
            yield some.with_columns(name=pl.format("{}:{}", "name", "number")).select(batch.columns)


def stripped(batch: pl.DataFrame, patterns: Iterable[str]) -> pl.DataFrame:
    for pattern in patterns:
        batch = batch.with_columns(_texts(batch, option("strip")).str.replace_all(f"(?mR){pattern}", " "))
    return batch


def _texts(batch: pl.DataFrame, asked: Wording) -> pl.Series:
    if batch["text"].dtype != pl.String:
        raise UsageError(t"{asked} works on text, and this column holds lists of tokens; leave it out")
    return batch["text"]


def _parts(texts: pl.Series, how: str, tokenizer: Tokenizer) -> pl.Series:
    """Each text as a list of parts that join up to it again."""
    if how in ENDS:
        return texts.str.replace_all(ENDS[how], "${0}\0").str.split("\0")
    words_so_far = pl.col("term").is_not_null().cum_sum().over("text").cast(pl.Int64)
    parts = (
        tokenizer.table(texts)
        .group_by("text", part=(words_so_far - 1).clip(0) // int(how), maintain_order=True)
        .agg(pl.col("form").str.join(""))
        .group_by("text", maintain_order=True)
        .agg(pl.col("form").str.replace_all(ADDED_BREAKS, ""))
    )
    every_text = texts.to_frame("whole").with_row_index("text")
    return every_text.join(parts, on="text", how="left", maintain_order="left")["form"].fill_null([""])
