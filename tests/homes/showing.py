"""All that a home shows, as JSON. It holds what was stored, and none of the wording that a later version may change."""

import json

from bhashya.audit.proposals import waiting
from bhashya.knowledge import bulk
from bhashya.proposing import jobs
from bhashya.reading.whole.notes import Kept
from bhashya.runs import printing
from bhashya.runs.reading import Reading


def shown(home):
    graph, works = home.graph, home.library.works(with_removed=True)
    sections = [section for work in works for section in home.library.sections(work.id)]
    previews, verdicts = home.library.previews, home.ledger.all()
    rulings = home.ledger.rulings({item.key for v in verdicts for item in (v.item, v.replacement) if item})
    found = {
        "works": {w.id: [w.title, w.author, w.units, home.library.is_removed(w.id)] for w in works},
        "sections": {s.id: [s.text, s.dates.composed and s.dates.composed.date] for s in sections},
        "previews": {p.name: [part.text for part in previews.parts(p)] for p in previews.waiting()},
        "notes": [Kept(**n).text for w in works for key in home.notes.made(w.id) for n in home.notes.get(w.id, key)],
        "proposing": {w.id: [job.status, job.added] for w in works if (job := jobs.progress(home, w))},
        "drafts": home.drafts.get("handout:title", None),
        "families": {e.name: [e.added, e.dropped] for e in home.families.lexicon().edits},
        "runs": {run.id: _run(Reading.load(home, run.id)) for run in home.runs.recent()},
        "batches": {
            b.id: [b.status, *([u.run, u.summary and u.summary.motifs] for u in home.runs.of_batch(b.id))]
            for b in home.runs.batches.recent()
        },
        "verdicts": {
            v.id: [v.reviewer, v.decision, v.reason, v.note, v.item.key, v.time.isoformat()] for v in verdicts
        },
        "rulings": {key: [r.standing, r.reviewers, r.irrelevant_in] for key, r in rulings.items()},
        "barred": home.ledger.barred([section.id for section in sections]),
        "inbox": home.reliance.inbox("Dee", only_own=False, limit=1000),
        "facts": {r.id: [r.fact.claim, r.origin, r.standing, r.fact.reviewers] for r in bulk.all_rows(graph.store)},
        "entities": {e.id: [e.names, e.kind, e.provisional, graph.kept(e.id)] for e in bulk.all_entities(graph.store)},
        "proposals": [row.id for row in waiting(home)],
        "findings": [
            json.loads(body)["standing"]
            for body in graph.store.findings([section.id for section in sections], [], [], 1)
        ],
    }
    return json.loads(json.dumps(found))


def _run(reading):
    state = reading.state
    printing.write(reading, markdown=True)  # whatever its words, it must still be possible to write it
    return {
        "plan": [reading.run.plan.title, reading.run.plan.reader, reading.run.status],
        "steps": [f"{step.key} {len(step.calls)}" for step in reading.steps],
        "observations": [[o.id, o.valence, o.standing, *(e.quote for e in o.excerpts)] for o in state.observations],
        "facts": [[placed.id, placed.fact.standing] for placed in state.facts],
        "sentences": [claim.text for claim in (*state.claims, *state.answers)],
        "stale": reading.review.faults,
    }
