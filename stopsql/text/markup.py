"""HTML that was left in text: its tags are not words, and its entities stand for characters."""

import html
import re
from html.entities import html5

NAME = r"[A-Za-z][A-Za-z0-9:-]*"
# A tag with words in it needs an attribute's =, so that "a <b and c> d" stays text.
TAG = rf"</?{NAME}\s*/?>|<{NAME}(?:\s+{NAME})+\s*=[^<>]*>|<!--[^<>]*-->|<!(?i:doctype)[^<>]*>"
CODE = r"(?is:<(?:script|style)\b[^<>]*>(?:(?!<(?:script|style)\b).)*?</(?:script|style)\s*>)"
FRONT_MATTER = r"\A\ufeff?(?:---|\+\+\+)[ ]*\r?\n(?:[#].*\n)*[\w\"'-]+[ ]*[:=](?s:.*?)\n(?:---|\+\+\+|\.\.\.)(?=\s|\Z)"
SOFT_BREAK = r"\u00ad\r?\n[ \t]*"
BEFORE_HEADING = "\u2029\n"  # white space, so that no pattern of the user's has to allow for it
SIGNS = ["<", "&", "\u00ad", "`"]  # a text without any is left as it is

_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};)")
_INLINE_CODE = re.compile(r"(?<!<pre>)<code>([^<>\n]{1,200})</code>|(?<![\w`])`([^\s`][^`\n]{0,200})(?<!\s)`(?![\w`])")
_HEADING = re.compile(r"(?i)<h[1-6][\s>]")
_MARKUP, _SOFT_BREAK = re.compile(f"{CODE}|{TAG}"), re.compile(SOFT_BREAK)


def plain(text: str) -> str:
    """Entities come first, since feeds often escape their tags. A word that a soft hyphen breaks is joined."""
    text = _INLINE_CODE.sub(lambda code: f" {in_code_marks(code[1] or code[2])} ", _ENTITY.sub(_character, text))
    return _SOFT_BREAK.sub("\u00ad", _MARKUP.sub(" ", _HEADING.sub(rf"{BEFORE_HEADING}\g<0>", text)))


def in_code_marks(code: str) -> str:
    """Each word that stands free gets its own, since the text is cut at spaces."""
    return re.sub(r"(?<!\S)\w+(?!\S)", r"`\g<0>`", code)


def _character(entity: re.Match[str]) -> str:
    is_known = entity[1].startswith("#") or entity[1] in html5
    return html.unescape(f"&{entity[1]}") if is_known else f"&{entity[1]}"
