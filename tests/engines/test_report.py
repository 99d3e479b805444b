"""The report, in headless Chromium."""

import os
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest
from helpers import SAMPLES

from stopsql import Corpus

HOSTILE = "</script><script>document.title='run'</script>"


@pytest.fixture
def opened(browser):
    """Opens report.html with no network; afterwards, nothing may have failed or been fetched."""
    problems, page = [], browser.new_context(offline=True).new_page()
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))

    def open_report():
        page.goto(Path("report.html").resolve().as_uri())
        page.wait_for_selector("#removal .scatterlayer path", state="attached")
        return page

    yield open_report
    page.close()
    assert problems == []


@pytest.mark.parametrize("code", ["ar", "pa", "en"])
def test_the_page_shows_sorts_and_searches(sample, opened, code):
    corpus = sample(code)
    listed = corpus.report("report.html")["term"].to_list()
    page = opened()
    assert page.locator(".words span").all_inner_texts() == listed == corpus.stop_words()
    assert listed[0] in page.locator("#scores .textpoint").all_text_contents()
    assert f"the cut: {len(listed)} terms" in page.locator("#removal").text_content()

    page.get_by_role("button", name="Frequency").click()
    shown = [int(text.replace(",", "")) for text in page.locator("#terms td:nth-child(6)").all_inner_texts()]
    assert shown == sorted(shown)
    page.fill("#search", listed[3])
    found = page.locator("#terms tr:visible .term").all_inner_texts()
    assert listed[3] in found
    assert len(found) < len(shown)


def test_users_text_stays_text(corpus, opened):
    articles = pl.read_csv(SAMPLES / "en.csv").with_columns(pl.col("label").replace("sport", HOSTILE))
    corpus.load(articles.with_columns(pl.col("text").str.replace_all(" the ", " <b>the</b> ")), pretokenized=True)
    corpus.mark(HOSTILE, "stop", reason="<img src=x onerror=alert(1)>")
    corpus.report("report.html", evaluate=True)
    page = opened()
    assert page.title() == "Stop words of stopsql"
    assert page.locator("img").count() == 0
    assert HOSTILE in page.locator("dl").inner_text()
    assert "<b>the</b>" in page.locator("#scores .textpoint").all_text_contents()
    assert "accuracy_linear_change" in page.locator("#evaluation").inner_text()


def test_its_commands_rebuild_the_same_list_and_hash(corpus, cli, opened):
    source = shutil.copy(SAMPLES / "en.csv", "-it's $(here).csv")
    corpus.load(source, lang="en", strip=r"\bcoach\b", split=50)
    corpus.mark("the", "keep", reason="it's; `a` band")
    listed = corpus.report("report.html", top=10, method="puri")["term"].to_list()
    commands, content_hash = (opened().locator(selector).inner_text() for selector in ("#commands", "dd code"))

    os.remove(corpus.path)
    outcomes = [cli(*shlex.split(command)[1:]) for command in commands.splitlines()]
    assert outcomes[-1].out.split() == listed
    Corpus().report("report.html")
    assert opened().locator("dd code").inner_text() == content_hash
    Corpus().load(["one more"])
    Corpus().report("report.html")
    assert content_hash not in Path("report.html").read_text()
