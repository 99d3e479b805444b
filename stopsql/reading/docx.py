"""Word files: the body, tables, text boxes and notes, with tracked changes accepted.

ECMA-376 keeps all visible text in `w:t`, however it is wrapped. So this takes each that is seen.
"""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

from stopsql.errors import StopsqlError, first_line
from stopsql.messages import RAISE_MEMORY
from stopsql.reading.archives import refuse_large_office_file
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.prose import HEADING, LINE, PARAGRAPH, laid_out, visible_text
from stopsql.reading.records import Documents, Record, Skip
from stopsql.reading.streams import opened

# A reading aid, deleted and moved text, the second copy of a drawing, formulas, and a paragraph's tab stops.
UNSEEN = {"rt", "del", "moveFrom", "Fallback", "oMath", "tabs"}
WRITTEN_AS = {
    **{"p": PARAGRAPH, "br": LINE, "cr": LINE, "tab": " ", "ptab": " ", "sym": " "},
    **{"noBreakHyphen": "-", "softHyphen": "\u00ad"},
}


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    try:
        with opened(file, options.budget) as stream:
            refuse_large_office_file(file, stream, options.budget.total // 100, t"save it as text, or {RAISE_MEMORY}")
            text = "".join(_whole(stream))
    except (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, OSError, KeyError, ValueError) as error:
        raise StopsqlError(
            f"{file.shown}: not a readable docx ({first_line(error)}); save it again in Word, with no password"
        ) from None
    yield Record(laid_out(text))


def _whole(stream: IO[bytes]) -> Iterator[str]:
    package = zipfile.ZipFile(stream)
    main = _related(package, "")["officeDocument"]
    related = _related(package, main)
    for part in [main, *(related[notes] for notes in ["footnotes", "endnotes"] if notes in related)]:
        pending: list[ElementTree.Element | str] = [ElementTree.fromstring(package.read(part))]
        while pending:  # and no recursion, since tables may be nested to any depth
            if isinstance(element := pending.pop(), str):
                yield element
            elif (name := element.tag.rpartition("}")[2]) == "t":
                yield element.text or ""
            elif name == "altChunk":
                yield _imported(package, related[_value(element, "id")])
            elif name == "pStyle" and _value(element, "val").lower().startswith(("heading", "title")):
                yield HEADING
            elif name not in UNSEEN and not (name == "r" and _is_hidden(element)):
                yield WRITTEN_AS.get(name, "")
                pending += [PARAGRAPH * (name == "p"), *reversed(element)]


def _related(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts that this one refers to, by their id and by their kind."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        key: posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        for link in (ElementTree.fromstring(package.read(listing)) if listing in package.NameToInfo else ())
        for key in [link.get("Id", ""), link.get("Type", "").rpartition("/")[2]]
    }


def _imported(package: zipfile.ZipFile, part: str) -> str:
    """Content that Word converts only once it opens the file."""
    if not part.lower().endswith((".html", ".htm", ".xhtml", ".txt")):
        raise ValueError(f"{part} is not converted yet")
    text = package.read(part).decode("utf-8-sig")
    return PARAGRAPH + (text if part.lower().endswith(".txt") else visible_text(text)).replace("\n", LINE) + PARAGRAPH


def _is_hidden(run: ElementTree.Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and _value(vanish, "val") not in ("0", "false", "off")


def _value(element: ElementTree.Element, attribute: str) -> str:
    return next((value for name, value in element.items() if name.endswith("}" + attribute)), "")
