import bz2
import gzip
import io
import json
import lzma
import os
from compression import zstd
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from helpers import documents, frequencies, process, texts, write

from stopsql import StopsqlError, UsageError
from stopsql.budget import Budget

pytestmark = pytest.mark.usefixtures("no_screen")

EXPECTED = [("007", "NA", "red ripe fig"), ("1.10", None, "null"), ("3", "ب", "في البيت")]
CSV = 'id,label,text\n007,NA,"red, ""ripe""\nfig"\n1.10,,null\n3,ب,في البيت\n'
RECORDS = [
    {"id": "007", "label": "NA", "text": 'red, "ripe"\nfig'},
    {"id": "1.10", "text": "null"},
    {"text": "في البيت", "id": 3, "label": "ب"},
]
JSONL = "".join(json.dumps(record) + "\n" for record in RECORDS).replace('"1.10"', "1.10")


def workbook(*sheets):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def parquet(frame, **options):
    frame.write_parquet(buffer := io.BytesIO(), **options)
    return buffer.getvalue()


ROWS = [["007", "NA", 'red, "ripe"\nfig'], ["1.10", None, "null"], [3, "ب", "في البيت"]]
FRAME = pl.read_csv(CSV.encode(), infer_schema=False)
TABLES = {
    "plain.csv": CSV,
    "b[1].csv": CSV,
    "bom.csv": "\ufeff" + CSV,
    "utf16.csv": CSV.encode("utf-16"),
    "crlf.csv": CSV.replace("\n", "\r\n"),
    "cr.csv": CSV.replace("\n", "\r"),
    "semicolons.csv": 'sep=;\nID; Label ;TEXT\n007;NA;"red, ""ripe""\nfig"\n1.10;;null\n3;ب;في البيت',
    "titled.csv": "Text,,\nExported today, by us\n\n" + CSV + ",,\n\n",
    "twice.csv": CSV.replace("1.10,", "id,label,text\n1.10,"),
    "other_name.csv": CSV.replace("text", "body"),
    "quoted.tsv": 'id\tlabel\ttext\n007\tNA\t"red, ""ripe""\nfig"\n1.10\t\tnull\n3\tب\tفي البيت\n',
    "unquoted.tsv": 'id\tlabel\ttext\n007\tNA\t"red" ripe "fig\n1.10\t\tnull\n3\tب\tفي البيت\n',
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.csv.bz2": bz2.compress(CSV.encode()),
    "a.csv.xz": lzma.compress(CSV.encode()),
    "columns.json": json.dumps(FRAME.to_dict(as_series=False)),
    "binary.parquet": parquet(FRAME.cast(pl.Binary)),
    "file.arrow": FRAME.write_ipc(None, compression="zstd").getvalue(),
    "stream.arrow": FRAME.write_ipc_stream(None, compat_level=pl.CompatLevel.oldest()).getvalue(),
    "views.arrow": FRAME.write_ipc_stream(None).getvalue(),
    "a.jsonl.zst": zstd.compress(JSONL[:30].encode()) + zstd.compress(JSONL[30:].encode()),
    "a.jsonl": JSONL.replace("\n", "\r\n\n"),
    "lines.json": JSONL,
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"version": 1, "data": RECORDS}),
    "splits.json": json.dumps({"train": RECORDS[:2], "tags": [{"name": "x"}], "test": RECORDS[2:]}),
    "pandas.json": pd.DataFrame(FRAME.to_dict(as_series=False)).to_json(),
    "a.parquet": parquet(FRAME, row_group_size=2),
    "b[1].parquet": parquet(FRAME.with_columns(pl.col("text", "label").cast(pl.Categorical))),
    "a.parquet.gz": gzip.compress(parquet(FRAME)),
    "a.xlsx": workbook([["Notes"]], [["A title"], [], ["ID", "Label", "Text"], *ROWS], [["id", "kind"], [1, "sport"]]),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("block", [5, 2**20])
def test_tables_as_people_save_them(loaded, monkeypatch, name, block):
    monkeypatch.setattr("stopsql.reading.streams.BLOCK", block)
    assert documents(loaded(write(name, TABLES[name]))) == EXPECTED


def test_parquet_with_huge_row_groups_is_streamed(loaded, monkeypatch):
    monkeypatch.setattr(Budget, "row_group", 0)
    assert documents(loaded(write("b[1].parquet", parquet(FRAME)))) == EXPECTED


@pytest.mark.parametrize("source", [FRAME, FRAME.lazy(), pd.DataFrame(FRAME.to_dict(as_series=False)), RECORDS])
def test_python_objects(loaded, source):
    assert documents(loaded(source)) == EXPECTED


def test_iterables_of_strings(loaded):
    for source in [iter(["a b", None]), pl.Series(["a b", None]), pd.Series(["a b", None])]:
        assert texts(loaded(source)) == ["a b", ""]
    for paths in [[str(write("a.txt", "a"))], Path().glob("*.txt")]:
        with pytest.raises(UsageError, match="name files"):
            loaded(paths)
    with pytest.raises(UsageError, match="tuple"):
        loaded([("a text", "a label")])


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("stray.tsv", 'id\ttext\n1\t"a\n2\tb\n3\tc 6"\n', ["a", "b", "c"]),
        ("like_a_header.csv", "lang,text\nen,a\nid,text\n", ["a", "text"]),
        ("tag.md", "Put the <script> last.\n\n# Next", ["Put the last Next"]),
        ("python.json", '[{"text": "a \\ud83d", "x": NaN}]', ["a"]),
        ("one.csv", "headline\nfirst, and best\nsecond\n", ["first and best", "second"]),
        ("commas.csv", "headline\na, b\nc, d, e\nf, g\n", ["a b", "c d e", "f g"]),
        (
            "sentences.jsonl",
            '{"text": ["The cat sat.", "A dog ran off."]}\n{"text": ["Hi."]}',
            ["The cat sat A dog ran off", "Hi"],
        ),
        ("front.md", "---\ntitle: no\n---\n<style>\np {color: red}\n</style>\n\n<script>no()</script>\n\nyes", ["yes"]),
        ("rule.md", "---\n\nyes\n\n---\n\ntoo", ["yes too"]),
        ("x.xhtml", '<html><head><script src="x"/></head><body><center>one</center>two</body></html>', ["one two"]),
        ("old.html", '<meta charset="windows-1252">café'.encode("cp1252"), ["café"]),
        ("resaved.html", '<meta charset="windows-1252">café', ["café"]),
        ("strings.json", '{"documents": ["a b", "c"]}', ["a b", "c"]),
    ],
)
def test_nothing_is_swallowed(loaded, name, content, expected):
    assert texts(loaded(write(name, content))) == expected


def test_a_partitioned_parquet_folder_keeps_its_labels(loaded):
    FRAME.write_parquet("hive", partition_by="label")
    for path in Path("hive").rglob("*.parquet"):
        pl.read_parquet(path, hive_partitioning=False).drop("label", strict=False).write_parquet(path)
    assert sorted(documents(loaded("hive"))) == EXPECTED


def test_a_quote_that_comes_late(loaded):
    rows = "".join(f"{number},plain words\n" for number in range(21_000))
    corpus = loaded(write("late.csv", f'id,text\n{rows}x,"red, ""ripe"" fig"\n'))
    assert corpus.query("select count(*), arg_max(length, doc_id) from documents").row(0) == (21_001, 3)


def test_a_cell_of_many_megabytes(loaded):
    assert frequencies(loaded(write("big.csv", f'id,text\n1,"{"one two, " * 600_000}"\n'))) == {
        "one": 600_000,
        "two": 600_000,
    }


def test_one_column_keeps_its_commas(loaded):
    assert texts(loaded(write("one.csv", 'text\na, b; c\n"d\ne"\n'))) == ["a b c", "d e"]


def test_half_an_emoji_is_no_obstacle(loaded):
    assert texts(loaded(write("tweets.jsonl", '{"text": "so good \\ud83d"}\n{"id": 2}\n'))) == ["so good", ""]


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.parquet"])
def test_several_text_columns(loaded, name):
    frame = pl.DataFrame({"Title": ["A", None], 'a"b': ["b c", "d"], "kind": [1, 2]})
    {"t.csv": frame.write_csv, "t.jsonl": frame.write_ndjson, "t.parquet": frame.write_parquet}[name](name)
    corpus = loaded(name, text_column=["title", 'a"b'], label_column="kind")
    assert [row[1:] for row in documents(corpus)] == [("1", "A b c"), ("2", "d")]


def test_only_the_visible_text_of_html(loaded):
    page = (
        "<title>tab</title><style>p{}</style><h1>One</h1><p><b>T</b>wo&nbsp;caf&eacute;<br>three<!-- no --></p>"
        '<script>no()</script><div hidden><p>no</p></div><i style="display: none">no</i><table><tr><td>a<td>b</table>'
    )
    assert texts(loaded(write("p.html", page))) == ["One Two café three a b"]


def test_markdown_loses_its_markup(loaded):
    assert texts(loaded(write("p.md", "# One\n\n**T**wo [link](docs/page.md)\n\n- item\n"))) == ["One Two link item"]


def test_a_folder_accounts_for_every_file(cli, corpus):
    write("d/a.txt", "one two")
    write("d/.DS_Store", b"\0\1")
    write("d/._a.txt", b"\0\5")
    assert "Skipped 2 (hidden or system files)" in cli("load", "d").err
    assert texts(corpus) == ["one two"]

    write("e/x/README", "three")
    write("e/y/empty.txt", "")
    write("e/paper.rtf", b"{")
    os.symlink(Path("e").resolve(), "e/x/loop")
    outcome = cli("load", "e", "e/x/README", "--label-from-folder", "--replace")
    assert documents(corpus) == [("x/README", "x", "three"), ("y/empty.txt", "y", "")]
    assert "save it as docx): paper.rtf" in outcome.err
    assert "1 empty" in outcome.err


def test_globs(loaded):
    for name in ["d/a/1.txt", "d/b/2.txt", "d/b/3.md"]:
        write(name, "word")
    assert [name for name, _, _ in documents(loaded("d/**/*.txt"))] == ["a/1.txt", "b/2.txt"]


def test_stdin(corpus):
    for _ in range(2):
        assert process("load", "-", "--as", "csv", input=CSV).returncode == 0
    assert documents(corpus) == EXPECTED


def test_one_document_gets_a_note(cli, corpus):
    outcome = cli("load", write("a.txt", "one\ntwo\nthree\n"))
    assert "variance means nothing" in outcome.err
    assert "--split line" in outcome.err
    assert len(texts(corpus)) == 1


@pytest.mark.parametrize("block", [3, 2**20])
@pytest.mark.parametrize(
    ("split", "expected"),
    [
        ("line", ["a b", "c", "d e f", "g"]),
        ("paragraph", ["a b c", "d e f", "g"]),
        (3, ["a b c", "d e f", "g"]),
        (2, ["a b", "c d", "e f", "g"]),
    ],
)
def test_splitting(loaded, monkeypatch, block, split, expected):
    monkeypatch.setattr("stopsql.reading.streams.BLOCK", block)
    assert texts(loaded(write("a.txt", "a b\r\nc.\r\n \r\nd, 1 e f\n\n\ng"), split=split)) == expected


def test_parts_keep_their_rows_name_and_label(loaded):
    corpus = loaded(pl.DataFrame({"id": ["p", "q"], "label": "x", "text": ["我的书在桌子上", "a"]}), split=3)
    assert [row[:2] for row in documents(corpus)] == [("p:1", "x"), ("p:2", "x"), ("q:1", "x")]


def test_duplicates_are_reported_or_dropped(corpus):
    assert corpus.load(["a b", "c", "a b", "", ""])["duplicates"].item() == 1
    assert corpus.load(["a b", "c", "a b", "", ""], dedupe=True, replace=True)["dropped_duplicates"].item() == 1
    corpus.load(["c", "d"], dedupe=True)
    assert texts(corpus) == ["a b", "c", "", "", "d"]


def test_strip(loaded):
    assert texts(loaded(["Publish Date: 1 May\nnews"], strip=r"Publish Date.*")) == ["news"]
    assert texts(loaded(["a b\nPublish Date\nc d", ""], strip="^Publish Date$", split=3)) == ["a b c", "d", ""]


def test_encodings(cli, corpus):
    cli("load", write("a.txt", "في البيت".encode("cp1256"))).fails_with("a.txt", "line 1", "--encoding")
    assert not corpus.path.exists()
    for encoding, flags in [
        ("cp1256", ["--encoding", "cp1256"]),
        ("utf-16", []),
        ("utf-8-sig", ["--encoding", "cp1256"]),
    ]:
        assert cli("load", write("a.txt", "في البيت".encode(encoding)), "--replace", *flags).code == 0
        assert texts(corpus) == ["في البيت"]


BAD = {
    "no_mark.txt": ("في البيت".encode("utf-16-le"), ["--encoding"]),
    "nul.jsonl": ('{"text": "a"}\n{"text": "a\\u0000b"}\n', ["row 2", "--encoding"]),
    "lost.txt": ("?? ?????", ["no words found"]),
    "which.csv": ("title,body\na,b\n", ["'title', 'body'", "--text-column"]),
    "headless.csv": ("first review\nsecond review\n", ["--text-column"]),
    "twins.csv": ("text,text\na,b\n", ["2 columns"]),
    "ragged.csv": ("id,text\n1,a\n2,b, c\n", ["row 3", "quotes"]),
    "short.csv": ("id,text\n1,a\nb\n", ["row 3"]),
    "open.csv": ('id,text\n1,"a\n2,b\n', ["row 2", "quote"]),
    "cut.jsonl": ('{"text": "a"}\n{"text": "b', ["row 2", "not JSON"]),
    "cut.json": ('[{"text": "a"}, {"text": "b', ["row 2", "not JSON"]),
    "nested.jsonl": ('{"text": {"a": "b"}}', ["row 1", "--text-column"]),
    "cut.parquet": (parquet(FRAME)[:-20], ["Parquet"]),
    "cut.txt.gz": (gzip.compress(b"words " * 999)[:-9], ["gzip"]),
    "fake.xlsx": ("id,text", ["workbook"]),
    "tags.json": ('{"title": "a", "body": "b", "tags": [{"name": "c"}]}', ["'title', 'body', 'tags'"]),
    "texts.jsonl": ('{"text": ["a"]}\n' * 300 + json.dumps({"text": ["many words " * 9]}), ["row 301", "sentences"]),
    "paper.doc": ("old", ["save it as docx"]),
    "types.csv": ("id,message,type\n1,hello,text\n2,a photo,image\n", ["'id', 'message', 'type'"]),
    "indexed.csv": (",message,type\n1,hello,text\n2,a photo,image\n", ["'', 'message', 'type'"]),
    "both.json": ('{"text": "about", "data": [{"text": "one"}]}', ["--record . for", "--record data for"]),
    "both_reversed.json": ('{"data": [{"text": "one"}], "text": "about"}', ["--record . for", "--record data for"]),
    "tagged.json": ('{"text": ["the", "cat"], "tags": ["DET", "NOUN"]}', ["tokens", "--record text"]),
    "dump.jsonl": ('{"_id": "1", "_source": {"body": "a"}}', ["'_source.body'"]),
    "bytes.parquet": (parquet(pl.DataFrame({"text": [b"\xff"]})), ["not UTF-8"]),
    "long.csv": (f"id,text\n1,a\n2,{'x' * 10_001}\n", ["row 3", "10,000", "--strip"]),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_gets_one_line(cli, name):
    content, phrases = BAD[name]
    cli("load", write(name, content)).fails_with(name, *phrases)


def test_a_missing_file(cli):
    cli("load", "nowhere.txt").fails_with("nowhere.txt", "no such file")


@pytest.mark.parametrize(
    "flags", [["--split", "0"], ["--memory", "1"], ["--encoding", "hex"], ["--strip", "("], ["--as", "rtf"]]
)
def test_wrong_calls(cli, flags):
    cli("load", write("a.txt", "a"), *flags).fails_with(flags[0], code=2)


def test_limits(corpus, monkeypatch):
    with pytest.raises(StopsqlError, match=r"over 12 MB.*split="):
        corpus.load(write("big.txt", "word " * 2_600_000), memory="500MB")
    monkeypatch.setattr("stopsql.reading.streams.ALWAYS_ALLOWED", 10**5)
    with pytest.raises(StopsqlError, match="expands more than 200 times"):
        corpus.load(write("bomb.txt.zst", zstd.compress(b"a\n" * 10**6)), split="line")
