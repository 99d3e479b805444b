"""PostgreSQL, DuckDB's full-text search and Meilisearch."""

import shlex
from pathlib import Path

import polars as pl

from stopsql.exports.words import Export, Words, as_json, distinct, for_engine, lines, plain_name
from stopsql.notes import counted, log, some
from stopsql.store.steps import literal
from stopsql.text.terms import APOSTROPHES, ARMENIAN_MARKS

# What each engine keeps in one piece. Meilisearch also takes anything like the Arabic article off a word.
POSTGRES_CUTS = f"[^{APOSTROPHES}]+"
MEILISEARCH_CUTS = f"^[اأإآٱ]ل|{POSTGRES_CUTS}"
# By charabia's source: PersianNormalizer runs on every stop word, but on a token only after Classifier has judged it.
MEILISEARCH_REWRITES = "[يىك]"


def postgres(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    is_folder = path is not None and path.is_dir()
    name = plain_name(path.stem if path and not is_folder else words.name)
    path = path and (path if is_folder else path.parent) / f"{name}.stop"
    ddl = (
        f'create text search dictionary "{name}_stop" (template = pg_catalog.simple, stopwords = {literal(name)});\n'
        f'create text search configuration "{name}" (copy = pg_catalog.simple);\n'
        f'alter text search configuration "{name}" alter mapping replace pg_catalog.simple with "{name}_stop";\n'
    )
    rows = _with_fragments(words, for_engine(words.lower_cased()), POSTGRES_CUTS)
    script = path and path.with_suffix(".sql")
    install = f'cp -- {shlex.quote(str(path or f"{name}.stop"))} "$(pg_config --sharedir)/tsearch_data/"'
    create = f"psql -f {shlex.quote(str(script))}" if script else ddl.rstrip()
    # Altering a dictionary makes every session read its file again.
    reread = f'alter text search dictionary "{name}_stop" (stopwords = {literal(name)})'
    usage = f"""\
Install it, then use to_tsvector({literal(name)}, text):
{install}
{create}
To update a list that is installed (and then compute any stored tsvector column again):
{install}
psql -c {shlex.quote(reread)} -c 'reindex table TABLE'"""
    return Export(rows, path, lines(rows), usage, {script: ddl} if script else {})


def duckdb(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    rows, table = for_engine(words.lower_cased()), f"{plain_name(words.name)}_stop_words"
    spellings = ",\n".join(f"    {literal(spelling)}" for spelling in rows["spelling"])
    script = f"create or replace table {table} as select unnest([\n{spellings}\n]::varchar[]) as sw;\n"
    # The default pattern keeps only a to z. This one spares marks, and apostrophes and joiners inside a word.
    inner = rf"{APOSTROPHES}{ARMENIAN_MARKS}·_\p{{Cf}}"
    ignore = r"\s+" if words.settings.pretokenized else rf"(^|[{inner}]*[^\pL\pM\pN{inner}])[^\pL\pM\pN]*|[{inner}]+\z"
    usage = (
        "Run the script in your database, then make the index, or make it again, with:\n"
        f"pragma create_fts_index('TABLE', 'ID', 'TEXT', stopwords = '{table}', stemmer = 'none', overwrite = 1, "
        f"strip_accents = 0, ignore = {literal(ignore.replace(chr(39), chr(92) + 'x27'))});"
    )
    return Export(rows, path, script, usage)


def meilisearch(words: Words, path: Path | None) -> Export:
    """Its stop words are case-sensitive."""
    rows = _with_fragments(words, for_engine(words.as_written, words.lower_cased()), MEILISEARCH_CUTS)
    usage = (
        "Send it to an index, new or old. Meilisearch indexes the documents again by itself:\n"
        "curl -X PUT localhost:7700/indexes/INDEX/settings/stop-words "
        f"-H 'Content-Type: application/json' --data-binary @{shlex.quote(str(path or 'stop_words.json'))}"
    )
    by_rank = rows.filter(pl.col("spelling") == pl.col("term")).sort("rank", nulls_last=True)
    if rewritten := by_rank.filter(pl.col("term").str.contains(MEILISEARCH_REWRITES))["term"].to_list():
        usage += (
            f"\nMeilisearch 1.21 and later cannot stop {counted(len(rewritten), 'word')} of this list: "
            f"{some(rewritten)}. They rewrite ي, ى and ك in the list, but not in the text that they match it against."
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
    rows = distinct(rows, cut.filter(~is_word).drop("fragment")).sort("spelling")
    _warn_of_lost_words(words, rows["spelling"], piece)
    return rows


def _warn_of_lost_words(words: Words, stopped: pl.Series, piece: str) -> None:
    """Cut into ال and أحد (one), الأحد (Sunday) cannot be told from two stop words."""
    unlisted = words.db.frame(
        "select term, frequency from term_sums full join decisions using (term) anti join listed_terms using (term)",
        listed_terms=words.listed,
    )
    cut = unlisted.with_columns(piece=pl.col("term").str.extract_all(piece)).filter(pl.col("piece").list.len() > 1)
    is_all_stopped = pl.col("piece").list.eval(pl.element().is_in(stopped.implode())).list.all()
    if (
        lost := cut.filter(is_all_stopped)
        .sort("frequency", "term", descending=[True, False], nulls_last=True)["term"]
        .to_list()
    ):
        log.warning(f"This target cuts these into stop words, so it drops them too: {some(lost)}")
