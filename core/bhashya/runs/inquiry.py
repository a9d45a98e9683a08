"""The JSON of a research run, which scripts depend on. Fields may be added, but not renamed."""

from collections.abc import Iterator
from typing import Any

from bhashya.knowledge.citing import fact_json, reference
from bhashya.reading.state import State
from bhashya.records.reading import Item, Line, Observation, PlacedFact
from bhashya.research import evidence
from bhashya.research.drafts import DIRECT
from bhashya.runs import output, printing
from bhashya.runs.answers import answer_of, cited, disputes, quality, seconds, site_of, sources_of, support_of, withheld
from bhashya.runs.metrics import metrics
from bhashya.runs.reading import Reading


def answer_json(reading: Reading) -> dict[str, Any]:
    run, state, answer = reading.run, reading.state, answer_of(reading)
    attempts = [call.attempt for step in reading.steps for call in step.calls]
    return {
        "run": run.id,
        "status": run.status,
        "error": run.error or None,
        "headline": reading.headline,
        "question": run.plan.question,
        "reader": run.plan.reader,
        "kind": answer and answer.kind,
        "answer": answer.text if answer else "",
        "refused": bool(answer and answer.kind == "refusal"),
        "route": answer and answer.route,
        "review": answer and answer.review,
        "report": printing.write(Reading(run, reading.events), markdown=True) if answer else "",
        "claims": [
            {"text": claim.text, "direct": claim.heading == DIRECT, "support": support_of(state, claim)}
            | {"cites": [item.label for item in sources_of(reading, claim)]}
            for claim in state.claims
        ],
        "citations": [row for item in cited(reading) for row in _citations(item, state)],
        "contradictions": [output.contradiction_json(c) for c in disputes(state)],
        "remarks": list(answer.remarks) if answer else [],
        "searched": [
            s.model_dump(include={"query", "source", "cached"}) | {"found": len(s.found)} for s in state.searches
        ],
        "retrieved": list(dict.fromkeys(i.excerpt.title for i in evidence.ranked(state) if isinstance(i, Line))),
        "withheld": [item.model_dump(include={"text", "reason"}) for item in withheld(state)],
        "stale": reading.stale,
        "replay_of": run.plan.replay_of,
        "metrics": metrics(reading),
        "models": reading.models,
        "model_calls": reading.model_calls,
        "cached_calls": sum(attempt.cached for attempt in attempts),
        "tokens": sum(attempt.input_tokens + attempt.output_tokens for attempt in attempts),
        "seconds": round(seconds(reading), 3),
        "steps": [output.step_json(step) for step in reading.steps],
    }


def _citations(item: Item, state: State) -> Iterator[dict[str, Any]]:
    if isinstance(item, PlacedFact):
        fact = fact_json(item.fact, {subject.id: subject.entity.name for subject in state.subjects})
        citation = "; ".join(map(reference, item.fact.sources))
        yield {"label": item.label, "kind": "fact", "citation": citation, "quote": None, "fact": fact}
    for e in (item.excerpt,) if isinstance(item, Line) else item.excerpts if isinstance(item, Observation) else ():
        site = site_of(state, e)
        where = {"url": site.url, "quality": quality(site)} if site else {"work": e.work, "unit": e.unit}
        kind = "web" if site else "passage"
        yield (
            {"label": item.label, "kind": kind, "citation": e.citation, "quote": e.quote} | e.span.model_dump() | where
        )
