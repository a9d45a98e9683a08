"""The scores as plain text."""

from collections.abc import Mapping, Sequence
from typing import Any

from bhashya.reading.wording import count, listed

_NAMES = {"em": "EM", "f1": "F1", "p95_ms": "p95 ms", "p95_seconds": "p95 seconds"}
_INTERVALS = "Scores are percentages, with 95% intervals."


def hotpot_text(scores: Mapping[str, Any]) -> str:
    where = "the web" if scores["source"] == "web" else count(scores["paragraphs"], "pooled paragraph")
    groups = [(f"{name} ({s['questions']})", s) for name, s in [("all", scores), *scores["by_type"].items()]]
    blocks = [
        f"HotpotQA: {count(scores['questions'], 'question')}, searching {where}. {_INTERVALS}",
        _table("Retrieval", [(name, group["retrieval"]) for name, group in groups]),
    ]
    if "recall@2" not in scores["retrieval"]:
        blocks.append("The file names no gold paragraphs, so retrieval has no score.")
    if not scores["answers"]:
        return "\n\n".join([*blocks, "No model is set up, so no question was answered."])
    blocks.append(f"Answers by {_models(scores)}. A refusal or a failure scores zero.")
    for name, group in groups:
        gains = [(f"{route} minus single", gain) for route, gain in (group["over_single"] or {}).items()]
        blocks.append(_table(name, [*group["answers"].items(), *gains]))
    return "\n\n".join(blocks)


def wice_text(scores: Mapping[str, Any]) -> str:
    shown = {
        "balanced_accuracy": scores["balanced_accuracy"] or "needs claims of both kinds",
        **{f"right when {k}": "{right} of {claims}".format(**scores[k]) for k in ("supported", "unsupported")},
        **{name: value for name, value in scores.items() if name.startswith(("failures", "mean_", "p95_"))},
    }
    heading = f"WiCE: {count(scores['claims'], 'claim')}, judged by {_models(scores)}. {_INTERVALS}"
    return f"{heading}\nPartial support counts as none, and a failure as wrong.\n{_table('', [('', shown)])}"


def _models(scores: Mapping[str, Any]) -> str:
    return listed(scores["models"]) if scores["models"] else "no model"


def _table(corner: str, columns: Sequence[tuple[str, Mapping[str, object]]]) -> str:
    rows = [[corner, *(name for name, _ in columns)]]
    for key in columns[0][1]:
        name = _NAMES.get(key, key.replace("_", " ").capitalize())
        rows.append([name, *(str(column.get(key, "")) for _, column in columns)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
