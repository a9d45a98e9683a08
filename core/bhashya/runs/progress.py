"""A step in plain words."""

import math
import time
from collections import Counter

from bhashya.reading.specialists import SPECIALISTS
from bhashya.reading.wording import count, listed
from bhashya.records.dates import period
from bhashya.research import nodes
from bhashya.runs.reading import Step

_OF_RESEARCH = {
    nodes.PLANNER: "the question as it stands",
    nodes.SEARCHER: "nothing new found",
    nodes.SECOND_HOP: "nothing new found",
    nodes.ANALYST: "nothing to count",
    nodes.WRITER: "no answer in this evidence",
    nodes.FACT_CHECKER: "failed",
    nodes.CRITIC: "failed",
    nodes.EDITOR: "no answer",
}
"""With what each says when it has added nothing."""


def title_of(node: str) -> str:
    return SPECIALISTS[node].title if node in SPECIALISTS else node.replace("_", " ").capitalize()


def summary(step: Step) -> str:
    """What the step added, or what it is waiting for."""
    update = step.update
    if not step.finished:
        left = math.ceil(step.wait.until - time.time()) if step.wait else 0
        return f"waiting {left} s for {step.wait.reason}" if step.wait and left > 0 else ""
    if update.decisions:
        return update.decisions[0].why
    if update.turns or step.node in _OF_RESEARCH:
        return update.turns[0].why if update.turns else _of_research(step)
    compared = sum(bool(observation.comparison) for observation in update.observations)
    resolved = sum(c.status == "resolved" for c in update.contradictions)
    attacks = sum(challenge.kind == "attack" for challenge in update.challenges)
    days = [day.year for placed in update.facts if placed.fact.date for day in period(placed.fact.date)]
    span = f" ({'–'.join(map(str, sorted({min(days), max(days)})))})" if days else ""
    added = [
        (len(update.observations) - compared, "observation", ""),
        (compared, "comparison", ""),
        (len(update.facts), "fact", span),
        (len(update.contradictions) - resolved, "contradiction", " open"),
        (resolved, "contradiction", " resolved"),
        (attacks, "attack", ""),
        (len(update.challenges) - attacks, "demand", ""),
        (len(update.claims), "sentence", ""),
        (len(update.withheld), "item", " withheld"),
        (len(update.dropped), "item", " taken out"),
    ]
    return ", ".join(count(number, noun) + more for number, noun, more in added if number) or (
        "no change" if step.node == "audit" else "nothing found"
    )


def _of_research(step: Step) -> str:
    update = step.update
    flags = sum(challenge.kind == "attack" for challenge in update.challenges)
    if step.node == nodes.CRITIC and any(visit.read for visit in update.visits):
        return count(flags, "fault") if flags else "no fault found"
    if step.node == nodes.FACT_CHECKER and update.judgements:
        return ", ".join(f"{n} {support}" for support, n in Counter(j.support for j in update.judgements).items())
    followed = dict.fromkeys(search.following for search in update.searches if search.following)
    added = [
        (len(update.tasks), "sub-question", ""),
        (len(update.lines), "passage", ""),
        (len(update.facts), "fact", ""),
        (len(update.observations) * (step.node == nodes.ANALYST), "theme", ""),
        (len(update.drafts) + len(update.claims), "item" if update.claims else "sentence", ""),
        (len(update.withheld), "sentence", " withheld"),
    ]
    said = ", ".join(count(number, noun) + more for number, noun, more in added if number) or _OF_RESEARCH[step.node]
    return f"following {listed(followed)}: {said}" if followed else said


def remarks(step: Step) -> list[str]:
    """What else a scholar should know of the step: windows, rows left out, providers that failed."""
    failures = (f"{c.attempt.provider}: {c.attempt.error}" for c in step.calls if c.attempt.outcome != "accepted")
    cached = any(c.attempt.cached for c in step.calls) or any(search.cached for search in step.update.searches)
    return [
        *["Taken from the cache."] * cached,
        *dict.fromkeys(failures),
        *(note for visit in step.update.visits for note in visit.notes),
    ]
