"""Gives the stored words the rules of other languages, another profile or another release. It needs no source.

Rules differ only in a form's term, and in how text is cut at an apostrophe. The file keeps what both of those need.
"""

import numpy as np
import polars as pl

from stopsql.budget import Budget
from stopsql.loading.writer import Writer
from stopsql.store import Database
from stopsql.text.encoder import cut_chunks
from stopsql.text.gaps import Gap
from stopsql.text.terms import APOSTROPHES
from stopsql.text.tokenizer import Tokenizer

APOSTROPHE = f"[{APOSTROPHES}ʼ]"
TOUCHING = [Gap.OPENING, Gap.CLOSING]


def recut(db: Database, old_elisions: list[str], tokenizer: Tokenizer, budget: Budget) -> None:
    """Only the documents that hold an outdated piece are written again."""
    db.run_step("set_aside", outdated=_outdated_pieces(db, tokenizer))
    documents = db.frame("select doc_id, length from recut_documents order by doc_id")
    if len(documents):
        words_at_once = budget.batch // 20
        parts = documents.group_by(pl.col("length").cum_sum() // words_at_once, maintain_order=True)
        batches = (_as_tokens(db, part.select("doc_id"), old_elisions, tokenizer) for _, part in parts)
        writer = Writer(db, tokenizer, budget, origin=lambda batch, row: f"document {batch['doc_id'][row]}")
        lengths = pl.concat(writer.write(batches))
        db.execute(
            "update documents set length = new.length, language = null from new where documents.doc_id = new.doc_id",
            new=lengths,
        )
    db.execute(";".join(f"drop table temp.recut_{name}" for name in ["documents", "passages", "forms"]))


def _outdated_pieces(db: Database, tokenizer: Tokenizer) -> pl.DataFrame:
    forms = db.frame("select form_id as piece, form, term from forms inner join term_sums using (term_id)")
    outdated = [forms.filter(tokenizer.normalise(forms["form"]).ne_missing(forms["term"]))["piece"]]
    if not tokenizer.settings.pretokenized:
        some, own = forms.filter(pl.col("form").str.contains(APOSTROPHE)), tokenizer.profile
        outdated.append(some.filter(tokenizer.pieces(some["form"]).list.len() > 1)["piece"])
        # A word that had its apostrophe cut off may claim it now.
        claims = own.elisions or own.leading_apostrophe or own.trailing_apostrophe
        outdated.append(pl.Series(TOUCHING if claims else [], dtype=pl.UInt32))
    return pl.concat(outdated).to_frame("piece")


def _as_tokens(db: Database, docs: pl.DataFrame, old_elisions: list[str], tokenizer: Tokenizer) -> pl.DataFrame:
    """`doc_id`, and its `text` as a list of pieces."""
    runs = _with_apostrophes_joined(db.frame_of_step("stored_pieces", docs=docs), old_elisions)
    is_recut = runs["may_be_cut"] & runs["text"].str.contains(APOSTROPHE) & (not tokenizer.settings.pretokenized)
    pieces, offsets, _ = cut_chunks(tokenizer, runs["text"].filter(is_recut))
    recut_runs = runs.filter(is_recut)[np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))]
    tokens = pl.concat([runs.filter(~is_recut), recut_runs.with_columns(text=pieces)]).sort("run", maintain_order=True)
    return tokens.group_by("doc_id", maintain_order=True).agg("text")


def _with_apostrophes_joined(pieces: pl.DataFrame, old_elisions: list[str]) -> pl.DataFrame:
    """A row per run of pieces that touched in the text."""
    piece, form = pl.col("piece"), pl.col("form")
    may_be_cut = piece.first().over("doc_id") != Gap.TOKENS
    is_elided = form.str.to_lowercase().str.replace(APOSTROPHE, "'").is_in([f"{start}'" for start in old_elisions])
    opens = ((piece == Gap.OPENING) | is_elided).shift().over("doc_id") & form.is_not_null()
    touches = ((opens | (piece == Gap.CLOSING)) & may_be_cut).fill_null(False)
    written = {gap.value: "'" if gap in TOUCHING else gap.token for gap in Gap}
    return (
        pieces.with_columns(
            run=(~touches).cum_sum(),
            may_be_cut=may_be_cut,
            text=pl.coalesce(form, piece.replace_strict(written, default=None)),
        )
        .group_by("run", maintain_order=True)
        .agg(pl.first("doc_id", "may_be_cut"), pl.col("text").str.join(""))
    )
