"""What a list does to queries, and to BM25's ranking of the documents."""

from collections.abc import Mapping

import bm25s
import ir_measures
import numpy as np
import polars as pl

from stopsql.errors import StopsqlError
from stopsql.evaluation.bags import Bags
from stopsql.evaluation.contenders import Lists
from stopsql.evaluation.results import Results, bootstrap
from stopsql.lists.lookup import tokenizer_of
from stopsql.messages import option
from stopsql.notes import counted, some
from stopsql.store import Database

DEPTH = 1000
MEASURES = {"map": ir_measures.AP, "ndcg@10": ir_measures.nDCG @ 10}
Queries = Mapping[str, list[str]]


def tokenised(db: Database, queries: Mapping[str, str]) -> Queries:
    words = tokenizer_of(db).words(pl.Series(list(queries.values())))
    terms = dict(words.group_by("text").agg("term").iter_rows())
    return {name: terms.get(place, []) for place, name in enumerate(queries)}


def judged_documents(db: Database, qrels: pl.DataFrame, queries: Mapping[str, str], results: Results) -> pl.DataFrame:
    """`query`, `doc_id` and `grade`. A judged document that the corpus lacks stays, as one that is never found."""
    qrels = qrels.filter(pl.col("query").is_in(list(queries)))
    judged = db.frame(
        "select qrels.query, name, qrels.grade, doc_id from qrels left join documents using (name)", qrels=qrels
    )
    if not len(qrels):
        raise StopsqlError(t"no query in {option('qrels')} has the id of one in {option('queries')}; check both files")
    if judged["doc_id"].null_count() == len(judged):
        raise StopsqlError(
            t"no document is named as in {option('qrels')} ({qrels['name'][0]!r}); load with {option('id_column')}"
        )
    if len(judged) > len(qrels):
        raise StopsqlError(
            t"several documents share a name that {option('qrels')} uses; "
            t"load with an {option('id_column')} that is unique"
        )
    if missing := judged.filter(pl.col("doc_id").is_null())["name"].unique().sort().to_list():
        results.notes.append(f"The corpus lacks {counted(len(missing), 'judged document')}: {some(missing)}.")
    return judged


def measure(
    bags: Bags, names: list[str], queries: Queries, judged: pl.DataFrame, lists: Lists, seed: int, results: Results
) -> dict[str, dict[str, float]]:
    """Gives each list's average precision for each query."""
    qrels = [ir_measures.Qrel(*row) for row in judged.select("query", "name", "grade").iter_rows()]
    asked = judged.filter(pl.col("grade") > 0)["query"].unique().sort().to_list()
    scores: dict[str, dict[str, np.ndarray]] = {measure: {} for measure in MEASURES}
    for name, stop_words in lists.items():
        run = _search(bags, names, {query: queries[query] for query in asked}, stop_words)
        found = {(m.measure, m.query_id): m.value for m in ir_measures.iter_calc(list(MEASURES.values()), qrels, run)}
        for label, formula in MEASURES.items():
            scores[label][name] = np.array([found.get((formula, query), 0.0) for query in asked])
    for label in MEASURES if asked else []:
        results.compare(label, scores[label], bootstrap(seed))
    return {name: dict(zip(asked, own.tolist(), strict=True)) for name, own in scores["map"].items()}


def _search(bags: Bags, names: list[str], queries: Queries, stop_words: frozenset[str]) -> dict[str, dict[str, float]]:
    counts, features = bags.without(stop_words)
    if not features:
        return {}
    column = {feature: place for place, feature in enumerate(features)}
    spans = zip(counts.indptr, counts.indptr[1:], strict=False)
    documents = [np.repeat(counts.indices[a:b], counts.data[a:b].astype(int)).tolist() for a, b in spans]
    index = bm25s.BM25()
    index.index(bm25s.tokenization.Tokenized(documents, dict(column)), show_progress=False)
    run = {}
    for query, terms in queries.items():
        kept = [term for term in terms if term not in stop_words]
        if known := [column[feature] for feature in (bags.stem(kept) if bags.stem else kept) if feature in column]:
            scores = index.get_scores(known)
            best = np.argsort(-scores, kind="stable")[:DEPTH]
            run[query] = {names[place]: float(scores[place]) for place in best if scores[place] > 0}
    return run
