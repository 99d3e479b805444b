"""The report's charts, as SVG that page.css styles. The browser sets the text, so every script is shaped properly."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import polars as pl
import pygal
from markupsafe import Markup

WIDTH = 380  # so that text keeps its size on a phone
MOST_DOTS = 400
LABEL_SIZE, LABEL_HEIGHT = 11, 17  # marks above and below a letter need the room
Points = Sequence[tuple[float, float]]
Ticks = Mapping[float, str]


def zipf(points: pl.DataFrame) -> Markup:
    logs = points.select(pl.col("rank", "frequency").log10())
    x, y = (_powers_of_ten(logs[name]) for name in logs.columns)
    return _markup(_chart([logs.rows()], "Rank by frequency", x, "Occurrences", y, is_line=len(logs) > 1))


def removal(listed: pl.DataFrame, tokens: int) -> Markup:
    shares = [0, *(listed["frequency"].cum_sum() / tokens)]
    x = {float(n): f"{n:,}" for n in _round_numbers(len(listed))}
    y = {n / 100: f"{n}%" for n in _round_numbers(math.ceil(100 * shares[-1]))}
    return _markup(_chart([list(enumerate(shares))], "Length of the list", x, "Share of the text", y, is_line=True))


def scores(terms: pl.DataFrame) -> Markup | None:
    shown = terms.drop_nulls("grammar_score").sort("frequency", "term", descending=True).head(MOST_DOTS)
    if not len(shown):
        return None
    shown = shown.with_columns(log=pl.col("frequency").log10())
    groups = [shown.filter(is_listed=is_listed) for is_listed in (True, False)]
    series = [group.select("log", "grammar_score").rows() for group in groups]
    y = {n / 4: f"{n / 4:g}" for n in range(5)}
    chart = _chart(series, "Occurrences", _powers_of_ten(shown["log"]), "Grammar score", y, is_line=False, height=400)
    dots = [(float(dot.attrib["cx"]), float(dot.attrib["cy"])) for dot in chart.iter("circle")]
    words = sorted(zip(pl.concat(groups).select("frequency", "spelling").rows(), dots, strict=True), reverse=True)
    _label(chart, [(spelling, x, y) for (_, spelling), (x, y) in words])
    return _markup(chart)


def _label(chart: Element, words: list[tuple[str, float, float]]) -> None:
    """In order, each word that has room above its dot."""
    plot, layer = (chart.findall(f".//g[@class='{name}']")[0] for name in ("plot", "plot text-overlay"))
    right, taken = float(plot[0].attrib["width"]), list[tuple[float, float, float]]()
    for word, x, y in words:
        half = 2 + LABEL_SIZE * sum(map(_width, word)) / 2
        if half <= x <= right + 20 - half and all(
            abs(x - a) > half + h or abs(y - b) > LABEL_HEIGHT for a, b, h in taken
        ):
            taken.append((x, y, half))
            SubElement(layer, "text", {"class": "word", "x": f"{x:.1f}", "y": f"{y - 4:.1f}"}).text = word


def _width(character: str) -> float:
    """In ems, generously, since the reader's fonts are not known."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character.isascii():
        return 1 if character in "mw" or character.isupper() else 0.65
    return 0.75 if unicodedata.bidirectional(character) == "AL" else 1.05


def _chart(
    series: Sequence[Points], x_title: str, x: Ticks, y_title: str, y: Ticks, is_line: bool, height: int = 260
) -> Element:
    chart = pygal.XY(width=WIDTH, height=height, margin=4, margin_top=18, margin_right=24, js=[], css=[], dots_size=2)
    chart.config(show_legend=False, stroke=is_line, show_dots=not is_line, truncate_label=-1)
    chart.config(x_title=x_title, y_title=y_title, xrange=(min(x), max(x)), range=(min(y), max(y)))
    chart.x_labels, chart.y_labels = (
        [{"value": at, "label": text} for at, text in ticks.items() if text] for ticks in (x, y)
    )
    for points in series:
        chart.add("", list(points))
    svg = fromstring(chart.render())
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
    for element in svg.iter():
        # These serve pygal's own script and styles.
        element[:] = [child for child in element if child.tag not in ("defs", "desc", "title")]
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "role": "img", "aria-label": f"{y_title} against {x_title.lower()}"}
    return svg


def _markup(chart: Element) -> Markup:
    return Markup(tostring(chart, encoding="unicode"))


def _powers_of_ten(logs: pl.Series) -> Ticks:
    """With unnamed ticks at the ends, where the values stop short of the next power."""
    low, high = min(logs), max(max(logs), min(logs) + 1)
    return {low: "", high: ""} | {power: f"{10**power:,}" for power in range(math.ceil(low), math.floor(high) + 1)}


def _round_numbers(most: int) -> range:
    step = next(n * 10**power for power in range(16) for n in (1, 2, 5) if 5 * n * 10**power >= most)
    return range(0, max(most, 1) + step, step)
