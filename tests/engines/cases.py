"""Real text with its list, and the means to follow an export's printed steps to the letter."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import polars as pl
import pytest
from helpers import missing
from search import paste

from stopsql import Corpus
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

MORE_CORPORA = {
    "fr": "fr_masakhanews",
    "tr": "tr_ttc3600",
    "th": "th_thaigov",
    "ja": "ja_livedoor",
    "zh": "zh_thucnews",
}
CORPORA = {"ar": "ar_ant", "pa": "pa_indicnlp_news", "hi": "hi_bbc", "en": "en_bbc"}
AWKWARD = {
    "ar": "إِلَى إلـى \u200fفي\u200f و2010",
    "pa": "\u0a36\u0a41\u0a30\u0a42 \u0a38\u0a3c\u0a41\u0a30\u0a42",
    "hi": "\u0958ुछ क\u093cुछ",
    "en": "Isn’t isn't The",
    "fr": "L’eau qu'il",
    "tr": "İçin",
    "th": "และ",
    "ja": "の",
    "zh": "的",
}


@dataclass
class Case:
    code: str
    corpus: Corpus
    text: str
    listed: set

    def terms(self, tokens):
        return Counter(Tokenizer(Settings(self.code)).normalise(pl.Series(tokens, dtype=pl.String)).drop_nulls())

    @cached_property
    def acronyms(self):
        return self.terms(re.findall(r"\b[A-ZÇİÖŞÜÉÀĞ]{2,}(?:['’]\w+)?", self.text))

    def check(self, tokens, at_least=0.97, keeps_acronyms=False):
        """No listed term is left, and the other words are, but for those that the engine cuts its own way."""
        found = self.terms(tokens)
        assert {term: found[term] for term in self.listed if found[term] > self.acronyms[term] * keeps_acronyms} == {}
        # Once text is lower-cased, bbc.co.uk cannot be told from a sentence's end.
        words = (term for term in self.corpus.tokenizer()(self.text) if not re.search(r"\w\w[.:]", term))
        others = Counter(term for term in words if term not in self.listed)
        assert (found & others).total() >= at_least * others.total()

    def stop_fragments(self, cli, target):
        """Does as the export's warning says, where an engine cuts a listed word into other words."""
        if fragments := re.search("unless marked stop: (.*)", cli("export", "--to", target).err):
            self.corpus.mark(fragments[1].split(), "stop")
            self.listed |= set(fragments[1].split())

    def check_against(self, tokens, unfiltered, also_gone=(), **options):
        self.check(tokens, **options)
        gone = self.terms(unfiltered) - self.terms(tokens)
        assert gone.keys() - set(also_gone) <= self.listed
        assert gone.total() > len(unfiltered) / 10


def in_languages(*more):
    return pytest.mark.parametrize("case", [*CORPORA, *more], indirect=True)


JOINED = 'the U.S. e.g. Ph.D. ended.The snake_case _so_ col·lecció EU:n ע"י ինչո՞ւ അവന്\u200d है.वह 1.8m'
ENDS = {"en": "the cat", "nl": "'t 'toen' T-shirt ’t", "uz": "bog‘ bog o‘z ‘uy’"}


def setting(name):
    return os.environ.get(f"STOPSQL_TEST_{name}") or missing(f"needs STOPSQL_TEST_{name}; .ci/engines sets it")


def follow(commands, **placeholders):
    return paste(re.sub(r"\b[A-Z]+\b", lambda name: str(placeholders.get(name[0], name[0])), commands))


def started(kind):
    """An empty index in one of the benchmark's engines."""
    setting({"DuckDB": "FTS_PYTHON"}.get(kind.__name__, kind.__name__.upper()))
    return kind()
