"""A team's queue as those who ask for work see it. The tables, and the taking of jobs, are Procrastinate's.

Its SQL is called on the home's own connection, so that a job is stored in one transaction with what it stands for.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal, NamedTuple

from bhashya.records.runs import Status

if TYPE_CHECKING:
    from bhashya.storage.postgres.database import PostgresDatabase

Task = Literal["run", "batch", "unit"]

LANES: dict[Task, str] = {"run": "single", "batch": "books", "unit": "books"}
"""Each lane has places of its own in every worker, so no book can hold up a single reading."""
SILENT_SECONDS = 15
"""A worker with no heartbeat for so long is taken for dead."""
WAITING = "Waiting for a worker."
NO_WORKER = "Waiting for a worker, and none is running: start one with `bhashya worker`."

_OF = "args->>'job'"
_ALIVE = f"SELECT id FROM procrastinate_workers WHERE last_heartbeat > now() - interval '{SILENT_SECONDS} seconds'"


class Standing(NamedTuple):
    queued: bool
    units_in_hand: bool
    has_workers: bool

    def status(self, note: str, stop_requested: bool) -> tuple[Status, str]:
        """Of a run or batch that is stored as running, and whose lock is free."""
        if self.units_in_hand:
            return "running", note
        if stop_requested or not self.queued:
            return "stopped" if stop_requested else "interrupted", ""
        return "running", (note or WAITING) if self.has_workers else f"{note} {NO_WORKER}".strip()


class Queue:
    """A job names a run, a batch or a batch's unit. To be given the same one twice does no harm."""

    def __init__(self, database: "PostgresDatabase") -> None:
        self._db, self.address = database, database.address
        if not self._is_installed():
            from procrastinate.schema import SchemaManager  # slow to import

            with database.transaction(), database.connection() as connection:
                if not self._is_installed():
                    connection.execute(SchemaManager.get_schema())
                    database.query(f"CREATE INDEX procrastinate_by_job ON procrastinate_jobs (({_OF}))")

    def _is_installed(self) -> bool:
        sql = "SELECT 1 FROM pg_indexes WHERE schemaname = current_schema() AND indexname = 'procrastinate_by_job'"
        return bool(self._db.query(sql))

    def add(self, task: Task, job_id: str, unit: int | None = None, at: float | None = None) -> None:
        """Ahead of the units that are waiting."""
        self._defer(task, [({"job": job_id} | ({"unit": unit} if unit else {}), 1)], at)

    def add_units(self, batch_id: str, units: Sequence[int]) -> None:
        """Their priorities fall from that of the next unit in line, so that batches take turns."""
        sql = "SELECT max(priority) FROM procrastinate_jobs WHERE status = 'todo' AND priority <= 0 AND task_name = ?"
        front = self._db.query(sql, "unit")[0][0] or 0
        self._defer("unit", [({"job": batch_id, "unit": unit}, front - n) for n, unit in enumerate(units)])

    def withdraw(self, job_id: str) -> None:
        """Drops what no worker has taken yet."""
        self._db.query(
            f"""SELECT procrastinate_cancel_job_v1(id, false, true) FROM (
            SELECT id FROM procrastinate_jobs WHERE {_OF} = ? AND status = 'todo' FOR UPDATE SKIP LOCKED) waiting""",
            job_id,
        )

    def is_unattended(self) -> bool:
        """No worker is alive, and no other process has the database open."""
        return self._db.is_alone() and not self.standing("").has_workers

    def empty(self) -> None:
        self._db.query("DELETE FROM procrastinate_jobs")

    def standing(self, job_id: str) -> Standing:
        (row,) = self._db.query(
            f"""SELECT EXISTS (SELECT 1 FROM procrastinate_jobs WHERE {_OF} = ?)
                OR EXISTS (SELECT 1 FROM batch_units JOIN procrastinate_jobs
                    ON {_OF} = batch AND (args->>'unit')::int = unit WHERE run = ?),
            EXISTS (SELECT 1 FROM procrastinate_jobs
                WHERE {_OF} = ? AND task_name = 'unit' AND status = 'doing' AND worker_id IN ({_ALIVE})),
            EXISTS ({_ALIVE})""",
            *[job_id] * 3,
        )
        return Standing(*row)

    def _defer(self, task: Task, jobs: Sequence[tuple[object, int]], at: float | None = None) -> None:
        self._db.query(
            """SELECT procrastinate_defer_jobs_v1(array(
                SELECT ROW(?::text, ?::text, (job->>1)::int, NULL, NULL, job->0, ?::timestamptz)
                    ::procrastinate_job_to_defer_v1
                FROM jsonb_array_elements(?::jsonb) job))""",
            *(LANES[task], task, datetime.fromtimestamp(at, UTC).isoformat() if at else None, json.dumps(jobs)),
        )
