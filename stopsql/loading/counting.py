"""Lays an encoded batch out as rows. It counts; every formula is in sql/."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from stopsql.text.encoder import Encoded
from stopsql.text.gaps import Gap
from stopsql.text.interning import Ids, Offsets, running_total
from stopsql.text.vocabulary import NO_TERM

PASSAGE = 1024  # pieces. DuckDB reads 2,048 rows at a time, so a row must stay small.


@dataclass(frozen=True)
class Counted:
    lengths: Ids  # of each document, in words
    passages: pl.DataFrame  # doc_id counts from 0 within the batch
    counts: pl.DataFrame  # a row per term in a document: term_id, n, length
    piece_counts: Offsets  # by piece


def count(batch: Encoded) -> Counted:
    passages, lengths = _passages(batch)
    return Counted(lengths, passages, _term_counts(batch, lengths), np.bincount(batch.pieces))


def _passages(batch: Encoded) -> tuple[pl.DataFrame, Ids]:
    pieces, offsets = batch.pieces, batch.offsets
    per_document = -(-np.diff(offsets) // PASSAGE)
    firsts = running_total(per_document)
    document = np.repeat(np.arange(len(per_document)), per_document)
    starts = offsets[document] + (np.arange(len(document)) - firsts[document]) * PASSAGE
    ends = np.minimum(starts + PASSAGE, offsets[document + 1])
    words_before = running_total(np.add.reduceat(batch.terms != NO_TERM, starts, dtype=np.uint16))
    passages = pl.DataFrame(
        {
            "doc_id": document,
            "first_position": words_before[:-1] - words_before[firsts[document]] + 1,
            "piece_before": np.where(starts > offsets[document], pieces[starts - 1], Gap.EDGE),
            "pieces": _as_lists(pieces, ends - starts),
            "piece_after": np.where(ends < offsets[document + 1], pieces.take(ends, mode="clip"), Gap.EDGE),
        }
    )
    return passages, np.diff(words_before[firsts]).astype(np.uint32)


def _as_lists(values: Ids, sizes: Offsets) -> pl.Series:
    numbered = pl.DataFrame({"list": np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes), "value": values})
    return numbered.set_sorted("list").group_by("list", maintain_order=True).agg("value")["value"]


def _term_counts(batch: Encoded, lengths: Ids) -> pl.DataFrame:
    """Sorts (term, document) as one integer; a run of equal integers is then a count."""
    shift = len(lengths).bit_length()
    key = np.uint32 if int(batch.terms.max(initial=0)).bit_length() + shift < 32 else np.uint64
    keys: NDArray[np.unsignedinteger] = batch.terms.astype(key)
    keys <<= shift
    keys |= np.repeat(np.arange(len(lengths), dtype=key), np.diff(batch.offsets))
    keys.sort()
    keys = keys[len(keys) - int(lengths.sum()) :]  # gaps have no term, and sort first
    is_boundary = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=is_boundary[1:-1])
    boundaries = np.flatnonzero(is_boundary)
    distinct = keys.take(boundaries[:-1])
    return pl.DataFrame(
        {
            "term_id": (distinct >> shift).astype(np.uint32, copy=False),
            "n": np.diff(boundaries).astype(np.uint32),
            "length": lengths.take(distinct & ((1 << shift) - 1)),
        }
    )
