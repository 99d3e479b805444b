"""The ranking methods. A method is a list of voters; a voter is a column and a direction."""

from dataclasses import dataclass, replace
from typing import Self, TypedDict

from stopsql.errors import UsageError, require_choice, require_count
from stopsql.messages import option

DEFAULT_POOL = 200


@dataclass(frozen=True)
class Voter:
    name: str
    column: str
    direction: str = "desc"
    pooled: bool = False  # rare words would win its vote, so only the most frequent terms may stand
    has_own_step: bool = False  # a file in sql/voters computes it; the others are columns of term_stats

    @property
    def has_short_cut(self) -> bool:
        """Whether its first terms can be found without ranking them all."""
        return self.direction == ("asc" if self.has_own_step else "desc")


VOTERS = {
    voter.name: voter
    for voter in [
        Voter("frequency", "frequency"),
        Voter("mean", "mean_probability"),
        Voter("variance", "variance_probability"),
        Voter("entropy", "entropy"),
        Voter("decision", "decision", pooled=True),
        Voter("document_entropy", "document_entropy"),
        Voter("grammar", "grammar_score"),
        Voter("chi2", "chi2", "asc", pooled=True, has_own_step=True),
        Voter("information", "information", "asc", pooled=True, has_own_step=True),
        Voter("company", "company", "asc", pooled=True, has_own_step=True),
        Voter("dispersion", "dispersion", "asc", has_own_step=True),
        Voter("sampling", "sampling", "asc", has_own_step=True),
    ]
}

METHODS = {
    "alajmi": "mean,variance,entropy",
    "puri": "frequency,decision",
    "frequency": "frequency",
    "zou": "mean,decision,entropy",
    "document-entropy": "document_entropy",
    "chi2": "chi2",
    "sampling": "sampling",
    "dispersion": "dispersion",
    "information": "information",
    "company": "company",
    "grammar": "grammar",
}


class Vote(TypedDict, total=False):
    """The options that refine a method."""

    voters: str | None
    pool: int | None
    min_frequency: int


@dataclass(frozen=True)
class Ballot:
    voters: tuple[Voter, ...]
    pool: int | None
    min_frequency: int

    @property
    def is_default(self) -> bool:
        return self == DEFAULT_BALLOT

    @classmethod
    def of(
        cls,
        method: str | None = None,
        voters: str | None = None,
        pool: int | None = None,
        min_frequency: int = 1,
    ) -> Self:
        if method and voters:
            raise UsageError(t"give {option('method')} or {option('voters')}, not both")
        require_choice(option("method"), method := method or "alajmi", METHODS)
        require_count(option("pool"), pool)
        require_count(option("min_frequency"), min_frequency)
        chosen = tuple(_voter(entry) for entry in (voters or METHODS[method]).split(","))
        if len({voter.name for voter in chosen}) < len(chosen):
            raise UsageError(t"{option('voters')} names a statistic twice")
        is_pooled = any(voter.pooled for voter in chosen)
        return cls(chosen, pool or (DEFAULT_POOL if is_pooled else None), min_frequency)


def _voter(entry: str) -> Voter:
    name, _, direction = entry.strip().lower().partition(":")
    name = name.replace("-", "_")
    name = next((voter.name for voter in VOTERS.values() if voter.column == name), name)
    require_choice("a voter", name, VOTERS)
    require_choice("a voter's direction", direction := direction or VOTERS[name].direction, ["asc", "desc"])
    return replace(VOTERS[name], direction=direction)


DEFAULT_BALLOT = Ballot.of()
