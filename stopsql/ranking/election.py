"""Runs a ballot."""

import polars as pl

from stopsql.ranking.methods import Ballot
from stopsql.store import Database
from stopsql.templates import render

DEPTH_PER_PLACE = 30


def ranking_sql(ballot: Ballot, top: int | None) -> str:
    return render("ranking/ranking", ballot=ballot, **({"top": top} if top else {}))


def rank(db: Database, ballot: Ballot, top: int | None) -> pl.DataFrame:
    if top and not ballot.pool and all(voter.direction == "desc" for voter in ballot.voters):
        # Sorting each voter's first few thousand terms is much quicker than sorting them all. Ranks up to
        # that depth are exact, and deeper ones can only get worse, so winners within it are the true ones.
        depth = top * DEPTH_PER_PLACE
        winners = db.frame(render("ranking/ranking", ballot=ballot, top=top, depth=depth))
        ranks = (winners[f"{voter.name}_rank"] for voter in ballot.voters)
        if len(winners) == top and all((column <= depth).all() for column in ranks):
            return winners
    return db.frame(ranking_sql(ballot, top))
