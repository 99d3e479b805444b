"""A language's ready list. It is the list of a corpus that has the word counts of the language's translations."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import replace

import polars as pl

from stopsql import store
from stopsql.errors import UsageError
from stopsql.lists.languages import doubts
from stopsql.lists.stop_list import Choice
from stopsql.messages import command, option
from stopsql.notes import in_prose, log
from stopsql.store import Database, derived, seeds
from stopsql.text.languages import code_of, covered_by, has_translations, known, language_tag, name_of
from stopsql.text.profiles import profile
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer


@contextmanager
def corpus_of(lang: str, choice: Choice) -> Iterator[Database]:
    settings = Settings(language_tag(lang))
    tags = _with_a_list(str(settings.lang))
    # With no corpus there are no subjects, so the list for search is the general one.
    if replace(choice, top=None) not in (Choice(), Choice(purpose="search")):
        raise UsageError(
            t"a ready list has no corpus, so of the options that choose a list it takes only {option('top')}; "
            t"for the others, {command('load')} a corpus and leave out {option('lang')}"
        )
    with store.empty(settings.to_store()) as db:
        words = _words(db.frame("from settings"), pl.DataFrame({"language": tags}))
        db.run_step("ready_corpus", words=words, spellings=_spellings(words["term"], Tokenizer(settings)))
        derived.build_for_lists(db)
        for name, doubt in doubts(db):
            if name == "negations":
                log.warning(doubt)
        yield db


def _with_a_list(tag: str) -> list[str]:
    if tags := [one for one in covered_by(tag) if has_translations(one) or profile(one).closed_classes]:
        return tags
    others = [f"{code_of(other)}-{row.script}" for other, row in known().items() if code_of(other) == code_of(tag)]
    raise UsageError(
        t"there is no ready list for {name_of(tag)}{f', only for {in_prose(others)}' if others else ''}; "
        t"{command('load')} some text in it, and stopsql makes one"
    )


def _words(settings: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
    """A word of the profile that the translations lack counts once."""
    translated = seeds.translations(settings, languages).select("term", n=pl.col("count").cast(pl.Int64))
    profiled = seeds.profile_words(settings, languages).select("term", n=pl.lit(1, pl.Int64))
    return pl.concat([translated, profiled]).group_by("term").max().sort("term").with_row_index("term_id", 1)


def _spellings(terms: pl.Series, tokenizer: Tokenizer) -> pl.DataFrame:
    """Each term, and as it opens a sentence. Some engines tell the two apart."""
    first, rest = terms.str.head(1), terms.str.slice(1)
    opening = first.replace("i", "İ" if "I" in tokenizer.profile.letters else "I").str.to_uppercase() + rest
    return pl.DataFrame({"term": pl.concat([terms, terms]), "form": pl.concat([terms, opening])}).unique("form")
