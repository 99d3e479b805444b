"""Ordinary files that are easy to misread in silence."""

import bz2
import lzma
import zipfile
from pathlib import Path

import docx
import polars as pl
import pytest
from helpers import ROOT, texts, write

pytestmark = pytest.mark.usefixtures("no_screen")
CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("page-break.docx", "end of the chapter The next"),
        ("furigana.docx", "これ は 漢字 です"),
        ("direction.docx", "start في البيت من end"),
        ("field.docx", "see field words end control smart custom"),
        ("lam-alef.pdf", "لا يذهب الأولاد إلى الملعب خلال الليل إلا مع المعلم"),
    ],
)
def test_a_reader_sees_these_words(loaded, name, text):
    assert texts(loaded(CASES / name)) == [text]


def test_content_that_word_has_yet_to_convert(loaded):
    page = zipfile.ZipFile(CASES / "alt-chunk.docx").read("word/c.html").decode()
    assert texts(loaded(CASES / "alt-chunk.docx")) == ["title " + texts(loaded(write("c.html", page)))[0]]


def test_breaks_hidden_text_and_deep_tables_in_a_docx(loaded):
    docx.Document().save("empty.docx")
    runs = "<w:t>a</w:t><w:cr/><w:t>b</w:t><w:ptab/><w:t>c</w:t><w:br w:type='column'/><w:t>d</w:t>"
    unseen = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:moveFrom><w:r><w:t>old</w:t></w:r></w:moveFrom>"
    body = "<w:tbl><w:tr><w:tc>" * 400 + f"<w:p><w:r>{runs}</w:r>{unseen}</w:p>" + "</w:tc></w:tr></w:tbl>" * 400
    with zipfile.ZipFile("empty.docx") as empty, zipfile.ZipFile("a.docx", "w") as full:
        for name in empty.namelist():
            full.writestr(name, empty.read(name).replace(b"<w:body>", b"<w:body>" + body.encode()))
    assert texts(loaded("a.docx")) == ["a b c d"]


@pytest.mark.parametrize(("ending", "compress"), [("bz2", bz2.compress), ("xz", lzma.compress)])
def test_every_stream_is_read_or_the_file_is_refused(cli, loaded, ending, compress):
    first, second = compress(b"one "), compress(b"two")
    assert texts(loaded(write(f"a.txt.{ending}", first + bytes(8) + second + bytes(4)))) == ["one two"]
    for damaged in [b"X" + second[1:], second[:12] + b"X" + second[13:], second[:-5]]:
        cli("load", write(f"b.txt.{ending}", first + damaged)).fails_with(f"not a whole {ending} file")


def test_the_damaged_and_the_padded_sample(cli, loaded):
    cli("load", CASES / "damaged.jsonl.bz2").fails_with("not a whole bz2 file")
    first = lzma.LZMADecompressor().decompress((CASES / "padded.txt.xz").read_bytes()).decode().split()
    assert len(texts(loaded(CASES / "padded.txt.xz"))[0].split()) > len(first)


@pytest.mark.parametrize("log", ["_delta_log/00000000000000000000.json", "metadata/v1.metadata.json"])
@pytest.mark.parametrize("given", ["lake", "lake/table/*.parquet"])
def test_a_table_with_a_history_is_refused(cli, log, given):
    write(f"lake/table/{log}", "{}")
    pl.DataFrame({"text": ["a deleted row"]}).write_parquet(Path("lake/table/part-0.parquet"))
    cli("load", given).fails_with("deleted rows too", "polars.scan_")
