"""The ids of a corpus's forms and terms."""

import numpy as np
import polars as pl

from stopsql.text.gaps import FIRST_FORM, Gap, gap_kinds
from stopsql.text.interning import GrowingArray, Ids, Memo
from stopsql.text.tokenizer import Tokenizer

NO_TERM = 0
NOTHING = 2**31 - 1


NO_FORMS = pl.DataFrame(schema={"form_id": pl.UInt32, "form": pl.String, "term_id": pl.UInt32})
NO_TERMS = pl.DataFrame(schema={"term_id": pl.UInt32, "term": pl.String})


class Vocabulary:
    """Carries on from the forms and terms of earlier loads. A null form only keeps its id taken."""

    def __init__(self, tokenizer: Tokenizer, forms: pl.DataFrame = NO_FORMS, terms: pl.DataFrame = NO_TERMS) -> None:
        self.tokenizer = tokenizer
        form_ids, term_ids = forms["form_id"].to_numpy(), terms["term_id"].to_numpy()
        self._form_ids = Memo(self._add_forms, forms["form"], form_ids)
        self._term_ids = Memo(self._add_terms, terms["term"], term_ids)
        self.next_term = int(term_ids.max(initial=NO_TERM)) + 1
        self.term_of_piece = GrowingArray(int(form_ids.max(initial=FIRST_FORM - 1)) + 1)
        self.term_of_piece.values[form_ids] = forms["term_id"].to_numpy()
        self.new_forms, self.new_terms = [NO_FORMS], [NO_TERMS]

    def ids(self, pieces: pl.Series, is_word: pl.Series) -> Ids:
        """Each piece's form id or gap kind; NOTHING for white space."""
        ids, words = np.empty(len(pieces), np.uint32), is_word.to_numpy()
        ids[words] = self._form_ids(pieces.filter(is_word))
        ids[~words] = gap_kinds(pieces.filter(~is_word)).fill_null(NOTHING).to_numpy()
        return ids

    def _add_forms(self, forms: pl.Series) -> Ids:
        terms = self.tokenizer.normalise(forms)
        is_word = terms.is_not_null()
        term_ids = self._term_ids(terms.drop_nulls())
        form_ids = np.arange(len(term_ids), dtype=np.uint32) + self.term_of_piece.size
        self.term_of_piece.extend(term_ids)
        self.new_forms.append(pl.DataFrame({"form_id": form_ids, "form": forms.filter(is_word), "term_id": term_ids}))
        ids = np.full(len(forms), Gap.OTHER, np.uint32)
        ids[is_word.to_numpy()] = form_ids
        return ids

    def _add_terms(self, terms: pl.Series) -> Ids:
        ids = np.arange(len(terms), dtype=np.uint32) + self.next_term
        self.next_term += len(terms)
        self.new_terms.append(pl.DataFrame({"term_id": ids, "term": terms}))
        return ids
