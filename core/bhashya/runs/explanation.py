"""One step of a run: why it was taken, and what it did to the state."""

from typing import NamedTuple

from bhashya.reading.state import Decision, by_label
from bhashya.reading.supervisor import SUPERVISOR
from bhashya.reading.wording import count
from bhashya.records.reading import Challenge, Claim, Contradiction, Item, Line, Observation, PlacedFact, Withheld
from bhashya.records.research import Answer, Judgement, Search, Task, Turn
from bhashya.research.nodes import ROUTER
from bhashya.runs.gist import gist
from bhashya.runs.reading import Reading, Step

_TABLES = {
    "observations": "Observations",
    "drafts": "Working draft",
    "facts": "Facts",
    "contradictions": "Contradictions",
    "challenges": "Challenges",
    "claims": "Sentences",
    "subjects": "Entities",
    "withheld": "Withheld by the check",
    "dropped": "Taken out by the audit",
}
_OF_RESEARCH = {
    "answers": "The result",
    "tasks": "Sub-questions",
    "searches": "Searches",
    "lines": "Passages",
    "judgements": "A model’s judgements",
} | _TABLES


class Write(NamedTuple):
    item: Item
    text: str
    remark: str
    doubt: str
    """What verdicts say against it now."""


def chosen_step(reading: Reading, key: str | None) -> Step | None:
    """The step with this key; failing that, where a run now stands, or a finished run's first visit."""
    steps = reading.steps
    visits = [step for step in steps if step.node not in (SUPERVISOR, ROUTER)]
    fallback = visits if reading.run.status == "done" else [step for step in visits if not step.finished] + steps[-1:]
    return next((step for step in steps if step.key == key), fallback[0] if fallback else None)


def decision_behind(reading: Reading, step: Step) -> Decision | Turn | None:
    """The supervisor's or the router's decision of the step's round, with its reason."""
    decisions: list[Decision | Turn] = [*reading.logged.decisions, *reading.logged.turns]
    return next((decision for decision in decisions if decision.step == step.round), None)


def writes(reading: Reading, step: Step) -> dict[str, list[Write]]:
    """What the step put into the state, changed there or took out, under headings."""
    tables = _OF_RESEARCH if reading.run.plan.research else _TABLES
    updates = [other.update for other in reading.steps if other.round < step.round]
    earlier: dict[str, Item] = {
        item.id: item for update in updates for t in _TABLES if t != "dropped" for item in getattr(update, t)
    }

    def write(table: str, item: Item) -> Write:
        if table == "dropped":
            lost = earlier.get(item.id, item)
            return Write(lost, gist(lost), "", "")
        if isinstance(item, Judgement):
            judged = next(c for c in (*reading.logged.drafts, *reading.logged.claims) if c.id == item.claim)
            return Write(item, judged.text, f"{item.support.capitalize()}.", "")
        changed = "Changed. " * (item.id in earlier and not isinstance(item, Contradiction | Challenge | Withheld))
        return Write(item, gist(item), changed + _remark(item), _doubt(reading, item))

    return {
        heading: [write(table, item) for item in by_label(items)]
        for table, heading in tables.items()
        if (items := getattr(step.update, table))
    }


def _doubt(reading: Reading, item: Item) -> str:
    if isinstance(item, Claim):
        return "Stale" if reading.faults_under(item.cites) else ""
    # A verdict on a resolution says nothing of the contradiction as it was first raised.
    judged = not isinstance(item, Contradiction) or item in reading.logged.contradictions
    fault = reading.review.faults.get(item.id) if judged else None
    return f"Now {fault}" if fault else ""


def _remark(item: Item) -> str:
    match item:
        case Observation():
            return item.comparison or ""
        case Line():
            return item.about
        case Task():
            return "Out of reach." if not item.in_reach else "It waits for the first search." * item.follows
        case Search():
            found = count(len(item.found), "result")
            return f"The {item.source}: {found}{', from the cache' * item.cached}."
        case Answer():
            return f"{item.review.capitalize()}." if item.review else "By code alone."
        case PlacedFact():
            return item.why
        case Contradiction(resolution=resolution):
            return f"Resolved: {resolution.text}" if resolution else "Open."
        case Challenge():
            outcome = {"open": "raised", "served": "now served", "revised": "now met by a revised draft"}[item.outcome]
            return f"{item.kind.capitalize()}, {outcome}."
    return item.reason if isinstance(item, Withheld) else ""
