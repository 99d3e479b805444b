"""`export --queries`: keeps the words that real queries cannot do without, and names what the list does to the rest."""

import polars as pl

from stopsql.evaluation import changed_queries
from stopsql.evaluation.judgements import Queries, read_queries
from stopsql.notes import counted, log, some
from stopsql.store import Database

MOST_SHOWN = 20


def without_needed(db: Database, listed: pl.DataFrame, log_of_queries: Queries) -> pl.DataFrame:
    asked = changed_queries.as_words(db, read_queries(log_of_queries, None, needs_ids=False))
    distinct = {" ".join(words): words for words in asked.values()}
    saved = db.frame_of_step("needed_words", query_terms=changed_queries.as_rows(distinct), listed_terms=listed)
    if kept := saved.sort("needed", "query").group_by("needed", maintain_order=True).agg("query").rows():
        lines = [f"  {word}: {some(queries, most=3)}" for word, queries in kept]
        log.warning("\n".join([f"Kept {counted(len(kept), 'word')} that a query cannot do without:", *lines]))
    listed = listed.join(saved, left_on="term", right_on="needed", how="anti", maintain_order="left")
    changed = changed_queries.find(distinct, "", frozenset(listed["term"]), {}, {})
    lines = [f"The list changes {len(changed):,} of {counted(len(distinct), 'query')}."]
    if len(changed):
        lines[0] += " The worst come first:"
        lines += [f"  {row['before']} → {row['after'] or '(nothing)'}" for row in changed[:MOST_SHOWN].to_dicts()]
    if len(changed) > MOST_SHOWN:
        lines.append(f"  and {len(changed) - MOST_SHOWN:,} more")
    log.warning("\n".join(lines))
    return listed
