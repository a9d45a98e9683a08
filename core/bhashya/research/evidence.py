"""The evidence in order, and as a model is shown it."""

from itertools import groupby, zip_longest

from bhashya.reading.attribution import fact_kind
from bhashya.reading.state import State
from bhashya.reading.wording import quote
from bhashya.records.reading import Item, Line, Observation, PlacedFact
from bhashya.research.nodes import PLANNER

_EXAMPLES = 2


def ranked(state: State) -> list[Item]:
    """A survey's themes; then the best of each search, the second best of each, and so on.

    So every part of the question has something in a list that is cut short. A later plan's searches come first.
    """
    items = {item.id: item for item in state.evidence()}
    plans = [visit.step for visit in state.visits_of(PLANNER)]

    def plan_of(step: int) -> int:
        return -sum(planned < step for planned in plans)

    order: list[str] = [o.id for o in state.observations if o.kind == "theme"]
    for _, searches in groupby(sorted(state.searches, key=lambda s: plan_of(s.step)), lambda s: plan_of(s.step)):
        # The two passages of a best pair stay together.
        turns = zip_longest(*([s.found[:2], *zip(s.found[2:])] for s in searches), fillvalue=())
        order += [item for turn in turns for some in turn for item in some]
    return [items[item] for item in dict.fromkeys(order)]


def titled(item: Item) -> tuple[str, str]:
    """As the search sees it: what it is about, and its words."""
    match item:
        case Line(excerpt=excerpt):
            return f"{excerpt.title} {item.about}".strip(), excerpt.quote
        case PlacedFact(fact=fact):
            return "", fact.claim
    return "", ""


def row(item: Item) -> str:
    """On one line, so that no source can forge a row or a heading."""
    match item:
        case Line(excerpt=excerpt):
            about = "; ".join(filter(None, [excerpt.citation, item.about]))
            text = f"({about}) {excerpt.quote}"
        case PlacedFact(fact=fact):
            text = f"(a recorded fact; {fact_kind(item)}) {fact.claim}"
        case Observation(excerpts=excerpts):
            examples = " ".join(f"{quote(e.quote)} ({e.title})" for e in excerpts[:_EXAMPLES])
            text = f"(counted by code) {item.reading} For example: {examples}"
        case _:
            text = ""
    return f"{item.label} {' '.join(text.split())}"
