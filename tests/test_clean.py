import json
import os
from pathlib import Path

import polars as pl
import pytest
from helpers import frequencies, write


@pytest.fixture
def listed(corpus):
    corpus.load(["the US of a 在 isn't us US"])
    corpus.mark(["the", "of", "us", "在", "isn't"], "stop")
    return corpus


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The  end of\tthe line, the end.\r\n\r\nthe", " end \t line, end.\r\n\r\n"),
        ("theory isn’t us, US http://a.b/the/x", "theory , US http://a.b/the/x"),
        ("猫在门口 the 狗", "猫 门口 狗"),
    ],
)
def test_only_listed_words_go(listed, cli, text, expected):
    cli("clean", write("in.txt", text), "-o", "out.txt")
    assert Path("out.txt").read_bytes().decode() == expected


def test_other_columns_are_untouched(listed):
    listed.clean(write("in.csv", 'id;Text;x;x\n007;"the ""fig""; a\nb";the;1.50\n8;the;;NA\n'), output="out.csv")
    assert pl.read_csv("out.csv", separator=";", has_header=False, infer_schema=False).fill_null("").rows() == [
        ("id", "Text", "x", "x"),
        ("007", '"fig"; a\nb', "the", "1.50"),
        ("8", "", "", "NA"),
    ]
    listed.clean(
        write("in.jsonl", '{"n":1.50,"text":"the fig","o":{"text":"the"}}\n{"text":["the","a"]}\n{"text":null}\n'),
        output="o.jsonl",
    )
    assert Path("o.jsonl").read_text() == '{"n":1.50,"text":"fig","o":{"text":"the"}}\n{"text":["a"]}\n{"text":null}\n'

    frame = pl.DataFrame({"text": ["the fig", None], "n": [1.5, None], "tags": [["the"], []]})
    frame.write_parquet("in.parquet")
    listed.clean("in.parquet", output="out.parquet")
    assert pl.read_parquet("out.parquet").equals(frame.with_columns(text=pl.Series(["fig", None])))
    listed.clean("in.parquet", output="rows.jsonl")
    assert json.loads(Path("rows.jsonl").read_text().splitlines()[0]) == {"text": "fig", "n": 1.5, "tags": ["the"]}


def test_a_folder_is_mirrored(listed, cli):
    write("in/a.txt", "the one")
    write("in/sub/b.csv", "text\nthe two\n")
    for _ in range(2):
        assert cli("clean", "in", "-o", "in/out").code == 0
    assert sorted(str(path) for path in Path("in/out").rglob("*.*")) == ["in/out/a.txt", "in/out/sub/b.csv"]
    assert Path("in/out/sub/b.csv").read_text() == "text\ntwo\n"
    write("in/page.html", "the")
    assert "page.html" in cli("clean", "in", "-o", "elsewhere").err
    cli("clean", "in", "-o", "in").fails_with("is a source", code=2)
    assert Path("in/a.txt").read_text() == "the one"


def test_a_failure_leaves_the_old_output(listed, cli):
    write("out/o.parquet", "old")
    cli("clean", write("in.csv", "id,text\n1,a\n2,b,c\n"), "-o", "out/o.parquet").fails_with("row 3")
    assert (os.listdir("out"), Path("out/o.parquet").read_text()) == (["o.parquet"], "old")


def test_clitics(corpus, cli):
    corpus.load(["في هو هم تحت مع لمع فهم الفهم وفي"], lang="ar", corpus_only=True)
    corpus.mark(["في", "هو", "هم", "تحت", "مع"], "stop")
    source = write("in.txt", "وفي فهو فهم فتحت لمع وفيات في")
    assert cli("clean", source).out == "وفي فهو فهم فتحت لمع وفيات"
    assert cli("clean", source, "--clitics").out == "فهم فتحت لمع وفيات"


def test_clitics_need_a_language(listed, cli):
    cli("clean", write("in.txt", "a"), "--clitics").fails_with("--lang", code=2)


@pytest.mark.parametrize("name", ["en_bbc", "pa_indicnlp_news", "ar_ant"])
def test_on_real_text_exactly_the_list_goes(real, data, loaded, name):
    corpus = real(name)
    corpus.mark("us", "stop")
    corpus.clean(data / "corpora" / f"{name}.parquet", output="out.parquet")
    cleaned, listed = loaded("out.parquet"), set(corpus.stop_words())
    after = frequencies(cleaned)
    if name == "en_bbc":
        assert cleaned.query("select form from term_forms where term = 'us'").item() == "US"
        assert after["us"] > 1600
    after.pop("us", None)
    assert after == {term: n for term, n in frequencies(corpus).items() if term not in listed}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("excel.csv", "\ufeffid,text,n\r\n1,the fig,\r\n2,the,3\r\n", "\ufeffid,text,n\r\n1,fig,\r\n2,,3\r\n"),
        ("plain.tsv", 'text\tsize\n"the" fig\t5" nail\n', 'text\tsize\n"" fig\t5" nail\n'),
        ("python.jsonl", '{"id": NaN, "body": "the fig" }\r\n\n', '{"id": NaN, "body": "fig" }\r\n\n'),
        ("empty.csv", "", ""),
    ],
)
def test_a_file_keeps_its_style(listed, name, before, after):
    listed.clean(write(name, before), output="out/")
    assert Path("out", name).read_bytes().decode() == after


def test_a_mistyped_column_is_named(listed, cli):
    source = write("in.jsonl", '{"text": "a", "title": "b"}')
    cli("clean", source, "--text-column", "text", "--text-column", "titel").fails_with("'titel'")
