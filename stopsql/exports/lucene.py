"""Lucene, Solr, Elasticsearch and OpenSearch: a chain that stops straight after lower-casing.

Stock Persian, Hindi and Greek analyzers normalise first, after which the listed spellings no longer match.
"""

import shlex
from pathlib import Path
from xml.sax.saxutils import quoteattr

import polars as pl

from stopsql.exports.words import Export, Words, as_json, distinct, identifier, lines
from stopsql.notes import log, some
from stopsql.text.markup import SOFT_BREAK
from stopsql.text.patterns import APOSTROPHE, HANDLE, VIRAMAS
from stopsql.text.terms import APOSTROPHES, ARMENIAN_MARKS, INVISIBLE

# Where Lucene's standard tokenizer differs from ours. It takes handles for words. It leaves direction marks, trailing
# joiners and underscores on words, joins them to digits, and joins sentences across a full stop, as in है.वह
CHAR_FILTERS = [
    (SOFT_BREAK, ""),
    (rf"[{INVISIBLE}{ARMENIAN_MARKS}]|(?<!{VIRAMAS})[\u200c\u200d]+(?![\p{{L}}\p{{M}}])", ""),
    (r"(?<=[\p{Lo}\p{Lm}])(\p{M}*)(?=\p{Nd})|(?<=\p{Nd})(?=[\p{Lo}\p{Lm}])", "$1 "),
    (r"(?<!(?<![\p{L}\p{M}\p{Nd}])(?:\p{L}|\p{Lu}\p{Ll}))\.(?=[\p{L}&&[^\p{Ll}]])|:(?=[\p{L}&&[^\p{Ll}]])", " "),
    (rf"(?<![\p{{L}}\p{{Nd}}])(?:{HANDLE}|_+)|_+(?![\p{{L}}\p{{Nd}}_])|(?<=[\p{{Lo}}\p{{Mc}}])[.:](?=\p{{Ll}})", " "),
]


def solr(words: Words, path: Path | None) -> Export:
    rows = _spellings(words)
    is_comment = pl.col("spelling").str.starts_with("#")
    if comments := rows.filter(is_comment)["spelling"].to_list():
        log.warning(f"Lucene reads a line that starts with # as a comment, so these are left out: {some(comments)}.")
    rows = rows.filter(~is_comment)
    name = path.name if path else "stopwords.txt"
    tokenizer = "Whitespace" if words.settings.pretokenized else "ICU" if words.is_unspaced else "Standard"
    chain = [
        *([] if words.settings.pretokenized else ['<charFilter class="solr.HTMLStripCharFilterFactory"/>']),
        *(
            f'<charFilter class="solr.PatternReplaceCharFilterFactory" pattern={quoteattr(old)} replacement="{new}"/>'
            for old, new in _char_filters(words)
        ),
        f'<tokenizer class="solr.{tokenizer}TokenizerFactory"/>',
        f'<filter class="solr.{"Turkish" if _has_dotless_i(words) else ""}LowerCaseFilterFactory"/>',
        f'<filter class="solr.StopFilterFactory" words={quoteattr(name)}/>',
    ]
    analyzer = "".join(f"  {step}\n" for step in chain)
    usage = f"Use this chain, with any normaliser or stemmer after it:\n<analyzer>\n{analyzer}</analyzer>"
    return Export(rows, path, lines(rows), usage)


def elasticsearch(words: Words, path: Path | None) -> Export:
    """The words are inline, so no file has to reach the nodes, and # starts no comment."""
    rows, name = _spellings(words), identifier(words.name)
    char_filters = {
        f"{name}_{number}": {"type": "pattern_replace", "pattern": old, "replacement": new}
        for number, (old, new) in enumerate(_char_filters(words), 1)
    }
    filters: dict[str, object] = {
        f"{name}_lowercase": {"type": "lowercase"} | ({"language": "turkish"} if _has_dotless_i(words) else {})
    }
    filters[f"{name}_stop"] = {"type": "stop", "stopwords": rows["spelling"].to_list()}
    tokenizer = "whitespace" if words.settings.pretokenized else "icu_tokenizer" if words.is_unspaced else "standard"
    steps = [] if words.settings.pretokenized else ["html_strip", *char_filters]
    analyzer = {"type": "custom", "char_filter": steps, "tokenizer": tokenizer, "filter": [*filters]}
    body = {"settings": {"analysis": {"char_filter": char_filters, "filter": filters, "analyzer": {name: analyzer}}}}
    usage = (
        f'Create an index with it, then give text fields "analyzer": "{name}"'
        f"{' (it needs the analysis-icu plugin)' if words.is_unspaced else ''}:\n"
        "curl -X PUT localhost:9200/INDEX -H 'Content-Type: application/json' "
        f"--data-binary @{shlex.quote(str(path or name + '.json'))}"
    )
    return Export(rows, path, as_json(body), usage)


def _spellings(words: Words) -> pl.DataFrame:
    rows = words.lower_cased()
    if words.settings.pretokenized:
        return rows
    spelling = pl.col("spelling").str.replace_all(f"[{INVISIBLE}{ARMENIAN_MARKS}]", "")
    profile = words.tokenizer.profile
    if profile.leading_apostrophe:
        spelling = spelling.str.replace(f"^{APOSTROPHE}", "ʼ")
    if profile.trailing_apostrophe:
        spelling = spelling.str.replace(f"({profile.trailing_apostrophe}){APOSTROPHE}$", "${1}ʼ")
    return distinct(rows, rows.with_columns(spelling.str.replace(f"{APOSTROPHE}$", "")))


def _char_filters(words: Words) -> list[tuple[str, str]]:
    if words.settings.pretokenized:
        return []
    profile, filters, start = words.tokenizer.profile, list(CHAR_FILTERS), r"(?iu)(?<![\p{L}\p{M}])"
    if profile.elisions:
        # Lucene's own elision filter would drop n' and every other start, listed or not.
        filters.append((f"{start}({'|'.join(profile.elisions)})[{APOSTROPHES}ʼ]", "$1 "))
    # To Lucene, ʼ is a letter, so it stays at either end of a word.
    if profile.leading_apostrophe:
        filters.append((f"{start}{APOSTROPHE}(?={profile.leading_apostrophe})", "ʼ"))
    if profile.trailing_apostrophe:
        filters.append((rf"(?iu)(?<={profile.trailing_apostrophe}){APOSTROPHE}(?!\p{{L}})", "ʼ"))
    return filters


def _has_dotless_i(words: Words) -> bool:
    return "I" in words.tokenizer.profile.letters
