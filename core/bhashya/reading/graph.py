"""The star, as a LangGraph graph."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from bhashya.reading import pause, synthesis
from bhashya.reading.sources import Sources
from bhashya.reading.specialist import Desk
from bhashya.reading.specialists import SPECIALISTS
from bhashya.reading.state import Channels, Rows, State, Visit, fold
from bhashya.reading.supervisor import AUDIT, KEPT_FOR_SYNTHESIS, SUPERVISOR, SYNTHESIS, calls_left, supervise
from bhashya.settings import Settings

Update = dict[str, Rows]


@dataclass
class Context:
    sources: Sources
    settings: Settings


def _step(name: str, tables: Any, runtime: Runtime[Context]) -> Update:
    sources, state = runtime.context.sources, State.of(tables)
    step = len(state.decisions) + (name == SUPERVISOR)
    if name == SUPERVISOR:
        team = {key: specialist for key, specialist in SPECIALISTS.items() if specialist.applies(sources)}
        return sources.port.step(
            f"{step}:{name}", lambda: supervise(state, sources.plan.rules, team, sources.plan.pause).rows()
        )
    if name == AUDIT and not sources.port.has_paused:
        interrupt("audit")
    return sources.port.step(f"{step}:{name}", lambda: _visit(name, step, state, sources))


def _visit(name: str, step: int, state: State, sources: Sources) -> Update:
    specialist = SPECIALISTS.get(name)
    sources.audited = name == AUDIT or bool(state.visits_of(AUDIT))
    allowance = calls_left(state, sources.plan.rules)
    if specialist:
        callers = sum(SPECIALISTS[node].calls_model for node in state.decisions[-1].route)
        allowance = (allowance - KEPT_FOR_SYNTHESIS) // max(callers, 1)
    desk = Desk(name, step, sources, allowance)
    update = (specialist.visit if specialist else pause.visit if name == AUDIT else synthesis.visit)(desk, state)
    # Code would find nothing more in its own findings, so for the built-in reader they count as read.
    seen = state if desk.has_model else fold([state.rows(), update.rows()])
    visit = Visit(
        id=f"{step}:{name}",
        step=step,
        node=name,
        read=tuple(sorted(specialist.reads(seen))) if specialist else (),
        calls=desk.calls,
        extra_windows=desk.extra_windows,
        notes=tuple(dict.fromkeys(desk.notes)),
        grounding=tuple(desk.grounding),
    )
    return update.model_copy(update={"visits": (visit,), "withheld": tuple(desk.withheld)}).rows()


def _next(tables: Update) -> list[str]:
    return list(tables["decisions"][-1]["route"])


@cache
def reading_graph() -> StateGraph[Any, Context]:
    graph: StateGraph[Any, Any] = StateGraph(Channels, context_schema=Context)
    for name in [SUPERVISOR, *SPECIALISTS, AUDIT, SYNTHESIS]:
        graph.add_node(name, partial(_step, name))
    graph.add_edge(START, SUPERVISOR)
    graph.add_conditional_edges(SUPERVISOR, _next, [*SPECIALISTS, AUDIT, SYNTHESIS])
    for name in [*SPECIALISTS, AUDIT]:
        graph.add_edge(name, SUPERVISOR)
    graph.add_edge(SYNTHESIS, END)
    return graph
