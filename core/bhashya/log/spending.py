"""Budgets of calls and tokens. A call is a request that a model answered."""

from collections.abc import Iterable

from bhashya.errors import InputError
from bhashya.records.calls import Attempt
from bhashya.records.runs import Batch, Budget, Plan
from bhashya.settings import Settings


class OverBudget(InputError):
    """Not a ServiceError, which some steps can do without."""


def spent_on(attempts: Iterable[Attempt]) -> Budget:
    paid = [attempt for attempt in attempts if attempt.answered and not attempt.cached]
    return Budget(calls=len(paid), tokens=sum(attempt.input_tokens + attempt.output_tokens for attempt in paid))


def raised(plan: Plan, settings: Settings) -> Plan:
    """A run that is resumed takes the present budget where that is higher than its own."""
    was = plan.rules.run_budget
    budget = Budget(calls=max(was.calls, settings.run_calls), tokens=max(was.tokens, settings.run_tokens))
    return plan.model_copy(update={"rules": plan.rules.model_copy(update={"run_budget": budget})})


def over_run_budget(spent: Budget, budget: Budget) -> str:
    unit = spent.reaches(budget)
    mend = f"raise BHASHYA_RUN_{unit.upper()}"
    return unit and f"The run has spent its budget of {getattr(budget, unit):,} {unit}, so {mend} and resume it."


def over_batch_budget(batch: Batch) -> str:
    unit = batch.spent.reaches(budget := batch.plan.rules.batch_budget)
    mend = f"raise that to resume it (--{unit}, in a command)"
    return unit and f"The batch has spent its budget of {getattr(budget, unit):,} {unit}, so {mend}."
