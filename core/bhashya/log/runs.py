"""The stored runs: their status, their owner and their events."""

import json
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from bhashya.errors import InputError, NoAnswer, ServiceError
from bhashya.log.batches import BatchLog
from bhashya.log.jobs import COLUMNS, JobLog
from bhashya.log.queue import Queue
from bhashya.log.spending import OverBudget, spent_on
from bhashya.records.calls import Attempt
from bhashya.records.runs import Event, EventType, Failure, Plan, Run, Status, Summary
from bhashya.storage.database import Database, Lock, Row

_OWN = "NOT EXISTS (SELECT 1 FROM batch_units WHERE run = runs.id)"


class BatchUnit(NamedTuple):
    unit: int
    title: str
    opening: str
    run: str | None
    status: Status | None
    note: str
    summary: Summary | None


def _summary(body: str) -> Summary:
    return Summary.model_validate_json(body)


def _about(error: Exception) -> dict[str, Any]:
    cause = "service" if isinstance(error, ServiceError) else "input" if isinstance(error, InputError) else "own"
    more = {"scope": error.scope, "until": error.until, "limit": error.limit} if isinstance(error, NoAnswer) else {}
    return {"cause": cause} | more | ({"scope": "budget"} if isinstance(error, OverBudget) else {})


class RunLog(JobLog):
    _table, _noun = "runs", "Run"

    def __init__(self, database: Database, queue: Queue | None = None) -> None:
        super().__init__(database, queue)
        self.batches = BatchLog(database, queue)

    def create(self, plan: Plan) -> tuple[Run, Lock]:
        run_id, lock = self._create(plan)
        return self.get(run_id), lock

    def put(self, run: Run, events: Sequence[Event]) -> bool:
        """Stores a finished run from another home, and says whether it was new here."""

        def is_here(run_id: str | None) -> bool:
            return bool(self._db.query("SELECT 1 FROM runs WHERE id = ?", run_id))

        with self._db.transaction():
            if is_here(run.id):
                if self.events(run.id) != list(events):
                    raise InputError(f"Run {run.id} differs from the one already stored under that id.")
                return False
            # A link to a run that stayed behind would lead nowhere.
            absent = {link: None for link in ("replay_of", "again_of") if not is_here(getattr(run.plan, link))}
            self._db.query(
                "INSERT INTO runs (id, created, plan, status, note) VALUES (?, ?, ?, ?, ?)",
                *(run.id, run.created, run.plan.model_copy(update=absent).model_dump_json(), run.status, run.note),
            )
            self._db.many(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
                [(run.id, e.seq, e.type, e.key, e.time, json.dumps(e.data)) for e in events],
            )
        return True

    def get(self, run_id: str) -> Run:
        rows = self._db.query(f"SELECT {COLUMNS} FROM runs WHERE id = ?", run_id)
        if not rows:
            raise InputError(f"There is no run {run_id!r}: `bhashya runs list` shows the ones there are.")
        return self._run(rows[0])

    def recent(self, limit: int | None = None, batched: bool = True) -> list[Run]:
        sql = f"SELECT {COLUMNS} FROM runs WHERE ? = 1 OR {_OWN} ORDER BY created DESC"
        return [self._run(row) for row in self._db.query(sql + (f" LIMIT {limit:d}" if limit else ""), batched)]

    def running_outside_batches(self) -> list[Run]:
        rows = self._db.query(f"SELECT {COLUMNS} FROM runs WHERE status = 'running' AND {_OWN}")
        return [run for run in map(self._run, rows) if run.status == "running"]

    def of_batch(self, batch_id: str) -> list[BatchUnit]:
        rows = self._db.query(
            """SELECT u.unit, u.title, u.opening, u.run, r.status, r.note, s.body FROM batch_units u
            LEFT JOIN runs r ON r.id = u.run LEFT JOIN summaries s ON s.run = u.run AND r.status = 'done'
            WHERE u.batch = ? ORDER BY u.unit""",
            batch_id,
        )
        return [
            BatchUnit(unit, title, opening, run, *self._true(run, status, note or ""), body and _summary(body))
            for unit, title, opening, run, status, note, body in rows
        ]

    def set_status(self, job_id: str, status: Status, note: str = "", error: Exception | None = None) -> None:
        with self._db.transaction(job_id):
            super().set_status(job_id, status, note)
            self.append(job_id, "status", status, {"note": note} | (_about(error) if error else {}))

    def set_plan(self, run_id: str, plan: Plan) -> None:
        with self._db.transaction(run_id):
            self._db.query("UPDATE runs SET plan = ? WHERE id = ?", plan.model_dump_json(), run_id)

    def summarise(self, run: Run, summary: Summary) -> None:
        sql = "INSERT INTO summaries VALUES (?, ?, ?) ON CONFLICT (run) DO UPDATE SET body = excluded.body"
        self._db.query(sql, run.id, run.plan.work, summary.model_dump_json())

    def summaries(self, work_id: str) -> dict[str, Summary]:
        """Of a work's finished readings, by run."""
        sql = "SELECT run, body FROM summaries JOIN runs ON runs.id = run WHERE work = ? AND status = 'done'"
        return {run: _summary(body) for run, body in self._db.query(sql, work_id)}

    def append(self, run_id: str, type: EventType, key: str, data: dict[str, Any]) -> None:
        sql = "INSERT INTO events SELECT ?, coalesce(max(seq), 0) + 1, ?, ?, ?, ? FROM events WHERE run = ?"
        body = json.dumps(data)
        with self._db.transaction(run_id):
            self._db.query(sql, run_id, type, key, time.time(), body, run_id)

    def record_call(self, run_id: str, key: str, data: dict[str, Any], attempt: Attempt, batch: str | None) -> None:
        """With the batch's account, so that no crash can part the two."""
        with self._db.transaction(run_id):
            self.append(run_id, "call", key, data | {"attempt": attempt.model_dump()})
            if batch:
                self.batches.spend(batch, spent_on([attempt]))

    def events(self, run_id: str, after: int = 0) -> list[Event]:
        sql = "SELECT seq, type, key, time, data FROM events WHERE run = ? AND seq > ? ORDER BY seq"
        return [
            Event(seq=seq, type=type, key=key, time=at, data=json.loads(data))
            for seq, type, key, at, data in self._db.query(sql, run_id, after)
        ]

    def _run(self, row: Row) -> Run:
        fields = self._fields(row)
        sql = "SELECT data FROM events WHERE run = ? AND key = 'failed' ORDER BY seq DESC LIMIT 1"
        last = self._db.query(sql, fields["id"]) if fields["status"] == "failed" else []
        return Run(**fields, put_off=any(Failure.model_validate_json(data).is_a_limit for (data,) in last))
