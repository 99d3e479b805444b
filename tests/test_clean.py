import json
import os
import re
import sys
import uuid
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import SAMPLES, frequencies, write
from hypothesis import given
from hypothesis import strategies as st

from stopsql import Corpus, store
from stopsql.cleaning.remover import Remover
from stopsql.text import segmenter


@pytest.fixture
def listed(corpus):
    corpus.load(["the US of a 在 isn't us US"], corpus_only=True)
    corpus.mark(["the", "of", "us", "在", "isn't"], "stop")
    return corpus


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The  end of\tthe line, the end.\r\n\r\nthe", " end\tline, end.\r\n\r\n"),
        ("theory isn’t us, US http://a.b/the/x", "theory, US http://a.b/the/x"),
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


@pytest.mark.parametrize("name", ["en_bbc", "fr_masakhanews", "ar_ant", "pa_indicnlp_news"])
@pytest.mark.slow
def test_on_real_text_the_list_goes_and_every_other_word_is_whole(real, data, loaded, name):
    corpus, source = real(name), data / "corpora" / f"{name}.parquet"
    corpus.mark("us", "stop")
    corpus.clean(source, output="out.parquet")
    cleaned, listed = loaded("out.parquet", lang=name[:2]), set(corpus.stop_words())
    before, after = frequencies(corpus), frequencies(cleaned)
    assert {term: n for term, n in after.items() if term not in listed} == {
        term: n for term, n in before.items() if term not in listed
    }
    assert sum(after.get(term, 0) for term in listed) < 0.05 * sum(before.get(term, 0) for term in listed)
    if name == "en_bbc":
        assert after["us"] > 1600
    joined = [pl.read_parquet(path)["text"].str.extract_all(r"\w+(?:[-.]\w+)+") for path in (source, "out.parquet")]
    assert joined[0].equals(joined[1])


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    corpus = Corpus(tmp_path_factory.mktemp("english") / "english.duckdb")
    corpus.load(SAMPLES / "en.csv")
    return corpus


WHOLE = [
    *["father-in-law", "state-of-the-art", "no-show", "for-\ntune", "with-\r\n  in", "U.S.A.", "a.m.", "AT&T", "Q&A"],
    *["N/A", "@the_old_mill", "#on_the_road", "#in", "bbc.co.uk/in/the", "docs/in/the-a.md", "WHO", "IT", "vitamin A"],
    *["Prime Minister May", "Mrs. May", '<a href="in.html">', '<img alt="top of the hill" />', "&and;", "x=a", "f(a)"],
    *["(a)", '"the"', "a_b", "--in", "5in"],
]


@pytest.mark.parametrize("thing", WHOLE)
def test_what_is_not_a_free_word_stays_whole(english, thing):
    english.clean(write("in.txt", f"I saw the {thing} go by today."), output="out.txt")
    assert Path("out.txt").read_bytes().decode() == f"saw {thing} go today."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("THE END OF THE LINE", "END LINE"),
        ("The Lord Of The Rings", "Lord Rings"),
        ('It rained. A dog said, "The end." Then I\'m off', 'rained. dog said, "end."'),
        ("WHO said IT jobs need vitamin A", "WHO said IT jobs need vitamin A"),
        ("IT", "IT"),
        ("A. Smith wrote\nThe book", "A. Smith wrote\nbook"),
    ],
)
def test_capitals_mean_the_same_to_clean_and_the_analyzer(english, cli, text, expected):
    assert cli("clean", write("in.txt", text), "--db", english.path).out == expected
    assert english.analyzer()(text) == english.tokenizer()(expected)


def test_french_compounds_stay_and_elisions_go(corpus, cli):
    corpus.load(["la mer"], lang="fr")
    text = "Il boit l'eau peut-être, c'est-à-dire qu'il n'est pas là-bas (de l'État)."
    assert cli("clean", write("in.txt", text)).out == "boit eau peut-être, c'est-à-dire n' pas là-bas (État)."


def test_in_markdown_only_prose_changes(english):
    kept = [
        "---\ntitle: top of the hill\n---\n",
        "```py\nfor a in the `x: pass\n```\n",
        "    for a in b\n",
        "- item\n\n  ~~~\n  if a or b\n  ~~~\n",
        "[top of the hill]: in/the.md 'up the hill'\n",
        "`x in y` **of the** [top of the hill] $$ a in b $$\n",
    ]
    link = '[go {}hill](in/the.md "up the hill")\n'
    english.clean(write("in.md", "\n".join([*kept, "# The end\n", link.format("up the ")])), output="out.md")
    assert Path("out.md").read_text() == "\n".join([*kept, "# end\n", link.format("")])


@pytest.fixture(scope="module")
def remover(english):
    def of(*terms):
        with store.reading(english.path) as db:
            return Remover(db, pl.DataFrame({"term": terms}, {"term": pl.String}), False, segmenter.segment_utf8)

    return {"some": of("the", "a", "في"), "none": of()}


BITS = ["the", "The", "THE", "a", "A", "في", "fig", "7", *" " * 8, *"\n\t-.,:/@#&_*()\"'<>`[]=—\\\u00ad\u200f"]
FREE_WORD = re.compile(r"(?i)(?<![\w\-/@#&=\\])(?<!\w['.:])(?:the|a|في)(?![\w\-/@&=])(?!['.:]\w)")


def is_only_less_free_words(text, cleaned):
    """Whether some choice of free words, each with at most one space beside it, leaves `cleaned`."""
    states = {(0, 0, 0)}  # places in the two texts, and the spaces that the last deletions may still take
    ends = {word.start(): word.end() for word in FREE_WORD.finditer(text)}
    seen = set()
    while states:
        seen.add(state := states.pop())
        here, there, owed = state
        if (here, there) == (len(text), len(cleaned)) and owed <= 0:
            return True
        steps = {(ends[here], there, owed - 1)} if here in ends else set()
        if text[here : here + 1] == " ":
            steps.add((here + 1, there, owed + 1))
        if here < len(text) and text[here] == cleaned[there : there + 1] and owed <= 0:
            steps.add((here + 1, there + 1, 0))
        states |= steps - seen
    return False


@given(st.lists(st.lists(st.sampled_from(BITS), max_size=14).map("".join), min_size=20, max_size=20), st.booleans())
def test_clean_deletes_only_free_listed_words_with_one_space_each(remover, texts, is_markdown):
    assert remover["none"](pl.Series(texts), is_markdown).to_list() == texts
    for text, cleaned in zip(texts, remover["some"](pl.Series(texts), is_markdown), strict=True):
        assert is_only_less_free_words(text, cleaned), (text, cleaned)


def test_that_check_can_fail():
    assert is_only_less_free_words("the fig, a", "fig,")
    for text, cleaned in [("fig-a", "fig-"), ("a  fig", "fig"), ("fig", "fig "), ("fig 7", "fig7")]:
        assert not is_only_less_free_words(text, cleaned)


def test_parquet_keeps_its_metadata_without_pyarrow(listed, monkeypatch):
    frame = pd.DataFrame(
        {"text": ["the fig", None], "n": pd.array([2**60 + 1, None], "Int64")}, index=pd.Index([5, 7], name="i")
    )
    frame.assign(kind=pd.Categorical(["x", "y"]), day=pd.Timestamp("2020-01-02", tz="UTC")).to_parquet("in.parquet")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyarrow.parquet", None)
        listed.clean("in.parquet", output="out.parquet")
    pd.testing.assert_frame_equal(
        pd.read_parquet("out.parquet"), pd.read_parquet("in.parquet").replace("the fig", "fig")
    )


def test_parquet_keeps_every_type(listed, cli, monkeypatch):
    others = {"id": pa.array([uuid.uuid4().bytes], pa.uuid()), "j": pa.array(["{}"], pa.json_())}
    others |= {"at": pa.array([1], pa.time32("ms")), "code": pa.array([b"ab"], pa.binary(2))}
    pq.write_table(pa.table({"text": ["the fig"], **others}, metadata={"by": "me"}), "in.parquet")
    listed.clean("in.parquet", output="out.parquet")
    assert pq.read_table("out.parquet").equals(pa.table({"text": ["fig"], **others}, metadata={"by": "me"}), True)
    assert duckdb.sql("select typeof(id), typeof(j) from 'out.parquet'").fetchall() == [("UUID", "JSON")]
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    cli("clean", "in.parquet", "-o", "other.parquet").fails_with("pip install '.[parquet]'")


def test_a_padded_cell_stays_in_another_format(listed):
    listed.clean(write("in.csv", "text,note\nthe fig,  padded\n"), output="out.jsonl")
    assert json.loads(Path("out.jsonl").read_text()) == {"text": "fig", "note": "  padded"}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("excel.csv", "\ufeffid,text,n\r\n1,the fig,\r\n2,the,3\r\n", "\ufeffid,text,n\r\n1,fig,\r\n2,,3\r\n"),
        ("plain.tsv", 'text\tsize\n"a" the fig\t5" nail\n', 'text\tsize\n"a" fig\t5" nail\n'),
        ("python.jsonl", '{"id": NaN, "body": "the fig" }\r\n\n', '{"id": NaN, "body": "fig" }\r\n\n'),
        ("empty.csv", "", ""),
        (
            "padded.csv",
            'Title\n\nid,text,note\n"1", the fig,  padded\n\n2,the "a" b, "x, ""y"""\n3,"the\nfig",',
            'Title\n\nid,text,note\n"1", fig,  padded\n\n2,"""a"" b", "x, ""y"""\n3,"\nfig",',
        ),
        ("one.csv", "text\nthe\nfig\n", 'text\n""\nfig\n'),
    ],
)
def test_a_file_keeps_its_style(listed, name, before, after):
    listed.clean(write(name, before), output="out/")
    assert Path("out", name).read_bytes().decode() == after


def test_a_mistyped_column_is_named(listed, cli):
    source = write("in.jsonl", '{"text": "a", "title": "b"}')
    cli("clean", source, "--text-column", "text", "--text-column", "titel").fails_with("'titel'")
