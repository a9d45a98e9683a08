"""Chooses each next step. It is plain Python, and calls no model."""

from bhashya.reading.state import State
from bhashya.reading.wording import count
from bhashya.records.research import Research, Turn
from bhashya.records.runs import Plan
from bhashya.research.drafts import MISSING, Review
from bhashya.research.nodes import (
    ANALYST,
    CRITIC,
    EDITOR,
    FACT_CHECKER,
    PLANNER,
    SEARCHER,
    SECOND_HOP,
    WRITER,
    is_single,
)
from bhashya.research.questions import hangs_on_a_name, is_simple
from bhashya.research.survey import is_survey

MAX_REVISIONS = 2
_CALLS_TO_REVISE = 3
_CALLS_TO_PLAN_AGAIN = 4

Route = tuple[tuple[str, ...], str]


def calls_left(state: State, plan: Plan) -> int:
    return plan.rules.max_calls - sum(visit.calls for visit in state.visits)


def turn(state: State, plan: Plan) -> State:
    last = state.turns[-1].route[0] if state.turns else ""
    after = {
        "": _opening,
        ANALYST: _after_counting,
        PLANNER: lambda *_: ((SEARCHER,), "The question and its parts are searched for at once."),
        SEARCHER: _after_searching,
        SECOND_HOP: _with_evidence,
        WRITER: _after_writing,
        FACT_CHECKER: _after_review,
    }
    route, why = after[last](state, plan)
    step = len(state.turns) + 1
    return State(turns=(Turn(id=f"turn-{step}", step=step, route=route, why=why),))


def _asked(plan: Plan) -> Research:
    return plan.research or Research()


def _opening(state: State, plan: Plan) -> Route:
    asked = _asked(plan)
    if asked.mode == "single":
        return (SEARCHER,), "A single pass was asked for."
    if asked.source != "web" and not state.turns and is_survey(plan.question):
        return (ANALYST,), "It asks what recurs, so code counts first."
    if plan.reader != "model":
        return (SEARCHER,), "With no model, code searches for the question as it stands."
    if asked.mode == "auto" and not state.turns and is_simple(plan.question):
        return (SEARCHER,), "It asks one thing, so a single pass is tried first."
    return (PLANNER,), "It is planned in parts."


def _after_counting(state: State, plan: Plan) -> Route:
    return _with_evidence(state, plan) if state.observations else _opening(state, plan)


def _after_searching(state: State, plan: Plan) -> Route:
    planned = max((visit.step for visit in state.visits_of(PLANNER)), default=0)
    follows = any(task.follows and task.in_reach and task.step == planned for task in state.tasks)
    by_code = plan.reader != "model" and _asked(plan).mode != "single" and hangs_on_a_name(plan.question)
    if (follows or by_code) and (state.lines or state.facts):
        return (SECOND_HOP,), "Part of the question hangs on names that the first search found."
    return _with_evidence(state, plan)


def _with_evidence(state: State, plan: Plan) -> Route:
    if not (state.lines or state.facts or state.observations):
        if _may_escalate(state, plan):
            return (PLANNER,), "The question's own words found nothing, so it is planned in other words."
        return (EDITOR,), "Nothing was found."
    if plan.reader != "model":
        return (EDITOR,), "With no model, the evidence is the result."
    return (WRITER,), "There is evidence to write from."


def _may_escalate(state: State, plan: Plan) -> bool:
    is_open = plan.reader == "model" and _asked(plan).mode == "auto" and is_single(state, plan)
    return is_open and calls_left(state, plan) >= _CALLS_TO_PLAN_AGAIN


def _after_writing(state: State, plan: Plan) -> Route:
    review = Review(state)
    if is_single(state, plan):
        if _may_escalate(state, plan) and (review.demand or review.needs_mending):
            return (PLANNER,), "The single pass gave no answer that passed the check, so the whole graph takes over."
        return (EDITOR,), "A single pass has no review."
    if review.demand:
        # After a single pass that missed, the first plan was already the second try.
        tried = len(state.visits_of(PLANNER)) > 1 or sum(c.text == MISSING for c in state.challenges) > 1
        hopeless = state.tasks and not any(task.in_reach for task in state.tasks)
        if not (tried or hopeless) and calls_left(state, plan) >= _CALLS_TO_PLAN_AGAIN:
            return (PLANNER,), f"{review.demand.text} It is planned again, once."
        return (EDITOR,), review.demand.text
    if review.needs_mending and _may_revise(state, plan):
        return (WRITER,), f"The check withheld {count(len(review.withheld), 'sentence')}, so the draft is revised."
    if not review.sentences:
        return (EDITOR,), "No sentence passed the check."
    return (FACT_CHECKER, CRITIC), "The draft is checked against its sources and reviewed, side by side."


def _after_review(state: State, plan: Plan) -> Route:
    review = Review(state)
    if not review.is_complete:
        return (EDITOR,), "The review failed, so the answer is marked as not reviewed."
    if not review.flags:
        return (EDITOR,), "Nothing was flagged."
    flagged = count(len(review.flags), "sentence")
    if review.needs_mending and _may_revise(state, plan):
        return (WRITER,), f"The review flagged {flagged}, so the draft is revised."
    return (EDITOR,), f"The review flagged {flagged}, to be withheld."


def _may_revise(state: State, plan: Plan) -> bool:
    # A draft that follows new evidence is no revision.
    pairs = zip(state.turns, state.turns[1:], strict=False)
    revisions = sum(then.route == (WRITER,) and first.route[0] in (WRITER, FACT_CHECKER) for first, then in pairs)
    return revisions < MAX_REVISIONS and calls_left(state, plan) >= _CALLS_TO_REVISE
