"""Takes listed words out of texts where they stand free, and leaves every other character as it is.

A run is what stands between white space, dashes or ellipses. Its words stand free if the rest of it is the
punctuation of a sentence. Anything else, such as a hyphen, a slash or a digit, makes the run one thing, which stays.
"""

import polars as pl

from stopsql.cleaning import protected
from stopsql.errors import UsageError
from stopsql.lists.analyzer import compounds, usual_capitals
from stopsql.lists.lookup import tokenizer_of
from stopsql.messages import option
from stopsql.reading.records import are_sentences
from stopsql.store import Database
from stopsql.text.guards import GUARD, Capitals, with_guards
from stopsql.text.segmenter import ADDED_BREAKS
from stopsql.text.terms import where
from stopsql.text.tokenizer import Segment

# Square brackets, * and _ are not here: they are markup too, which an emptied pair would break.
ENCLOSING = r"[\p{Quotation_Mark}()（）\p{Cf}]"
OPENING = rf"^(?:{ENCLOSING}|[¿¡]|\.{{3}})+$"
CLOSING = rf"^(?:{ENCLOSING}|\p{{Terminal_Punctuation}}|[՝՜՞՛])*\x00?$"
SEPARATING = rf"^{ENCLOSING}*(?:[\p{{Terminal_Punctuation}}--[.:]]|\.{{2,}})+{ENCLOSING}*$"
GONE = "\0\x02"  # where a word stood that takes one space with it


class Remover:
    def __init__(self, db: Database, listed: pl.DataFrame, clitics: bool, segment: Segment) -> None:
        self._tokenizer, self._segment = tokenizer_of(db), segment
        terms = pl.concat([listed["term"], *([self._behind_clitics(db, listed)] if clitics else [])])
        self._listed, self._capitals = terms.implode(), Capitals.of(terms, usual_capitals(db, terms.to_list()))
        self._compounds = compounds(self._tokenizer.settings, terms)

    def __call__(self, texts: pl.Series, is_markdown: bool = False) -> pl.Series:
        if texts.dtype != pl.String:
            return self._from_lists(texts)
        texts = self._guarded(texts, is_markdown)
        chunks = texts.str.split(" ")
        distinct = chunks.explode(empty_as_null=False, keep_nulls=False).unique()
        is_unspaced = self._tokenizer.needs_segmenting(distinct).any()
        if is_unspaced:
            chunks = self._tokenizer.segmented(texts, self._segment).str.split(" ")
            distinct = chunks.explode(empty_as_null=False, keep_nulls=False).unique()
        cleaned = chunks.list.eval(pl.element().replace(*self._changes(distinct))).list.join(" ")
        if is_unspaced:
            cleaned = cleaned.str.replace_all(ADDED_BREAKS, "")
        # The space after a word, else the one before it.
        return cleaned.str.replace_all(f"{GONE} ", "", literal=True).str.replace_all(f" ?{GONE}|{GUARD}", "")

    def _guarded(self, texts: pl.Series, is_markdown: bool) -> pl.Series:
        def guard(text: str, has_signs: bool) -> str:
            stretches = protected.places(text, is_markdown) if is_markdown or has_signs else ()
            return with_guards(text, [*self._capitals.places(text), *self._compounds.places(text), *stretches])

        def guard_each(some: pl.Series) -> pl.Series:
            has_signs = some.str.contains(protected.SIGNS) & (not self._tokenizer.settings.pretokenized)
            return pl.Series(map(guard, some, has_signs, strict=True), dtype=pl.String)

        return where(texts, "" if is_markdown or self._compounds.words else rf"\p{{Lu}}|{protected.SIGNS}", guard_each)

    def _changes(self, chunks: pl.Series) -> tuple[pl.Series, pl.Series]:
        ends = r"\s" if self._tokenizer.settings.pretokenized else r"\s—…"
        runs = chunks.str.extract_all(f"[^{ends}]+|[{ends}]+").to_frame("run").with_row_index("chunk")
        runs = runs.explode("run", empty_as_null=False)
        changes = (
            runs.with_columns(new=pl.col("run").replace(*self._cleaned_runs(runs["run"].unique())))
            .filter(pl.col("chunk").is_in(pl.col("chunk").filter(pl.col("new") != pl.col("run")).implode()))
            .group_by("chunk")
            .agg(pl.col("new").str.join(""))
        )
        return chunks.gather(changes["chunk"]), changes["new"]

    def _cleaned_runs(self, runs: pl.Series) -> tuple[pl.Series, pl.Series]:
        pieces = pl.DataFrame({"form": self._tokenizer.pieces(runs)}).with_row_index("run")
        pieces = pieces.explode("form", empty_as_null=False)
        terms = self._tokenizer.terms(pieces["form"])
        pieces = pieces.with_columns(is_word=terms.is_not_null(), goes=terms.is_in(self._listed).fill_null(False))
        pieces = pieces.filter(pl.col("run").is_in(pl.col("run").filter("goes").implode()))

        form, is_word, goes = pl.col("form"), pl.col("is_word"), pl.col("goes")
        words_before = is_word.cum_sum().over("run")
        pieces = pieces.with_columns(
            is_before=words_before == 0, is_after=~is_word & (words_before == is_word.sum().over("run"))
        ).with_columns(
            fits=pl.when(is_word)
            # Two words touch only after an elision.
            .then(~is_word.shift(-1).over("run").fill_null(False) | form.str.contains(r"\p{Quotation_Mark}$|[´ʼ]$"))
            .when("is_before")
            .then(form.str.contains(OPENING))
            .when("is_after")
            .then(form.str.contains(CLOSING))
            .otherwise(form.str.contains(SEPARATING))
        )
        found = pieces.group_by("run").agg(
            is_free=pl.col("fits").all() & ~form.str.contains(GUARD, literal=True).any(),
            before=form.filter("is_before").str.join(""),
            after=form.filter("is_after").str.join(""),
            inner=form.filter(~goes, ~pl.col("is_before"), ~pl.col("is_after")).str.join(""),
        )
        before, inner, after = pl.col("before"), pl.col("inner"), pl.col("after")
        # A word alone in quotes or brackets is talked about, or a label: "the", (a).
        is_enclosed = (
            (inner == "") & before.str.contains(r"[^\p{Cf}]") & after.str.contains(rf"[{ENCLOSING}--\p{{Cf}}]")
        )
        # Between unspaced words a space is left, or the neighbours might join into a new word.
        kept = pl.when(inner != "").then(inner).when(after == "\0").then(pl.lit(" "))
        middle = kept.when((before == "") | (after == "")).then(pl.lit(GONE)).otherwise(pl.lit(""))
        found = found.filter("is_free", ~is_enclosed).select("run", new=before + middle + after)
        return runs.gather(found["run"]), found["new"]

    def _from_lists(self, texts: pl.Series) -> pl.Series:
        items = texts.explode(empty_as_null=False).drop_nulls()
        tokens = items.unique()
        if are_sentences(items):
            return texts.list.eval(pl.element().replace(tokens, self(tokens)))
        listed = tokens.filter(self._tokenizer.terms(tokens.str.strip_chars()).is_in(self._listed).fill_null(False))
        gone = [token for token in listed if not self._capitals.is_acronym(token.strip())]
        return texts.list.filter(~pl.element().is_in(gone).fill_null(False))

    def _behind_clitics(self, db: Database, listed: pl.DataFrame) -> pl.Series:
        profile = self._tokenizer.profile
        if not profile.proclitics:
            raise UsageError(
                t"{option('clitics', True)} needs a corpus in Arabic or Hebrew; "
                t"if this is one, load it with {option('lang')}"
            )
        return db.frame_of_step(
            "behind_clitics",
            listed_terms=listed,
            proclitics=pl.DataFrame({"proclitic": profile.proclitics, "article": profile.article}),
            lookalikes=pl.DataFrame({"term": profile.clitic_lookalikes}, {"term": pl.String}),
        )["term"]
