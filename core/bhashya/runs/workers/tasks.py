"""What a worker does with a job. It goes by the log, so a job that comes twice, or too late, does nothing."""

import time
from collections.abc import Callable

from bhashya.errors import BhashyaError, InputError, ServiceError, StorageError
from bhashya.home import Home
from bhashya.log.jobs import cause_of
from bhashya.log.queue import Queue
from bhashya.records.runs import Batch, Plan, Run, Status
from bhashya.runs import planning, runner
from bhashya.runs.batch import driving, limits
from bhashya.settings import Settings
from bhashya.storage.database import Lock

_LATER_SECONDS = 5


class Tasks:
    def __init__(self, home: Home, settings: Settings, queue: Queue, say: Callable[[str], None]) -> None:
        self._home, self._settings, self._queue, self._say = home, settings, queue, say
        self._runs, self._batches = home.runs, home.runs.batches

    def perform(self, task: str, job_id: str, unit: int, last_try: bool) -> None:
        """A StorageError asks the queue for another try."""
        try:
            if task == "run":
                self._read_alone(job_id, last_try)
            elif self._may_go_on(batch := self._batches.get(job_id)):
                if task == "batch":
                    self._deal(batch)
                else:
                    self._read_unit(batch, unit, last_try)
                self._may_go_on(self._batches.get(job_id))
        except Exception as error:
            self._say(f"{job_id}: {cause_of(error)}")
            if isinstance(error, StorageError) and not last_try:
                raise
            self.give_up("run" if task == "run" else "batch", job_id, unit, error)

    def is_in_hand(self, task: str, job_id: str, unit: int) -> bool:
        if not (run_id := self._run_of(task, job_id, unit)):
            return False
        if lock := self._runs.try_lock(run_id, seconds=0.2):
            lock.release()
        return not lock

    def give_up(self, task: str, job_id: str, unit: int, error: Exception) -> None:
        """Fails the job's run or, if it has none, its batch. Either can be resumed."""
        if run_id := self._run_of(task, job_id, unit):
            if self._runs.is_running(run_id):
                self._runs.set_status(run_id, "failed", cause_of(error), error)
            if task == "unit":
                self._may_go_on(self._batches.get(job_id))
        else:
            self._end(job_id, "failed", cause_of(error))

    def _run_of(self, task: str, job_id: str, unit: int) -> str | None:
        return self._batches.unit(job_id, unit)[1] if task == "unit" else job_id if task == "run" else None

    def _read_alone(self, run_id: str, last_try: bool) -> None:
        try:
            lock = self._runs.own(run_id)
        except InputError:
            self._queue.add("run", run_id, at=time.time() + _LATER_SECONDS)
            return
        if self._read(run_id, lock, last_try) == "running":
            self._queue.add("run", run_id)

    def _read(self, run_id: str, lock: Lock, last_try: bool) -> Status:
        """Says how it left the run: "running" if this worker is leaving, and another is to go on with it."""
        try:
            if (run := self._runs.get(run_id)).status != "running":
                return run.status
            status, note, error = self._execute(run)
            if status == "stopped" and not self._runs.get(run_id).stop_requested:
                return "running"
            if isinstance(error, StorageError) and not last_try:
                raise error
            runner.conclude(self._home, run, status, note, error)
            return status
        finally:
            lock.release()

    def _execute(self, run: Run) -> runner.Ending:
        if run.stop_requested:
            return "stopped", "", None
        if error := self._lack(run.plan):
            return "failed", str(error), error
        return runner.execute(self._home, self._settings, run)

    def _lack(self, plan: Plan) -> BhashyaError | None:
        try:
            planning.check_reader(self._settings, plan, "The worker that took this run")
            if plan.research and plan.research.source != "library" and not self._settings.tavily_api_key:
                raise InputError("The worker that took this run needs TAVILY_API_KEY.")
        except InputError as error:
            return ServiceError(str(error))  # the asker is not at fault, and a batch halts at once
        return None

    def _deal(self, batch: Batch) -> None:
        """Gives each unit that is left a job."""
        ended = self._failed_for_good(batch)
        left = [unit.unit for unit in limits.left_to_read(self._home, batch) if unit.run not in ended]
        with self._home.database.transaction(batch.id):
            self._queue.withdraw(batch.id)
            self._queue.add_units(batch.id, left)
            if self._batches.is_running(batch.id):
                self._batches.set_note(batch.id, "")

    def _read_unit(self, batch: Batch, unit: int, last_try: bool) -> None:
        if (earlier := self._run_of("unit", batch.id, unit)) and earlier in self._failed_for_good(batch):
            return
        try:
            run, lock = driving.take_unit(self._home, self._settings, batch, unit)
        except InputError:  # someone has resumed it by itself, or its last worker is still letting go
            self._queue.add("unit", batch.id, unit, at=time.time() + _LATER_SECONDS)
            return
        # A request to stop that came a moment ago found no run to stop.
        if self._batches.get(batch.id).stop_requested or not self._batches.is_running(batch.id):
            self._runs.request_stop(run.id)
        status = self._read(run.id, lock, last_try)
        if status == "stopped":
            self._batches.request_stop(batch.id)
        elif status == "running" or (status == "failed" and run.id in limits.put_off(self._home, batch)):
            self._queue.add("unit", batch.id, unit)

    def _failed_for_good(self, batch: Batch) -> set[str]:
        """Until the batch is next resumed."""
        failed = set(self._batches.failures(batch.id)) if batch.failed else set()
        return failed and failed - limits.put_off(self._home, batch)

    def _may_go_on(self, batch: Batch) -> bool:
        """If not, the batch is ended, or put off as one job for later."""
        if batch.stop_requested:
            self._stop(batch.id)
        elif batch.status != "running":
            pass
        elif (held := limits.holdup(self._home, batch)) and not held.until:
            self._end(batch.id, "failed", held.why)
        elif batch.read + len(self._failed_for_good(batch)) >= batch.units:
            self._end(batch.id, "done")
        elif held:
            with self._home.database.transaction(batch.id):
                self._batches.set_note(batch.id, held.why)
                self._queue.withdraw(batch.id)
                self._queue.add("batch", batch.id, at=held.until)
        else:
            return True
        return False

    def _stop(self, batch_id: str) -> None:
        """Whoever stops last says so."""
        is_last = not any(unit.status == "running" and not unit.note for unit in self._runs.of_batch(batch_id))
        with self._home.database.transaction(batch_id):
            if self._batches.get(batch_id).stop_requested:  # it may have been resumed meanwhile
                self._queue.withdraw(batch_id)
                if is_last:
                    self._batches.set_status(batch_id, "stopped")

    def _end(self, batch_id: str, status: Status, note: str = "") -> None:
        with self._home.database.transaction(batch_id):
            self._batches.set_status(batch_id, status, note)
            self._queue.withdraw(batch_id)
