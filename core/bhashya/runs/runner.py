"""Starts and resumes runs. Each executes in a thread of its own, or in a team's worker, and reports through its log."""

import threading
from contextlib import suppress
from typing import NamedTuple

from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.log.jobs import cause_of
from bhashya.log.port import Port, Stopped
from bhashya.log.replay import ReplayPort
from bhashya.log.spending import raised
from bhashya.models.chain import Chain
from bhashya.reading.sources import Sources
from bhashya.records.runs import Run, Status
from bhashya.research.cache import CachingChain
from bhashya.runs.planning import check_length, check_reader, plan_for, research_plan
from bhashya.runs.reading import Reading
from bhashya.runs.review import holdings
from bhashya.runs.summary import summarise
from bhashya.runs.watching import Queued, Waitable
from bhashya.settings import Settings
from bhashya.storage.database import Lock
from bhashya.texts.selection import Range, selected

Ending = tuple[Status, str, Exception | None]


class Started(NamedTuple):
    run: str
    thread: Waitable


def start(
    home: Home,
    settings: Settings,
    work_name: str,
    number: int,
    question: str = "",
    built_in: bool = False,
    pause: bool = False,
    again_of: str | None = None,
    passage: Range | None = None,
    first_reading: bool = False,
) -> Started:
    work = home.library.find(work_name)
    unit = home.library.unit(work, number)
    passage = passage and selected(unit, *passage)
    check_length(work, unit, passage)
    which = {"unit": number, "title": work.title_of(number), "pause": pause, "again_of": again_of}
    scope = {"passage": passage, "first_reading": first_reading}
    plan = plan_for(settings, work, question, built_in).model_copy(update=which | scope)
    return launch(home, settings, *home.runs.create(plan))


def again(home: Home, settings: Settings, run_id: str) -> Started:
    """A new run of the same unit and question by the same kind of reader, with every verdict given since."""
    plan = home.runs.get(run_id).plan
    check_reader(settings, plan, "To read this again")
    if plan.research:
        for work in plan.research.works:
            home.library.find(work)  # it may have been removed since
        research = plan.research.model_copy(update={"fresh": True, "beside": None})
        anew = research_plan(settings, plan.question, research, plan.reader == "built-in")
        return launch(home, settings, *home.runs.create(anew.model_copy(update={"again_of": run_id})))
    asked = plan.work, plan.unit, plan.question, plan.reader == "built-in"
    return start(home, settings, *asked, again_of=run_id, passage=plan.passage, first_reading=plan.first_reading)


def replay(home: Home, settings: Settings, run_id: str) -> Started:
    """Runs the graph again on what the run recorded. It fails at the first step that comes out otherwise."""
    run = home.runs.get(run_id)
    if run.status != "done":
        raise InputError(f"Run {run_id} is {run.status}, and only a finished run can be replayed.")
    return launch(
        home, settings, *home.runs.create(run.plan.model_copy(update={"replay_of": run_id, "again_of": None}))
    )


def resume(home: Home, settings: Settings, run_id: str) -> Started:
    """Goes on with the run's own rules and evidence, and the present endpoints and keys."""
    if (run := home.runs.get(run_id)).waiting:
        raise InputError(f"Run {run_id} is already in the queue. {run.waiting}")
    return launch(home, settings, *reopen(home, settings, run_id))


def reopen(home: Home, settings: Settings, run_id: str) -> tuple[Run, Lock]:
    lock = home.runs.own(run_id)
    run = home.runs.get(run_id)
    if run.status != "done":
        home.runs.set_plan(run_id, raised(run.plan, settings))
        home.runs.set_status(run_id, "running")
    return run, lock


def launch(home: Home, settings: Settings, run: Run, lock: Lock) -> Started:
    # A replay asks nothing of a model, and whoever wants it is waiting.
    if home.runs.queue and run.status != "done" and not run.plan.replay_of:
        try:
            home.runs.queue.add("run", run.id)
        finally:
            lock.release()  # with no job it would show as interrupted, and could be resumed
        return Started(run.id, Queued(home.runs, run.id))

    def work() -> None:
        try:
            if run.status != "done":
                ending = execute(home, settings, run)
                with suppress(StorageError):  # if even this cannot be stored, the freed lock shows it as interrupted
                    conclude(home, run, *ending)
        finally:
            lock.release()

    thread = threading.Thread(target=work, name=f"run-{run.id}", daemon=True)
    thread.start()
    return Started(run.id, thread)


def conclude(home: Home, run: Run, status: Status, note: str, error: Exception | None) -> None:
    reading = Reading(run, home.runs.events(run.id))
    note = reading.ending if status == "done" else note
    with home.transaction():
        record_holdings(home, reading)
        home.runs.set_status(run.id, status, note, error)


def record_holdings(home: Home, reading: Reading) -> None:
    """So that a verdict finds the runs that it marks. A replay adds nothing to the inbox."""
    if unit := reading.subject:
        run = reading.run
        home.reliance.record(run.id, unit, holdings(reading.logged, unit), in_inbox=not run.plan.replay_of)
        # Only a reading of the whole unit, with the whole work in view, stands for it in a book's table.
        if not (run.plan.research or run.plan.replay_of or run.plan.passage or run.plan.first_reading):
            home.runs.summarise(run, summarise(reading, unit))


def execute(home: Home, settings: Settings, run: Run) -> Ending:
    try:
        chain = CachingChain(settings, run.plan) if run.plan.research else Chain(settings, run.plan.local_only)
        original = run.plan.replay_of
        port = ReplayPort(home.runs, run.id, chain, original) if original else Port(home.runs, run.id, chain)
        sources = Sources(home, run.plan, port)
        if not run.plan.research:
            sources.situation()
        from bhashya.runs.traversal import traverse  # LangGraph is slow to import

        return "done" if traverse(run.id, sources, settings, home) else "paused", "", None
    except Stopped:
        return "stopped", "", None
    except Exception as error:
        return "failed", cause_of(error), error
