"""The analyzer chain of Lucene and its servers. It cuts words as we do, and stops straight after lower-casing.

Stock Persian, Hindi and Greek analyzers normalise first, after which the listed spellings no longer match.
"""

from dataclasses import dataclass
from typing import Self

import polars as pl

from stopsql.exports.words import Words, for_engine
from stopsql.text.markup import SOFT_BREAK
from stopsql.text.patterns import APOSTROPHE, HANDLE, VIRAMAS
from stopsql.text.profiles import Profile
from stopsql.text.terms import APOSTROPHES, ARMENIAN_MARKS, INVISIBLE

# Where Lucene's standard tokenizer differs from ours. It takes handles for words. It leaves direction marks, trailing
# joiners and underscores on words, joins them to digits, and joins sentences across a full stop, as in है.वह
CHAR_FILTERS = [
    (SOFT_BREAK, ""),
    (rf"[{INVISIBLE}{ARMENIAN_MARKS}]|(?<!{VIRAMAS})[\u200c\u200d]+(?![\p{{L}}\p{{M}}])", ""),
    (r"(?<=[\p{Lo}\p{Lm}])(\p{M}*)(?=\p{Nd})|(?<=\p{Nd})(?=[\p{Lo}\p{Lm}])", "$1 "),
    (r"(?<!(?<![\p{L}\p{M}\p{Nd}])(?:\p{L}|\p{Lu}\p{Ll}))\.(?=[\p{L}&&[^\p{Ll}]])|:(?=[\p{L}&&[^\p{Ll}]])", " "),
    (rf"(?<![\p{{L}}\p{{Nd}}])(?:{HANDLE}|_+)|_+(?![\p{{L}}\p{{Nd}}_])|(?<=[\p{{Lo}}\p{{Mc}}])[.:](?=\p{{Ll}})", " "),
]
# An acronym gets this rare letter, so that IT passes the stop filter, and loses it afterwards. As in `analyzer()`,
# capitals mean nothing in a line of several words that has nothing else.
GUARD = "ˬ"
_ACRONYM, _NO_CAPITAL = r"(?<![\p{L}\p{M}\p{Nd}])(\p{Lu}{2,})(?![\p{L}\p{M}\p{Nd}])", r"[\p{Ll}\p{Lo}]"
ACRONYMS = (
    rf"{_ACRONYM}(?:(?=.{{0,200}}{_NO_CAPITAL})|(?<={_NO_CAPITAL}.{{0,200}})|(?<=^\s{{0,9}}\S{{1,20}})(?=\S*\s*$))"
)


@dataclass(frozen=True)
class Chain:
    rows: pl.DataFrame  # the spellings that reach the stop filter
    strips_html: bool
    replacements: list[tuple[str, str]]
    tokenizer: str  # whitespace, icu or standard
    is_turkish: bool

    @classmethod
    def of(cls, words: Words) -> Self:
        profile, rows, guard = words.tokenizer.profile, words.lower_cased(), (ACRONYMS, f"$1{GUARD}")
        is_turkish = "I" in profile.letters
        if words.settings.pretokenized:
            return cls(for_engine(rows), False, [guard], "whitespace", is_turkish)
        rows = for_engine(rows, rows.with_columns(_after_replacements(profile)))
        replacements = [*CHAR_FILTERS, *_apostrophes(profile), guard]
        return cls(rows, True, replacements, "icu" if words.is_unspaced else "standard", is_turkish)


def _apostrophes(profile: Profile) -> list[tuple[str, str]]:
    """To Lucene, ʼ is a letter, so it stays at either end of a word. That tells French l' from the letter l."""
    filters, start = [], r"(?iu)(?<![\p{L}\p{M}])"
    if profile.elisions:
        # Lucene's own elision filter would drop n' and every other start, listed or not.
        filters.append((f"{start}({'|'.join(profile.elisions)})[{APOSTROPHES}ʼ]", "$1ʼ "))
    if profile.leading_apostrophe:
        filters.append((f"{start}{APOSTROPHE}(?={profile.leading_apostrophe})", "ʼ"))
    if profile.trailing_apostrophe:
        filters.append((rf"(?iu)(?<={profile.trailing_apostrophe}){APOSTROPHE}(?!\p{{L}})", "ʼ"))
    return filters


def _after_replacements(profile: Profile) -> pl.Expr:
    spelling = pl.col("spelling").str.replace_all(f"[{INVISIBLE}{ARMENIAN_MARKS}]", "")
    if profile.leading_apostrophe:
        spelling = spelling.str.replace(f"^{APOSTROPHE}", "ʼ")
    return spelling.str.replace(f"{APOSTROPHE}$", "ʼ")
