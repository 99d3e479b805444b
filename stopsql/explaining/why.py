"""Everything that the corpus knows about one word."""

import tomllib
from collections.abc import Iterator

import polars as pl

from stopsql.explaining.facts import Fact
from stopsql.lists.lookup import terms_of
from stopsql.lists.stop_list import note_sample
from stopsql.resources import DATA
from stopsql.store import Database

MOST_SPELLINGS, MOST_LABELS, LINES = 12, 30, 5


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
    yield from _reasons(db, wanted)
    for name, value in stats.drop("term", "term_id").row(0, named=True).items():
        yield "figures", name, value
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
    rows = db.rows(
        "select verdict, screen_verdict, verdicts.decision, reason, basis, stop_from "
        "from verdicts left join decisions using (term) where term = $term",
        term=term,
    )
    verdict, screen_verdict, decision, reason, basis, stop_from = rows[0] if rows else ("keep", *[None] * 5)
    yield "verdict", "verdict", verdict
    if decision:
        yield "verdict", "decided", f"A person marked it {decision}" + (f": {reason}" if reason else "")
        yield "verdict", "screen alone", screen_verdict
    if basis or is_present:
        meaning = db.value("select meaning from stopsql_bases where basis = $basis", basis=basis or "not judged")
        yield "verdict", "because", meaning.format(stop_from=stop_from)
    else:
        yield "verdict", "because", "It does not occur in this corpus"


def _reasons(db: Database, wanted: pl.DataFrame) -> Iterator[Fact]:
    """The features that pushed the score furthest towards the verdict; for a word in doubt, either way."""
    meanings = tomllib.loads((DATA / "screen" / "features.toml").read_text(encoding="utf-8"))
    influences = db.frame_of_step("influences", wanted=wanted).rows()
    verdict = db.value("select any_value(screen_verdict) from verdicts semi join wanted using (term)", wanted=wanted)
    deciding = [row for row in influences if verdict == "review" or (row[2] > 0) == (verdict == "stop")]
    for feature, value, influence in deciding[:3]:
        yield "reasons", "for stop" if influence > 0 else "for keep", meanings[feature][value < 0]
