"""Gathers documents into batches of about the same number of bytes, and checks them."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import polars as pl

from stopsql.errors import StopsqlError
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Record, Skip
from stopsql.reading.sources import Source, read
from stopsql.reading.streams import ENCODING_CURE

ROW_BYTES = 40  # what a document costs beside its text


def batches(sources: Mapping[int, Source], options: ReadOptions, skip: Skip) -> Iterator[pl.DataFrame]:
    """Columns: source_id, row, name, label, continues, text. A text that continues ends its batch."""
    rows: list[tuple[object, ...]] = []
    size, kind = 0, None
    for source_id, source in sources.items():
        folder = source.folder if options.label_from_folder and isinstance(source, File) else None
        item = None
        for item in read(source, options, skip):
            if rows and (size > options.budget.batch or type(getattr(item, "text", None)) is not kind):
                yield _frame(rows)
                rows, size = [], 0
            if isinstance(item, Record):
                text, row, name, label, continues = item
                name = name or (source.name if row is None else f"{source.name}:{row}")
                rows.append((source_id, row, name, folder or label, continues, text))
                kind = type(text)
                # A character takes one to three bytes, and a token about eight.
                size += ROW_BYTES + len(text) * (2 if kind is str else 8) + continues * options.budget.batch
            else:
                yield from by_size(_completed(item, source_id, source.name, folder), options.budget.batch)
        if item is None:
            skip("files with no rows", source.name)
    if rows:
        yield _frame(rows)


def as_strings(texts: pl.Series) -> pl.Series:
    return texts if texts.dtype == pl.String else texts.list.join(" ")


def by_size(batch: pl.DataFrame, size: int) -> Iterator[pl.DataFrame]:
    totals = np.cumsum(as_strings(batch["text"]).str.len_bytes().to_numpy() + ROW_BYTES, dtype=np.int64)
    if len(totals):
        even = totals[-1] // max(1, round(totals[-1] / size)) + 1
        ends = [*(np.flatnonzero(np.diff(totals // even)) + 1), len(batch)]
        yield from (batch[start:end] for start, end in zip([0, *ends], ends, strict=False))


def checked(
    frames: Iterable[pl.DataFrame], sources: Mapping[int, Source], options: ReadOptions
) -> Iterator[pl.DataFrame]:
    for batch in frames:
        texts = as_strings(batch["text"])
        for is_bad, cause in [
            (texts.str.contains("\0", literal=True), f"holds NUL; if it is text, {ENCODING_CURE}"),
            (
                texts.str.len_bytes() > options.budget.document,
                f"{options.too_large}; split it, or raise --memory",
            ),
            (_holds_sentences(batch["text"]), "is a list of texts, not of tokens; give each text a row of its own"),
        ]:
            if is_bad.any():
                raise StopsqlError(f"{origin(batch, is_bad.arg_true()[0], sources)}: the text {cause}")
        yield batch.with_columns(pl.col("name", "label").str.strip_chars().replace("", None))


def _holds_sentences(texts: pl.Series) -> pl.Series:
    """A token may be a few words, as in Vietnamese, but not a dozen."""
    if texts.dtype == pl.String:
        return pl.Series([False])
    return (
        texts.list.eval(pl.element().filter(pl.element().str.len_bytes() > 40).str.count_matches(" ")).list.max() > 10
    )


def origin(batch: pl.DataFrame, index: int, sources: Mapping[int, Source]) -> str:
    row = batch["row"][index]
    return sources[batch["source_id"][index]].shown + ("" if row is None else f", row {row}")


def _frame(rows: list[tuple[object, ...]]) -> pl.DataFrame:
    text = pl.String() if isinstance(rows[0][-1], str) else pl.List(pl.String)
    types = [pl.UInt32(), pl.Int64(), pl.String(), pl.String(), pl.Boolean(), text]
    names = ["source_id", "row", "name", "label", "continues", "text"]
    return pl.DataFrame(list(map(_series, names, zip(*rows, strict=True), types)))


def _series(name: str, values: tuple[object, ...], dtype: pl.DataType) -> pl.Series:
    try:
        return pl.Series(name, values, dtype)
    except (UnicodeEncodeError, TypeError):
        return pl.Series(name, [without_surrogates(value) for value in values], dtype)


def without_surrogates(value: object) -> object:
    """Half an emoji from a cut-off tweet, or a stray byte in a file's name: never part of a word."""
    if isinstance(value, list):
        return [without_surrogates(token) for token in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _completed(frame: pl.DataFrame, source_id: int, name: str, folder: str | None) -> pl.DataFrame:
    by_row = pl.concat_str(pl.lit(f"{without_surrogates(name)}:"), "row")
    return frame.select(
        source_id=pl.lit(source_id, pl.UInt32),
        row="row",
        name=pl.coalesce(pl.col("name").replace("", None), by_row) if _lacks_names(frame) else "name",
        label=pl.lit(folder) if folder else "label",
        continues=pl.lit(False),
        text="text",
    )


def _lacks_names(frame: pl.DataFrame) -> bool:
    return frame["name"].has_nulls() or bool((frame["name"] == "").any())
