"""The report's table of words: why each is on this list, or is not."""

from typing import Any

import polars as pl

from stopsql.explaining import reasons
from stopsql.lists.stop_list import Choice

FIRST_RANKED = 100


def rows(terms: pl.DataFrame, choice: Choice) -> list[dict[str, Any]]:
    is_shown = (
        pl.col("is_listed")
        | (pl.col("rank") <= FIRST_RANKED)
        | (pl.col("verdict") != "keep") & (pl.col("rank").is_not_null() | choice.screen)
        | pl.col("decision").is_not_null()
    )
    passes = pl.col("verdict") == "stop"
    if choice.purpose == "topics":
        passes |= pl.col("cause").is_not_null()
    elif choice.purpose == "search":
        passes &= ~pl.col("is_subject")
    is_cut = passes & ~pl.col("is_listed")
    is_too_rare = is_cut & (pl.col("frequency") < choice.ballot.min_frequency) & (choice.ballot.min_frequency > 1)
    shown = terms.filter(is_shown).with_columns(is_too_rare=is_too_rare, is_past_end=is_cut & ~is_too_rare)
    return [word | {"why": _why(word, choice)} for word in shown.iter_rows(named=True)]


def _why(word: reasons.Row, choice: Choice) -> str:
    if word["decision"]:
        return reasons.of_decision(word)
    if not choice.screen:
        side = "takes the first" if word["is_listed"] else "ends after"
        return f"It is number {word['rank']:,} in the ranking, and this list {side} {choice.top:,} words, unscreened"
    because = reasons.for_topics(word) if word.get("cause") else reasons.of_screen(word)
    if word.get("is_subject"):
        return f"{because}. But it is one of this corpus's subjects, which a list for search keeps"
    if word["is_too_rare"]:
        return f"{because}. But this list takes no word that occurs under {choice.ballot.min_frequency:,} times"
    return f"{because}. But this list ends after {choice.top:,} words" if word["is_past_end"] else because
