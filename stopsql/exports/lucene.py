"""Lucene, Solr, Elasticsearch and OpenSearch: the chain, as each of them spells it, and the steps to install it."""

import json
import shlex
from pathlib import Path
from textwrap import indent
from xml.sax.saxutils import quoteattr

import polars as pl

from stopsql.exports.chain import GUARD, Chain
from stopsql.exports.words import Export, Words, as_json, lines, plain_name
from stopsql.notes import log, some

SOLR_TOKENIZERS = {"whitespace": "Whitespace", "icu": "ICU", "standard": "Standard"}
COMMON_GRAMS = 'To keep phrases such as "to be or not to be" searchable, pair stop words with their neighbours'


def lucene(words: Words, path: Path | None) -> Export:
    rows, analyzer = _stop_file(Chain.of(words), path)
    usage = f"Use this chain, with any normaliser or stemmer after it:\n{analyzer}\n{_common_grams_in_xml()}"
    return Export(rows, path, lines(rows), usage)


def solr(words: Words, path: Path | None) -> Export:
    chain, name = Chain.of(words), plain_name(words.name)
    rows, analyzer = _stop_file(chain, path)
    usage = f"""\
Copy it to the conf folder of the core, or of the configset that you upload:
cp -- {shlex.quote(str(path or "stopwords.txt"))} CONF/
Put this in the schema, in place of any earlier one, and give text fields type="{name}". Any stemmer goes last:
<fieldType name="{name}" class="solr.TextField" positionIncrementGap="100">
{indent(analyzer, "  ")}
</fieldType>
Reload the core. Then send any documents that it holds again, since they were indexed with the old list:
curl -sS 'localhost:8983/solr/admin/cores?action=RELOAD&core=CORE'
{_common_grams_in_xml()}"""
    if chain.tokenizer == "icu":
        usage = f"The ICU tokenizer is in a module, so start Solr with:\nexport SOLR_MODULES=analysis-extras\n{usage}"
    return Export(rows, path, lines(rows), usage)


def _common_grams_in_xml() -> str:
    return f"{COMMON_GRAMS}: replace StopFilterFactory with CommonGramsFilterFactory."


def _stop_file(chain: Chain, path: Path | None) -> tuple[pl.DataFrame, str]:
    """Its rows, and the analyzer element that reads it."""
    is_comment = pl.col("spelling").str.starts_with("#")
    if comments := chain.rows.filter(is_comment)["spelling"].to_list():
        log.warning(f"Lucene reads a line that starts with # as a comment, so these are left out: {some(comments)}.")
    steps = [
        *(['<charFilter class="solr.HTMLStripCharFilterFactory"/>'] if chain.strips_html else []),
        *(
            f'<charFilter class="solr.PatternReplaceCharFilterFactory" pattern={quoteattr(old)} replacement="{new}"/>'
            for old, new in chain.replacements
        ),
        f'<tokenizer class="solr.{SOLR_TOKENIZERS[chain.tokenizer]}TokenizerFactory"/>',
        f'<filter class="solr.{"Turkish" if chain.is_turkish else ""}LowerCaseFilterFactory"/>',
        f'<filter class="solr.StopFilterFactory" words={quoteattr(path.name if path else "stopwords.txt")}/>',
        f'<filter class="solr.PatternReplaceFilterFactory" pattern="{GUARD}" replacement=""/>',
    ]
    return chain.rows.remove(is_comment), "<analyzer>\n" + "".join(f"  {step}\n" for step in steps) + "</analyzer>"


def elasticsearch(words: Words, path: Path | None) -> Export:
    """The words are inline, so no file has to reach the nodes, and # starts no comment."""
    chain, name = Chain.of(words), plain_name(words.name)
    char_filters = {
        f"{name}_{number}": {"type": "pattern_replace", "pattern": old, "replacement": new}
        for number, (old, new) in enumerate(chain.replacements, 1)
    }
    filters = {
        f"{name}_lowercase": {"type": "lowercase"} | ({"language": "turkish"} if chain.is_turkish else {}),
        f"{name}_stop": {"type": "stop", "stopwords": chain.rows["spelling"].to_list()},
        f"{name}_unguard": {"type": "pattern_replace", "pattern": GUARD, "replacement": ""},
    }
    analyzer = {
        "type": "custom",
        "char_filter": [*(["html_strip"] if chain.strips_html else []), *char_filters],
        "tokenizer": "icu_tokenizer" if chain.tokenizer == "icu" else chain.tokenizer,
        "filter": [*filters],
    }
    body = {"settings": {"analysis": {"char_filter": char_filters, "filter": filters, "analyzer": {name: analyzer}}}}
    usage = _index_steps(name, shlex.quote(str(path or name + ".json")))
    if chain.tokenizer == "icu":
        usage = f"The tokenizer needs the analysis-icu plugin on every node.\n{usage}"
    return Export(chain.rows, path, as_json(body), usage)


def _index_steps(name: str, file: str) -> str:
    curl, index = "curl -sS -H 'Content-Type: application/json' -X", "localhost:9200/INDEX"
    mapping = json.dumps({"properties": {"FIELD": {"type": "text", "analyzer": name}}})
    copy = json.dumps({"source": {"index": "OLD"}, "dest": {"index": "INDEX"}})
    return f"""\
For a new index:
{curl} PUT {index} --data-binary @{file}
{curl} PUT {index}/_mapping -d '{mapping}'
A field cannot change its analyzer. If an index OLD has another one, make a new index, and copy the documents:
{curl} POST 'localhost:9200/_reindex?refresh' -d '{copy}'
To update the list of an index that has this analyzer (it cannot be searched while it is closed):
{curl} POST {index}/_close
{curl} PUT {index}/_settings --data-binary @{file}
{curl} POST {index}/_open
{curl} POST '{index}/_update_by_query?refresh'
{COMMON_GRAMS}. After each export, and before the steps above:
sed -i.bak 's/"type": "stop"/"type": "common_grams"/; s/"stopwords":/"common_words":/' {file}"""
