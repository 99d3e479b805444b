"""Tables of cases for the rules that one changed number or line would break. They need no data and no engine."""

import polars as pl
import pytest

from stopsql import store
from stopsql.output.formats import write_rows
from stopsql.store.seeds import verdict_rules

WORD = {
    **dict.fromkeys(["word_class", "content_word_in"], "null::varchar"),
    **dict.fromkeys(["lexicon_score", "translation_score", "weighed_score", "by_translations"], "null::double"),
    **dict.fromkeys(["is_profiled", "is_abbreviation", "is_name", "is_topic", "is_like_negation"], "false"),
    **{"is_in_negative_sentences": "false", "frequency": 100},
    **{"grammar_score": 0.99, "frequency_rank": 47, "occurrences": 100},
}
# Each threshold is approached from both sides.
CASES = [
    ({"lexicon_score": 0.34}, "lexicon: low score"),
    ({"lexicon_score": 0.36}, "lexicon: middling score"),
    ({"lexicon_score": 0.64}, "lexicon: middling score"),
    ({"lexicon_score": 0.66, "grammar_score": 0.51, "by_translations": 0.51}, "lexicon: high score"),
    ({"lexicon_score": 0.66, "grammar_score": 0.49}, "lexicon: disputed"),
    ({"lexicon_score": 0.66, "by_translations": 0.49}, "lexicon: disputed"),
    ({"translation_score": 0.34}, "translations: low score"),
    ({"translation_score": 0.36}, "translations: middling score"),
    ({"translation_score": 0.59}, "translations: middling score"),
    ({"translation_score": 0.61}, "translations: high score"),
    ({"translation_score": 0.81, "frequency_rank": 2000}, "translations: middling score"),
    ({"translation_score": 0.83, "frequency_rank": 2000}, "translations: high score"),
    ({"translation_score": 0.99, "is_profiled": "true"}, "not a known function word"),
    ({"translation_score": 0.99, "is_in_negative_sentences": "true"}, "translations: negation"),
    ({"weighed_score": 0.34}, "prior and corpus: low score"),
    ({"weighed_score": 0.36}, "prior and corpus: middling score"),
    ({"weighed_score": 0.77, "frequency_rank": 11}, "prior and corpus: middling score"),
    ({"weighed_score": 0.79}, "prior and corpus: high score"),
    ({"weighed_score": 0.49, "frequency_rank": 10}, "prior and corpus: middling score"),
    ({"weighed_score": 0.51, "frequency_rank": 10}, "prior and corpus: high score"),
    ({"weighed_score": 0.99, "is_like_negation": "true"}, "prior: like a negation"),
    ({"grammar_score": 0.34}, "corpus: low score"),
    ({"grammar_score": 0.36}, "corpus: middling score"),
    ({"grammar_score": 0.76}, "corpus: middling score"),
    ({"grammar_score": 0.78, "occurrences": 8}, "corpus: high score"),
    ({"grammar_score": 0.90, "frequency_rank": 2000}, "corpus: middling score"),
    ({"grammar_score": 0.92, "frequency_rank": 2000}, "corpus: high score"),
    ({"occurrences": 7}, "corpus: too few occurrences"),
    ({"is_name": "true"}, "corpus: name"),
    ({"word_class": "'pronouns'", "grammar_score": 0}, "closed class"),
    ({"word_class": "'pronouns'", "is_abbreviation": "true"}, "corpus: abbreviation"),
    ({"word_class": "'pronouns'", "is_topic": "true"}, "corpus: topic"),
    ({"word_class": "'pronouns'", "content_word_in": "'fr'"}, "lexicon: content word in another language"),
]


def test_each_verdict_turns_at_its_threshold():
    rows = [
        f"select 'w{number}' as term, " + ", ".join(f"{value} as {name}" for name, value in (WORD | changes).items())
        for number, (changes, _) in enumerate(CASES)
    ]
    of_corpus = "grammar_score, frequency_rank, occurrences"
    with store.empty() as db:
        db.execute(f"create table words as {' union all '.join(rows)}")
        db.execute(f"create view stopsql_evidence as select * exclude ({of_corpus}) from words")
        db.execute(f"create view grammar_scores as select term, {of_corpus} from words")
        db.execute("create view screen_evidence as select null::varchar as doubt")
        db.execute("create view corpus_size as select 1000 as tokens")
        db.execute("create table stopsql_negations (term varchar, source varchar)")
        db.execute("create table stopsql_languages (share double, is_listed boolean)")
        no_words = pl.DataFrame(schema={"term": pl.String, "word_class": pl.String})
        found = db.frame_of_step("stopsql_screened", profile_words=no_words, language_candidates="settings")
    bases = dict(found.select("term", "basis").iter_rows())
    assert [(changes, bases[f"w{number}"]) for number, (changes, _) in enumerate(CASES)] == CASES


def test_only_a_closed_class_or_a_high_score_stops_a_word():
    for basis, rule in verdict_rules().items():
        assert (rule["verdict"] == "stop") == (basis == "closed class" or basis.endswith("high score"))
        assert rule["meaning"]


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_no_cell_or_heading_of_a_file_starts_a_formula(tmp_path, ending):
    cells = {text: f"'{text}" for text in ["=1+1", "+a", "-a", "@a", "\ta", "\ra", "'=a"]}
    cells |= {text: text for text in ["-1.5", "+2", "a=b", "'tis"]}
    write_rows([pl.DataFrame({"=name": list(cells)})], path := tmp_path / f"rows.{ending}", None)
    written = pl.read_csv(path, separator="," if ending == "csv" else "\t", infer_schema=False)
    assert written.to_dict(as_series=False) == {"'=name": list(cells.values())}
