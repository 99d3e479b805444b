"""XML, streamed: the body of a TEI file, or each --record element. expat fetches nothing, and bounds entities."""

import re
from collections import Counter
from collections.abc import Iterator
from html.entities import html5
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from stopsql.errors import StopsqlError
from stopsql.messages import RAISE_MEMORY, option
from stopsql.reading import jsons
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Documents, Record, Skip
from stopsql.reading.streams import as_declared, text_blocks

PROLOG = re.compile(r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*")
# TREC's and Reuters' files are SGML, with many roots, bare ampersands, control characters and unquoted numbers.
# As one pattern, these would take several times as long.
SGML_CURES = {
    r"[\x01-\x08\x0b\x0c\x0e-\x1f]": " ",
    r"&#(?:[0-8]|1[124-9]|2[0-9]|3[01]);": " ",
    r"&(?!#?\w+;)": "&amp;",
    r"<(\w+ \w+)=(\d+)>": r'<\1="\2">',
}
ROOT = "stopsql-root"
DEEPEST = 200
# TEI's names, which HTML's mostly share. Any other element ends a word.
WITHIN_A_WORD = {
    *["hi", "emph", "foreign", "c", "g", "seg", "add", "supplied", "unclear", "subst", "choice", "app", "lem", "rdg"],
    *["corr", "sic", "reg", "orig", "expan", "abbr", "ex", "am", "name", "persname", "placename"],
    *["b", "i", "em", "span"],
}
ENDS = dict.fromkeys(["p", "div", "head", "lg", "sp", "ab"], "\n\n") | dict.fromkeys(["l", "lb", "item", "br"], "\n")
NOT_TEXT = {"del", "fw", "desc", "figdesc"}
EDITED = ("corr", "reg", "expan", "lem")


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    if options.record:
        records = map(_fields, _elements(file, options, options.record.lower()))
        return jsons.records(enumerate(records, 1), options, file.shown)
    return _bodies(file, options)


def _bodies(file: File, options: ReadOptions) -> Documents:
    bodies = map(_text, _elements(file, options, None))
    first, second = next(bodies), next(bodies, None)
    if second is None:
        yield Record(first)
    else:
        yield from (Record(text, number) for number, text in enumerate(chain([first, second], bodies), 1))


class _Collector:
    """Builds only the elements that are wanted, so that the rest take no memory."""

    def __init__(self, wanted: str | None) -> None:
        self.wanted, self.is_tei, self.found = wanted or "body", False, list[Element]()
        self.outside, self.size, self.depth = Counter[tuple[int, str]](), 0, 0
        self._builder: TreeBuilder | None = None
        self._started_at = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag, self.depth = name.rpartition(":")[2].lower(), self.depth + 1
        if self.depth > DEEPEST:
            raise expat.ExpatError(f"elements are nested over {DEEPEST} deep")
        if not self._builder and tag == self.wanted:
            self._builder, self._started_at, self.size = TreeBuilder(), self.depth, 0
        if self._builder:
            self._builder.start(tag, attributes)
            self.size += 20
        elif 1 < self.depth < 5 and len(self.outside) < 1000:
            self.is_tei |= tag in ("tei", "tei.2", "teicorpus")
            self.outside[self.depth, name] += 1

    def end(self, name: str) -> None:
        if self._builder:
            self._builder.end(name.rpartition(":")[2].lower())
            if self.depth == self._started_at:
                self.found.append(self._builder.close())
                self._builder = None
        self.depth -= 1

    def data(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)
            self.size += len(text)


def _elements(file: File, options: ReadOptions, wanted: str | None) -> Iterator[Element]:
    """Each `wanted` element, or else each TEI body. There is at least one."""
    collector, parser, count = _Collector(wanted), expat.ParserCreate(), 0
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = collector.start, collector.end
    parser.CharacterDataHandler = collector.data
    # The DTD is never read, so an entity that it would define is one of HTML's, or a space.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: collector.data(html5.get(f"{name};", " "))
    try:
        for block in _well_formed(text_blocks(file, as_declared(file, options))):
            parser.Parse(block)
            if collector.size > options.budget.document:
                raise StopsqlError(t"{file.shown}: a {collector.wanted} element {options.too_large}; {RAISE_MEMORY}")
            if not (wanted or collector.is_tei) and collector.outside.total() > 100:
                break
            if wanted or collector.is_tei:
                count += len(collector.found)
                yield from collector.found
            collector.found.clear()
        else:
            parser.Parse("", True)
    except expat.ExpatError as error:
        raise StopsqlError(f"{file.shown}: not whole, well-formed XML ({error}); mend the file") from None
    if not count:
        repeated = [
            name
            for (_, name), number in sorted(collector.outside.items(), key=lambda item: (item[0][0], -item[1]))
            if number > 1
        ]
        likely = next(iter([*repeated, *(name for _, name in collector.outside)]), "NAME")
        cause = f"has no element named {options.record}" if wanted else "has no TEI body"
        raise StopsqlError(
            t"{file.shown}: {cause}; "
            t"name the element that holds a document, as in {option('record', likely, quote=str)}"
        )


def _well_formed(blocks: Iterator[str]) -> Iterator[str]:
    """The text, within one root. A block ends before any tag or entity that it would cut."""
    held = ""
    for block in blocks:
        if len(held := held + block) > 2**16:
            break
    prolog = PROLOG.match(held).end()  # type: ignore[union-attr]
    yield f"{held[:prolog]}<{ROOT}>"
    held = held[prolog:]
    for block in chain([""], blocks):
        held += block
        cut = min(
            (place for sign in "<&" if (place := held.find(sign, max(0, len(held) - 40))) >= 0), default=len(held)
        )
        yield _mended(held[:cut])
        held = held[cut:]
    yield f"{_mended(held)}</{ROOT}>"


def _mended(text: str) -> str:
    for pattern, cure in SGML_CURES.items():
        text = re.sub(pattern, cure, text)
    return text


def _text(element: Element) -> str:
    if "\0" in (text := "".join(_parts(element))):
        text = text.replace(" \0", "\0").replace("\0 ", "").replace("\0", "")
    return text.replace(" \n", "\n").replace("\n ", "\n").strip()


def _parts(element: Element) -> Iterator[str]:
    """NUL stands where a line break within a word takes the white space around it away."""
    children = list(element)
    if is_choice := element.tag in ("choice", "app"):
        children = [next((child for child in children if child.tag in EDITED), children[0])] if children else []
    else:
        yield _spaced(element.text, keeps_lines=not children and element.tag not in ENDS)
    for child in children:
        if child.get("break") == "no":
            yield "\0"
        elif child.tag not in NOT_TEXT:
            edge = "" if child.tag in WITHIN_A_WORD else ENDS.get(child.tag, " ")
            yield from (edge[:1], *_parts(child), edge if len(child) or child.text else "")
        if not is_choice:
            yield _spaced(child.tail)


def _spaced(text: str | None, keeps_lines: bool = False) -> str:
    if not text or keeps_lines or "\n" not in text:
        return text or ""
    first, *between, last = text.split("\n")
    return " ".join([first.rstrip(), *filter(None, map(str.strip, between)), last.lstrip()])


def _fields(record: Element) -> dict[str, Any]:
    """By path, and by a last name alone, where the shallowest element has it. `text` is the record's own text."""
    fields: dict[str, Any] = {}
    level = [("", record)]
    while level:
        names: dict[str, list[str]] = {}
        for path, element in level:
            for name, value in element.attrib.items():
                names.setdefault(f"{path}.{name.rpartition(':')[2].lower()}".lstrip("."), []).append(value)
            text = _text(element) if path else ""
            for name in dict.fromkeys([element.tag, path]) if path else ():
                names.setdefault(name, []).append(text)
        fields |= {name: "\n".join(texts) for name, texts in names.items() if name not in fields}
        level = [
            (f"{path}.{child.tag}".lstrip("."), child)
            for path, element in level
            for child in element
            if path.count(".") < 2
        ]
    if any(text and not text.isspace() for text in [record.text, *(child.tail for child in record)]):
        fields.setdefault("text", _text(record))
    if "docno" in fields:
        fields.setdefault("id", fields["docno"])
    return fields
