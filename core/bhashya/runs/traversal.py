"""Drives the graph from its last checkpoint to its end."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import StateGraph
from langsmith import tracing_context

from bhashya.reading.graph import Context, reading_graph
from bhashya.reading.sources import Sources
from bhashya.records.runs import Plan
from bhashya.settings import Settings


def traverse(run_id: str, sources: Sources, settings: Settings, folder: Path) -> bool:
    """False if it paused for an audit. With no checkpoint it starts over, taking each finished step from the log."""
    folder.mkdir(exist_ok=True)
    path = folder / f"{run_id}.db"
    try:
        ended = _drive(run_id, sources, settings, path)
    except sqlite3.DatabaseError:  # a damaged checkpoint loses nothing that the log does not hold
        path.unlink()
        ended = _drive(run_id, sources, settings, path)
    if ended:
        path.unlink()
    return ended


def _drive(run_id: str, sources: Sources, settings: Settings, path: Path) -> bool:
    config: RunnableConfig = {"configurable": {"thread_id": run_id}}
    # A variable in the user's shell could otherwise send the text to LangSmith.
    with (
        closing(sqlite3.connect(path, check_same_thread=False)) as connection,
        tracing_context(enabled=False),
    ):
        connection.execute("PRAGMA synchronous = NORMAL")
        saver = SqliteSaver(connection)
        graph = _graph_for(sources.plan).compile(checkpointer=saver)
        start: dict[str, list[object]] | None = None if saver.get_tuple(config) else {"decisions": []}
        return "__interrupt__" not in graph.invoke(start, config, context=Context(sources, settings), durability="sync")


def _graph_for(plan: Plan) -> StateGraph[Any, Context]:
    if not plan.research:
        return reading_graph()
    from bhashya.research.graph import research_graph  # a reading need not wait for the search libraries

    return research_graph()
