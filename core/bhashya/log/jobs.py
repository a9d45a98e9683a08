"""What runs and batches share: a stored status, a request to stop, and a lock that dies with its process."""

import logging
import secrets
import threading
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, ClassVar

from bhashya.errors import BhashyaError, InputError
from bhashya.log.queue import Queue
from bhashya.records.runs import Plan, Status
from bhashya.storage.database import Database, Lock, Row

COLUMNS = "id, created, plan, status, note, stop_requested"


def cause_of(error: Exception) -> str:
    """Why a job failed, in one sentence."""
    if isinstance(error, BhashyaError):
        return str(error)
    logging.getLogger(__name__).debug("A job failed", exc_info=error)
    return f"Bhashya met a fault of its own ({type(error).__name__}: {str(error)[:200]!r})."


@lru_cache(maxsize=4096)  # a list of runs to choose from is read at each redraw
def _plan(body: str) -> Plan:
    return Plan.model_validate_json(body)


class JobLog:
    _table: ClassVar[str]
    _noun: ClassVar[str]

    def __init__(self, database: Database, queue: Queue | None = None) -> None:
        self._db, self.queue = database, queue
        self.leaving = threading.Event()
        """Set by a worker that is shutting down: each of its runs halts as if asked to."""

    def own(self, job_id: str) -> Lock:
        """Takes the job's lock, which the system frees if this process dies."""
        # The short wait outlasts someone who is only looking whether the lock is held.
        if lock := self.try_lock(job_id, seconds=1):
            with self._db.transaction(job_id):  # an owner that has just lost it may have one write on its way
                return lock
        raise InputError(f"{self._noun} {job_id} is still running, here or in another window.")

    def try_lock(self, job_id: str, seconds: float) -> Lock | None:
        return self._db.try_lock(job_id, seconds)

    def set_status(self, job_id: str, status: Status, note: str = "") -> None:
        sql = f"UPDATE {self._table} SET status = ?, note = ?, stop_requested = 0 WHERE id = ?"
        with self._db.transaction(job_id):
            self._db.query(sql, status, note, job_id)

    def request_stop(self, job_id: str) -> None:
        self._db.query(f"UPDATE {self._table} SET stop_requested = 1 WHERE id = ? AND status = 'running'", job_id)

    def stop_requested(self, job_id: str) -> bool:
        sql = f"SELECT stop_requested FROM {self._table} WHERE id = ?"
        return self.leaving.is_set() or bool(self._db.query(sql, job_id)[0][0])

    def is_running(self, job_id: str) -> bool:
        """Or waiting for a worker."""
        ((status, note),) = self._db.query(f"SELECT status, note FROM {self._table} WHERE id = ?", job_id)
        return self._true(job_id, status, note)[0] == "running"

    def _create(self, plan: Plan) -> tuple[str, Lock]:
        """A new job, owned before anyone else can see it."""
        lock = self.own(job_id := secrets.token_hex(5))
        self._db.query(
            f"INSERT INTO {self._table} (id, created, plan, status) VALUES (?, ?, ?, 'running')",
            *(job_id, datetime.now(UTC).isoformat(), plan.model_dump_json()),
        )
        return job_id, lock

    def _fields(self, row: Row) -> dict[str, Any]:
        job_id, created, plan, status, note, stop = row
        status, note = self._true(job_id, status, note)
        stored = {"id": job_id, "created": created, "plan": _plan(plan), "stop_requested": stop}
        return stored | {"status": status, "note": note}

    def _true(self, job_id: str, status: Status, note: str) -> tuple[Status, str]:
        if status == "running" and (lock := self.try_lock(job_id, seconds=0)):
            # Nobody owns it: it ended just now, or its process died, or it is in a team's queue.
            try:
                standing = self.queue and self.queue.standing(job_id)  # first, as a job outlasts what it stands for
                sql = f"SELECT status, note, stop_requested FROM {self._table} WHERE id = ?"
                ((status, note, stop),) = self._db.query(sql, job_id)
            finally:
                lock.release()
            if standing and status == "running":
                return standing.status(note, stop)
            return ("interrupted", "") if status == "running" else (status, note)
        return status, note
