"""OpenSearch and Elasticsearch. The words are inline, so no file has to reach the nodes, and # starts no comment."""

from pathlib import Path

from stopsql.exports import stock
from stopsql.exports.lucene import MARK_ACRONYMS, UNMARK, stock_for
from stopsql.exports.server import Server
from stopsql.exports.stock import Part
from stopsql.exports.words import Export, Words, as_json, for_engine, plain_name

SERVER = Server("http://localhost:9200")
# The stop filter spares a query's last word only if nothing follows it. A lone word keeps its dot, as node.* must.
TRIM: Part = {
    "type": "pattern_replace",
    "pattern": r"(?:[\s\p{P}&&[^_.]]|(?<=\s\S{1,30})\.)[\s\p{P}]*$",
    "replacement": "",
}
# It flags that word as a keyword. The word stays only if no other did, and then needs an unflagged copy to be stemmed.
LAST_RESORT: list[Part] = [
    {
        "type": "predicate_token_filter",
        "script": {"source": "!token.keyword || token.position + 1 == token.positionIncrement"},
    },
    "keyword_repeat",
    {"type": "predicate_token_filter", "script": {"source": "!token.keyword"}},
]


def opensearch(words: Words, path: Path | None) -> Export:
    rows, name = for_engine(words.lower_cased()), plain_name(words.name)
    own = stock_for(words, stock.OPENSEARCH, icu="icu_tokenizer")
    analysis: dict[str, dict[str, Part]] = {"char_filter": {}, "filter": {}, "analyzer": {}}

    def named(kind: str, role: str, parts: list[Part]) -> list[str]:
        """A part with settings is defined once, under a name."""
        names = [part if isinstance(part, str) else f"{name}_{role}_{n}" for n, part in enumerate(parts, 1)]
        analysis[kind] |= {key: part for key, part in zip(names, parts, strict=True) if key != part}
        return names

    def analyzer(char_filters: list[str], stopping: list[str]) -> Part:
        return {
            "type": "custom",
            "char_filter": named("char_filter", "characters", own.char_filters) + char_filters,
            "tokenizer": own.tokenizer,
            "filter": [*named("filter", "before", own.before), *stopping, *named("filter", "after", own.after)],
        }

    mark, unmark = named("filter", "acronyms", [{"type": "pattern_replace", **one} for one in (MARK_ACRONYMS, UNMARK)])
    stop = {"type": "stop", "ignore_case": True, "remove_trailing": words.smaller_index}
    analysis["filter"][f"{name}_stop"] = stop | {"stopwords": rows["spelling"].to_list()}
    stopping, field = [mark, f"{name}_stop", unmark], {"type": "text", "analyzer": name}
    if words.smaller_index:
        analysis["analyzer"][name] = analyzer([], stopping)
    else:
        stopping += named("filter", "last_resort", LAST_RESORT)
        analysis["analyzer"][name] = analyzer([], [])
        analysis["analyzer"][f"{name}_query"] = analyzer(named("char_filter", "trim", [TRIM]), stopping)
        field |= {"search_analyzer": f"{name}_query", "search_quote_analyzer": name}
    usage = _steps(field, str(path or f"{name}.json"), words.smaller_index)
    if own.tokenizer == "icu_tokenizer":
        usage = f"The tokenizer needs the analysis-icu plugin on every node.\n{usage}"
    return Export(rows, path, as_json({"settings": {"analysis": analysis}}), usage)


def _steps(field: dict[str, str], file: str, smaller_index: bool) -> str:
    steps = f"""\
{SERVER.variables("INDEX and FIELD")}
For a new index:
{SERVER.send("PUT", "$INDEX", file)}
{SERVER.send("PUT", "$INDEX/_mapping", {"properties": {"$FIELD": field}})}
A field cannot change its analyzer. If an index OLD has another one, make a new index, and copy the documents:
{SERVER.send("POST", "_reindex?refresh", {"source": {"index": "$OLD"}, "dest": {"index": "$INDEX"}})}
To update the list of an index that has this analyzer (it cannot be searched while it is closed):
{SERVER.curl("POST", "$INDEX/_close")}
{SERVER.send("PUT", "$INDEX/_settings", file)}
{SERVER.curl("POST", "$INDEX/_open")}"""
    return f"{steps}\n{SERVER.curl('POST', '$INDEX/_update_by_query?refresh')}" if smaller_index else steps
