"""Finds the words of scripts that are written without spaces, with ICU's dictionaries.

Worker processes import this module, so it stays clear of polars.
"""

import re
from functools import cache

# Thai, Lao, Burmese, Khmer, kana and Han: their letters and marks, without digits and punctuation.
UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecf\u0edc-\u0edf\u1000-\u103f\u1050-\u108f\u1780-\u17d3\u17d7\u17dc\u17dd"
    "\u3005-\u3007\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
# No document holds NUL, so the breaks that are added can be told from the text, and taken out again.
WORD_BREAK = "\0 "
PHRASE_BREAK = "\0\0"
ADDED_BREAKS = "\0+ "


@cache
def _runs() -> re.Pattern[str]:
    variation_selectors = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
    return re.compile(f"([{UNSPACED}][{UNSPACED}{variation_selectors}]*)")


def segment(texts: list[str]) -> list[str]:
    """The texts, with a break around each word of an unspaced script."""
    return [_segment(text) for text in texts]


def _segment(text: str) -> str:
    from icu4py.breakers import WordBreaker

    parts = _runs().split(text)
    # ICU sees only the runs, so that a word of any other script is cut by our rules wherever it stands.
    words = WORD_BREAK.join(WordBreaker("\n".join(parts[1::2]), "und"))
    parts[1::2] = words.split(f"{WORD_BREAK}\n{WORD_BREAK}") if len(parts) > 1 else []
    parts[2:-1:2] = [f" {PHRASE_BREAK} " if between == " " else between for between in parts[2:-1:2]]
    return WORD_BREAK.join(parts)
