"""The report, in headless Chromium."""

import os
import re
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import polars as pl
import pypdfium2
import pytest
from helpers import SAMPLES, write

from stopsql import Corpus

HOSTILE = "</script><script>document.title='run'</script>"


@pytest.fixture
def opened(browser):
    """Opens report.html with no network; afterwards, nothing may have failed or been fetched."""
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    problems, page = [], context.new_page()
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))

    def open_report(width=1200):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(Path("report.html").resolve().as_uri())
        return page

    yield open_report
    context.close()
    assert problems == []


def shown_words(page):
    return page.locator("#words tbody tr:visible td:first-child").all_text_contents()


@pytest.mark.parametrize("code", ["ar", "pa", "en"])
def test_the_list_is_copied_and_sorted_by_keyboard(sample, opened, code):
    corpus = sample(code)
    corpus.report("report.html")
    page = opened()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == corpus.export_text("terms")

    page.focus("#search")
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    counts = [int(text.replace(",", "")) for text in page.locator("#words td:nth-child(4)").all_text_contents()]
    assert counts == sorted(counts) != sorted(counts, reverse=True)


@pytest.mark.parametrize(
    ("code", "typed", "first"),
    [("en", "It’s", "it's"), ("en", " OR", "or"), ("ar", "فِي", "في"), ("ar", "إلـى\u200f", "إلى")],
)
def test_any_spelling_finds_its_word_first(sample, opened, code, typed, first):
    sample(code).report("report.html")
    page = opened()
    page.fill("#search", typed)
    assert (shown_words(page)[0], page.inner_text("#found")) == (first, "")
    page.fill("#search", "zebra")
    assert shown_words(page) == []
    assert "“zebra” is not on the list" in page.inner_text("#found")


@pytest.mark.parametrize("name", ["en_bbc", "ar_ant", "hi_bbc", "zh_thucnews", "tr_ttc3600"])
def test_it_fits_a_phone(real, opened, name):
    corpus = real(name)
    corpus.mark("a" * 90, "stop", reason="b" * 200)
    corpus.report("report.html")
    assert Path("report.html").stat().st_size < 10**6
    page = opened(width=390)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#scores .word").count() >= 15
    for chart in page.locator("svg").all():
        boxes = chart.locator("text").evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())")
        assert all(box["left"] >= 0 and box["right"] <= 390 for box in boxes)
        assert not [
            (a, b)
            for a, b in combinations(boxes, 2)
            if a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
        ]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_whole_after_a_search(sample, opened, paper):
    sample("en").report("report.html", evaluate=True)
    page = opened()
    rows = len(shown_words(page))
    page.fill("#search", "or")
    sheets = pypdfium2.PdfDocument(page.pdf(format=paper))
    pages = ["".join(sheet.get_textpage().get_text_bounded().split()) for sheet in sheets]  # PDFium guesses at spaces
    table = pages[next(place for place, text in enumerate(pages) if "WordListedRank" in text) :]
    assert len(table) > 3
    assert all("WordListedRankCountDocumentsWhy" in text for text in table)
    assert sum(len(re.findall(r"(?:yes|no)[\d,]+\.\d%", text)) for text in table) == rows
    for caption, lowest in [("Frequencyandgrammar", "Occurrences"), ("Howoftenwords", "Rankbyfrequency")]:
        assert lowest in next(text for text in pages if caption in text)


def test_users_text_stays_text(corpus, opened):
    articles = pl.read_csv(SAMPLES / "en.csv").with_columns(pl.col("label").replace("sport", HOSTILE))
    corpus.load(articles.with_columns(pl.col("text").str.replace_all(" the ", " <b>the</b> ")), pretokenized=True)
    corpus.mark(HOSTILE, "stop", reason="<img src=x onerror=alert(1)>")
    corpus.report("report.html", evaluate=True, where="name != '<img src=x>'")
    page = opened()
    assert page.title() == "Stop words of stopsql"
    assert page.locator("img, svg b, td b").count() == 0
    assert HOSTILE in page.locator("dl").first.inner_text()
    assert "<b>the</b>" in shown_words(page)


def pasted(page, folder, **variables):
    """What the page's commands print in a shell."""
    variables |= {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "TMPDIR": os.getcwd()}
    command = ["bash", "-ec", page.inner_text("#commands")]
    return subprocess.check_output(command, cwd=folder, env=os.environ | variables, encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "choice", [{}, {"top": 10, "method": "puri"}, {"screen": False}, {"purpose": "topics", "where": "label = 'sport'"}]
)
def test_its_commands_print_its_list_and_touch_nothing_else(loaded, sample, opened, choice):
    source = shutil.copy(SAMPLES / "en.csv", "-it's $(here).csv")
    corpus, bystander = loaded(source, strip=r"\bcoach\b", split=50, dedupe=True), sample("ar")
    corpus.mark("the", "keep", reason="it's; `a` band")
    corpus.mark("Zebra’s", "stop")
    corpus.report("report.html", **choice)
    before, page = bystander.path.read_bytes(), opened()
    assert pasted(page, ".") == page.locator("#list li").all_text_contents()
    assert bystander.path.read_bytes() == before

    content_hash, (rebuilt,) = page.inner_text("#hash"), map(Corpus, Path().glob("*/rebuilt.duckdb"))
    rebuilt.report("report.html", **choice)
    assert opened().inner_text("#hash") == content_hash
    rebuilt.load([{"text": "one more", "label": "sport"}])
    rebuilt.report("report.html", **choice)
    assert opened().inner_text("#hash") != content_hash


def test_it_shows_no_folder_outside_the_corpus(opened):
    for number, text in enumerate(pl.read_csv(SAMPLES / "en.csv")["text"]):
        write(f"home/alice/news/{number % 3}/{number}.txt", text)
    other = write("mnt/secret/more.csv", "text\nof the fig")
    corpus = Corpus("project/stopsql.duckdb")
    corpus.load("home/alice/news", other)
    corpus.report("report.html")
    assert not [
        folder for folder in ("home", "alice", "mnt", "secret") if f"{folder}/" in Path("report.html").read_text()
    ]
    page = opened()
    assert "set folder2 to the folder that holds more.csv" in page.inner_text("main")
    assert pasted(page, "home/alice/news", folder2=str(other.parent.resolve())) == corpus.export_text("terms").split()
