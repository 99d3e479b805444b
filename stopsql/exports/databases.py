"""PostgreSQL, DuckDB's full-text search and Meilisearch."""

import shlex
from pathlib import Path

import polars as pl

from stopsql.exports.words import Export, Words, as_json, distinct, identifier, lines
from stopsql.notes import log, some
from stopsql.store.steps import literal
from stopsql.text.terms import APOSTROPHES, ARMENIAN_MARKS

# What each engine keeps in one piece. Meilisearch also takes anything like the Arabic article off a word.
POSTGRES_CUTS = f"[^{APOSTROPHES}]+"
MEILISEARCH_CUTS = f"^[اأإآٱ]ل|{POSTGRES_CUTS}"


def postgres(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    is_folder = path is not None and path.is_dir()
    name = identifier(path.stem if path and not is_folder else words.name)
    path = path and (path if is_folder else path.parent) / f"{name}.stop"
    ddl = (
        f'create text search dictionary "{name}_stop" (template = pg_catalog.simple, stopwords = {literal(name)});\n'
        f'create text search configuration "{name}" (copy = pg_catalog.simple);\n'
        f'alter text search configuration "{name}" alter mapping replace pg_catalog.simple with "{name}_stop";\n'
    )
    rows, stop_file = (
        _with_fragments(words, words.lower_cased(), POSTGRES_CUTS),
        shlex.quote(str(path or f"{name}.stop")),
    )
    install = f'cp -- {stop_file} "$(pg_config --sharedir)/tsearch_data/"'
    usage = f"Install it, then use to_tsvector({literal(name)}, text):\n{install}\n"
    if not path:
        return Export(rows, None, lines(rows), usage + ddl.rstrip())
    script = path.with_suffix(".sql")
    return Export(rows, path, lines(rows), f"{usage}psql -f {shlex.quote(str(script))}", {script: ddl})


def duckdb(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    rows, table = words.lower_cased(), f"{identifier(words.name)}_stop_words"
    spellings = ",\n".join(f"    {literal(spelling)}" for spelling in rows["spelling"])
    script = f"create or replace table {table} as select unnest([\n{spellings}\n]::varchar[]) as sw;\n"
    # The default pattern keeps only a to z. This one spares marks, and apostrophes and joiners inside a word.
    inner = rf"{APOSTROPHES}{ARMENIAN_MARKS}·_\p{{Cf}}"
    ignore = r"\s+" if words.settings.pretokenized else rf"(^|[{inner}]*[^\pL\pM\pN{inner}])[^\pL\pM\pN]*|[{inner}]+\z"
    usage = (
        "Run the script in your database, then index with:\n"
        f"pragma create_fts_index('TABLE', 'ID', 'TEXT', stopwords = '{table}', stemmer = 'none', "
        f"strip_accents = 0, ignore = {literal(ignore.replace(chr(39), chr(92) + 'x27'))});"
    )
    return Export(rows, path, script, usage)


def meilisearch(words: Words, path: Path | None) -> Export:
    """Its stop words are case-sensitive."""
    rows = distinct(words.as_written, words.lower_cased())
    rows = _with_fragments(words, rows.sort("rank", "term", nulls_last=True, maintain_order=True), MEILISEARCH_CUTS)
    usage = (
        "Send it to an index:\ncurl -X PUT localhost:7700/indexes/INDEX/settings/stop-words "
        f"-H 'Content-Type: application/json' --data-binary @{shlex.quote(str(path or 'stop_words.json'))}"
    )
    return Export(rows, path, as_json(rows["spelling"].to_list()), usage)


def _with_fragments(words: Words, rows: pl.DataFrame, piece: str) -> pl.DataFrame:
    """These engines cut isn't into isn and t. Such a fragment is listed too, unless it is a word that must stay."""
    cut = rows.with_columns(pl.col("spelling").str.extract_all(piece)).explode("spelling", empty_as_null=False)
    cut = cut.with_columns(fragment=words.tokenizer.normalise(cut["spelling"]))
    must_stay = words.db.frame(
        "select term from fragments anti join listed_terms using (term) "
        "where term in (select term from term_sums union all select term from decisions)",
        fragments=cut.select(term="fragment"),
        listed_terms=words.listed,
    )
    is_word = pl.col("fragment").is_in(must_stay["term"].implode()).fill_null(False)
    if partly := cut.filter(is_word)["term"].unique(maintain_order=True).to_list():
        stay = " ".join(must_stay["term"].unique().sort())
        log.warning(
            f"This target cuts {some(partly)} in pieces. These are words too, so they stay unless marked stop: {stay}"
        )
    rows = distinct(rows, cut.filter(~is_word).drop("fragment"))
    _warn_of_lost_words(words, rows["spelling"], piece)
    return rows


def _warn_of_lost_words(words: Words, stopped: pl.Series, piece: str) -> None:
    """Cut into ال and أحد (one), الأحد (Sunday) cannot be told from two stop words."""
    unlisted = words.db.frame(
        "select term, term_sums.frequency from term_sums anti join listed_terms using (term)",
        listed_terms=words.listed,
    )
    cut = unlisted.with_columns(piece=pl.col("term").str.extract_all(piece)).filter(pl.col("piece").list.len() > 1)
    is_all_stopped = pl.col("piece").list.eval(pl.element().is_in(stopped.implode())).list.all()
    if lost := cut.filter(is_all_stopped).sort("frequency", "term", descending=[True, False])["term"].to_list():
        log.warning(f"This target cuts these into stop words, so it drops them too: {some(lost)}")
