"""scikit-learn, spaCy and MALLET."""

import shlex
from itertools import groupby
from pathlib import Path

import polars as pl

from stopsql.exports.words import Export, Words, as_json, for_engine, lines, with_capital
from stopsql.text.patterns import Classes, word_pattern

DIRECTION_MARKS = "\u061c\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"


def sklearn(words: Words, path: Path | None) -> Export:
    """The default token pattern ends a word at every vowel sign, so the settings bring their own."""
    words.warn_if_unspaced("use CountVectorizer(analyzer=Corpus().analyzer())")
    rows = for_engine(words.lower_cased())
    # `re` has no \p{…}. The text is lower-cased by then, so capitals need no place.
    cased, marks = _ranges(r"\p{Ll}"), _ranges(r"[\p{M}--[\ufe00-\ufe0f]]")
    pattern = _pattern(words, f"[{cased}]", rf"[^\W\d_{cased}]", r"\d", f"[{marks}]")
    settings = {"lowercase": True, "stop_words": rows["spelling"].to_list(), "token_pattern": pattern}
    usage = f"In Python:\nCountVectorizer(**{_loaded(path)})"
    return Export(rows, path, as_json(settings), usage)


def spacy(words: Words, path: Path | None) -> Export:
    """A saved pipeline forgets its vocabulary's flags, but keeps the rules of an attribute ruler."""
    rows = words.lower_cased().sort("spelling")  # Vietnamese tokens may hold spaces
    # spaCy would cut isn't into is and n't.
    written = {*words.as_written["spelling"], *rows.select(with_capital(pl.col("spelling"))).to_series()}
    whole = sorted(spelling for spelling in written if len(spelling.split()) == 1)
    usage = f"""\
In Python, for a pipeline `nlp`, new or saved. The list outlives nlp.to_disk:
import json, re, spacy
listed = {_loaded(path)}
marks, words = listed["direction_marks"], "|".join(map(re.escape, listed["stop_words"]))
stop = f"[{{marks}}]*(?:{{words}})[{{marks}}]*$"
if "stop_words" in nlp.pipe_names: nlp.remove_pipe("stop_words")
ruler = nlp.add_pipe("attribute_ruler", "stop_words", first=True)
ruler.add([[{{"IS_STOP": False, "LOWER": {{"REGEX": f"^{{stop}}"}}}}]], {{"IS_STOP": True}})
ruler.add([[{{"IS_STOP": True, "LOWER": {{"REGEX": f"^(?!{{stop}})"}}}}]], {{"IS_STOP": False}})
if isinstance(nlp.tokenizer, spacy.tokenizer.Tokenizer):
    for word in [word for word in listed["keep_whole"] if len(nlp.make_doc(word)) > 1]:
        nlp.tokenizer.add_special_case(word, [{{"ORTH": word}}])"""
    listed = {"stop_words": rows["spelling"].to_list(), "keep_whole": whole, "direction_marks": DIRECTION_MARKS}
    return Export(rows, path, as_json(listed), usage)


def mallet(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    rows = for_engine(words.lower_cased())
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


def _ranges(characters: str) -> str:
    """A class as the inside of one that `re` knows. One version of Unicode gives the same file under any Python."""
    codes = pl.int_range(0x1FFFF, eager=True).to_frame("code").filter(~pl.col("code").is_between(0xD800, 0xDFFF))
    is_member = pl.Series(map(chr, codes["code"])).str.contains(rf"[{characters}&&\p{{Age=15.0}}]")
    runs = groupby(enumerate(codes["code"].filter(is_member)), lambda member: member[1] - member[0])
    members = ([code for _, code in run] for _, run in runs)
    return "".join(chr(run[0]) + (f"-{chr(run[-1])}" if len(run) > 1 else "") for run in members)
