"""Runs a ballot."""

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.messages import command, option
from stopsql.notes import log
from stopsql.ranking.methods import Ballot
from stopsql.store import Database

DEPTH_PER_PLACE = 30


def check(db: Database, ballot: Ballot) -> None:
    if any(voter.name == "chi2" for voter in ballot.voters) and db.value("select count(*) from labels") < 2:
        raise StopsqlError(
            t"chi2 needs two labels or more; load with {option('label_column')} or {option('label_from_folder', True)}"
        )


def ranking_sql(db: Database, ballot: Ballot, top: int | None) -> str:
    check(db, ballot)
    if not db.has_stored_derived:
        log.warning(
            t"Another version of stopsql built this file's views; "
            t"{command('load')} or {command('mark')} rebuilds them for this SQL."
        )
    return db.sql_of_step("ranking", ballot=ballot, top=top)


def rank(db: Database, ballot: Ballot, top: int | None) -> pl.DataFrame:
    check(db, ballot)
    if top and not ballot.pool and all(voter.has_short_cut for voter in ballot.voters):
        winners = db.frame_of_step("ranking", ballot=ballot, top=top, depth=top * DEPTH_PER_PLACE)
        if len(winners) == top:  # it leaves out a winner that it is not sure of
            return winners
    return db.frame_of_step("ranking", ballot=ballot, top=top)
