"""The phrases that many documents repeat."""

import polars as pl

from stopsql.store import Database

Phrase = list[tuple[int, str]]  # each word's form id and form
MOST_CANDIDATES = 24


def boilerplate(db: Database) -> list[tuple[str, float, bool]]:
    """Each phrase, the share of the documents that hold it, and whether every document was looked at."""
    if not (phrases := _candidates(db)[:MOST_CANDIDATES]):
        return []
    asked = pl.DataFrame({"form_ids": [[form_id for form_id, _ in phrase] for phrase in phrases]})
    shares = db.frame_of_step("phrase_shares", phrases=asked.with_row_index("place"))
    return [(_text(phrases[place]).strip(), share, is_exact) for place, share, is_exact in shares.iter_rows()]


def _candidates(db: Database) -> list[Phrase]:
    """Overlapping phrases are joined, and those inside a longer one are dropped."""
    rows = db.frame_of_step("repeated_phrases").iter_rows()
    pending = [(list(zip(form_ids, forms, strict=True)), share) for form_ids, forms, share in rows]
    found: list[tuple[Phrase, float]] = []
    while pending:
        words, share = pending.pop(0)
        while overlap := next(
            (item for item in pending if words[-4:] == item[0][:-1] or item[0][1:] == words[:4]), None
        ):
            pending.remove(overlap)
            words = words + overlap[0][-1:] if words[-4:] == overlap[0][:-1] else overlap[0][:1] + words
            share = min(share, overlap[1])
        if not any(_text(words) in _text(longer) and share < 1.5 * its_share for longer, its_share in found):
            found.append((words, share))
    return [words for words, _ in sorted(found, key=lambda item: -item[1])]


def _text(phrase: Phrase) -> str:
    return "".join(f" {form}" for _, form in phrase) + " "
