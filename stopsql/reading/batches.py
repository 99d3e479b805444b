"""Gathers documents into batches of about the same number of bytes, and checks them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import Any

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.messages import RAISE_MEMORY
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import KEPT, Record, Skip, as_text
from stopsql.reading.sources import Source, read
from stopsql.reading.streams import ENCODING_CURE

ROW_BYTES = 40  # what a document costs beside its text
TOKEN_CHARACTERS = 4
Row = tuple[Any, ...]


def batches(sources: Mapping[int, Source], options: ReadOptions, skip: Skip) -> Iterator[pl.DataFrame]:
    """Columns: source_id, row, name, label, continues, text, and those kept. A text that continues ends its batch."""

    def size_of(row: Row) -> int:
        continues, text = row[-2:]
        return options.budget.batch if continues else len(text) * (1 if isinstance(text, str) else TOKEN_CHARACTERS)

    items = _rows_and_frames(sources, options, skip)
    for kind, alike in groupby(items, lambda item: isinstance(item[-1], str) if isinstance(item, tuple) else None):
        if kind is None:
            yield from (batch for frame in alike for batch in by_size(frame, options.budget.batch))
        else:
            yield from (_frame(rows, options.keep_column) for rows in in_batches(alike, size_of, options))


def in_batches[Item](
    items: Iterable[Item], characters: Callable[[Item], int], options: ReadOptions
) -> Iterator[list[Item]]:
    batch, size, largest = [], 0, options.budget.batch
    for item in items:
        batch.append(item)
        # A character takes one to three bytes.
        if (size := size + 2 * characters(item) + ROW_BYTES) > largest:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _rows_and_frames(sources: Mapping[int, Source], options: ReadOptions, skip: Skip) -> Iterator[Any]:
    for source_id, source in sources.items():
        item = part = None
        for inner, item in read(source, options, skip):
            if inner is not part:
                part, folder = inner, inner.folder if options.label_from_folder and isinstance(inner, File) else None
            if isinstance(item, Record):
                text, row, name, label, continues, kept = item
                name = name or (inner.name if row is None else f"{inner.name}:{row}")
                yield source_id, row, name, folder or label, kept, continues, text
            else:
                yield _completed(item, source_id, inner.name, folder)
        if item is None and not (isinstance(source, File) and source.format == "pdf"):  # which says why itself
            skip("files with no rows", source.name)


def as_strings(texts: pl.Series) -> pl.Series:
    return texts if texts.dtype == pl.String else texts.list.join(" ")


def by_size(batch: pl.DataFrame, size: int) -> Iterator[pl.DataFrame]:
    totals = (as_strings(batch["text"]).str.len_bytes().cast(pl.Int64) + ROW_BYTES).cum_sum()
    if len(totals):
        even = totals[-1] // max(1, round(totals[-1] / size)) + 1
        ends = (totals // even).unique_counts().cum_sum()
        yield from (batch[start:end] for start, end in pairwise([0, *ends]))


def checked(
    frames: Iterable[pl.DataFrame], sources: Mapping[int, Source], options: ReadOptions
) -> Iterator[pl.DataFrame]:
    for batch in frames:
        texts = as_strings(batch["text"])
        for is_bad, cause in [
            (texts.str.contains("\0", literal=True), t"holds NUL; if it is text, {ENCODING_CURE}"),
            (
                texts.str.len_bytes() > options.budget.document,
                t"{options.too_large}; split it, or {RAISE_MEMORY}",
            ),
            (
                _holds_sentences(batch["text"]),
                "is a list of sentences, where earlier rows hold tokens; load the two kinds apart",
            ),
        ]:
            if is_bad.any():
                raise StopsqlError(t"{origin(batch, is_bad.arg_true()[0], sources)}: the text {cause}")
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


def _frame(rows: list[Row], keep: Sequence[str]) -> pl.DataFrame:
    text = pl.String() if isinstance(rows[0][-1], str) else pl.List(pl.String)
    types = [pl.UInt32(), pl.Int64(), pl.String(), pl.String(), pl.Boolean(), text]
    names = ["source_id", "row", "name", "label", "continues", "text"]
    columns = list(zip(*rows, strict=True))
    kept = columns.pop(4)
    return pl.DataFrame(
        [
            *map(_series, names, columns, types, strict=True),
            *(_kept(name, [cells[place] if cells else None for cells in kept]) for place, name in enumerate(keep)),
        ]
    )


def _kept(name: str, cells: list[Any]) -> pl.Series:
    """Cells of several types are kept as text, but for whole numbers among others."""
    kinds = set(map(type, cells)) - {type(None)}
    if kinds == {int, float}:
        return pl.Series(KEPT + name, cells, pl.Float64, strict=False)
    if len(kinds) == 1 and not kinds & {str, dict}:
        with suppress(TypeError, OverflowError, pl.exceptions.PolarsError):  # a list of several types
            return pl.Series(KEPT + name, cells)
    texts = tuple(None if cell is None else as_text(cell) for cell in cells)
    return _series(KEPT + name, texts, pl.String() if kinds else pl.Null())


def _series(name: str, values: tuple[object, ...], dtype: pl.DataType) -> pl.Series:
    try:
        return pl.Series(name, values, dtype)
    except UnicodeEncodeError, TypeError:
        return pl.Series(name, [without_surrogates(value) for value in values], dtype)


def without_surrogates(value: object) -> object:
    """Half an emoji from a cut-off tweet, or a stray byte in a file's name: never part of a word."""
    if isinstance(value, list):
        return [without_surrogates(token) for token in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _completed(frame: pl.DataFrame, source_id: int, name: str, folder: str | None) -> pl.DataFrame:
    by_row = pl.concat_str(pl.lit(f"{without_surrogates(name)}:"), "row")
    return frame.select(
        pl.selectors.starts_with(KEPT),
        source_id=pl.lit(source_id, pl.UInt32),
        row="row",
        name=pl.coalesce(pl.col("name").replace("", None), by_row) if _lacks_names(frame) else "name",
        label=pl.lit(folder) if folder else "label",
        continues=pl.lit(False),
        text="text",
    )


def _lacks_names(frame: pl.DataFrame) -> bool:
    return frame["name"].has_nulls() or bool((frame["name"] == "").any())
