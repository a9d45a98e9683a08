"""The one way out of a running graph. What has been read once is read from the log ever after."""

import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from bhashya.errors import NoAnswer, ServiceError
from bhashya.log.runs import RunLog
from bhashya.log.spending import OverBudget, over_batch_budget, over_run_budget, spent_on
from bhashya.models import clock
from bhashya.models.chain import Chain
from bhashya.records.base import digest
from bhashya.records.calls import Attempt, Prompt
from bhashya.records.runs import Budget

T = TypeVar("T")
Reply = TypeVar("Reply", bound=BaseModel)

NODE_LOG = logging.getLogger("bhashya.nodes")
_STOP_POLL_SECONDS = 0.2


class Stopped(Exception):
    """The user asked the run to stop."""


class OutOfRequests(NoAnswer):
    """Every request that a step was allowed brought a reply that could not be used."""

    def __init__(self, message: str, calls: int) -> None:
        super().__init__(message, "request")
        self.calls = calls


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def shaped(shape: type[T], data: object) -> T:
    value: T = _adapter(shape).validate_python(data)
    return value


def request_key(step: str, prompt: Prompt, schema: type[BaseModel]) -> str:
    """The step, and a hash of the prompt."""
    return f"{step}:{digest(prompt.model_dump(), schema.__name__)[:16]}"


def usage_of(attempts: Sequence[Attempt]) -> dict[str, Any]:
    """The last model asked, and the tokens spent. A reply from the cache spends none."""
    sent = [attempt for attempt in attempts if not attempt.cached]
    return {
        "model": attempts[-1].model if attempts else None,
        "input_tokens": sum(attempt.input_tokens for attempt in sent),
        "output_tokens": sum(attempt.output_tokens for attempt in sent),
    }


class Port:
    def __init__(self, log: RunLog, run_id: str, chain: Chain) -> None:
        self._log, self._run, self._chain = log, run_id, chain
        self.has_paused = False
        self._reading = threading.RLock()
        self._recorded: dict[str, Any] = {}
        self._loaded: dict[str, Any] = {}
        self._finished: dict[str, dict[str, Any]] = {}
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        # Unlike the above, it keeps the attempts of requests that failed the run.
        self._made: list[Attempt] = []
        self._batch = log.batches.holding(run_id)
        for event in log.events(run_id):
            if event.type == "read":
                self._recorded[event.key] = event.data["value"]
            elif event.type == "finished":
                self._finished[event.key] = event.data["update"]
            elif event.type == "call":
                self._made.append(Attempt.model_validate(event.data["attempt"]))
                self._attempts[event.key].append(self._made[-1])
            elif event.key == "paused":
                self.has_paused = True
            elif event.key == "stopped":
                chain.end_waits()
            elif event.key == "failed":
                self._forget_failed_requests()

    def step(self, key: str, visit: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """Makes a node's visit and logs its update, unless the log already holds it."""
        if key not in self._finished:
            self.halt_if_asked()
            self._log.append(self._run, "started", key, {})
            began = time.monotonic()
            try:
                self._finished[key] = visit()
            finally:
                self._report(key, time.monotonic() - began)
            self._log.append(self._run, "finished", key, {"update": self._finished[key]})
        return self._finished[key]

    def _report(self, step: str, seconds: float) -> None:
        """One line of JSON for whoever runs a server. It holds no text of the run."""
        asked = [tries for key, tries in list(self._attempts.items()) if key.rpartition(":")[0] == step]
        usage = usage_of([attempt for tries in asked for attempt in tries])
        where = {"time": datetime.now(UTC).isoformat(), "run": self._run, "node": step.partition(":")[2]}
        NODE_LOG.info(json.dumps(where | {"finished": step in self._finished, "seconds": round(seconds, 3)} | usage))

    def read(self, key: str, shape: type[T], fetch: Callable[[], T]) -> T:
        # Under a lock, so that parallel specialists who want the same thing see the same thing.
        with self._reading:
            if key in self._loaded:
                pass
            elif key in self._recorded:
                self._loaded[key] = shaped(shape, self._recorded[key])
            else:
                fetched = fetch()
                data = _adapter(shape).dump_python(fetched, mode="json", exclude_defaults=True)
                self._log.append(self._run, "read", key, {"value": data})
                self._loaded[key] = fetched
            value: T = self._loaded[key]
            return value

    def ask(self, step: str, prompt: Prompt, schema: type[Reply], allowance: int) -> tuple[Reply, int]:
        """The model's reply, and how many answered requests it took."""
        attempts = self._attempts[key := request_key(step, prompt, schema)]

        def save(attempt: Attempt) -> None:
            data = {"step": step, "prompt_hash": key.rpartition(":")[2], "prompt": prompt.model_dump()}
            self._log.record_call(self._run, key, data, attempt, self._batch)
            self._made.append(attempt)
            attempts.append(attempt)

        self.halt_if_asked()
        failure = "No model gave a usable answer."
        try:
            reply = self._send(step, prompt, schema, allowance, save)
        except ServiceError as error:
            if sum(attempt.answered for attempt in attempts) < allowance:
                raise
            reply, failure = None, str(error)
        answered = sum(attempt.answered for attempt in attempts)
        if reply is None:
            raise OutOfRequests(failure, answered)
        return reply, answered

    def _send(
        self, step: str, prompt: Prompt, schema: type[Reply], allowance: int, save: Callable[[Attempt], None]
    ) -> Reply | None:
        def wait(seconds: float, reason: str) -> None:
            until = clock.now() + seconds
            self._log.append(self._run, "waiting", step, {"until": until, "reason": reason})
            while (left := until - clock.now()) > 0:
                self.halt_if_asked()
                clock.sleep(min(left, _STOP_POLL_SECONDS))

        earlier = tuple(self._attempts[request_key(step, prompt, schema)])
        return self._chain.ask(
            prompt, schema, allowance=allowance, earlier=earlier, on_attempt=save, wait=wait, check=self._check_budgets
        )

    def _check_budgets(self) -> None:
        """Before each request, so that only those already in flight can pass a budget."""
        why = over_run_budget(spent_on(self._made), self._budget)
        if why := why or (over_batch_budget(self._log.batches.get(self._batch)) if self._batch else ""):
            raise OverBudget(why)

    @cached_property
    def _budget(self) -> Budget:
        """Only resuming raises it, and that makes a new port."""
        return self._log.get(self._run).plan.rules.run_budget

    def _forget_failed_requests(self) -> None:
        """A request that failed the run starts afresh on resuming, or the run could never go on."""
        for attempts in self._attempts.values():
            if attempts and attempts[-1].outcome != "accepted":
                attempts.clear()

    def halt_if_asked(self) -> None:
        if self._log.stop_requested(self._run):
            raise Stopped
