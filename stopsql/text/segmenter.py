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
BETWEEN_PHRASES = f" {PHRASE_BREAK} "
ADDED_BREAKS = "\0+ "
RUNS_AT_ONCE = 200  # each word is a Python string for a moment


@cache
def _runs() -> re.Pattern[str]:
    variation_selectors = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
    return re.compile(f"([{UNSPACED}][{UNSPACED}{variation_selectors}]*)")


def segment(texts: list[str]) -> list[str]:
    """The texts, with a break around each word of an unspaced script."""
    in_parts = [_runs().split(text) for text in texts]
    segmented = _segmented_runs(list(dict.fromkeys(run for parts in in_parts for run in parts[1::2])))
    for parts in in_parts:
        parts[1::2] = map(segmented.__getitem__, parts[1::2])
        parts[2:-1:2] = [BETWEEN_PHRASES if between == " " else between for between in parts[2:-1:2]]
    return list(map(WORD_BREAK.join, in_parts))


def segment_utf8(texts: list[bytes]) -> list[bytes]:
    """Bytes pass from polars to another process, and back, without being decoded on the way."""
    return [text.encode() for text in segment([text.decode() for text in texts])]


def _segmented_runs(runs: list[str]) -> dict[str, str]:
    """ICU sees only the runs, so that a word of any other script is cut by our rules wherever it stands."""
    from icu4py.breakers import WordBreaker

    segmented: dict[str, str] = {}
    for first in range(0, len(runs), RUNS_AT_ONCE):
        some = runs[first : first + RUNS_AT_ONCE]
        words = WORD_BREAK.join(WordBreaker("\n".join(some), "und"))
        segmented.update(zip(some, words.split(f"{WORD_BREAK}\n{WORD_BREAK}"), strict=True))
    return segmented
