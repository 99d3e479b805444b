"""Why a word has its verdict, in a sentence."""

from collections.abc import Mapping
from typing import Any

from stopsql.text.languages import name_of

Row = Mapping[str, Any]  # of sql/explaining/word_evidence.sql
AS_A_NEGATION = "as a negation, so only a list for topic models stops it"
FOR_TOPICS = {
    "negation": "A list for topic models stops it, since it is a negation",
    "doubtful": "A list for topic models stops it, since it is used somewhat as function words are, and marks no topic",
    "company": "A list for topic models stops it as filler: the documents that hold it have little else in common "
    "(its company is {company:.2f}, where the typical word's is 1)",
    "filler": "A list for topic models stops it as filler: it is spread about as evenly as chance would spread it, "
    "or more so (its information is {information:.2f} bits)",
}


def of_screen(word: Row) -> str:
    language = word["content_word_in"] and name_of(word["content_word_in"])
    return str(word["meaning"]).format_map({**word, "content_word_in": language})


def of_decision(word: Row) -> str:
    decision = AS_A_NEGATION if word["decision"] == "negation" else word["decision"]
    return f"A person marked it {decision}" + (f": {word['reason']}" if word["reason"] else "")


def for_topics(word: Row) -> str:
    return FOR_TOPICS[word["cause"]].format_map(word)
