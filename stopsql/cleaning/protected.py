"""The stretches of a text that are not prose, in which no word is removed."""

import re
from collections.abc import Iterator

from stopsql.text import markup
from stopsql.text.patterns import MONGOLIAN

SIGNS = r"<|[-‐\u00ad]\r?\n|\u202f"  # a text without any has no such stretch, unless it is Markdown
_IN_ANY_TEXT = re.compile(
    "|".join(
        [
            markup.CODE,
            r"(?is:<(pre|code)\b[^<>]*>(?:(?!<\1\b).)*?</\1>)",
            markup.TAG,
            r"(?<=\w[-‐\u00ad])\r?\n[ \t]*\S+",  # the second half of a word that a line's end breaks
            rf"{MONGOLIAN}\u202f{MONGOLIAN}+",
        ]
    )
)
_IN_MARKDOWN = re.compile(
    "(?mx)"
    + markup.FRONT_MATTER
    + r"""
    | (?<!`)(`+)(?!`) (?:(?!\n\s*\n)(?s:.))+? (?<!`)\1(?!`)  # code
    | \$\$ [^$]+ \$\$
    | \]\( (?:[^()\n]|\([^()\n]*\))* \)  # a link's target and title
    | ^\ {0,3}\[(?!\^)[^\]\n]+\]:.*  # a reference's definition
    | \[[^\[\]]*\](?!\()  # and its label
    """
)
_RUN = re.compile(r"[^\s—…]+")


def places(text: str, is_markdown: bool) -> Iterator[int]:
    """Where each run of characters in such a stretch ends."""
    spans = [found.span() for found in _IN_ANY_TEXT.finditer(text)]
    if is_markdown:
        blocks = list(_code_blocks(text))
        # Backticks and brackets in a block of code pair with nothing outside it.
        bounds = [0, *(bound for block in blocks for bound in block), len(text)]
        for start, end in zip(bounds[::2], bounds[1::2], strict=True):
            spans += [found.span() for found in _IN_MARKDOWN.finditer(text, start, end)]
        spans += blocks
    return (run.end() for start, end in spans for run in _RUN.finditer(text, start, end))


def _code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Fenced or indented, at any depth of lists and quotes, as a Markdown parser finds them."""
    import cmarkgfm

    line_starts = [0, *(end.end() for end in re.finditer(r"\r\n|[\r\n]", text)), len(text)]
    page = cmarkgfm.github_flavored_markdown_to_html(text, cmarkgfm.Options.CMARK_OPT_SOURCEPOS)
    for first, last in re.findall(r'<pre[^<>]* data-sourcepos="(\d+):\d+-(\d+):', page):
        yield line_starts[int(first) - 1], line_starts[min(int(last), len(line_starts) - 1)]
