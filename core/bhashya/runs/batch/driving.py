"""Reads a batch's units one after another, in a thread of its own, or hands the batch to a team's workers."""

import threading
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.log.jobs import cause_of
from bhashya.log.runs import BatchUnit
from bhashya.records.runs import Batch, Run, Status
from bhashya.runs import planning, runner
from bhashya.runs.batch import limits
from bhashya.runs.batch.choosing import Choice
from bhashya.runs.watching import Queued, Waitable
from bhashya.settings import Settings
from bhashya.storage.database import Lock

_POLL_SECONDS = 0.1


class Started(NamedTuple):
    batch: str
    thread: Waitable


def start(home: Home, settings: Settings, choice: Choice) -> Started:
    work = choice.work
    if not choice.units:
        raise InputError(f"There is nothing to read: each {work.unit_kind} chosen has a current reading.")
    openings = home.library.contents(work.id)
    units = [(unit.number, work.title_of(unit.number), openings[unit.number - 1]) for unit in choice.units]
    with home.transaction():  # so that a double click, or a second tab, cannot pay for the book twice
        for other in home.runs.batches.recent():
            if other.status == "running" and limits.same_but_for_budget(other.plan, choice.plan):
                raise InputError(f"{work.label} is already being read, as batch {other.id}: let it end, or stop it.")
        batch, lock = home.runs.batches.create(choice.plan, units)
    return _launch(home, settings, batch, lock)


def resume(
    home: Home, settings: Settings, batch_id: str, calls: int | None = None, tokens: int | None = None
) -> Started:
    """Reads what is left and tries failed units again, by the batch's own plan and the present keys."""
    batch = home.runs.batches.get(batch_id)
    if batch.status == "running" and home.team:  # no lock is held for it
        raise InputError(f"Batch {batch_id} is still running. {batch.note}".strip())
    if batch.can_resume:
        planning.check_reader(settings, batch.plan, "To go on with this book")
        home.library.find(batch.plan.work)
    plan = limits.plan_to_resume(batch, calls, tokens)
    lock = home.runs.batches.own(batch_id)
    home.runs.batches.renew(batch_id, plan)
    home.runs.batches.set_status(batch_id, "running")
    return _launch(home, settings, batch, lock)


def take_unit(home: Home, settings: Settings, batch: Batch, unit: int) -> tuple[Run, Lock]:
    """A unit's run is created and assigned together, so that no crash and no other worker can give it a second."""
    with home.transaction():
        title, run_id = home.runs.batches.unit(batch.id, unit)
        if not run_id:
            run, lock = home.runs.create(batch.plan.model_copy(update={"unit": unit, "title": title}))
            home.runs.batches.assign(batch.id, unit, run.id)
            return run, lock
    return runner.reopen(home, settings, run_id)


def _launch(home: Home, settings: Settings, batch: Batch, lock: Lock) -> Started:
    if queue := home.runs.queue:
        try:
            queue.withdraw(batch.id)  # a stopped batch may have left some
            queue.add("batch", batch.id)
        finally:
            lock.release()
        return Started(batch.id, Queued(home.runs.batches, batch.id))

    def work() -> None:
        try:
            status, note = _read_all(home, settings, batch)
        except Exception as error:
            status, note = "failed", cause_of(error)
        with suppress(StorageError):  # the freed lock will show it as interrupted
            home.runs.batches.set_status(batch.id, status, note)
        lock.release()

    thread = threading.Thread(target=work, name=f"batch-{batch.id}", daemon=True)
    thread.start()
    return Started(batch.id, thread)


def _read_all(home: Home, settings: Settings, batch: Batch) -> tuple[Status, str]:
    left = deque(limits.left_to_read(home, batch))
    while True:
        held = limits.holdup(home, batch)
        if held and not held.until:
            return "failed", held.why
        if not left:
            return "done", ""
        unit = left.popleft()
        if (held and not limits.sit_out(home, batch, held)) or not _await_turn(home, batch, unit):
            return "stopped", ""
        run = _follow(home, batch, runner.launch(home, settings, *take_unit(home, settings, batch, unit.unit)))
        if run.status == "stopped":
            return "stopped", ""
        if run.status == "interrupted":
            raise StorageError(f"The reading of {unit.title} could not be stored, so check that the disk has room.")
        if run.id in limits.put_off(home, batch):
            left.appendleft(unit._replace(run=run.id))


def _await_turn(home: Home, batch: Batch, unit: BatchUnit) -> bool:
    """A scholar's own reading goes first, as both draw on one quota or processor. False if asked to stop."""
    waited = False
    while not home.runs.batches.stop_requested(batch.id):
        theirs = [run for run in home.runs.running_outside_batches() if run.plan.reader == batch.plan.reader]
        if not (theirs or (unit.run and home.runs.get(unit.run).status == "running")):
            if waited:
                home.runs.batches.set_note(batch.id, "")
            return True
        if not waited:
            home.runs.batches.set_note(batch.id, "Waiting for a reading of your own to end.")
        waited = True
        time.sleep(_POLL_SECONDS)
    return False


def _follow(home: Home, batch: Batch, started: runner.Started) -> Run:
    while started.thread.is_alive():
        if home.runs.batches.stop_requested(batch.id):
            home.runs.request_stop(started.run)
        started.thread.join(_POLL_SECONDS)
    return home.runs.get(started.run)
