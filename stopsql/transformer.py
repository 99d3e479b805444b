"""A scikit-learn transformer that learns its stop list from the texts that it is fitted on."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from stopsql.corpus import Corpus
from stopsql.errors import UsageError, needs_extra
from stopsql.lists.analyzer import text_or_empty
from stopsql.store.transient import IN_MEMORY

with needs_extra("evaluate"):
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted


class StopWordRemover(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Texts in, and out again as their terms without the stop words, with a space between terms.

    The options are those of `Corpus.load` and `Corpus.stop_words`. The words of `keep` are never listed, and those of
    `stop` always are. After `fit`, `stop_words_` is the list.
    """

    def __init__(
        self,
        *,
        purpose: str = "general",
        top: int | None = None,
        method: str | None = None,
        screen: bool = True,
        lang: str | None = None,
        corpus_only: bool = False,
        pretokenized: bool = False,
        keep: Sequence[str] = (),
        stop: Sequence[str] = (),
    ) -> None:
        self.purpose, self.top, self.method, self.screen = purpose, top, method, screen
        self.lang, self.corpus_only, self.pretokenized = lang, corpus_only, pretokenized
        self.keep, self.stop = keep, stop

    def fit(self, X: Iterable[str | None], y: Iterable[object] | None = None) -> Self:
        """Only the method `chi2` reads the labels."""
        texts = _texts(X)
        labels = [None] * len(texts) if y is None else map(str, np.asarray(y) if hasattr(y, "shape") else y)
        corpus = Corpus(IN_MEMORY)
        rows = [{"text": text, "label": label} for text, label in zip(texts, labels, strict=True)]
        corpus.load(rows, lang=self.lang, corpus_only=self.corpus_only, pretokenized=self.pretokenized)
        for decision, words in [("stop", self.stop), ("keep", self.keep)]:
            if len(words):
                corpus.mark(words, decision)
        top = int(self.top) if isinstance(self.top, np.integer) else self.top  # as a search over parameters gives it
        self.analyzer_ = corpus.analyzer(purpose=self.purpose, top=top, method=self.method, screen=self.screen)
        self.stop_words_ = sorted(self.analyzer_.stop_words)
        return self

    def transform(self, X: Iterable[str | None]) -> list[str]:
        check_is_fitted(self)
        return [" ".join(self.analyzer_(text)) for text in _texts(X)]

    def fit_transform(self, X: Iterable[str | None], y: Iterable[object] | None = None) -> list[str]:
        texts = _texts(X)  # a generator can be read only once
        return self.fit(texts, y).transform(texts)

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> Any:
        """One column of texts goes in, and one comes out."""
        check_is_fitted(self)
        return np.asarray(["x0"] if input_features is None else list(input_features), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _texts(given: Iterable[str | None]) -> list[str]:
    # Iterating over a string would give its letters, and over a frame its columns.
    if isinstance(given, str) or len(getattr(given, "shape", ())) > 1:
        raise UsageError("StopWordRemover takes one column of texts, such as a list or a series")
    return list(map(text_or_empty, given))
