"""A run as a sequence diagram: one lifeline to a node, one row to a round."""

from html import escape
from textwrap import wrap
from typing import Any

from bhashya.figures.dimensions import ACCENT
from bhashya.reading.specialists import SPECIALISTS
from bhashya.reading.supervisor import SUPERVISOR, SYNTHESIS
from bhashya.research.nodes import EDITOR, ROUTER
from bhashya.runs.progress import summary, title_of
from bhashya.runs.reading import Reading, Step

Point = tuple[float, float]

_ROUND_PIXELS = 104
_LETTERS, _LETTERS_OF_RESEARCH = 17, 11
# Across, the unit is a lane; down, it is a round. Cards are given as (top, bottom) within their round.
_WIDTH = 0.92
_SUPERVISOR_CARD = (0.0, 0.34)
_VISIT_CARD = (0.38, 0.98)
_CALL, _RETURN = 0.24, 1.09
_ARROWHEAD = 0.04
_INK, _RULE = "#8b8478", "rgba(139, 132, 120, 0.5)"


def sequence_figure(reading: Reading, chosen: Step) -> dict[str, Any]:
    """A Plotly figure, as plain data. The `customdata` of each card is its step's key."""
    steps, rounds = reading.steps, reading.steps[-1].round
    visited = [step.node for step in steps]
    first, last = (ROUTER, EDITOR) if reading.run.plan.research else (SUPERVISOR, SYNTHESIS)
    lanes = list(dict.fromkeys([first, *(name for name in SPECIALISTS if name in visited), *visited, last]))
    visits = [(lanes.index(step.node), step) for step in steps if step.node != first]
    edge, (top, bottom) = _WIDTH / 2, _VISIT_CARD
    calls = [[(edge, s.round + _CALL), (x, s.round + _CALL), (x, s.round + top - _ARROWHEAD)] for x, s in visits]
    returns = [
        [(x, s.round + bottom), (x, s.round + _RETURN), (edge + _ARROWHEAD, s.round + _RETURN)]
        for x, s in visits
        if s.finished and s.round < rounds
    ]
    # Every other title stands a line higher, so that neighbours never run together.
    titles = [f"<b>{escape(title_of(lane))}</b>" + "<br> " * (number % 2) for number, lane in enumerate(lanes)]
    across = {"range": [-0.5, len(lanes) - 0.5], "tickvals": list(range(len(lanes))), "ticktext": titles}
    across |= {"ticklabeloverflow": "allow"}
    numbers = range(1, rounds + 1)
    down = {"range": [rounds + 1.05, 0.9], "tickvals": [n + 0.17 for n in numbers], "ticktext": list(map(str, numbers))}
    return {
        "data": [
            _cards(reading, lanes, chosen),
            _arrows(calls, "solid", "triangle-down"),
            _arrows(returns, "dot", "triangle-left"),
        ],
        "layout": {
            "height": 64 + rounds * _ROUND_PIXELS,
            "margin": {"l": 0, "r": 12, "t": 42, "b": 0},
            "showlegend": False,
            # The vertical grid lines are the lifelines.
            "xaxis": across
            | {"side": "top", "showgrid": True, "gridwidth": 2, "tickangle": 0, "zeroline": False, "fixedrange": True},
            "yaxis": down | {"showgrid": False, "fixedrange": True},
        },
    }


def _cards(reading: Reading, lanes: list[str], chosen: Step) -> dict[str, Any]:
    steps = reading.steps
    spans = [_SUPERVISOR_CARD if step.node == lanes[0] else _VISIT_CARD for step in steps]
    letters = _LETTERS_OF_RESEARCH if reading.run.plan.research else _LETTERS
    outline = {
        "color": [ACCENT if step is chosen else _RULE for step in steps],
        "width": [2.5 if step is chosen else 1 for step in steps],
    }
    return {
        "type": "bar",
        "x": [lanes.index(step.node) for step in steps],
        "base": [step.round + top for step, (top, _) in zip(steps, spans, strict=True)],
        "y": [bottom - top for top, bottom in spans],
        "width": _WIDTH,
        "customdata": [step.key for step in steps],
        "text": [_caption(step, reading.run.status == "running", letters) for step in steps],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"size": 12},
        "marker": {"line": outline, "cornerradius": 4},
        "hoverinfo": "none",
    }


def _caption(step: Step, running: bool, letters: int) -> str:
    if step.update.decisions:
        return f"coverage {step.update.decisions[0].confidence:.2f}"
    if step.update.turns:
        return "to " + "<br>and ".join(escape(title_of(node).lower()) for node in step.update.turns[0].route)
    words = summary(step) if step.finished else "working…" if running else "not finished"
    lines = [line for part in words.split(", ") for line in wrap(part, letters)]
    return "<br>".join(map(escape, lines if len(lines) <= 3 else [*lines[:2], "and more"]))


def _arrows(paths: list[list[Point]], dash: str, head: str) -> dict[str, Any]:
    """All in one trace, with a gap after each path."""
    points = [point for path in paths for point in (*path, (None, None))]
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "line": {"color": _INK, "width": 1.2, "dash": dash},
        "marker": {"symbol": head, "size": [0, 0, 9, 0] * len(paths), "opacity": 1, "line": {"width": 0}},
        "hoverinfo": "skip",
    }
