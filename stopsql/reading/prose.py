"""Files that are one text each: plain text, Markdown and HTML."""

import io
import re
from typing import Any

from stopsql.messages import RAISE_MEMORY
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Documents, Record, Skip
from stopsql.reading.streams import as_declared, text_blocks, whole_text
from stopsql.text import markup

UNSEEN = "head, script, style, template, noscript, iframe, svg, datalist, rt, rp, [hidden]"
STYLED_AWAY = ", ".join(
    f'[style*="{rule}:{space}{value}" i]'
    for rule, value in [("display", "none"), ("visibility", "hidden")]
    for space in ("", " ")
)
PARAGRAPHS = (
    "address, article, aside, blockquote, center, details, dialog, dir, div, dl, fieldset, figure, footer, form, "
    "h1, h2, h3, h4, h5, h6, header, hgroup, hr, main, menu, nav, ol, p, pre, section, table, ul"
)
LINES = "br, button, caption, dd, dt, figcaption, legend, li, option, summary, td, textarea, th, tr"
# XHTML closes these at once, but an HTML parser would wait for the end tag, and swallow the page.
SELF_CLOSED = re.compile(r"(?i)<(script|style|title|textarea|iframe|noscript|template|datalist)\b[^<>]*/>")
LINE, PARAGRAPH, HEADING = "\u2028", "\u2029", "\ufdd0"


def read_text(file: File, options: ReadOptions, skip: Skip) -> Documents:
    if options.split == "file":
        text = whole_text(file, options)
        yield Record(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)
        return
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    held = ""
    for block in text_blocks(file, options):
        # Cut at a line's end where there is one, so that --strip sees whole lines.
        end = held.rfind("\n") + 1 or len(held)
        if end:
            yield Record(held[:end], continues=True)
        held = held[end:] + line_ends.decode(block)
    yield Record(held + line_ends.decode("", final=True))


def read_markdown(file: File, options: ReadOptions, skip: Skip) -> Documents:
    import cmarkgfm

    # "Unsafe" keeps embedded HTML, whose text is part of the page. The filter keeps a mention of
    # <script> from swallowing the rest.
    keep_html = cmarkgfm.Options.CMARK_OPT_UNSAFE | cmarkgfm.Options.CMARK_OPT_HARDBREAKS
    source = re.sub(markup.FRONT_MATTER, "", whole_text(file, options, cure=RAISE_MEMORY))
    source = re.sub(f"(?m)^ {{0,3}}{markup.CODE}", "", source)
    yield Record(visible_text(cmarkgfm.markdown_to_html_with_extensions(source, keep_html, ["table", "tagfilter"])))


def read_html(file: File, options: ReadOptions, skip: Skip) -> Documents:
    source = whole_text(file, as_declared(file, options), cure=RAISE_MEMORY)
    yield Record(visible_text(SELF_CLOSED.sub(r"<\1></\1>", source)))


def visible_text(html: str) -> str:
    """Blocks become lines and paragraphs; inline tags, as in <b>T</b>he, split no word."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    for node in reversed(page.css(f"{UNSEEN}, {STYLED_AWAY}")):
        node.decompose(recursive=False)
    for node in page.css("code:not(pre code), kbd, tt"):
        if not any(_touches(side, place) for side, place in [(node.prev, -1), (node.next, 0)]):
            node.replace_with(markup.in_code_marks(node.text()))
    for node in page.css("h1, h2, h3, h4, h5, h6"):
        node.insert_before(PARAGRAPH + HEADING)
    for selector, mark in [(PARAGRAPHS, PARAGRAPH), (LINES, LINE)]:
        for node in page.css(selector):
            node.insert_before(mark)
            node.insert_after(mark)
    return laid_out(page.body.text() if page.body else "")


def laid_out(marked: str) -> str:
    """From text whose lines, paragraphs and headings are marked, and whose other white space means a space."""
    paragraphs = (
        "\n".join(line for raw in paragraph.split(LINE) if (line := " ".join(raw.split())))
        for paragraph in marked.split(PARAGRAPH)
    )
    text = "\n\n".join(filter(None, paragraphs))
    return re.sub(f"\n?(?:{HEADING}\\s*)+", markup.BEFORE_HEADING, text)


def _touches(node: Any, place: int) -> bool:
    """Whether this neighbour goes on with the same word, as the s of <code>Vec</code>s does."""
    return bool(node and (text := node.text()) and text[place].isalnum())
