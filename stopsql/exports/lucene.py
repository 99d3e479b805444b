"""Lucene and Solr: the stock analyzer with our stop file, and the steps to install it."""

import shlex
from copy import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import polars as pl

from stopsql.exports import stock
from stopsql.exports.server import Server
from stopsql.exports.stock import Part, Stock
from stopsql.exports.words import ACRONYM, Export, Words, for_engine, lines, plain_name
from stopsql.notes import log, some

SERVER = Server("http://localhost:8983")
# An acronym wears a rare letter while it passes the stop filter, so that IT stays where it goes.
MARK_ACRONYMS, UNMARK = {"pattern": f"^({ACRONYM})$", "replacement": "$1ˬ"}, {"pattern": "ˬ$", "replacement": ""}
type Analyzer = dict[str, Any]  # as Solr's Schema API takes it


def stock_for(words: Words, engine: dict[str | None, Stock], icu: str) -> Stock:
    own = engine.get(words.language, engine[None])
    if not own.stems:
        words.warn_of_no_stemmer()
    if words.settings.pretokenized:
        return replace(own, tokenizer="whitespace")
    # The standard tokenizer takes a whole phrase of Khmer or Lao for one word.
    return replace(own, tokenizer=icu) if words.is_unspaced and words.language not in engine else own


def lucene(words: Words, path: Path | None) -> Export:
    rows = _stop_file(words)
    field_type = ElementTree.Element("fieldType", _field_type(words))
    for role, analyzer in _chains(words, path).items():
        element = ElementTree.SubElement(field_type, "analyzer", type=role)
        tagged = {"charFilter": analyzer["charFilters"], "tokenizer": [analyzer["tokenizer"]]}
        for tag, parts in (tagged | {"filter": analyzer["filters"]}).items():
            element.extend(ElementTree.Element(tag, part) for part in parts)
    ElementTree.indent(field_type)
    usage = f"""\
Use these chains, in a schema or by their names in CustomAnalyzer. Any other file is in Solr's default configset:
{ElementTree.tostring(field_type, "unicode")}"""
    if not words.smaller_index:
        usage += "\nParse phrases with the index's chain, and also any query that the other one leaves empty."
    return Export(rows, path, lines(rows), usage)


def solr(words: Words, path: Path | None) -> Export:
    rows, chains = _stop_file(words), _chains(words, path)
    field_type = _field_type(words) | {f"{role}Analyzer": analyzer for role, analyzer in chains.items()}
    schema = {"add-field-type": field_type, "add-field": {"name": "$FIELD", "type": field_type["name"]}}
    copy = f'cp -- {shlex.quote(str(path or "stopwords.txt"))} "${{CONF:?}}"/'
    asked = '--data-urlencode "q=${QUERY:?}" -d "defType=edismax&qf=${FIELD:?}"'
    again = " (then send the documents again)" if words.smaller_index else ""
    usage = f"""\
{SERVER.variables("CORE, FIELD and CONF (the core's conf folder)")}
For a new field (for one that exists, write replace-field for add-field, and send the documents again):
{copy}
{SERVER.send("POST", "solr/$CORE/schema", schema)}
To update the list{again}:
{copy}
{SERVER.curl("GET", "solr/admin/cores?action=RELOAD&core=$CORE")}
To search for QUERY:
{SERVER.curl("POST", "solr/$CORE/select", asked)}"""
    if not words.smaller_index:
        usage += (
            "\nOnly edismax saves a query that is all stop words; Solr's other parsers find nothing for it. "
            "In a phrase, a stop word matches any word, unless you add stopwords=false."
        )
    if chains["index"]["tokenizer"]["name"] == "icu":
        usage = f"The ICU tokenizer is in a module, so start Solr with:\nexport SOLR_MODULES=analysis-extras\n{usage}"
    return Export(rows, path, lines(rows), usage)


def _stop_file(words: Words) -> pl.DataFrame:
    rows, is_comment = for_engine(words.lower_cased()), pl.col("spelling").str.starts_with("#")
    if comments := rows.filter(is_comment)["spelling"].to_list():
        log.warning(f"Lucene reads a line that starts with # as a comment, so these are left out: {some(comments)}.")
    return rows.remove(is_comment)


def _field_type(words: Words) -> dict[str, str]:
    return {"name": plain_name(words.name), "class": "solr.TextField", "positionIncrementGap": "100"}


def _chains(words: Words, path: Path | None) -> dict[str, Analyzer]:
    return analyzers(
        stock_for(words, stock.SOLR, icu="icu"), path.name if path else "stopwords.txt", words.smaller_index
    )


def analyzers(own: Stock, file: str, smaller_index: bool) -> dict[str, Analyzer]:
    stopping: list[Part] = [
        {"name": "patternReplace", **MARK_ACRONYMS},
        {"name": "stop", "ignoreCase": "true", "words": file},
        {"name": "patternReplace", **UNMARK},
    ]

    def analyzer(filters: list[Part]) -> Analyzer:
        return {
            "charFilters": list(map(_in_full, own.char_filters)),
            "tokenizer": _in_full(own.tokenizer),
            "filters": list(map(_in_full, filters + own.after)),
        }

    indexing = [part for part in own.before if part != stock.SYNONYMS]
    return {"index": analyzer(indexing + stopping * smaller_index), "query": analyzer(own.before + stopping)}


def _in_full(part: Part) -> dict[str, object]:
    return {"name": part} if isinstance(part, str) else part
