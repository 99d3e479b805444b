import csv
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from helpers import SAMPLES, write


def decisions(corpus):
    return corpus.query("select term, decision, reason from decisions order by term").rows()


def test_decisions_beat_verdicts_and_top(sample, cli):
    corpus = sample("en")
    cli("mark", "THE", "--keep", "--reason", "a band's name")
    cli("mark", "Coach", "whereupon", "--stop")
    listed = cli("export", "--top", 2).out.split()
    assert listed[2:] == ["coach", "whereupon"]
    assert "the" not in listed
    assert corpus.rank(1).select("term", "verdict").row(0) == ("the", "keep")
    assert corpus.query("select rank from stop_list where term = 'whereupon'").item() is None
    cli("mark", "the", "--keep")
    assert ("the", "keep", "a band's name") in decisions(corpus)
    cli("mark", "the", "--clear")
    assert corpus.stop_words(top=1)[0] == "the"


def test_decisions_outlive_replace_and_follow_new_settings(corpus):
    corpus.load(["إلى KIR"])
    corpus.mark(["إِلَـى", "KIR"], "stop", reason="=1+1")
    corpus.load(["other"], replace=True, lang="tr", script="latin")
    assert decisions(corpus) == [("kır", "stop", "=1+1"), ("إلى", "stop", "=1+1")]


def test_an_abbreviation_is_marked_with_or_without_its_last_stop(sample):
    assert sample("en").mark(["e.g.", "I.e"], "stop")["term"].to_list() == ["e.g", "i.e"]


def test_a_wrong_mark_changes_nothing(sample, cli):
    corpus = sample("en")
    cli("mark", "the", "well-known", "--stop").fails_with("well, known", code=2)
    for word, left in [("c#", "c"), ("#in", "in")]:
        cli("mark", word, "--stop").fails_with(f"only {left} would count", code=2)
    cli("mark", "42", "--stop").fails_with("not a word", code=2)
    cli("mark", "the", "--stop", "--keep").fails_with("one of", code=2)
    assert decisions(corpus) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", "\ufeffThe\r\n\r\n of \r\nzzz\r\nof course\r\n"),
        ("solr.txt", "# a comment\nthe\nof # another\nzzz\n"),
        ("snowball.txt", " | a comment\nthe of   | two words\nzzz\n"),
        ("table.csv", "rank,term\n1,the\n2,of\n3,zzz\n"),
        ("counts.csv", "word,frequency\nthe,9\nof,8\nzzz,1\n"),
        ("phrases.txt", "# see a|b\nthe\nof\nzzz\nin spite of\n"),
        ("bare.csv", "the,of,zzz\n"),
        ("notes.csv", 'note,term\n"common, health",the\n,of\n,zzz\n'),
        ("headed.csv", "Stop words,Category\nthe,article\nof,preposition\nzzz,\n"),
        ("titled.csv", "My list,\n\nword,kind\nthe,article\nof,preposition\nzzz,\n"),
        ("titled.txt", "Stopwords\nthe\nof\nzzz\n"),
        ("column.csv", "the\nof\nzzz\n"),
        ("array.json", '["the", "of", "zzz"]'),
    ],
)
def test_lists_as_they_are_published(sample, name, content):
    corpus = sample("en")
    assert corpus.mark(decision="stop", file=write(name, content))["term"].to_list() == ["the", "of", "zzz"]


@pytest.mark.parametrize("name", ["list.txt", "list.tsv"])
def test_a_list_with_unnamed_columns_is_refused(sample, cli, name):
    sample("en")
    cli("mark", "--stop", "--file", write(name, "the\tDET\t500\nof\tADP\t300\n")).fails_with("'the', 'DET', '500'")


def test_compare(corpus, loaded):
    corpus.load(["a a a b b c", "a b d"])
    corpus.mark(["a", "b"], "stop")
    other = loaded(["x"])
    other.mark(["A", "c", "x"], "stop")
    for theirs in [write("theirs.txt", "A\nc\nx\n"), other.path]:
        assert corpus.compare(theirs).drop("list").rows() == [
            *((f"overlap_top_{top}", 1, 2, 1 / 2, None) for top in (25, 50, 100)),
            ("only_here", 1, 2, 1 / 2, "b"),
            ("only_there", 1, 3, 1 / 3, "c"),
            ("never_occur", 1, 3, 1 / 3, "x"),
        ]


@pytest.mark.slow
def test_a_workbook_goes_out_and_comes_back(sample, cli):
    corpus = sample("ar")
    corpus.mark("على", "stop", reason="=1+1")
    cli("review", "-o", "sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    rows = {row[0].value: row for row in book.active.iter_rows()}
    assert [cell.value for cell in rows["term"][:4]] == ["term", "verdict", "decision", "reason"]
    assert rows["في"][4].value == "in"
    assert "[في]" in rows["في"][5].value
    assert ("=1+1", "s") in [(cell.value, cell.data_type) for cell in rows["على"]]

    rows["في"][2].value, rows["في"][3].value = " Keep ", "لأن"
    rows["على"][2].value = "clear"
    book.active.append(["جديد", None, "stop"])
    book.active.insert_rows(1, 2)
    book.active["A1"] = "Checked in May"
    book.save("sheet.xlsx")
    cli("review", "-o", "sheet.xlsx").fails_with("not applied", code=2)
    assert "Changed 3 decisions" in cli("review", "--apply", "sheet.xlsx").err
    assert decisions(corpus) == [("جديد", "stop", None), ("في", "keep", "لأن")]
    assert cli("review", "-o", "sheet.xlsx").code == 0


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ";"), ("utf-16", "\t"), ("utf-8", ",")])
def test_a_csv_sheet_as_spreadsheets_save_it(sample, encoding, delimiter):
    corpus = sample("ar")
    corpus.mark("على", "stop", reason="=1+1")
    corpus.review("sheet.csv")
    assert Path("sheet.csv").read_bytes().startswith(b"\xef\xbb\xbfterm,")
    rows = list(csv.reader(Path("sheet.csv").read_text("utf-8-sig").splitlines()))
    assert "'=1+1" in next(row for row in rows if row[0] == "على")
    next(row for row in rows if row[0] == "في")[2] = "KEEP"
    with Path("sheet.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    assert corpus.review(apply="sheet.csv").select("term", "decision").rows() == [("في", "keep")]


@pytest.mark.parametrize(
    ("row", "cause"), [("of,maybe", "'maybe'"), ("???,stop", "not a word"), ("The,keep", "differently")]
)
def test_one_unclear_row_applies_nothing(sample, cli, row, cause):
    corpus = sample("en")
    cli("review", "--apply", write("s.csv", f"term,decision\nthe,stop\n{row}\n")).fails_with("row 3", cause)
    assert decisions(corpus) == []


def test_decisions_can_live_in_a_file(sample, cli, loaded):
    corpus, fresh = sample("en"), loaded(SAMPLES / "en.csv")
    corpus.mark("the", "keep", reason='a "band", maybe')
    corpus.mark("zzz", "stop")
    cli("query", "select term, decision, reason from decisions order by term", "-o", "decisions.csv")
    fresh.review(apply="decisions.csv")
    assert decisions(fresh) == decisions(corpus) == pl.read_csv("decisions.csv").rows()


def test_an_answer_beside_the_decision_column_is_unclear(sample, cli):
    sample("en").review("s.csv")
    row = pl.read_csv("s.csv")["term"].index_of("the") + 2
    write("s.csv", Path("s.csv").read_text().replace("\nthe,stop,", "\nthe,keep,"))
    cli("review", "--apply", "s.csv").fails_with(f"row {row}:", "decision is empty")
    cli("review", "-o", "s.csv").fails_with("not applied", code=2)


def test_merging_a_list_loses_no_decision_unseen(sample, cli):
    sample("en").mark("flow", "keep", reason="a topic")
    cli("mark", "--stop", "--file", write("d.csv", "term,decision\nflow,keep\n")).fails_with("--apply", code=2)
    assert "flow (was keep: a topic)" in cli("mark", "--stop", "--file", write("l.txt", "flow\n")).err
