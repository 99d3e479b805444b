"""What to tell the user about a corpus's languages."""

from collections.abc import Collection, Iterator

from stopsql.messages import Message, command, decision_flag, option
from stopsql.notes import in_prose
from stopsql.store import Database
from stopsql.text.languages import has_translations, name_of
from stopsql.text.settings import Settings

MOSTLY = 0.9


def shares(db: Database) -> dict[str, float]:
    return dict(db.rows("select language, share from stopsql_languages where is_listed order by share desc, language"))


def described(found: dict[str, float]) -> str:
    return ", ".join(f"{name_of(code)} ({share:.0%})" for code, share in found.items())


def doubts(db: Database, earlier: Collection[str] = ()) -> Iterator[tuple[str, Message]]:
    """`earlier` are the languages that the corpus had before a load."""
    found = shares(db)
    if earlier and (added := [name_of(code) for code in found if code not in earlier]):
        yield "another language", f"This load added {' and '.join(added)} to the corpus; the list now covers them all."
    settings = Settings.stored(db.settings())
    for code in found if not settings.pretokenized else ():
        if note := settings.profile_of(code).segmenter_note:
            yield (
                "segmenting",
                t"{note}. Run a segmenter for {name_of(code)} first, and load with {option('pretokenized', True)}.",
            )
    for code, twin in db.rows("select twin_of, language from stopsql_languages where twin_of is not null order by all"):
        if code in found:
            yield (
                "close relatives",
                t"This text cannot be told from {name_of(twin)}, so the list has only the words that it shares with "
                t"{name_of(code)}. For a whole list, load with {option('lang', code)} or {option('lang', twin)}.",
            )
    yield from (("negations", doubt) for doubt in _doubts_on_negations(db, settings, found))


def _doubts_on_negations(db: Database, settings: Settings, found: dict[str, float]) -> Iterator[Message]:
    unprofiled = [code for code in found if not settings.profile_of(code).negations]
    translated = [code for code in unprofiled if has_translations(code) and not settings.corpus_only]
    if translated:
        yield (
            t"{in_prose(list(map(name_of, translated)))}: the function words and negations come from translations "
            t"alone, so a rare one may be missing. A speaker can check them with {command('review')}."
        )
    unknown = [code for code in unprofiled if code not in translated]
    if (known := sum(share for code, share in found.items() if code not in unknown)) >= MOSTLY:
        return
    cause: Message
    if known:
        cause = "Part of the corpus is in a language that stopsql does not know"
    elif found:
        cause = f"stopsql has no profile for {in_prose(list(map(name_of, found)))}"
    elif db.value("select sum(share) > 0.5 from stopsql_languages"):
        where = option("where", "language = 'fr'", lambda text: f'"{text}"')
        yield t"No language has 5% of the words, so no function word is known. For one language's list, use {where}."
        return
    elif settings.corpus_only:
        cause = t"With {option('corpus_only', True)} and no {option('lang')}, the language is not known"
    else:
        cause = t"The language was not recognised ({option('lang')} names it)"
    if not db.value("select count(*) from decisions where decision = 'negation'"):
        yield t"{cause}, so its negations are unknown: review the list, and mark them {decision_flag('negation')}."
