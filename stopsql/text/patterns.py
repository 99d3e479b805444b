"""What a word looks like, as regular expressions. They have no look-around, which polars' engine lacks."""

import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass

from stopsql.text.profiles import Profile
from stopsql.text.terms import APOSTROPHES, ARMENIAN_MARKS, INVISIBLE

MARK = r"[\p{M}--[\ufe00-\ufe0f\u20e3]]"  # emoji carry these two kinds, and are not words
JOINER = rf"[{INVISIBLE}\u200c\u200d\u180e]"
APOSTROPHE = f"[{APOSTROPHES}]"
HEBREW, MONGOLIAN = r"[\u05d0-\u05ea]", r"[\u1820-\u18aa]"
# With a joiner after them, these spell a letter of their own: Bengali khanda ta, and Malayalam's chillus.
VIRAMAS = r"[\u09cd\u0d4d]"


@dataclass(frozen=True)
class Classes:
    """Exports give these as their own regex engine spells them. They see lower-cased text."""

    cased: str = r"[\p{Lu}\p{Ll}\p{Lt}]"
    caseless: str = r"[\p{Lo}\p{Lm}]"
    digit: str = r"\p{Nd}"
    mark: str = MARK
    small: str | None = r"\p{Ll}"  # None where case cannot tell a sentence's start from the middle of bbc.co.uk

    def within(self, alphabet: str) -> Classes:
        return Classes(*(f"[{own}&&{alphabet}]" for own in astuple(self)))


OURS = Classes()


def word_pattern(profile: Profile, classes: Classes = OURS) -> str:
    return "|".join([*_by_language(profile, classes), _token(classes)])


def _token(classes: Classes) -> str:
    cased, caseless, digit = classes.cased, classes.caseless, classes.digit
    mark = rf"(?:{VIRAMAS}\u200d|{classes.mark})"
    link = f"{JOINER}*(?:[{APOSTROPHES}״]{JOINER}*)?"
    letter = f"{cased}{mark}*"
    # Digits and caseless letters never touch within a token, but either may touch a cased letter.
    caseless_run = f"(?:{caseless}|{mark})(?:{link}(?:{caseless}|{mark}))*"
    run = f"(?:{digit}(?:[.,]?{digit}|{mark})*|{caseless_run})"
    dot = rf"[.:]{classes.small}{mark}*" if classes.small else ""
    with_case = f"(?:{run}{link})?{letter}(?:{link}(?:{run}{link})?{letter}{dot and '|' + dot})*(?:{link}{run})?"
    plain = f"(?:{with_case}|{digit}(?:{digit}|{mark})*|{caseless_run})"
    # Initials (U.S.) and joints (snake_case) need a character after them. This is the rest of the word from there.
    rest = f"{mark}*" + (f"(?:{dot})*" if dot else "") + f"(?:{link}{plain})?"
    initial = f"{cased}|{caseless}" + (rf"|\p{{Lu}}{classes.small}" if classes.small else "")
    initials = rf"(?:(?:(?:{caseless}{mark}*){{1,2}}\.){{2,}}|(?:(?:{initial})\.)+)(?:{cased}|{caseless})"
    start = f"(?:{cased}|{caseless}|{digit}(?:[.,]?{digit})*)"
    joint = rf'(?:(?:_+|[·‧{ARMENIAN_MARKS}]+){start}|"{HEBREW}|\u202f{MONGOLIAN})'
    return f"(?:{initials}{rest}|{plain})(?:{joint}{rest})*"


def _by_language(profile: Profile, classes: Classes) -> Iterator[str]:
    """The words that begin or end with an apostrophe."""
    letter = f"(?:{classes.cased}|{classes.caseless}|{classes.mark})"
    for start in profile.elisions:
        yield f"(?i:{re.escape(start)})[{APOSTROPHES}ʼ]"
    if profile.leading_apostrophe:
        yield f"{APOSTROPHE}(?i:{profile.leading_apostrophe})(?:{APOSTROPHE}?{letter})*"
    if profile.trailing_apostrophe:
        rest = f"(?:{letter}(?:{APOSTROPHE}?{letter})*)?"
        yield f"(?:{letter}{APOSTROPHE}?)*(?i:{profile.trailing_apostrophe}){APOSTROPHE}{rest}"


URL = r"""(?i:(?:https?|s?ftp)://|www\.)[^\s\x00<>"\u3001\u3002\uff01-\uff20]*[\w/]"""
MAILBOX = "0-9A-Za-zÀ-ÖØ-öø-ɏ"
EMAIL = rf"[{MAILBOX}][{MAILBOX}._%+-]{{0,63}}@[{MAILBOX}-]+(?:\.[{MAILBOX}-]+)+"
HANDLE = r"@[\p{L}\p{Nd}_][\p{L}\p{M}\p{Nd}_]*"
# Whether \nthe is a line break and "the", or part of a path, cannot be known. It is not the word nthe.
ESCAPED = r"\\[nrt][\p{L}\p{M}]*"
NOT_A_WORD = "|".join([URL, EMAIL, HANDLE, ESCAPED])

# Most chunks are one run of letters amid ordinary punctuation, where no rule above can apply.
_LETTERS, _PUNCTUATION = r"\p{Lu}\p{Ll}\p{Lo}", r"""[ \n.,:;!?()"«»“”،؛؟।-]"""
_RUN = f"[{_LETTERS}][{_LETTERS}{MARK}]*"
BARE_WORD = f"^{_RUN}$"
LONE_WORD = f"^{_PUNCTUATION}*{_RUN}{_PUNCTUATION}*$"
LONE_WORD_PIECES = f"{_RUN}|{_PUNCTUATION}+"


_OTHER = rf"\p{{L}}\p{{Nd}}{MARK}{APOSTROPHES}"
# An apostrophe is a piece of its own, as a word may claim it. A run stops before whatever may open the next piece.
BETWEEN_WORDS = rf"{APOSTROPHE}|[^{_OTHER}][^{_OTHER}@\\\u2029]*"
