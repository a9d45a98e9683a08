"""Drives the graph from its last checkpoint to its end."""

import gc
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import StateGraph
from langsmith import tracing_context

from bhashya.home import Home
from bhashya.reading.graph import Context, reading_graph
from bhashya.reading.sources import Sources
from bhashya.records.runs import Plan
from bhashya.settings import Settings
from bhashya.storage.database import Database
from bhashya.storage.sqlite import unusable

_Drive = Callable[[BaseCheckpointSaver[str]], bool]

# What is imported by now stays for good, and searching it for garbage would stall a reading for a tenth of a second.
gc.freeze()
# A reading makes many small records. At the usual 700, searching those takes a tenth of its time.
gc.set_threshold(max(5000, gc.get_threshold()[0]))

# Once a branch has failed, LangGraph cannot checkpoint one that ends later, and prints a traceback. The log has it all.
logging.getLogger("concurrent.futures").addFilter(
    lambda record: not (record.exc_info and "cannot schedule new futures" in str(record.exc_info[1]))
)


def traverse(run_id: str, sources: Sources, settings: Settings, home: Home) -> bool:
    """False if it paused for an audit. With no checkpoint it starts over, taking each finished step from the log."""
    drive = partial(_drive, run_id, sources, settings)
    if home.team:
        return _in_database(drive, home.database, run_id)
    return _in_file(drive, home.folder / "checkpoints" / f"{run_id}.db")


def _in_database(drive: _Drive, database: Database, run_id: str) -> bool:
    from bhashya.storage.postgres.checkpoints import RunSaver
    from bhashya.storage.postgres.database import PostgresDatabase

    assert isinstance(database, PostgresDatabase)
    if ended := drive(saver := RunSaver(database, run_id)):
        saver.delete_thread(run_id)
    return ended


def _in_file(drive: _Drive, path: Path) -> bool:
    def attempt() -> bool:
        with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
            connection.execute("PRAGMA synchronous = NORMAL")
            return drive(SqliteSaver(connection))

    try:
        path.parent.mkdir(exist_ok=True)
        try:
            ended = attempt()
        except sqlite3.DatabaseError:  # a damaged checkpoint loses nothing that the log does not hold
            path.unlink(missing_ok=True)
            ended = attempt()
    except (sqlite3.Error, OSError) as error:
        raise unusable(path.parent, error) from error
    if ended:
        path.unlink()
    return ended


def _drive(run_id: str, sources: Sources, settings: Settings, saver: BaseCheckpointSaver[str]) -> bool:
    config: RunnableConfig = {"configurable": {"thread_id": run_id}}
    # A variable in the user's shell could otherwise send the text to LangSmith.
    with tracing_context(enabled=False):
        graph = _graph_for(sources.plan).compile(checkpointer=saver)
        start: dict[str, list[object]] | None = None if saver.get_tuple(config) else {"decisions": []}
        return "__interrupt__" not in graph.invoke(start, config, context=Context(sources, settings), durability="sync")


def _graph_for(plan: Plan) -> StateGraph[Any, Context]:
    if not plan.research:
        return reading_graph()
    from bhashya.research.graph import research_graph  # a reading need not wait for the search libraries

    return research_graph()
