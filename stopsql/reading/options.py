"""How sources are to be read."""

import codecs
import json
from dataclasses import asdict, dataclass, field

import polars as pl

from stopsql.budget import MB, Budget
from stopsql.errors import UsageError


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
    budget: Budget = field(default_factory=Budget)

    def __post_init__(self) -> None:
        is_count = self.split.isdecimal() and int(self.split) > 0
        if self.split not in ("file", "paragraph", "line") and not is_count:
            raise UsageError(f"--split takes file, paragraph, line or a number of words, not {self.split!r}")
        if self.label_column and self.label_from_folder:
            raise UsageError("give --label-column or --label-from-folder, not both")
        try:
            codecs.encode("", self.encoding or "utf-8").decode(self.encoding or "utf-8")
        except (LookupError, TypeError, AttributeError):
            raise UsageError(f"--encoding takes a name such as cp1256, not {self.encoding!r}") from None
        for pattern in self.strip:
            if pl.Series([""]).str.contains(pattern, strict=False)[0] is None:
                raise UsageError(f"--strip {pattern!r} is not a pattern in the syntax of docs.rs/regex")

    def signature(self) -> str:
        """The options that shape the documents: a file is read again when they change."""
        defaults = asdict(ReadOptions(budget=self.budget))
        chosen = {name: value for name, value in asdict(self).items() if value and value != defaults[name]}
        return json.dumps(chosen, ensure_ascii=False)

    @property
    def too_large(self) -> str:
        return f"is over {self.budget.document / MB:.0f} MB, the limit for one document at this --memory"
