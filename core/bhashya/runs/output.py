"""The JSON that scripts depend on. Fields may be added, but not renamed."""

from typing import Any

from bhashya.knowledge.citing import fact_json
from bhashya.reading.state import by_label
from bhashya.records.reading import Contradiction, Observation
from bhashya.runs import printing, progress
from bhashya.runs.metrics import metrics
from bhashya.runs.reading import Reading, Step

Json = dict[str, Any]


def reading_json(reading: Reading) -> Json:
    run, state, decision = reading.run, reading.state, reading.decision
    names = {subject.id: subject.entity.name for subject in state.subjects}
    return {
        "run": run.id,
        "status": run.status,
        "error": run.error or None,
        "headline": reading.headline,
        "replay_of": run.plan.replay_of,
        "reader": run.plan.reader,
        "work": run.plan.work,
        "unit": run.plan.unit,
        "passage": run.plan.passage and dict(zip(("start", "end"), run.plan.passage, strict=True)),
        "first_reading": run.plan.first_reading,
        "question": run.plan.question or None,
        "exit_reason": reading.exit_reason,
        "confidence": decision.confidence if decision else None,
        "scores": {name: score.value for name, score in decision.scores.items()} if decision else {},
        "stale": reading.stale,
        "graph_version": reading.graph_version,
        "metrics": metrics(reading),
        "model_calls": reading.model_calls,
        "steps": [step_json(step) for step in reading.steps],
        "observations": [_observation(observation) for observation in state.observations],
        "facts": [
            fact_json(p.fact, names) | {"label": p.label, "bearing": p.bearing, "why": p.why}
            for p in by_label(state.facts)
        ],
        "contradictions": [contradiction_json(contradiction) for contradiction in state.contradictions],
        "challenges": [
            c.model_dump(include={"id", "kind", "target", "text", "cites", "outcome"}) for c in state.challenges
        ],
        "claims": [
            claim.model_dump(include={"id", "heading", "text", "cites"})
            | {"stale": bool(reading.faults_under(claim.cites))}
            for claim in state.claims
        ],
        "analysis": printing.write(Reading(run, reading.events), markdown=True) if run.status == "done" else "",
        "withheld": [item.model_dump(include={"text", "reason", "node"}) for item in state.withheld],
    }


def step_json(step: Step) -> Json:
    calls = [{"prompt_hash": c.prompt_hash, **c.attempt.model_dump(exclude={"reply", "repair"})} for c in step.calls]
    row = {
        "node": step.node,
        "round": step.round,
        "summary": progress.summary(step),
        "remarks": progress.remarks(step),
    }
    routing = [
        decision.model_dump(mode="json", include={"route", "confidence", "scores"})
        for decision in step.update.decisions
    ] + [{"route": list(turn.route)} for turn in step.update.turns]
    return row | {"seconds": step.seconds and round(step.seconds, 3), "calls": calls} | (routing[0] if routing else {})


def _observation(observation: Observation) -> Json:
    spans = [
        {
            "work": e.work,
            "unit": e.unit,
            "start": e.span.start,
            "end": e.span.end,
            "quote": e.quote,
            "citation": e.citation,
        }
        for e in observation.excerpts
    ]
    hidden = {"excerpts", "step", "strength", "cites"}
    return observation.model_dump(exclude=hidden) | spans[0] | {"spans": spans}


def contradiction_json(c: Contradiction) -> Json:
    return {
        "id": c.id,
        "label": c.label,
        "kind": c.kind,
        "question": c.question or None,
        "claim_a": c.a.text,
        "claim_b": c.b.text,
        "evidence_a": c.a.cites,
        "evidence_b": c.b.cites,
        "status": c.status,
        "standing": c.standing,
        "reviewers": c.reviewers,
        "resolution": c.resolution and c.resolution.text,
        "stands": c.resolution and c.resolution.stands,
    }
