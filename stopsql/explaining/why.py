"""Everything that the corpus knows about one word."""

import tomllib
from collections.abc import Iterator

import polars as pl

from stopsql.explaining import reasons
from stopsql.explaining.facts import Fact
from stopsql.lists.lookup import terms_of
from stopsql.lists.stop_list import note_sample
from stopsql.notes import counted, in_prose
from stopsql.resources import DATA
from stopsql.store import Database

MOST_SPELLINGS, MOST_LABELS, LINES = 12, 30, 5
WAYS_TO_NAME = {
    "in_code": "in code marks",
    "in_quotes": "in quotes of its own",
    "as_heading": "as a heading",
    "in_capitals": "in capitals in mid-sentence",
    "after_article": "after an article",
}


def why(db: Database, word: str) -> Iterator[Fact]:
    term = terms_of(db, [word])["term"][0]
    yield "word", "term", term
    stats = db.frame("select * from term_stats where term = $term", term=term)
    wanted = stats.select("term", "term_id")
    yield from _verdict(db, term, is_present=len(stats) > 0)
    if not len(stats):
        yield "figures", "frequency", 0
        return
    note_sample(db, "The verdict and the lines of context")
    topics = {} if db.layout.is_sample else db.frame_of_step("word_for_topics", wanted=wanted).row(0, named=True)
    if topics.get("cause"):
        yield "verdict", "for topics", reasons.for_topics(topics)
    yield from _as_subject(db, term)
    yield from _reasons(db, wanted)
    for name, value in stats.drop("term", "term_id").row(0, named=True).items():
        yield "figures", name, value
    yield from (("figures", name, topics[name]) for name in ("information", "company") if topics.get(name) is not None)
    ranks = db.frame("select rank, points, columns('_rank$') from ranking where term = $term", term=term)
    for name, value in ranks.row(0, named=True).items():
        yield "ranks", name, value
    spellings = "select form, frequency from forms semi join wanted using (term_id) order by frequency desc, form"
    for form, frequency in db.rows(spellings, wanted=wanted)[:MOST_SPELLINGS]:
        yield "spellings", form, frequency
    for label, rate in db.frame_of_step("label_rates", wanted=wanted).head(MOST_LABELS).iter_rows():
        yield "per 1,000 words", label, rate
    contexts = db.frame_of_step("contexts", wanted=wanted, lines=LINES, is_searched=True)
    for number, line in enumerate(contexts["line"], 1):
        yield "context", str(number), line


def _verdict(db: Database, term: str, is_present: bool) -> Iterator[Fact]:
    found = db.frame_of_step("word_evidence", wanted=pl.DataFrame({"term": [term]})).row(0, named=True)
    yield "verdict", "verdict", found["verdict"]
    if found["decision"]:
        yield "verdict", "decided", reasons.of_decision(found)
        yield "verdict", "screen alone", found["screen_verdict"]
    if found["basis"] == "not judged" and not is_present:
        yield "verdict", "because", "It does not occur in this corpus"
        return
    yield "verdict", "basis", found["basis"]
    yield "verdict", "because", reasons.of_screen(found)
    if found["gloss"]:
        yield "evidence", "in English", found["gloss"]
    if found["word_class"]:
        yield "evidence", "profile", f"one of the {found['word_class']}"
    if found["tagged"]:
        yield (
            "evidence",
            "lexicon",
            f"a function word in {found['tagged_function']:,} of {counted(found['tagged'], 'use')}",
        )
    for name, column in {"translations": "by_translations", "prior": "prior", "corpus": "grammar_score"}.items():
        if found[column] is not None:
            yield "evidence", name, f"{found[column]:.2f}, where 1 is surely a function word"


def _as_subject(db: Database, term: str) -> Iterator[Fact]:
    if not db.rows("select 1 from verdicts where term = $term and verdict = 'stop' and decision is null", term=term):
        return
    for found in db.frame_of_step("subjects").filter(term=term).iter_rows(named=True):
        ways = in_prose([f"{found[column]:,} {way}" for column, way in WAYS_TO_NAME.items() if found[column]])
        evidence = f"of its {counted(found['frequency'], 'use')}, it has {ways}"
        yield "verdict", "for search", f"A list for search keeps it as one of this corpus's subjects: {evidence}"


def _reasons(db: Database, wanted: pl.DataFrame) -> Iterator[Fact]:
    """The features that pushed the corpus's own score furthest in the direction that it took."""
    meanings = tomllib.loads((DATA / "screen" / "features.toml").read_text(encoding="utf-8"))
    influences = db.frame_of_step("influences", wanted=wanted).rows()
    is_high = db.value(
        "select min(grammar_score) > 0.5 from grammar_scores semi join wanted using (term)", wanted=wanted
    )
    deciding = [row for row in influences if (row[2] > 0) == is_high]
    for feature, value, influence in deciding[:3]:
        yield "reasons", "for stop" if influence > 0 else "for keep", meanings[feature][value < 0]
