"""A batch as a table, from the stored summaries and the verdicts given since."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bhashya.home import Home
from bhashya.log.runs import BatchUnit
from bhashya.records.reading import Valence
from bhashya.records.runs import PUT_OFF, Batch, Status
from bhashya.runs import progress
from bhashya.runs.reading import Reading

_STATUS = {None: "Not read yet", "running": "Being read"}


class Result(NamedTuple):
    unit: int
    opening: str
    run: str | None
    status: Status | None
    headline: str
    cause: str = ""
    coverage: float | None = None
    motifs: Sequence[tuple[str, Valence]] = ()
    open_questions: int | None = None
    stale: bool = False
    model_calls: int | None = None


def _worth(row: Result) -> tuple[float, ...]:
    """What needs mending, then what asks most, then the most motifs with a valence, then the best covered."""
    charged = sum(valence != "unmarked" for _, valence in row.motifs)
    needs = (row.status == "failed", row.stale, row.status == "done", row.open_questions or 0)
    return tuple(-value for value in (*needs, charged, row.coverage or 0))


ORDERS: dict[str, Callable[[Result], tuple[float, ...]]] = {
    "unit": lambda row: (row.unit,),
    "worth": _worth,
    "coverage": lambda row: (row.coverage is None, row.coverage or 0),
}


def results(home: Home, batch_id: str, order: str = "unit", blind: bool = False) -> list[Result]:
    """`blind` leaves out all that follows from verdicts."""
    units = home.runs.of_batch(batch_id)
    stale, answered = set[str](), set[str]()
    if not blind and home.ledger.size():
        stale = set(home.reliance.faults([unit.run for unit in units if unit.run]))
        rulings = home.ledger.rulings([key for unit in units if unit.summary for key in unit.summary.questions])
        answered = {key for key, ruling in rulings.items() if ruling.standing in ("superseded", "rejected")}
    put_off = {run for run, failure in home.runs.batches.failures(batch_id, ever=True).items() if failure.is_a_limit}
    rows = (_result(unit, unit.run in stale, answered) for unit in units)
    return sorted((row._replace(headline=PUT_OFF) if row.run in put_off else row for row in rows), key=ORDERS[order])


def _result(unit: BatchUnit, stale: bool, answered: set[str]) -> Result:
    known = unit.unit, unit.opening, unit.run, unit.status
    if unit.status == "running" and unit.note:
        return Result(*known, "Waiting for a worker")
    if not (summary := unit.summary):
        return Result(*known, _STATUS.get(unit.status) or str(unit.status).capitalize(), unit.note)
    return Result(
        *known,
        headline="Dossier" if summary.outcome == "dossier" else unit.note,
        coverage=summary.coverage,
        motifs=summary.motifs,
        open_questions=len(set(summary.questions) - answered),
        stale=stale,
        model_calls=summary.calls,
    )


def doing(home: Home, batch: Batch, rows: Sequence[Result]) -> str:
    """What a batch is at, or why it halted."""
    run = next((row.run for row in rows if row.status == "running"), None)
    if batch.note or batch.status != "running" or not run:
        return batch.note
    reading = Reading(home.runs.get(run), home.runs.events(run))
    waits = (progress.summary(step) for step in reading.steps if not step.finished)
    return ", ".join([f"Now at {reading.run.plan.title}", *list(filter(None, waits))[:1]]) + "."
