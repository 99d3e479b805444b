"""Runs a ballot."""

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.ranking.methods import Ballot
from stopsql.store import Database
from stopsql.templates import render

DEPTH_PER_PLACE = 30


def check(db: Database, ballot: Ballot) -> None:
    names = {voter.name for voter in ballot.voters}
    if "chi2" in names and db.value("select count(*) from labels") < 2:
        raise StopsqlError("chi2 needs two labels or more; load with --label-column or --label-from-folder")
    if (needy := names & {"dispersion", "sampling"}) and db.prefix():
        raise StopsqlError(f"{min(needy)} needs every document, and a Spark load keeps a sample; use another method")


def ranking_sql(db: Database, ballot: Ballot, top: int | None) -> str:
    check(db, ballot)
    return render("ranking/ranking", ballot=ballot, prefix=db.prefix(), top=top)


def rank(db: Database, ballot: Ballot, top: int | None) -> pl.DataFrame:
    check(db, ballot)
    if top and not ballot.pool and all(voter.has_short_cut for voter in ballot.voters):
        # Ranking each voter's first few thousand terms is much quicker than ranking them all. Ranks up to
        # that depth are exact, and deeper ones can only get worse, so winners within it are the true ones.
        depth = top * DEPTH_PER_PLACE
        winners = db.step("ranking/ranking", ballot=ballot, top=top, depth=depth)
        if len(winners) == top and all(
            (winners[f"{voter.name}_rank"] <= depth).all() and not winners[voter.column].has_nulls()
            for voter in ballot.voters
        ):
            return winners
    return db.step("ranking/ranking", ballot=ballot, top=top)
