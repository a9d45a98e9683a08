"""The research graph: a star round the router, as a reading is round its supervisor."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from bhashya.reading.graph import Context, Update
from bhashya.reading.state import Channels, State, Visit
from bhashya.research import analyst, critic, editor, fact_checker, nodes, planner, router, searcher, writer
from bhashya.research.bench import Bench

_VISITS: dict[str, Callable[[Bench, State], State]] = {
    nodes.PLANNER: planner.visit,
    nodes.SEARCHER: searcher.visit,
    nodes.SECOND_HOP: searcher.second_hop,
    nodes.ANALYST: analyst.visit,
    nodes.WRITER: writer.visit,
    nodes.FACT_CHECKER: fact_checker.visit,
    nodes.CRITIC: critic.visit,
    nodes.EDITOR: editor.visit,
}
_KEPT_FOR_LATER = {nodes.PLANNER: 3, nodes.WRITER: 2}


def _step(name: str, tables: Any, runtime: Runtime[Context]) -> Update:
    sources, state = runtime.context.sources, State.of(tables)
    if name == nodes.ROUTER:
        return sources.port.step(f"{len(state.turns) + 1}:{name}", lambda: router.turn(state, sources.plan).rows())
    return sources.port.step(f"{len(state.turns)}:{name}", lambda: _visit(name, state, runtime.context))


def _visit(name: str, state: State, context: Context) -> Update:
    step, left = len(state.turns), router.calls_left(state, context.sources.plan)
    allowance = max((left - _KEPT_FOR_LATER.get(name, 0)) // len(state.turns[-1].route), 1)
    bench = Bench(name, step, context.sources, allowance, settings=context.settings)
    update = _VISITS[name](bench, state)
    spent = {"calls": bench.calls, "read": tuple(bench.reviewed), "notes": tuple(dict.fromkeys(bench.notes))}
    visit = Visit.model_validate({"id": f"{step}:{name}", "step": step, "node": name} | spent)
    # Two drafts may fail in the same words.
    withheld = tuple(item.model_copy(update={"id": f"{item.id}-{step}"}) for item in bench.withheld)
    return update.model_copy(update={"visits": (visit,), "withheld": withheld}).rows()


def _next(tables: Update) -> list[str]:
    return list(tables["turns"][-1]["route"])


@cache
def research_graph() -> StateGraph[Any, Context]:
    graph: StateGraph[Any, Any] = StateGraph(Channels, context_schema=Context)
    for name in [nodes.ROUTER, *_VISITS]:
        graph.add_node(name, partial(_step, name))
    graph.add_edge(START, nodes.ROUTER)
    graph.add_conditional_edges(nodes.ROUTER, _next, list(_VISITS))
    for name in _VISITS:
        graph.add_edge(name, END if name == nodes.EDITOR else nodes.ROUTER)
    return graph
