"""The stored batches. Each is a plan and a list of units, and a unit is given one run, for good."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime

from bhashya.errors import InputError
from bhashya.log.jobs import COLUMNS, JobLog
from bhashya.records.runs import Batch, Budget, Failure, Plan
from bhashya.storage.database import Lock, Row


class BatchLog(JobLog):
    _table, _noun = "batches", "Batch"

    def create(self, plan: Plan, units: Iterable[tuple[int, str, str]]) -> tuple[Batch, Lock]:
        """Each unit comes with its title and opening, so that the table outlasts the work."""
        with self._db.transaction():
            batch_id, lock = self._create(plan)
            self._db.many("INSERT INTO batch_units VALUES (?, ?, ?, ?, NULL)", [(batch_id, *unit) for unit in units])
        return self.get(batch_id), lock

    def assign(self, batch_id: str, unit: int, run_id: str) -> None:
        with self._db.transaction(batch_id):
            self._db.query("UPDATE batch_units SET run = ? WHERE batch = ? AND unit = ?", run_id, batch_id, unit)

    def unit(self, batch_id: str, unit: int) -> tuple[str, str | None]:
        """Its title and its run."""
        ((title, run),) = self._db.query(
            "SELECT title, run FROM batch_units WHERE batch = ? AND unit = ?", batch_id, unit
        )
        return title, run

    def request_stop(self, job_id: str) -> None:
        super().request_stop(job_id)
        if self.queue:  # no thread follows its runs to pass the request on
            held = "SELECT run FROM batch_units JOIN batches b ON b.id = batch WHERE batch = ? AND b.stop_requested = 1"
            self._db.query(f"UPDATE runs SET stop_requested = 1 WHERE status = 'running' AND id IN ({held})", job_id)

    def set_note(self, batch_id: str, note: str) -> None:
        with self._db.transaction(batch_id):
            self._db.query("UPDATE batches SET note = ? WHERE id = ?", note, batch_id)

    def spend(self, batch_id: str, spent: Budget) -> None:
        sql = "UPDATE batches SET calls = calls + ?, tokens = tokens + ? WHERE id = ?"
        self._db.query(sql, spent.calls, spent.tokens, batch_id)

    def renew(self, batch_id: str, plan: Plan) -> None:
        """On resuming. The plan may have a new budget, and the failures so far no longer hold the batch up."""
        sql = "UPDATE batches SET plan = ?, resumed = ? WHERE id = ?"
        with self._db.transaction(batch_id):
            self._db.query(sql, plan.model_dump_json(), time.time(), batch_id)

    def failures(self, batch_id: str, ever: bool = False) -> dict[str, Failure]:
        """Of the runs that have failed since the batch was last resumed or, with `ever`, of all that stand failed."""
        rows = self._db.query(
            """SELECT r.id, e.data FROM batches b JOIN batch_units u ON u.batch = b.id JOIN runs r ON r.id = u.run
            JOIN events e ON e.run = r.id AND e.seq = (SELECT max(seq) FROM events WHERE run = r.id)
            WHERE b.id = ? AND r.status = 'failed' AND e.key = 'failed' AND (? = 1 OR e.time > b.resumed)
            ORDER BY u.unit""",
            batch_id,
            ever,
        )
        return {run: Failure.model_validate_json(data) for run, data in rows}

    def failed_at(self, batch_id: str) -> dict[str, float]:
        """When each run that stands failed did so."""
        sql = """SELECT r.id, (SELECT max(time) FROM events WHERE run = r.id)
            FROM batch_units u JOIN runs r ON r.id = u.run WHERE batch = ? AND status = 'failed'"""
        return dict(self._db.query(sql, batch_id))

    def last_ended(self, batch_id: str, most: int) -> list[str]:
        """Of the runs begun since the batch was last resumed, newest first. One that is tried again is not new."""
        ((resumed,),) = self._db.query("SELECT resumed FROM batches WHERE id = ?", batch_id)
        sql = f"""SELECT id FROM batch_units JOIN runs ON runs.id = run
            WHERE batch = ? AND created > ? AND status IN ('done', 'failed') ORDER BY created DESC LIMIT {most:d}"""
        return [run for (run,) in self._db.query(sql, batch_id, datetime.fromtimestamp(resumed, UTC).isoformat())]

    def get(self, batch_id: str) -> Batch:
        rows = self._db.query(f"SELECT {COLUMNS} FROM batches WHERE id = ?", batch_id)
        if not rows:
            raise InputError(f"There is no batch {batch_id!r}: `bhashya book list` shows the ones there are.")
        return self._batch(rows[0])

    def recent(self, limit: int | None = None) -> list[Batch]:
        sql = f"SELECT {COLUMNS} FROM batches ORDER BY created DESC" + (f" LIMIT {limit:d}" if limit else "")
        return [self._batch(row) for row in self._db.query(sql)]

    def holding(self, run_id: str) -> str | None:
        return next((batch for (batch,) in self._db.query("SELECT batch FROM batch_units WHERE run = ?", run_id)), None)

    def _batch(self, row: Row) -> Batch:
        # The status first: a batch seen as ended then has its last counts. They come from the runs themselves.
        fields = self._fields(row)
        sql = "SELECT status, count(*) FROM batch_units LEFT JOIN runs ON runs.id = run WHERE batch = ? GROUP BY status"
        counts: dict[str | None, int] = dict(self._db.query(sql, fields["id"]))
        units, read = sum(counts.values()), counts.get("done", 0)
        if read == units and fields["status"] != "running":  # its last runs were resumed one by one
            fields |= {"status": "done", "note": ""}
        ((calls, tokens),) = self._db.query("SELECT calls, tokens FROM batches WHERE id = ?", fields["id"])
        fields["spent"] = Budget(calls=calls, tokens=tokens)
        failed = counts.get("failed", 0)
        put_off = failed and sum(each.is_a_limit for each in self.failures(fields["id"], ever=True).values())
        return Batch(**fields, units=units, read=read, failed=failed, put_off=min(put_off, failed))
