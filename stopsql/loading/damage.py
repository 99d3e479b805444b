"""Damage that text took before it reached us. It cannot be undone without a guess, so a load names it."""

from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl

from stopsql.reading.batches import as_strings

SIGNS = {
    r"\\n": r"hold a literal \n, probably a line break that was escaped. The word after it is not counted; "
    r"to count it, load with --strip '\\[nrt]'",
    r"(?:^|[^&;\w])(?:#[0-9]{2,4}|quot|amp|nbsp|lt|gt);": "hold HTML entities that have lost their ampersand, "
    r"such as #39; and quot;. Put it back, or load with --strip '#\d+;\w*|\b(quot|amp|nbsp|lt|gt);'",
    r"""\A\s*(?:\[?\s*\{\s*"[^"\n]+"\s*:|<\?xml|<[A-Z]+>\s*<[A-Z])""": "look like JSON or XML, whose keys "
    "are being counted as words. If a file is one of those, say which with --as",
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

    def notes(self) -> list[str]:
        shares = {sign: count / self._documents for sign, count in self._damaged.items() if count}
        return [
            f"About {share:.0%} of the documents {SIGNS[sign]}."
            for sign, share in shares.items()
            if share >= WORTH_A_NOTE
        ]
