"""Whether a batch may begin another unit. It goes by stored data alone, so that any process gets the same answer."""

from typing import NamedTuple

from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.log.runs import BatchUnit
from bhashya.log.spending import over_batch_budget
from bhashya.models import clock
from bhashya.records.runs import Batch, Budget, Plan

FAILURES_IN_A_ROW = 3
_POLL_SECONDS = 1


class Holdup(NamedTuple):
    why: str
    """The batch's note."""
    until: float | None = None
    """When to go on, in seconds since the epoch. With None the batch halts."""


def holdup(home: Home, batch: Batch) -> Holdup | None:
    """Ask before each unit, and after one fails. Only failures since the batch was last resumed count."""
    batches = home.runs.batches
    batch, failures = batches.get(batch.id), batches.failures(batch.id)
    if batch.read == batch.units:
        return None
    if why := over_batch_budget(batch):
        return Holdup(why)
    for failure in failures.values():
        if failure.cause == "service" and not failure.scope:
            return Holdup(failure.note)
    # A model that suits no request would otherwise be paid to fail at every unit.
    latest = [failures.get(run) for run in batches.last_ended(batch.id, FAILURES_IN_A_ROW)] if failures else []
    unusable = [failure for failure in latest if failure and failure.scope not in ("blocked", "quota")]
    if len(unusable) == FAILURES_IN_A_ROW:
        return Holdup(f"{FAILURES_IN_A_ROW} readings failed in a row. {unusable[0].note}")
    if ahead := [failure for failure in failures.values() if failure.until > clock.now()]:
        first = min(ahead, key=lambda failure: failure.until)
        return Holdup(f"Waiting for {first.limit}: it will go on at {clock.in_words(first.until)}.", first.until)
    return None


def left_to_read(home: Home, batch: Batch) -> list[BatchUnit]:
    """The latest to fail comes last, so that a unit which always halts the batch cannot bar the others."""
    failed_at = home.runs.batches.failed_at(batch.id)
    left = (unit for unit in home.runs.of_batch(batch.id) if unit.status != "done")
    return sorted(left, key=lambda unit: failed_at.get(unit.run or "", 0))


def sit_out(home: Home, batch: Batch, held: Holdup) -> bool:
    """Waits, and says so in the batch's note. False if asked to stop."""
    home.runs.batches.set_note(batch.id, held.why)
    while (left := (held.until or 0) - clock.now()) > 0:
        if home.runs.batches.stop_requested(batch.id):
            return False
        clock.sleep(min(left, _POLL_SECONDS))
    home.runs.batches.set_note(batch.id, "")
    return True


def put_off(home: Home, batch: Batch) -> set[str]:
    """The runs that only a quota has failed. They are to be resumed when the wait is over."""
    return {run for run, failure in home.runs.batches.failures(batch.id).items() if failure.scope == "quota"}


def with_budget(plan: Plan, calls: int | None, tokens: int | None) -> Plan:
    """None keeps a figure as it is."""
    was = plan.rules.batch_budget
    budget = Budget(calls=calls or was.calls, tokens=tokens or was.tokens)
    return plan.model_copy(update={"rules": plan.rules.model_copy(update={"batch_budget": budget})})


def plan_to_resume(batch: Batch, calls: int | None, tokens: int | None) -> Plan:
    plan = with_budget(batch.plan, calls, tokens)
    if batch.can_resume and (why := over_batch_budget(batch.model_copy(update={"plan": plan}))):
        raise InputError(why)
    return plan


def same_but_for_budget(one: Plan, other: Plan) -> bool:
    return with_budget(one, 1, 1) == with_budget(other, 1, 1)
