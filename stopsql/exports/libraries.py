"""scikit-learn, spaCy and MALLET."""

import shlex
import unicodedata
from itertools import groupby
from pathlib import Path

import polars as pl

from stopsql.exports.words import Export, Words, as_json, lines
from stopsql.text.patterns import Classes, word_pattern

DIRECTION_MARKS = "\u061c\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"


def sklearn(words: Words, path: Path | None) -> Export:
    """The default token pattern ends a word at every vowel sign, so the settings bring their own."""
    words.warn_if_unspaced("use CountVectorizer(analyzer=Corpus().analyzer())")
    rows = words.lower_cased()
    rows = rows.filter(~pl.col("spelling").str.contains(r"\s"))  # no pattern can give such a token
    # `re` has no \p{…}. The text is lower-cased by then, so capitals need no place.
    cased, marks = _ranges("Ll"), _ranges("Mn", "Mc", "Me")
    pattern = _pattern(words, f"[{cased}]", rf"[^\W\d_{cased}]", r"\d", f"[{marks}]")
    settings = {"lowercase": True, "stop_words": rows["spelling"].to_list(), "token_pattern": pattern}
    usage = f"In Python:\nCountVectorizer(**{_loaded(path)})"
    return Export(rows, path, as_json(settings), usage)


def spacy(words: Words, path: Path | None) -> Export:
    rows = words.lower_cased()
    # spaCy would cut isn't into is and n't.
    whole = words.as_written.filter(pl.col("spelling").str.contains(r"^\S+$"))["spelling"].to_list()
    usage = (
        f"In Python, for a pipeline `nlp`:\nlisted = {_loaded(path)}\n"
        'stop, marks = set(listed["stop_words"]), listed["direction_marks"]\n'
        "nlp.vocab.add_flag(lambda text: text.lower().strip(marks) in stop, spacy.attrs.IS_STOP)\n"
    )
    if not words.is_unspaced:
        usage += 'for word in listed["keep_whole"]: nlp.tokenizer.add_special_case(word, [{"ORTH": word}])'
    listed = {"stop_words": rows["spelling"].to_list(), "keep_whole": whole, "direction_marks": DIRECTION_MARKS}
    return Export(rows, path, as_json(listed), usage.rstrip())


def mallet(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    rows = words.lower_cased()
    pattern = _pattern(words, r"\p{Ll}", r"[\p{Lo}\p{Lm}]", r"\p{Nd}", r"\p{M}")
    usage = (
        "Import with:\nmallet import-file --input INPUT --output OUTPUT --keep-sequence --encoding UTF-8 "
        f"--stoplist-file {shlex.quote(str(path or 'stoplist.txt'))} --token-regex {shlex.quote(pattern)}"
    )
    return Export(rows, path, lines(rows), usage)


def _pattern(words: Words, cased: str, caseless: str, digit: str, mark: str) -> str:
    if words.settings.pretokenized:
        return r"\S+"
    return word_pattern(words.tokenizer.profile, Classes(cased, caseless, digit, mark, small=None))


def _loaded(path: Path | None) -> str:
    return f"json.load(open({str(path or 'stop_words.json')!r}, encoding='utf-8'))"


def _ranges(*categories: str) -> str:
    """The characters of these Unicode categories, as the inside of a character class."""
    codes = range(0x1FFFF)
    runs = groupby(codes, lambda code: unicodedata.category(chr(code)) in categories and not 0xFE00 <= code <= 0xFE0F)
    members = (list(run) for is_member, run in runs if is_member)
    return "".join(chr(run[0]) + (f"-{chr(run[-1])}" if len(run) > 1 else "") for run in members)
