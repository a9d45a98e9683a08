"""The names of the research graph's nodes."""

from bhashya.reading.state import State
from bhashya.records.runs import Plan

ROUTER, PLANNER, SEARCHER, SECOND_HOP, ANALYST = "router", "planner", "searcher", "second_hop", "analyst"
WRITER, FACT_CHECKER, CRITIC, EDITOR = "writer", "fact_checker", "critic", "editor"


def is_single(state: State, plan: Plan) -> bool:
    """So far it is the baseline: one search and one draft."""
    asked_for_graph = plan.research and plan.research.mode == "graph"
    return not (asked_for_graph or any(visit.node in (PLANNER, ANALYST, SECOND_HOP) for visit in state.visits))
