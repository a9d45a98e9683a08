"""The four trace metrics, from the log alone. A rate with nothing to count is None."""

from collections.abc import Iterable
from typing import NamedTuple

from bhashya.records.reading import Item
from bhashya.research.nodes import WRITER
from bhashya.runs.reading import Reading


class Metric(NamedTuple):
    title: str
    meaning: str


METRICS = {
    "grounding_rate": Metric(
        "Grounding rate",
        "Of the historical claims written, the share that a cited fact backs, counted before the check "
        "withholds any. The aim is above 90%.",
    ),
    "contradiction_score": Metric(
        "Contradiction score",
        "Of the contradictions raised, the share resolved. A run that raised none is shallow: it may not have looked.",
    ),
    "evidence_utilization": Metric(
        "Evidence utilization",
        "Of the observations and facts gathered, the share that the finished text cites.",
    ),
    "gate_integrity": Metric(
        "Gate integrity",
        "Whether the run ended by meeting the threshold with nothing open, or was cut short. "
        "A dossier interprets nothing, so the gate does not judge it.",
    ),
}
_OF_RESEARCH = {
    "grounding_rate": "Of the sentences that a model drafted, the share whose citations, quotations, names and "
    "figures passed the check.",
    "contradiction_score": "Research shows where sources differ and leaves that to you, so it has no score.",
    "evidence_utilization": "Of the passages, facts and themes found, the share that the result cites.",
    "gate_integrity": "Whether what a model wrote was fact-checked and reviewed in full.",
}


def meanings(reading: Reading) -> dict[str, Metric]:
    """The metrics as they apply to this kind of run."""
    ours = _OF_RESEARCH if reading.run.plan.research else {}
    return {name: metric._replace(meaning=ours.get(name, metric.meaning)) for name, metric in METRICS.items()}


def _rate(outcomes: Iterable[bool]) -> float | None:
    counted = list(outcomes)
    return round(sum(counted) / len(counted), 3) if counted else None


def metrics(reading: Reading) -> dict[str, float | None]:
    if reading.run.plan.research:
        return _of_research(reading)
    state, ended = reading.logged, reading.exit_reason is not None
    cited = {item for claim in state.claims for item in claim.cites}
    return {
        "grounding_rate": _rate(backed for visit in state.visits for backed in visit.grounding),
        "contradiction_score": _rate(c.status == "resolved" for c in state.contradictions),
        "evidence_utilization": _rate(item.id in cited for item in (*state.observations, *state.facts) if ended),
        "gate_integrity": float(reading.exit_reason == "quality_gate") if ended else None,
    }


def _of_research(reading: Reading) -> dict[str, float | None]:
    state = reading.logged
    cited, review = {item for claim in state.claims for item in claim.cites}, _review(reading)
    found: list[Item] = [*state.lines, *state.facts, *(o for o in state.observations if o.kind == "theme")]
    return {
        "grounding_rate": _rate([True] * len(state.drafts) + [False for w in state.withheld if w.node == WRITER]),
        "contradiction_score": None,
        "evidence_utilization": _rate(item.id in cited for item in found if state.answers),
        "gate_integrity": float(review == "reviewed") if review else None,
    }


def _review(reading: Reading) -> str | None:
    return next((answer.review for answer in reading.logged.answers), None)


def in_words(reading: Reading) -> dict[str, str]:
    """Each metric as a page shows it."""
    values = metrics(reading)
    words = {name: "nothing to count" if value is None else f"{value:.0%}" for name, value in values.items()}
    if reading.logged.answers:
        return words | {"contradiction_score": "not scored", "gate_integrity": _review(reading) or "nothing to review"}
    if reading.outcome == "pending":
        return words | {name: "not yet" for name, value in values.items() if value is None}
    if values["contradiction_score"] is None:
        words["contradiction_score"] = "shallow"
    return words | {"gate_integrity": reading.outcome}
