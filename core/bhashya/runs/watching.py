"""Waiting for a run or a batch, whether a thread here or a team's worker does it."""

import math
import time
from typing import Protocol

from bhashya.log.jobs import JobLog

_POLL_SECONDS = 0.2


class Waitable(Protocol):
    """What a thread offers."""

    def is_alive(self) -> bool: ...

    def join(self, timeout: float | None = None) -> None: ...


class Queued:
    """Asks the log only while someone is waiting, and not too often."""

    def __init__(self, log: JobLog, job_id: str) -> None:
        self._log, self._id = log, job_id
        self._alive, self._asked = True, -math.inf

    def is_alive(self) -> bool:
        if self._alive and time.monotonic() - self._asked >= _POLL_SECONDS:
            self._alive, self._asked = self._log.is_running(self._id), time.monotonic()
        return self._alive

    def join(self, timeout: float | None = None) -> None:
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while self.is_alive() and (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, _POLL_SECONDS))
