"""The report's charts, as Plotly figures. The browser sets their text, so every script is shaped properly."""

import html
import math
from typing import Any

import polars as pl

Figure = dict[str, Any]
COLOURS = {"stop": "#0b6e99", "review": "#c77700", "keep": "#8a8f98"}
SYMBOLS = {"stop": "circle", "review": "diamond", "keep": "x-thin-open"}
WIDTH, HEIGHT = 900, 560  # of the words' chart, in pixels, roughly


def zipf(points: pl.DataFrame) -> Figure:
    line = {"x": points["rank"].to_list(), "y": points["frequency"].to_list(), "line": {"color": COLOURS["stop"]}}
    return _figure([line], _log_axis("Rank by frequency"), _log_axis("Frequency"))


def removal(terms: pl.DataFrame, tokens: int) -> Figure:
    """The list in its order, then the words that would come next: those in doubt, then the rest."""
    listed = int(terms["is_listed"].sum())
    order = terms.sort(~pl.col("is_listed"), pl.col("verdict") == "keep", maintain_order=True)[: max(300, 2 * listed)]
    shares = [0, *(order["frequency"].cum_sum() / tokens)]
    line = {"y": shares, "text": ["", *map(html.escape, order["term"])], "line": {"color": COLOURS["stop"]}}
    figure = _figure(
        [line], {"title": {"text": "List length"}}, {"title": {"text": "Tokens removed"}, "tickformat": ".0%"}
    )
    cut = {"type": "line", "x0": listed, "x1": listed, "yref": "paper", "y0": 0, "y1": 1}
    figure["layout"]["shapes"] = [{**cut, "line": {"color": COLOURS["review"], "dash": "dash"}}]
    label = f"the cut: {listed} terms, {shares[listed]:.1%}"
    figure["layout"]["annotations"] = [{"x": listed, "y": shares[listed], "text": label, "ax": 80, "ay": 50}]
    return figure


def scores(terms: pl.DataFrame) -> Figure:
    """Frequent words get their label first; one that would overlap shows on hover instead."""
    shown = terms.drop_nulls("grammar_score").sort("frequency", "term", descending=True).head(400)
    logs = [math.log10(frequency) for frequency in shown["frequency"]] or [0]
    scale, boxes, labels = WIDTH / (max(logs) - min(logs) + 0.2), list[tuple[float, float, float]](), []
    for term, log, score in zip(shown["term"], logs, shown["grammar_score"], strict=False):
        x, y, half = log * scale, score * HEIGHT / 1.1, 4.5 * len(term) + 5
        if is_free := all(abs(x - bx) > half + bhalf or abs(y - by) > 21 for bx, by, bhalf in boxes):
            boxes.append((x, y, half))
        labels.append(html.escape(term) if is_free else "")
    shown = shown.with_columns(label=pl.Series(labels, dtype=pl.String))
    traces = [
        {
            "name": verdict,
            "x": group["frequency"].to_list(),
            "y": group["grammar_score"].to_list(),
            "text": group["label"].to_list(),
            "hovertext": [html.escape(term) for term in group["term"]],
            "hoverinfo": "text+x+y",
            "mode": "markers+text",
            "textposition": "top center",
            "textfont": {"size": 14, "color": "#1c2430"},
            "marker": {"color": colour, "size": 5, "symbol": SYMBOLS[verdict], "opacity": 0.6},
            "cliponaxis": False,
        }
        for verdict, colour in COLOURS.items()
        if len(group := shown.filter(verdict=verdict))
    ]
    figure = _figure(traces, _log_axis("Frequency"), {"title": {"text": "Grammar score"}, "range": [-0.03, 1.07]})
    figure["layout"].update(height=HEIGHT + 90, showlegend=True, legend={"orientation": "h", "y": 1.06})
    return figure


def _log_axis(title: str) -> dict[str, Any]:
    return {"title": {"text": title}, "type": "log", "dtick": 1}


def _figure(traces: list[dict[str, Any]], x: dict[str, Any], y: dict[str, Any]) -> Figure:
    layout = {
        "xaxis": x,
        "yaxis": y,
        "height": 320,
        "showlegend": False,
        "margin": {"l": 64, "r": 24, "t": 24, "b": 52},
    }
    return {"data": traces, "layout": {**layout, "font": {"family": "system-ui, sans-serif"}}}
