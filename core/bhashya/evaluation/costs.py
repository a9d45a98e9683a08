"""What a run cost, and whether its provider let it down."""

from collections.abc import Sequence
from typing import Any

from bhashya.evaluation.measures import mean, p95
from bhashya.records.base import Record
from bhashya.runs.answers import seconds
from bhashya.runs.reading import Reading

# A safety filter would say the same however often it was asked.
_DECLINED = "declined to answer"


class Cost(Record):
    models: tuple[str, ...]
    """Those that really answered."""
    calls: int
    tokens: int
    seconds: float


def cost_of(reading: Reading, failed_after: float = 0) -> dict[str, Any]:
    """The fields of a `Cost`. A step that failed has no time in the log, so the caller gives the run's."""
    attempts = [call.attempt for step in reading.steps for call in step.calls]
    return {
        "models": reading.models,
        "calls": reading.model_calls,
        "tokens": sum(attempt.input_tokens + attempt.output_tokens for attempt in attempts),
        "seconds": round(failed_after or seconds(reading), 3),
    }


def outage(reading: Reading) -> str | None:
    """Why a request went unanswered, even one that the run did without. A bad reply is no outage."""
    last = {(call.step, call.prompt_hash): call.attempt for step in reading.steps for call in step.calls}
    unanswered = (each for each in last.values() if not (each.answered or each.error.startswith(_DECLINED)))
    return next((f"{each.provider} {each.error}" for each in unanswered), None)


def models_of(costs: Sequence[Cost]) -> list[str]:
    return sorted({model for cost in costs for model in cost.models})


def summed_up(costs: Sequence[Cost]) -> dict[str, float]:
    times = [cost.seconds for cost in costs]
    return {
        "mean_calls": mean([cost.calls for cost in costs]),
        "mean_tokens": mean([cost.tokens for cost in costs]),
        "mean_seconds": mean(times),
        "p95_seconds": p95(times),
    }
