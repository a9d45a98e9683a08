"""A run's log as server-sent events. The texts that it read, its prompts and the replies stay out."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from fastapi.concurrency import run_in_threadpool
from fastapi.sse import ServerSentEvent

from bhashya.api.service import Service
from bhashya.log.port import usage_of
from bhashya.records.calls import Attempt
from bhashya.records.runs import Event
from bhashya.runs import progress
from bhashya.runs.reading import Reading

_POLL_SECONDS = 0.1


async def follow(service: Service, reading: Reading, after: int) -> AsyncIterator[ServerSentEvent]:
    while not service.is_closing():
        for event in await run_in_threadpool(_since, reading, after):
            yield event
        if (run := reading.run).status != "running":
            # Not from the log, since a run whose process died has logged no end.
            yield ServerSentEvent(event="end", data={"run": run.id, "status": run.status, "error": run.error or None})
            return
        after = max(after, len(reading.events))
        await asyncio.sleep(_POLL_SECONDS)
        reading = await run_in_threadpool(reading.refreshed, service.home)


def _since(reading: Reading, after: int) -> list[ServerSentEvent]:
    return [
        ServerSentEvent(
            id=str(event.seq), event=event.type, data={"time": round(event.time, 3)} | _data(reading, event)
        )
        for event in reading.events
        if event.seq > after and event.type != "read"
    ]


def _data(reading: Reading, event: Event) -> dict[str, Any]:
    if event.type == "status":
        return {"status": event.key, "note": event.data["note"]}
    step = next(step for step in reading.steps if step.key == event.data.get("step", event.key))
    where = {"node": step.node, "round": step.round}
    if event.type == "finished":
        return where | {"seconds": round(step.seconds or 0, 3), "summary": progress.summary(step)}
    if event.type == "call":
        attempt = Attempt.model_validate(event.data["attempt"])
        return where | attempt.model_dump(include={"provider", "outcome", "cached"}) | usage_of([attempt])
    if event.type == "waiting":
        return where | {"until": event.data["until"], "reason": event.data["reason"]}
    return where
