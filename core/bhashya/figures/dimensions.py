"""Each dimension's score by step, against the threshold. Each has a panel, so none is told by colour."""

from textwrap import wrap
from typing import Any

from bhashya.reading.gate import DIMENSIONS
from bhashya.runs.reading import Reading

ACCENT = "#c4624a"
"""For light and dark alike, since the server is not told when the theme changes."""

_GAP = 0.025
_LETTERS = 11


def dimensions_figure(reading: Reading) -> dict[str, Any]:
    """A Plotly figure, as plain data. A marker is filled where the score meets the threshold."""
    decisions, threshold = reading.logged.decisions, reading.run.plan.rules.threshold
    steps, share = [decision.step for decision in decisions], 1 / len(DIMENSIONS)
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": threshold, "y1": threshold}
    lines, layout = [], dict[str, Any]()
    for place, (name, dimension) in enumerate(DIMENSIONS.items()):
        axis, values = str(place + 1) * (place > 0), [decision.scores[name].value for decision in decisions]
        lines.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "xaxis": f"x{axis}",
                "x": steps,
                "y": values,
                "line": {"color": ACCENT, "width": 1.5},
                "marker": {"size": 7, "symbol": ["circle" if v >= threshold else "circle-open" for v in values]},
                "hovertemplate": "step %{x}: %{y:.2f}<extra></extra>",
            }
        )
        layout[f"xaxis{axis}"] = {
            "domain": [place * share + _GAP, (place + 1) * share - _GAP],
            "anchor": "y",
            "title": {"text": "<br>".join(wrap(dimension.title, _LETTERS)), "font": {"size": 13}, "standoff": 6},
            "tickvals": steps,
            "tickangle": 0,
            "fixedrange": True,
        }
    return {
        "data": lines,
        "layout": layout
        | {
            "height": 190,
            "margin": {"l": 0, "r": 0, "t": 6, "b": 0},
            "showlegend": False,
            "yaxis": {
                "range": [-0.08, 1.08],
                "tickvals": [0, threshold, 1],
                "ticklabelstandoff": 4,
                "fixedrange": True,
            },
            "shapes": [{"type": "line", **across, "line": {"dash": "dash", "width": 1, "color": "gray"}}],
        },
    }
