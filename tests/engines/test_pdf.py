"""PDFs that Chromium prints."""

from collections import Counter
from html import escape
from itertools import pairwise

import polars as pl
import pytest
from helpers import SAMPLES, frequencies


def printed(browser, articles):
    page = browser.new_page()
    page.set_content("<body dir=auto>" + "".join(f"<p>{escape(text)}</p>" for text in articles))
    page.pdf(path="a.pdf")
    return "a.pdf"


@pytest.mark.parametrize("code", ["en", "ar"])
def test_words_come_out_whole_and_in_order(browser, loaded, code):
    # At a line's end, the hyphen of three-toed cannot be told from one that only breaks a word.
    articles = pl.read_csv(SAMPLES / f"{code}.csv")["text"].str.replace_all("-", " ")
    pdf, source = loaded(printed(browser, articles)), loaded(articles)
    assert frequencies(pdf) == frequencies(source)
    words = (corpus.query("select term from tokens order by doc_id, position")["term"] for corpus in (pdf, source))
    ours, theirs = (Counter(pairwise(terms)) for terms in words)
    assert (ours & theirs).total() > 0.99 * theirs.total()


@pytest.mark.parametrize("code", ["pa", "hi"])
def test_indic_words_that_pdfium_cuts_up_are_not_loaded(browser, cli, code):
    articles = pl.read_csv(SAMPLES / "pa.csv")["text"] if code == "pa" else ["लेकिन मीडिया रिपोर्टों के मुताबिक"] * 9
    cli("load", printed(browser, articles)).fails_with("a.pdf", "cut into syllables", "OCR")
