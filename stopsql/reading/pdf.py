"""PDF, through PDFium. A PDF stores glyphs and their places, so words have to be put together again."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
import regex

from stopsql.errors import StopsqlError
from stopsql.messages import RAISE_MEMORY
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Documents, Record, Skip
from stopsql.reading.streams import opened

LINE_END_HYPHEN = "\ufffe"  # PDFium's own mark, which stands for the line break too
RIGHT_TO_LEFT = regex.compile(r"(?:[\p{Bidi_Class=R}\p{Bidi_Class=AL}]\p{M}*){2,}")
TURNED_LAM_ALEF = re.compile("[اأإآ]ل")
INDIC_SPACE = re.compile(r"(?<=[\u0900-\u0dff]) ")
# Where a font draws a hamza apart from its alef, PDFium repeats the letter on a line of its own.
REPEATED_ALEFS = re.compile(r"(?m)^(?:ل?[أآإ] ?)+\n")
# No word starts with these: a vowel sign, or a letter that only ends Arabic and Hebrew words.
MISPLACED = regex.compile(r"(?<![\p{L}\p{M}\p{Cf}])(?:[\p{M}&&[\u0900-\u0dff]]|[ةﺓﺔךםןףץ]\p{L})", regex.VERSION1)
CURE = "run OCR on them, as with `ocrmypdf --force-ocr`, or load the documents that they were made from"


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    pages, size, false_spaces = [], 0, 0
    for page, count in _pages(file, options, skip):
        pages.append(page)
        false_spaces += count
        if (size := size + len(page)) > options.budget.document:
            raise StopsqlError(t"{file.shown}: its text {options.too_large}; {RAISE_MEMORY}")
    for number, page in enumerate(pages, 1):
        if not page.strip():
            skip("PDF pages with no text layer, which need OCR", f"{file.name}:{number}")
    text = "\n\n".join(pages)
    words = len(text.split())
    if false_spaces > 1 + words / 100:
        skip(f"PDFs whose Indic words come out cut into syllables; {CURE}", file.name)
    elif len(MISPLACED.findall(text)) > 1 + words / 100 or len(re.findall("[\0-\x08\ufffd]", text)) > words / 10:
        skip(f"PDFs whose fonts give the wrong letters, or the wrong order; {CURE}", file.name)
    elif words:
        yield Record(re.sub("[\0-\x08]", "", REPEATED_ALEFS.sub("", text)))


def _pages(file: File, options: ReadOptions, skip: Skip) -> Iterator[tuple[str, int]]:
    """Each page's text, and how many of its spaces may stand within a word."""
    try:
        with opened(file, options.budget) as stream, closing(pdfium.PdfDocument(stream)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as glyphs:
                    text, false_spaces = _text(glyphs)
                yield text.replace(LINE_END_HYPHEN, "").replace("\r\n", "\n"), false_spaces
    except pdfium.PdfiumError as error:
        if "password" not in str(error):
            raise StopsqlError(f"{file.shown}: not a whole PDF ({error}); copy it again") from None
        skip("locked PDFs; save them without a password", file.name)


def _text(glyphs: Any) -> tuple[str, int]:
    """PDFium turns some Arabic words round, and puts spaces inside Indic ones. The glyphs' places show which."""
    text: str = glyphs.get_text_range()
    if not (RIGHT_TO_LEFT.search(text) or INDIC_SPACE.search(text)):
        return text, 0
    codes = (pdfium.raw.FPDFText_GetUnicode(glyphs, place) for place in range(glyphs.count_chars()))
    text = "".join(map(chr, codes)).replace("\x02", LINE_END_HYPHEN)  # one for each glyph, so that places match

    def middle(place: int) -> float:
        left, _, right, _ = glyphs.get_charbox(place, loose=True)
        return float(left + right) / 2

    def in_reading_order(word: Any) -> str:
        places = range(*word.span())
        if middle(places[0]) < middle(places[-1]):
            places = places[::-1]
        # Two letters in one place are a ligature. That of lam and alef, turned round, makes "not" into "the".
        glyphs_letters = ("".join(text[i] for i in same) for _, same in groupby(places, glyphs.get_charbox))
        return "".join(one[::-1] if TURNED_LAM_ALEF.fullmatch(one) else one for one in glyphs_letters)

    # It measures a syllable by its first glyph, takes the rest for a gap, and puts that space at the syllable's start.
    false_spaces = sum(middle(space.start()) < middle(space.start() - 1) for space in INDIC_SPACE.finditer(text))
    return RIGHT_TO_LEFT.sub(in_reading_order, text), false_spaces
