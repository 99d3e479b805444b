"""PDF, docx, XML, archives, data sets and kept columns."""

import datetime
import io
import json
import tarfile
import tomllib
import zipfile
from compression import zstd
from html import escape
from pathlib import Path

import docx
import polars as pl
import pyarrow as pa
import pytest
import xlsxwriter
from helpers import ROOT, SAMPLES, documents, frequencies, peak_megabytes, texts, write

pytestmark = pytest.mark.usefixtures("no_screen")


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, compression="gz"):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            (entry := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def word_file(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def arrow_stream(frame):
    table = frame.to_arrow()
    with pa.ipc.new_stream(sink := pa.BufferOutputStream(), table.schema) as writer:
        writer.write_table(table, max_chunksize=7)
    return sink.getvalue().to_pybytes()


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>no</teiHeader><text><body>{body}</body></text></TEI>'


@pytest.mark.parametrize("code", ["en", "ar", "pa"])
@pytest.mark.slow
def test_the_samples_give_the_same_counts_in_every_format(loaded, code):
    articles = pl.read_csv(SAMPLES / f"{code}.csv")
    files = {f"{label}/{name}.txt": text for name, label, text in articles.select("id", "label", "text").iter_rows()}
    paragraphs = "".join(f"<p>{escape(text)}</p>" for text in articles["text"])
    sources = {
        "a.docx": word_file(articles["text"]),
        "a.xml": tei(paragraphs),
        "a.zip": zipped(files),
        "a.tgz": tarred(files),
        "b.tar.xz": tarred({"a.docx": word_file(articles["text"][:9]), "b.csv": articles[9:].write_csv()}, "xz"),
        "a.arrow": arrow_stream(articles),
    }
    expected = frequencies(loaded(articles))
    for name, content in sources.items():
        assert frequencies(loaded(write(name, content))) == expected, name
    Path("folder").mkdir()
    for name in ["a.docx", "a.xml", "a.zip"]:
        Path(name).rename(f"folder/{name}")
    in_parts = loaded("folder", split="paragraph")
    assert frequencies(in_parts) == {term: 3 * n for term, n in expected.items()}
    assert len(documents(in_parts)) >= 3 * len(articles)


def test_tei(loaded):
    body = (
        "<lg><l>one</l><l>two</l></lg><p><hi>T</hi>hree <choice>\n<sic>fuor</sic>\n<corr>four</corr></choice>"
        ' fi\n <lb break="no"/>ve <del>no</del><w>six</w><w>caf&eacute;</w></p>'
    )
    assert texts(loaded(write("a.xml", tei(body)))) == ["one two Three four five six café"]
    declared = '<?xml version="1.0" encoding="Shift_JIS"?>' + tei("<p>猫</p>")
    assert texts(loaded(write("b.xml", declared.encode("shift_jis")))) == ["猫"]


def test_novels(data, loaded):
    found = frequencies(corpus := loaded(data / "corpora" / "en_novels"))
    assert len(documents(corpus)) == 4
    assert found["the"] > 4000
    assert not {"eltec", "licence", "encoding"} & found.keys()


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (
            "<DOC>\n<DOCNO> FT1 </DOCNO><TEXT>AT&T <F P=105>rose</F></TEXT></DOC>\n"
            "<DOC><DOCNO>FT2</DOCNO><TEXT>b</TEXT></DOC>",
            {"record": "DOC"},
            [("FT1", None, "AT T rose"), ("FT2", None, "b")],
        ),
        (
            '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n<REUTERS NEWID="7"><TOPICS><D>oil</D></TOPICS>'
            "<TEXT>&#2;<TITLE>Up</TITLE><BODY>it went&#3;</BODY></TEXT></REUTERS>",
            {"record": "reuters", "id_column": "newid", "label_column": "topics"},
            [("7", "oil", "Up it went")],
        ),
        (
            '<mediawiki xmlns="x"><siteinfo>no</siteinfo><page><title>A</title><id>5</id>'
            '<revision><id>9</id><text bytes="3">one</text></revision></page></mediawiki>',
            {"record": "page"},
            [("5", None, "one")],
        ),
        ('<a><s id="1">one <b>t</b>wo</s></a>', {"record": "s"}, [("1", None, "one two")]),
    ],
)
def test_xml_records(loaded, content, options, expected):
    assert documents(loaded(write("a.xml", content), **options)) == expected


def test_xml_fetches_nothing(loaded):
    secret = write("secret.txt", "hidden").resolve().as_uri()
    prolog = f'<!DOCTYPE TEI SYSTEM "{secret}" [<!ENTITY out SYSTEM "{secret}"> <!ENTITY own "ours">]>'
    assert texts(loaded(write("a.xml", prolog + tei("<p>a &out; &own;</p>")))) == ["a ours"]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
FILES = {f"{number}.txt": f"word{number} " * 200 for number in range(20)}
BAD = {
    "laughs.xml": (f'<!DOCTYPE TEI [<!ENTITY e0 "ha ">{LAUGHS}]>' + tei("<p>&e9;</p>"), "amplification"),
    "cut.xml": (tei("<p>one</p>")[:-9], "not whole"),
    "deep.xml": (tei("<p>" * 5000 + "</p>" * 5000), "nested"),
    "pages.xml": ("<wiki><info/><page>a</page><page>b</page></wiki>", "--record page"),
    "cut.zip": (zipped(FILES)[:-40], "not a whole zip"),
    "damaged.zip": (zipped(FILES).replace(b"0.txt+", b"0.txt\xff", 1), "not a whole zip"),
    "cut.tar": (tarred(FILES, "")[:4096], "not a whole tar"),
    "cut.tgz": (tarred(FILES)[:-99], "not a whole"),
    "cut.txt.xz": (b"\xfd7zXZ\0", "not a whole xz"),
    "cut.txt.bz2": (b"BZh9", "not a whole bz2"),
    "bomb.zip": (zipped({"a.txt": b"a\n" * 10**6}), "expands"),
    "bomb.tgz": (tarred({"a.txt": b"a\n" * 10**6}), "expands"),
    "inner.zip": (zipped({"d/a.csv": "title,body\na,b\n"}), "inner.zip/d/a.csv: no column"),
    "cut.docx": (word_file(["a"])[:-99], "not a readable docx"),
    "other.docx": (zipped(FILES), "not a readable docx"),
    "large.docx": (zipped({"word/document.xml": b" " * 21_000_000}), "expands to over 20 MB"),
    "cut.pdf": ("%PDF-1.4\n1 0 obj", "not a whole PDF"),
    "cut.arrow": (arrow_stream(pl.DataFrame({"text": ["a b"] * 99}))[:-50], "not a whole Arrow"),
    "cut.feather": (pl.DataFrame({"text": ["a b"]}).write_ipc(None).getvalue()[:-20], "not a whole Arrow"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_line_and_changes_nothing(sample, cli, monkeypatch, name):
    monkeypatch.setattr("stopsql.reading.streams.ALWAYS_ALLOWED", 10**6)
    corpus, (content, phrase) = sample("en"), BAD[name]
    before = frequencies(corpus)
    cli("load", write(name, content)).fails_with(name, phrase)
    assert frequencies(corpus) == before


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_a_folder(cli, corpus, pack):
    name = "c.zip" if pack is zipped else "c.tar.gz"
    write(name, pack({"x/a.txt": "one", "y/b.md": "two", "__MACOSX/x/._a.txt": b"\0", "y/c.odt": "", "d.zip": ""}))
    notes = cli("load", name, "--label-from-folder").err
    assert documents(corpus) == [(f"{name}/x/a.txt", "x", "one"), (f"{name}/y/b.md", "y", "two")]
    assert all(phrase in notes for phrase in ["hidden or system", "save it as docx", "within an archive"])
    assert "unchanged" in cli("load", name, "--label-from-folder").err


@pytest.mark.slow
def test_xml_in_an_archive_stays_within_the_budget():
    record = "<doc><text>" + " ".join(f"w{number}" for number in range(1000)) + "</text></doc>\n"
    write("a.tar", tarred({"a.xml": record * 40_000}, ""))  # 200 MB
    assert peak_megabytes("load", "a.tar", "--record", "doc", "--memory", "500MB") < 500


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("002-trivial-libre-office-writer", "lorem voluptua"),
        ("google-doc-document", "beautiful complicated"),
        ("multicolumn", "adipiscing consectetuer tristique"),
    ],
)
def test_pdfs(data, loaded, name, words):
    found = frequencies(loaded(data / "pdf" / f"{name}.pdf")).keys()
    assert set(words.split()) <= found
    assert not {"adip", "iscing", "sectetuer"} & found


@pytest.mark.parametrize(
    ("name", "cause"),
    [("habibi", "wrong order"), ("grayscale-image", "no text layer"), ("libreoffice-writer-password", "locked")],
)
def test_a_pdf_that_cannot_be_read_is_named_with_its_cause(data, cli, name, cause):
    cli("load", data / "pdf" / f"{name}.pdf").fails_with(name, cause)
    assert [line for line in cli("load", data / "pdf").err.splitlines() if name in line and cause in line]


def test_a_hidden_sheet_is_skipped_and_a_merged_label_belongs_to_each_row(cli, corpus):
    with xlsxwriter.Workbook("a.xlsx") as book:
        shown, hidden = book.add_worksheet("Shown"), book.add_worksheet("Old")
        shown.write_column(0, 1, ["text", "one", "two"])
        shown.write(0, 0, "label")
        shown.merge_range(1, 0, 2, 0, "x")
        hidden.write_column(0, 0, ["text", "no"])
        hidden.hide()
    assert "(hidden sheets): a.xlsx:Old" in cli("load", "a.xlsx").err
    assert [row[1:] for row in documents(corpus)] == [("x", "one"), ("x", "two")]


def test_a_data_sets_folder_gives_its_data_alone(loaded):
    frame = pl.DataFrame({"text": ["one", "two"]})
    beside = {"state.json": '{\n  "_data_files": []}', "dataset_info.json": "{}", "cache-1f.arrow": arrow_stream(frame)}
    for name, content in {"data-00000-of-00001.arrow": arrow_stream(frame[:1]), **beside}.items():
        write(f"saved/train/{name}", content)
    write("saved/dataset_dict.json", '{"splits": ["train"]}')
    write("saved/README.md", "---\nlanguage: en\ndataset_info:\n  features: []\n---\n# A card")
    for name in ["_common_metadata", "_committed_1", "_started_1", "_SUCCESS"]:
        write(f"saved/x/{name}", b"PAR1\0")
    frame[1:].write_parquet("saved/x/part-0.parquet")
    assert texts(loaded("saved")) == ["one", "two"]


def test_zstd_with_a_long_window(cli, corpus):
    with zstd.open("a.txt.zst", "w", options={zstd.CompressionParameter.window_log: 31}) as file:
        file.write(b"one two")
    cli("load", "a.txt.zst").fails_with("window", "--memory")
    assert cli("load", "a.txt.zst", "--memory", "5GB").code == 0


@pytest.mark.parametrize(
    "content", ['{"text": "a"}\n{"text": "b"}', '<?xml version="1.0"?><a>b</a>', "<DOC>\n<DOCNO>a"]
)
def test_structure_in_a_file_without_an_ending_gets_a_note(cli, content):
    assert "say which with --as" in cli("load", write("dump", content)).err


def test_a_label_column_is_named_once(cli):
    cli("load", write("a.csv", "text,a,b\nx,1,2"), "--label-column", "a", "--label-column", "b").fails_with(
        "once", code=2
    )


def test_typer_is_told_not_to_expand_globs_on_windows(cli, monkeypatch):
    passed = {}
    monkeypatch.setattr("stopsql.cli.app", lambda *arguments, **options: passed.update(options))
    cli()
    assert passed["windows_expand_args"] is False


HITS = [{"_id": "7", "_source": {"body": "one", "meta": {"kind": "x", "year": 2020}}}]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "search.json", "a.parquet"])
def test_paths_into_nested_records(loaded, name):
    pl.DataFrame(HITS).write_parquet("a.parquet")
    for other, content in {
        "a.jsonl": HITS[0],
        "a.json": HITS,
        "search.json": {"took": 1, "hits": {"hits": HITS}},
    }.items():
        write(other, json.dumps(content))
    corpus = loaded(
        name,
        text_column="_source.body",
        id_column="_id",
        label_column="_source.meta.kind",
        keep_column="_source.meta.year",
        record="hits.hits" if name == "search.json" else None,
    )
    assert documents(corpus) == [("7", "x", "one")]
    assert corpus.query('select "_source.meta.year" from documents').item() == 2020


@pytest.mark.parametrize(("record", "expected"), [(".", ["about"]), ("data", ["one", "two"])])
def test_record_settles_what_json_means(loaded, record, expected):
    source = write("a.json", '{"text": "about", "data": [{"text": "one"}, {"text": "two"}]}')
    assert texts(loaded(source, record=record)) == expected


@pytest.mark.parametrize("name", ["a.csv", "a.parquet", "a.xlsx", "a.jsonl"])
def test_kept_columns_have_their_types(loaded, name):
    day = datetime.date(2020, 1, 2)
    frame = pl.DataFrame(
        {"text": ["a b", "c"], "year": [2020, None], 'the "by"': ["007", "8"], "day": day, "secret": "s"}
    )
    {
        "a.csv": frame.write_csv,
        "a.parquet": frame.write_parquet,
        "a.xlsx": frame.write_excel,
        "a.jsonl": frame.write_ndjson,
    }[name](name)
    kept = loaded(name, keep_column=["year", 'the "by"', "day"], split=1).query("from documents order by doc_id")
    assert "secret" not in kept
    day = str(day) if name == "a.jsonl" else day
    assert kept.select("year", 'the "by"', "day").rows() == [(2020, "007", day), (2020, "007", day), (None, "8", day)]


def test_a_kept_column_widens_and_follows_its_document(corpus, cli):
    corpus.load(
        write("a.csv", "text,year\nsame,2020\n"),
        write("b.csv", "text,year\nsame,2021\n"),
        keep_column="year",
        dedupe=True,
    )
    corpus.load(write("a.csv", "text,year\nother,n/a\n"), keep_column="year", dedupe=True)
    assert corpus.query("select year from documents order by year")["year"].to_list() == [2021, None]
    corpus.load(write("a.csv", "text,year\nother,soon\n"), keep_column="year", dedupe=True)
    assert corpus.query("select year from documents order by year")["year"].to_list() == ["2021", "soon"]
    cli("load", "a.csv", "--keep-column", "yaer").fails_with("--keep-column from 'text', 'year'")
    cli("load", "a.csv", "--keep-column", "Name").fails_with("two columns", code=2)


@pytest.mark.slow
def test_a_kept_column_may_have_any_of_our_own_names(corpus, loaded, cli):
    glossary = tomllib.loads((ROOT / "sql" / "columns.toml").read_text())
    names = {name for columns in glossary.values() for name in columns}
    names |= {"n", "p", "word", "lot", "query", "grade", "passage", "row", "words"}
    names = sorted(names - {"doc_id", "name", "label", "length", "source_id", "content_hash", "language"})
    articles = pl.read_csv(SAMPLES / "en.csv")
    for frame in [articles.head(9), articles]:
        frame.with_columns(pl.lit("x").alias(name) for name in names).write_parquet("a.parquet")
        corpus.load("a.parquet", keep_column=names, dedupe=True)
    plain = loaded(articles)
    for method in ["chi2", "dispersion", "sampling", "grammar"]:
        assert corpus.rank(20, method).equals(plain.rank(20, method))
    counts = "select * exclude (doc_id) from doc_terms order by all"
    assert corpus.query(counts).equals(plain.query(counts))
    qrels = write("qrels", f"1 0 {articles['id'][0]} 1\n")
    for command in [
        ["why", "the"],
        ["info"],
        ["review"],
        ["evaluate", "--queries", write("q.txt", "win"), "--qrels", qrels],
    ]:
        assert cli(*command).code == 0
