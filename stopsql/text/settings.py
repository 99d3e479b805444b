"""The choices that decide what a word is, and what may judge it. A corpus keeps them for all its text."""

import re
from dataclasses import asdict, dataclass
from typing import Self

import polars as pl

from stopsql.errors import UsageError
from stopsql.messages import option
from stopsql.text.languages import covered_by, language_tag
from stopsql.text.own_profiles import own_profile
from stopsql.text.profiles import Profile, profile


@dataclass(frozen=True)
class Settings:
    lang: str | None = None
    script: str | None = None
    pretokenized: bool = False
    corpus_only: bool = False
    languages: tuple[str, ...] = ()  # not a choice: those that were recognised, the main one first
    profile: str | None = None  # the text of the user's own, which is for `lang`

    @classmethod
    def chosen(
        cls, lang: str | None, script: str | None, pretokenized: bool, corpus_only: bool, profile: str | None = None
    ) -> Self:
        tag = language_tag(lang) if lang else None
        return cls(tag, _scripts(script) if script else None, pretokenized, corpus_only, (), profile)

    @classmethod
    def stored(cls, values: dict[str, str]) -> Self:
        lang, languages = values.get("lang"), tuple(values.get("languages", "").split())
        tag = language_tag(lang) if lang else None  # an earlier release kept a code that it did not know as given
        switches = "pretokenized" in values, "corpus_only" in values
        return cls(tag, values.get("script"), *switches, languages, values.get("profile"))

    def profile_of(self, tag: str | None) -> Profile:
        if self.profile and tag and self.lang and tag in (self.lang, *covered_by(self.lang)):
            return own_profile(self.profile, tag)
        return profile(tag)

    @property
    def main_language(self) -> str | None:
        return self.lang or next(iter(self.languages), None)

    def to_store(self) -> dict[str, str]:
        values = asdict(self) | {"languages": " ".join(self.languages)}
        return {name: "true" if value is True else value for name, value in values.items() if value}

    def choices(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if name not in ("languages", "profile")}


def _scripts(names: str) -> str:
    scripts = sorted({name.strip().lower() for name in names.split(",")})
    for script in scripts:
        if not re.fullmatch("[a-z_]+", script) or not _is_script(script):
            raise UsageError(t"{option('script')} takes Unicode script names such as arabic or han, not {script!r}")
    return ",".join(scripts)


def _is_script(name: str) -> bool:
    return pl.Series([""]).str.contains(rf"\p{{scx={name}}}", strict=False)[0] is not None
