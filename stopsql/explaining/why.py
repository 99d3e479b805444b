"""Everything that the corpus knows about one word."""

import tomllib
from collections.abc import Iterator

from stopsql.explaining.facts import Fact
from stopsql.lists.lookup import terms_of
from stopsql.lists.stop_list import THIN_EVIDENCE, note_sample
from stopsql.resources import DATA
from stopsql.screen.scoring import JUDGED
from stopsql.store import Database

MOST_SPELLINGS, MOST_LABELS, LINES = 12, 30, 5
BASES = {
    **THIN_EVIDENCE,
    "negation": "It is a negation, which changes meaning, so a person should decide",
    "abbreviation": "It is mostly written in capitals, as abbreviations are, so a person should decide",
    "too few occurrences": "The screen saw it too seldom to be sure",
    "low score": "It behaves like a content word",
    "middling score": "It behaves somewhat like a function word, but its score is below the {stop_from:.2f} it needs",
    "high score": "It behaves like a function word: its score is above the {stop_from:.2f} it needs",
}


def why(db: Database, word: str) -> Iterator[Fact]:
    term = terms_of(db, [word])["term"][0]
    yield "word", "term", term
    stats = db.frame("select * from term_stats where term = $term", term=term)
    db.hold(wanted=stats.select("term", "term_id"))
    yield from _verdict(db, term, is_present=len(stats) > 0)
    if not len(stats):
        yield "figures", "frequency", 0
        return
    note_sample(db, "The verdict and the lines of context")
    yield from _reasons(db, term)
    for name, value in stats.drop("term", "term_id").row(0, named=True).items():
        yield "figures", name, value
    ranks = db.frame("select rank, points, columns('_rank$') from ranking where term = $term", term=term)
    for name, value in ranks.row(0, named=True).items():
        yield "ranks", name, value
    spellings = "select form, frequency from forms semi join wanted using (term_id) order by frequency desc, form"
    for form, frequency in db.run(spellings)[:MOST_SPELLINGS]:
        yield "spellings", form, frequency
    for label, rate in db.step("explaining/label_rates").head(MOST_LABELS).iter_rows():
        yield "per 1,000 words", label, rate
    db.keep("explaining/passages_with", name="sample")
    for number, line in enumerate(db.step("explaining/contexts", lines=LINES)["line"], 1):
        yield "context", str(number), line


def _verdict(db: Database, term: str, is_present: bool) -> Iterator[Fact]:
    rows = db.run(
        "select verdict, screen_verdict, verdicts.decision, reason, basis, stop_from "
        "from verdicts left join decisions using (term) where term = $term",
        term=term,
    )
    verdict, screen_verdict, decision, reason, basis, stop_from = rows[0] if rows else ("keep", *[None] * 5)
    yield "verdict", "verdict", verdict
    if decision:
        yield "verdict", "decided", f"A person marked it {decision}" + (f": {reason}" if reason else "")
        yield "verdict", "screen alone", screen_verdict
    if basis:
        yield "verdict", "because", BASES[basis].format(stop_from=stop_from)
    elif is_present:
        yield "verdict", "because", f"Only the {JUDGED:,} most frequent terms are judged, and it is rarer"
    else:
        yield "verdict", "because", "It does not occur in this corpus"


def _reasons(db: Database, term: str) -> Iterator[Fact]:
    """The features that pushed the score furthest towards the verdict; for a word in doubt, either way."""
    meanings = tomllib.loads((DATA / "screen" / "features.toml").read_text(encoding="utf-8"))
    influences = db.step("explaining/influences").rows()
    verdict = db.value("select any_value(screen_verdict) from verdicts where term = $term", term=term)
    deciding = [row for row in influences if verdict == "review" or (row[2] > 0) == (verdict == "stop")]
    for place, value, influence in sorted(deciding, key=lambda row: -abs(row[2]))[:3]:
        yield "reasons", "for stop" if influence > 0 else "for keep", meanings[sorted(meanings)[place - 1]][value < 0]
