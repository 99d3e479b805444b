"""How sources are to be read."""

import codecs
import json
from dataclasses import asdict, dataclass, field

import polars as pl

from stopsql.budget import MB, Budget
from stopsql.errors import UsageError
from stopsql.messages import Message, option

OUR_COLUMNS = ("doc_id", "name", "label", "length", "source_id", "content_hash", "language")


@dataclass(frozen=True)
class ReadOptions:
    text_column: tuple[str, ...] = ()
    label_column: str | None = None
    id_column: str | None = None
    label_from_folder: bool = False
    split: str = "file"
    encoding: str | None = None
    strip: tuple[str, ...] = ()
    input_format: str | None = None
    dedupe: bool = False
    keep_column: tuple[str, ...] = ()
    record: str | None = None
    sql: str | None = None
    budget: Budget = field(default_factory=Budget)

    def __post_init__(self) -> None:
        is_count = self.split.isdecimal() and int(self.split) > 0
        if self.split not in ("file", "paragraph", "line") and not is_count:
            raise UsageError(t"{option('split')} takes file, paragraph, line or a number of words, not {self.split!r}")
        if self.label_column and self.label_from_folder:
            raise UsageError(t"give {option('label_column')} or {option('label_from_folder', True)}, not both")
        kept = [name.casefold() for name in self.keep_column]
        if taken := [name for name in kept if name in OUR_COLUMNS or kept.count(name) > 1 or not name]:
            raise UsageError(
                t"{option('keep_column')} cannot keep {taken[0]!r}: documents would have two columns of that name"
            )
        try:
            codecs.encode("", self.encoding or "utf-8").decode(self.encoding or "utf-8")
        except LookupError, TypeError, AttributeError:
            raise UsageError(t"{option('encoding')} takes a name such as cp1256, not {self.encoding!r}") from None
        for pattern in self.strip:
            if pl.Series([""]).str.contains(pattern, strict=False)[0] is None:
                raise UsageError(
                    t"{option('strip', pattern, quote=repr)} is not a pattern in the syntax of docs.rs/regex"
                )

    def signature(self) -> str:
        """The options that shape the documents: a file is read again when they change."""
        defaults = asdict(ReadOptions(budget=self.budget))
        chosen = {name: value for name, value in asdict(self).items() if value and value != defaults[name]}
        return json.dumps(chosen, ensure_ascii=False)

    @property
    def too_large(self) -> Message:
        return t"is over {self.budget.document / MB:.0f} MB, the limit for one document at this {option('memory')}"
