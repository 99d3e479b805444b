"""`evaluate`: sets lists side by side on whatever tasks the corpus allows."""

import os
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, TypedDict

import polars as pl

from stopsql.errors import StopsqlError, UsageError, needs_extra, require_count
from stopsql.evaluation import changed_queries, judgements
from stopsql.evaluation.contenders import Contenders
from stopsql.evaluation.results import NO_LIST, Results
from stopsql.lists import stop_list
from stopsql.lists.lookup import named, read_list, tokenizer_of
from stopsql.lists.stop_list import Choice
from stopsql.messages import option
from stopsql.notes import counted
from stopsql.store import Database
from stopsql.text.languages import language_tag
from stopsql.text.profiles import profile

if TYPE_CHECKING:
    from stopsql.evaluation.bags import Stem

AnyPath = str | os.PathLike[str]
TOKENS_PER_DOCUMENT = 600  # a sample of long documents is cut short in proportion
MOST_TOPICS = 1000
SEARCH_SAMPLE = 10  # times as many documents: an index is cheaper than a model


class Tasks(TypedDict, total=False):
    """The options that say what is measured."""

    queries: judgements.Queries | None
    qrels: AnyPath | None
    stem: bool
    lang: str | None
    sample: int
    seed: int
    encoding: str | None
    topics: int | None


def recipes(
    db: Database,
    methods: Sequence[str],
    tops: Sequence[int],
    screen: bool,
    purpose: str,
    files: Sequence[object],
    encoding: str | None,
) -> dict[str, Choice | frozenset[str]]:
    found: dict[str, Choice | frozenset[str]] = {"default": Choice()}
    if (for_purpose := Choice.of(purpose=purpose)) != Choice():
        found[purpose] = for_purpose
    if methods or tops:
        for method, top in product(methods or ["alajmi"], tops or [stop_list.UNSCREENED_LENGTH]):
            found[f"{method} top {top}{', screened' if screen else ''}"] = Choice.of(top, method, screen)
    for name, file in named(files):
        terms = frozenset(read_list(db, file, encoding, name)["term"])
        found[f"./{name}" if name in (NO_LIST, "default", purpose) else name] = terms
    return found


def evaluate(
    db: Database,
    others: dict[str, Choice | frozenset[str]],
    queries: judgements.Queries | None = None,
    qrels: AnyPath | None = None,
    stem: bool = False,
    lang: str | None = None,
    sample: int = 5000,
    seed: int = 0,
    encoding: str | None = None,
    topics: int | None = None,
) -> Results:
    """Sets `others`, of which the first is the main one, beside no list."""
    if topics is not None and not (isinstance(topics, int) and 2 <= topics <= MOST_TOPICS):
        raise UsageError(t"{option('topics')} must be a whole number from 2 to {MOST_TOPICS:,}, not {topics!r}")
    require_count(option("sample"), sample)
    if not (isinstance(seed, int) and 0 <= seed < 2**31):
        raise UsageError(t"{option('seed')} must be a whole number from 0, not {seed!r}")
    if qrels and queries is None:
        raise UsageError(t"{option('qrels')} needs {option('queries')}")
    db.layout.relation("documents", or_sample=False)  # refuses a sample before any file is read
    results = Results()
    typed = {} if queries is None else judgements.read_queries(queries, encoding, needs_ids=bool(qrels))
    try:
        with needs_extra("evaluate"):
            from stopsql.evaluation import labelled, search
            from stopsql.evaluation.bags import Bags

            stemmer = _stemmer(db, lang) if stem else None
        has_models = True
    except StopsqlError as error:
        if not typed or qrels or stem or topics or isinstance(error, UsageError):
            raise
        results.notes.append(t"Stability and the models were left out, since {error.message}")
        has_models = False
    judged = search.judged_documents(db, judgements.read_qrels(qrels, encoding), typed, results) if qrels else None
    if doubt := stop_list.thin_evidence(db):
        results.notes.append(doubt)

    contenders = Contenders(db, {NO_LIST: frozenset(), **others})
    lists, asked = contenders.of_whole(), changed_queries.as_words(db, typed)
    if asked:
        changed_queries.check(db, asked, lists, results)
    precisions: dict[str, dict[str, float]] = {name: {} for name in lists}
    if judged is not None:
        others_too = _sample(db, SEARCH_SAMPLE * sample, seed, "Search uses the judged documents and", results)
        indexed = db.frame(
            "select doc_id, name from documents semi join indexed using (doc_id) order by name, doc_id",
            indexed=pl.concat([others_too.select("doc_id"), judged.select("doc_id").drop_nulls()]),
        )
        bags, names = Bags.read(db, indexed["doc_id"], stemmer), indexed["name"].to_list()
        precisions = search.measure(bags, names, search.tokenised(db, typed), judged, lists, seed, results)
    for name, terms in lists.items():
        if asked:
            changed = changed_queries.find(asked, name, terms, precisions[NO_LIST], precisions[name])
            results.changed_queries.append(changed)
        listed = pl.DataFrame({"term": list(terms)}, {"term": pl.String})
        for measure, value in db.frame_of_step("removed", listed_terms=listed).row(0, named=True).items():
            results.add(name, measure, value)
    if not has_models:
        return results

    documents = _sample(db, sample, seed, "Stability and the models use", results)
    contenders.measure_stability(documents, seed, results)
    labelled.measure(contenders, documents, stemmer, seed, results)
    if topics or any(isinstance(recipe, Choice) and recipe.purpose == "topics" for recipe in others.values()):
        with needs_extra("evaluate"):
            from stopsql.evaluation import topic_models
        topic_models.measure(
            Bags.read(db, documents["doc_id"], stemmer), documents["label"], lists, topics, seed, results
        )
    return results


def _sample(db: Database, size: int, seed: int, use: str, results: Results) -> pl.DataFrame:
    chosen = db.frame_of_step(
        "chosen_documents", most_documents=size, most_tokens=size * TOKENS_PER_DOCUMENT, random_seed=seed
    )
    if len(chosen) < (everything := db.value("select documents from corpus_size")):
        results.notes.append(
            t"{use} a sample of {len(chosen):,} of {counted(everything, 'document')} ({option('sample')})."
        )
    return chosen


def _stemmer(db: Database, lang: str | None) -> Stem:
    code = language_tag(lang) if lang else tokenizer_of(db).settings.main_language
    import Stemmer

    try:
        stem: Stem = Stemmer.Stemmer(profile(code).stemmer or code or "").stemWords
    except KeyError:
        cause = (
            f"Snowball has no stemmer for {code}"
            if code
            else t"{option('stem', True)} needs a language; add {option('lang')}"
        )
        raise UsageError(cause) from None
    return stem
