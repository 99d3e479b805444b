"""PostgreSQL, DuckDB's full-text search and Meilisearch."""

import re
import shlex
from pathlib import Path

import polars as pl

from stopsql.exports import stock
from stopsql.exports.server import Server
from stopsql.exports.words import ACRONYM, Export, Words, as_json, distinct, for_engine, lines, plain_name
from stopsql.notes import counted, log, some
from stopsql.store.steps import environment, literal
from stopsql.text.terms import APOSTROPHES

# What each engine keeps in one piece. Meilisearch also takes anything like the Arabic article off a word.
BETWEEN_APOSTROPHES = f"[^{APOSTROPHES}]+"
MEILISEARCH_CUTS = f"^[اأإآٱ]ل|{BETWEEN_APOSTROPHES}"
# By charabia's source: PersianNormalizer runs on every stop word, but on a token only after Classifier has judged it.
MEILISEARCH_REWRITES = "[يىك]"
MEILISEARCH = Server("http://localhost:7700", has_key=True)


def postgres(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    is_folder = path is not None and path.is_dir()
    name = plain_name(path.stem if path and not is_folder else words.name)
    path = path and (path if is_folder else path.parent) / f"{name}.stop"
    # The parser cuts these off a word, and the stock lists have them.
    elisions = [start for start in words.tokenizer.profile.elisions if f"{start}'" in words.listed["term"]]
    clitics = [rf"\m{re.escape(start)}['’]" for start in elisions]
    clitics += [r"['’][st]\M"] if words.language == "english" else []
    ddl = _script(
        "postgres",
        words,
        name=name,
        stemmer=_stemmer(words, stock.POSTGRES),
        clitics=clitics and literal("|".join(clitics)),
    )
    rows = _with_fragments(words, for_engine(words.lower_cased()), BETWEEN_APOSTROPHES)
    script = path and path.with_suffix(".sql")
    install = f'cp -- {shlex.quote(str(path or f"{name}.stop"))} "$(pg_config --sharedir)/tsearch_data/"'
    create = f"psql -v ON_ERROR_STOP=1 -f {shlex.quote(str(script))}" if script else ddl.rstrip()
    # Altering a dictionary makes every session read its file again.
    reread = f'alter text search dictionary "{name}_stop" (stopwords = {literal(name)})'
    again = " (then reindex, and compute any stored tsvector column again)" if words.smaller_index else ""
    usage = f"""\
Install it on the server. psql takes its address and login from PGHOST, PGUSER and the like:
{install}
{create}
Index to_tsvector({literal(name)}, text), and match it with @@ {name}_query('what a user typed').
To update a list that is installed{again}:
{install}
psql -c {shlex.quote(reread)}"""
    return Export(rows, path, lines(rows), usage, {script: ddl} if script else {})


def duckdb(words: Words, path: Path | None) -> Export:
    words.warn_if_unspaced()
    rows, name = for_engine(words.lower_cased()), plain_name(words.name)
    stemmer = _stemmer(words, stock.DUCKDB)
    options = [
        f"stemmer = '{'porter' if stemmer == 'english' else stemmer or 'none'}'",
        f"stopwords = '{f'{name}_stop_words' if words.smaller_index else 'none'}'",
    ]
    # By default it knows only ASCII's punctuation, and takes the vowel signs of India's scripts for accents.
    has_vowel_signs = words.listed["term"].str.contains(r"\p{Mc}").any()
    options += ["strip_accents = 0"] if has_vowel_signs else []
    if words.settings.pretokenized:
        options.append(r"ignore = '\s+'")
    elif not words.listed["term"].str.contains(r"\p{Latin}").all():
        options.append(r"ignore = '[0-9\pP\pS]+'")
    if words.smaller_index and not words.settings.pretokenized:
        rows = _with_fragments(words, rows, BETWEEN_APOSTROPHES)
    spellings = map(literal, rows["spelling"])
    script = _script("duckdb", words, name=name, spellings=spellings, keeps_accents=has_vowel_signs, acronym=ACRONYM)
    update = "After a new list, make the index again" if words.smaller_index else "A new list needs only that"
    score = f"fts_main_TABLE.match_bm25(ID, {name}_query('QUERY'))"
    usage = f"""\
Run the script in your database. {update}.
To make the index, put in your own TABLE, ID and TEXT:
pragma create_fts_index('TABLE', 'ID', 'TEXT', {", ".join(options)}, overwrite = 1);
To search:
select *, {score} as score from TABLE where score > 0 order by score desc;"""
    return Export(rows, path, script, usage)


def _stemmer(words: Words, stemmers: set[str]) -> str | None:
    if words.language in stemmers:
        return words.language
    words.warn_of_no_stemmer()
    return None


def _script(engine: str, words: Words, **arguments: object) -> str:
    template = environment().get_template(f"search/{engine}.jinja")
    return (
        template.render(
            arguments, smaller_index=words.smaller_index, is_pretokenized=words.settings.pretokenized
        ).rstrip()
        + "\n"
    )


def meilisearch(words: Words, path: Path | None) -> Export:
    """Its stop words are case-sensitive."""
    rows = _with_fragments(words, for_engine(words.as_written, words.lower_cased()), MEILISEARCH_CUTS)
    words.warn_of_no_stemmer()
    usage = f"""\
{MEILISEARCH.variables("INDEX")}
Send it to an index, new or old. Meilisearch indexes the documents again by itself:
{MEILISEARCH.send("PUT", "indexes/$INDEX/settings/stop-words", str(path or "stop_words.json"))}"""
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
