"""A reviewed corpus's work, as a profile that `load --profile` reads."""

import json
import tomllib
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from stopsql.exports.words import Export, Words
from stopsql.lists.languages import MOSTLY, described, shares
from stopsql.messages import Wording, command, option
from stopsql.notes import log
from stopsql.text.own_profiles import UNNAMED

WIDTH = 110


def profile(words: Words, path: Path | None) -> Export:
    """It holds the general list, whatever list was asked for: filler and a list's length belong to one corpus."""
    entries = words.db.frame_of_step("profile_entries")
    named = entries.select(rank=pl.lit(None, pl.Int64), term="term")
    spelt = Words(words.db, named, words.name).usual().select("term", "spelling")
    entries = entries.join(spelt, on="term", how="left", maintain_order="left")
    entries = entries.with_columns(spelling=pl.coalesce("spelling", "term"))
    negations, kept = (entries.filter(kind=kind)["spelling"].sort() for kind in ("negation", "keep"))
    if not len(negations):
        log.warning(t"The profile names no negation, so its list may hold some; {command('review')} asks for them.")

    # An earlier profile's word rules pass on to this one.
    keys = tomllib.loads(words.settings.profile or "") | _language(words)
    keys |= {"negations": negations.to_list(), "keep": kept.to_list()}
    lines = [f"{key} = {_value(value)}" for key, value in keys.items() if key != "closed_classes"]
    lines += ["", "[closed_classes]"]
    for (name,), members in entries.filter(kind="stop").group_by("word_class", maintain_order=True):
        lines.append(f'{_text(name)} = """\n{_wrapped(_text(word)[1:-1] for word in members["spelling"])}\n"""')

    rows = entries.join(words.listed, on="term", how="left").select("rank", "term", "spelling")
    load = command("load", Wording("SOURCE", "source"), option("profile", str(path)), in_shell="stopsql {}")
    usage = t"To use it on another corpus: {load}" if path else ""
    return Export(rows.sort("rank", "term", nulls_last=True), path, "\n".join(lines) + "\n", usage)


def _language(words: Words) -> dict[str, str]:
    found, lang = shares(words.db), words.settings.lang
    if lang:
        return {} if lang == UNNAMED else {"language": lang}
    if main := [code for code, share in found.items() if share >= MOSTLY]:
        return {"language": main[0]}
    if found:
        log.warning(
            t"A profile is for one language, and this one holds the words of {described(found)}. "
            t"To choose one language's documents, use {option('where')}."
        )
    return {}


def _value(value: str | list[str] | dict[str, str]) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_text(key)} = {_text(text)}" for key, text in value.items()) + "}"
    if isinstance(value, list):
        return f"[\n{_wrapped((f'{_text(word)},' for word in value), indent='    ')}\n]" if value else "[]"
    return _text(value)


def _text(text: str) -> str:
    """JSON's strings are TOML's, but that TOML also escapes DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def _wrapped(items: Iterable[str], indent: str = "") -> str:
    """A line ends only between items."""
    lines = [indent]
    for item in items:
        if len(lines[-1]) + len(item) > WIDTH and lines[-1] != indent:
            lines.append(indent)
        lines[-1] += f"{item} "
    return "\n".join(line.rstrip(" ") for line in lines)
