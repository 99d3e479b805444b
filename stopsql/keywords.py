"""Messages are written with the command line's flags. A Python caller reads them with keywords instead."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

SWITCHES = "check clitics corpus-only dedupe evaluate label-from-folder pretokenized replace screen stem"
WITH_VALUES = """
    apply changes encoding file id-column keep-column label-column lang memory method min-frequency pool qrels queries
    reason record sample script seed spark split strip text-column to top topics voters where
"""
KEYWORDS = {
    **{f"--{name}": f"{name.replace('-', '_')}=True" for name in SWITCHES.split()},
    **{f"--{name}": f"{name.replace('-', '_')}=" for name in WITH_VALUES.split()},
    **{f"--{decision}": repr(decision) for decision in ("stop", "keep", "clear")},
    "--as": "input_format=",
    "--for": "purpose=",
    "--list": "lists=",
    "--no-screen": "screen=False",
    "--db": "Corpus(path)",
    "-o": "output=",
}
# A bare word is a value only behind these flags, and where it is not the sentence's verb.
BEFORE_WORD = r"=|(?:(?<=--as)|(?<=--for)|(?<=--to)|(?<=--split)|(?<=--record))\ (?!(?:is|takes|cannot|element)\b)"
VALUE = rf"\ (?P<number>\d+)\b|\ (?P<quoted>'[^']*')|(?:{BEFORE_WORD})(?P<word>\w(?:[\w.,:-]*\w)?)"
FLAG = re.compile(rf"(?<![^\s(`])(?P<flag>--?[a-z][a-z-]*)(?![\w/-]|\.\w)(?:{VALUE})?")
COMMAND = re.compile(r"`(?:stopsql )?(load|mark|review|query)\b ?([^`]*)`")

_is_for_shell = False


@contextmanager
def for_shell() -> Iterator[None]:
    global _is_for_shell
    before, _is_for_shell = _is_for_shell, True
    try:
        yield
    finally:
        _is_for_shell = before


def for_caller(message: str) -> str:
    return message if _is_for_shell else COMMAND.sub(r"\1(\2)", FLAG.sub(_keyword, message))


def _keyword(found: re.Match[str]) -> str:
    keyword = KEYWORDS.get(found["flag"], found["flag"])
    if not keyword.endswith("="):
        return keyword + found[0].removeprefix(found["flag"])
    text = found["quoted"][1:-1] if found["quoted"] else found["word"]
    return keyword + (found["number"] or (repr(text) if text else ""))
