"""What to tell the user about a corpus's languages."""

from collections.abc import Collection, Iterator

from stopsql.messages import Message, decision_flag, option
from stopsql.store import Database
from stopsql.text.languages import name_of
from stopsql.text.profiles import profile, profiled
from stopsql.text.settings import Settings

MOSTLY = 0.9


def shares(db: Database) -> dict[str, float]:
    return dict(db.rows("select language, share from stopsql_languages where is_listed order by share desc, language"))


def described(found: dict[str, float]) -> str:
    return ", ".join(f"{name_of(code)} ({share:.0%})" for code, share in found.items())


def doubts(db: Database, earlier: Collection[str] = ()) -> Iterator[tuple[str, Message]]:
    """`earlier` are the languages that the corpus had before a load."""
    found = shares(db)
    cause: Message
    if earlier and (added := [name_of(code) for code in found if code not in earlier]):
        yield "another language", f"This load added {' and '.join(added)} to the corpus; the list now covers them all."
    for code in found if not Settings.stored(db.settings()).pretokenized else ():
        if note := profile(code).segmenter_note:
            yield (
                "segmenting",
                t"{note}. Run a segmenter for {name_of(code)} first, and load with {option('pretokenized', True)}.",
            )
    if (known := sum(share for code, share in found.items() if code in profiled())) < MOSTLY:
        if found and known:
            cause = "Part of the corpus is in a language that stopsql does not know"
        elif found:
            cause = f"stopsql has no profile for {' and '.join(found)}"
        elif Settings.stored(db.settings()).corpus_only:
            cause = t"With {option('corpus_only', True)} and no {option('lang')}, the language is not known"
        else:
            cause = t"The language was not recognised ({option('lang')} names it)"
        cure = t"review the list, and mark them {decision_flag('keep')}"
        yield "negations", t"{cause}, so its negations are unknown: {cure}."
