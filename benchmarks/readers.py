"""Files of each kind, and the library that stopsql reads them with, used bare: it only gets the text out.

python benchmarks/readers.py make DATA_FOLDER
python benchmarks/readers.py SOURCE
"""

import shutil
import sys
from pathlib import Path


def make(data):
    import docx
    import polars as pl

    large = pl.read_parquet(data / "corpora" / "ar_sanad_khaleej.parquet")
    large.write_ipc("large.arrow")
    escaped = large["text"].str.replace_many({"&": "&amp;", "<": "&lt;"}).str.replace_all(r"\p{Cc}", " ")
    Path("large.xml").write_text(f"<all>{('<doc><text>' + escaped + '</text></doc>').str.join().item()}</all>")
    shutil.make_archive("files", "zip", "files")
    for folder in ("docx", "pdf"):
        Path(folder).mkdir(exist_ok=True)
    for number, texts in enumerate(large["text"][:4000].str.replace_all(r"\p{Cc}", " ").reshape((200, 20))):
        document = docx.Document()
        for text in texts:
            document.add_paragraph(text)
        document.save(f"docx/{number}.docx")
        shutil.copy(data / "pdf" / "multicolumn.pdf", f"pdf/{number}.pdf")


def arrow():
    import polars as pl

    return pl.read_ipc("large.arrow")["text"].str.len_chars().sum()


def xml():
    from xml.etree.ElementTree import iterparse

    return sum(len(element.text or "") for _, element in iterparse("large.xml"))


def archive():
    from zipfile import ZipFile

    with ZipFile("files.zip") as files:
        return sum(len(files.read(name).decode()) for name in files.namelist())


def word():
    import docx

    return sum(len(one.text) for path in Path("docx").iterdir() for one in docx.Document(path).paragraphs)


def pdf():
    from pypdfium2 import PdfDocument

    return sum(
        len(page.get_textpage().get_text_bounded()) for path in Path("pdf").iterdir() for page in PdfDocument(path)
    )


BARE = {"large.arrow": arrow, "large.xml": xml, "files.zip": archive, "docx": word, "pdf": pdf}

if __name__ == "__main__":
    make(Path(sys.argv[2])) if sys.argv[1] == "make" else BARE[sys.argv[1]]()
