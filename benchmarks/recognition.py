"""How often five sentences are named rightly, by markers that were made without them.

python benchmarks/recognition.py DATA_FOLDER [--pieces N]
"""

import argparse
from collections import Counter
from pathlib import Path

import polars as pl
from markers import markers
from sentences import sentences, words_by_language

from stopsql import store
from stopsql.budget import Budget
from stopsql.loading.word_rules import STRETCH
from stopsql.output.tables import table
from stopsql.text.languages import known
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

# Runs of 50, since neighbouring sentences come from one story.
IS_HELD_OUT = pl.col("sentence") // 50 % 5 == 0


def pieces(texts, most):
    fives = texts.group_by(pl.int_range(pl.len()) // 5, maintain_order=True).agg(pl.col("text").str.join(" "))["text"]
    return fives.gather_every(max(len(fives) // most, 1)).head(most)


def named(db, text, made):
    """The language of a corpus of this one text, and its twin."""
    found = db.frame_of_step(
        "language_candidates",
        stretch_words=Tokenizer(Settings())
        .words(pl.Series([text]))
        .select("term", stretch=pl.int_range(pl.len()) // STRETCH),
        markers=made,
        declared=pl.DataFrame(schema={"language": pl.String}),
    )
    return found.filter(pl.col("is_sure") | pl.col("twin_of").is_not_null()).sort("twin_of")["language"].to_list()


def outcome(tag, found):
    if not found:
        return "not recognised"
    return "right" if found[0] == tag else "one of two twins" if tag in found else "wrong"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pieces", type=int, default=10, help="for each language")
    arguments = parser.parse_args()
    folder = arguments.data / "translations"
    taught = {tag: words.remove(IS_HELD_OUT) for tag, words in words_by_language(folder).items()}
    made, outcomes, unknown, misses = markers(taught, arguments.data / "treebanks"), Counter(), Counter(), Counter()
    with store.in_memory(Budget()) as db:
        for tag in filter(taught.__contains__, known()):
            held_out = sentences(folder).filter(IS_HELD_OUT, language=tag)
            for text in pieces(held_out, arguments.pieces):
                outcomes[result := outcome(tag, found := named(db, text, made))] += 1
                misses[tag, " ".join(found)] += result in ("wrong", "not recognised")
            unknown[bool(named(db, text, made.remove(language=tag)))] += 1
    print(table(pl.DataFrame({name: [round(100 * n / outcomes.total(), 1)] for name, n in outcomes.items()})))
    print("Misses:", ", ".join(f"{tag} as {found or 'none'} {n}" for (tag, found), n in misses.most_common() if n))
    print(f"Without its own markers, a relative is named for {unknown[True]} of {unknown.total()} languages.")
