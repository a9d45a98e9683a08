"""Puts the result together from what has passed. It is plain Python, and calls no model."""

from collections.abc import Iterable, Sequence

from bhashya.check.checker import Rejected
from bhashya.reading.state import State, labelled
from bhashya.reading.wording import listed, quote
from bhashya.records.base import digest, stable_id
from bhashya.records.reading import Claim, Item, Line, Observation, PlacedFact
from bhashya.records.research import Answer, Judgement
from bhashya.records.verdicts import Judged
from bhashya.research import analyst, evidence
from bhashya.research.bench import Bench
from bhashya.research.drafts import DIRECT, Review
from bhashya.research.nodes import PLANNER, is_single
from bhashya.research.passages import narrowed
from bhashya.research.retrieval import uncovered
from bhashya.research.sifting import Stretch, shown

COUNTS, FACTS = "The counts", "From the knowledge graph"
_NOTHING = "Nothing was found that bears on this question."
_NONE_PASSED = "No direct answer passed the check and the review."
_EVIDENCE = "No model is in use, so this is not an answer: it is the evidence that fits the question best."


def visit(bench: Bench, state: State) -> State:
    found, counted = evidence.ranked(state), analyst.themes(bench) if state.observations else None
    if not found:
        result = _refusal(_NOTHING)
    elif bench.has_model:
        result = _written(bench, state)
    else:
        result = State() if counted else _unwritten(bench, state, found)
    answer, claims = next(iter(result.answers), None), list(result.claims)
    remarks = [*(answer.remarks if answer else ()), *_out_of_reach(state)]
    if counted:
        # The counts are code's, so they are all there whatever the writer made of them.
        if not answer or answer.kind == "refusal":
            lacking = "direct answer" if claims else "account of the counts"
            remarks = [f"No model's {lacking} passed the check and the review."] * bench.has_model
            cites = [theme.id for theme in state.observations]
            answer = _answer("survey", counted.headline, cites, review=answer and answer.review)
        claims += [_claim(theme.reading, COUNTS, theme) for theme in state.observations]
        remarks += counted.scope
    assert answer
    route = "single" if is_single(state, bench.sources.plan) else "graph"
    return State(
        answers=(answer.model_copy(update={"step": bench.step, "route": route, "remarks": tuple(remarks)}),),
        claims=labelled(claims, (), "S", bench.step),
        observations=labelled(result.observations, (), "A", bench.step),
        judgements=result.judgements,
    )


def _answer(kind: str, text: str, cites: Iterable[str] = (), **more: object) -> Answer:
    return Answer.model_validate({"id": "answer", "kind": kind, "text": text, "cites": cites, "route": "graph"} | more)


def _refusal(why: str) -> State:
    return State(answers=(_answer("refusal", why),))


def _claim(text: str, heading: str, source: Item) -> Claim:
    return Claim(id=stable_id("claim", text, source.id), text=text, heading=heading, cites=(source.id,))


def _out_of_reach(state: State) -> list[str]:
    planned = max((visit.step for visit in state.visits_of(PLANNER)), default=0)
    tasks = (task for task in state.tasks if task.step == planned and not task.in_reach)
    return [f"Out of reach of these sources, in the planner's judgement: {task.text}" for task in tasks]


def _unwritten(bench: Bench, state: State, found: Sequence[Item]) -> State:
    """The evidence itself, grouped by source, the best group first."""
    question, texts = bench.question, [evidence.titled(item) for item in found]
    if lacking := bench.sources.from_home("uncovered", list[str], lambda home: uncovered(home, question, texts)):
        return _refusal(f"Nothing was found that joins {listed(map(quote, lacking))} to the rest of the question.")
    chosen = bench.sources.from_home(
        "passages:shown", list[Stretch], lambda home: shown(home, found, state.searches, bench.research.works)
    )
    groups: dict[str, list[Claim]] = {}
    for at, start, end in chosen:
        if isinstance(item := found[at], Line):
            heading, text = item.excerpt.title, quote(item.excerpt.quote[start:end])
        else:
            assert isinstance(item, PlacedFact)
            heading, text = FACTS, item.fact.claim
        groups.setdefault(heading, []).append(_claim(text, heading, item))
    if not groups:
        return _refusal(_NOTHING)
    return State(answers=(_answer("evidence", _EVIDENCE),), claims=tuple(c for group in groups.values() for c in group))


def _written(bench: Bench, state: State) -> State:
    review = Review(state)
    if review.demand:
        return _refusal(review.demand.text)
    lines = {line.id: line for line in state.lines}
    stated = {claim.id: _to_audit(claim, bench.question, lines) for claim in review.sentences}
    keys = {claim_id: Judged.of_observation(o).key for claim_id, o in stated.items() if o}
    ruled_out = bench.sources.from_home(
        "ruled out", list[str], lambda home: home.ledger.ruled_out(keys.values(), bench.sources.plan.topic)
    )
    claims, observations, judgements = [], [], list[Judgement]()
    flags = review.uncleared | review.flags
    for draft in review.sentences:
        with bench.withholding(draft.text):
            if draft.id in flags or keys.get(draft.id) in ruled_out:
                raise Rejected(flags.get(draft.id, "A scholar has rejected it."))
            observations += [own] if (own := stated[draft.id]) else []
            key, cites = stable_id("claim", draft.heading, draft.text), (*draft.cites, *([own.id] if own else ()))
            claims.append(draft.model_copy(update={"id": key, "cites": cites}))
            if judged := review.judgements.get(draft.id):
                judgements.append(judged.model_copy(update={"id": f"judgement-{key}", "claim": key}))
    reviewed = "reviewed" if review.is_complete else "not reviewed"
    if direct := next((claim for claim in claims if claim.heading == DIRECT), None):
        answer = _answer("answer", direct.text, direct.cites, by="model", review=reviewed)
    elif review.is_complete and claims:
        answer = _answer("refusal", f"{_NONE_PASSED} These sentences of its report did.", review=reviewed)
    else:  # what is left of a failed draft is not worth showing unless it has been reviewed
        return _refusal(_NONE_PASSED)
    return State(
        answers=(answer,), claims=tuple(claims), observations=tuple(observations), judgements=tuple(judgements)
    )


def _to_audit(claim: Claim, question: str, lines: dict[str, Line]) -> Observation | None:
    """A sentence with its spans, on which a scholar can give a verdict. One that cites no passage has its facts."""
    text = f"{question} {claim.text}" if claim.heading == DIRECT else claim.text
    excerpts = tuple(narrowed(lines[item].excerpt, text) for item in claim.cites if item in lines)
    if not excerpts:
        return None
    # By a family of its own, a verdict on it touches nothing else that is said of the same words.
    family = f"claim:{digest(text)[:12]}"
    key = Observation.id_for(family, excerpts)
    return Observation(id=key, by="model", kind="claim", motif="claim", family=family, excerpts=excerpts, reading=text)
