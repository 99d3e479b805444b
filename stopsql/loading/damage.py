"""Damage that text took before it reached us. It cannot be undone without a guess, so a load names it."""

from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl

from stopsql.messages import Message, option
from stopsql.reading.batches import as_strings

STRIP_ESCAPES = option("strip", r"\\[nrt]")
STRIP_ENTITIES = option("strip", r"#\d+;\w*|\b(quot|amp|nbsp|lt|gt);")
SIGNS = {
    r"\\n": rt"hold a literal \n, probably a line break that was escaped. The word after it is not counted; "
    t"to count it, load with {STRIP_ESCAPES}",
    r"(?:^|[^&;\w])(?:#[0-9]{2,4}|quot|amp|nbsp|lt|gt);": t"hold HTML entities that have lost their ampersand, "
    t"such as #39; and quot;. Put it back, or load with {STRIP_ENTITIES}",
    r"""\A\s*(?:\[?\s*\{\s*"[^"\n]+"\s*:|<\?xml|<[A-Z]+>\s*<[A-Z])""": t"look like JSON or XML, whose keys "
    t"are being counted as words. If a file is one of those, say which with {option('input_format')}",
}
LOOKED_AT = 100  # documents of each batch
WORTH_A_NOTE = 0.02


class Damage:
    def __init__(self) -> None:
        self._documents = 0
        self._damaged: Counter[str] = Counter()

    def watching(self, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        for batch in batches:
            texts = as_strings(batch["text"].gather_every(len(batch) // LOOKED_AT + 1))
            self._documents += len(texts)
            self._damaged.update({sign: int(texts.str.contains(sign).sum()) for sign in SIGNS})
            yield batch

    def notes(self) -> list[Message]:
        shares = {sign: count / self._documents for sign, count in self._damaged.items() if count}
        return [
            t"About {share:.0%} of the documents {SIGNS[sign]}."
            for sign, share in shares.items()
            if share >= WORTH_A_NOTE
        ]
