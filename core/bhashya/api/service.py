"""The home that a server works on, and the runs that it has in flight."""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from bhashya.api.problems import Failure
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.runs.reading import Reading
from bhashya.runs.runner import Started
from bhashya.settings import Settings

_POLL_SECONDS = 0.005
_STATUSES = {"service": 503, "input": 422}

Begin = Callable[[Home, Settings], Started]


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.home = settings, Home(settings)
        self.is_closing: Callable[[], bool] = lambda: False
        self._starting = threading.Lock()
        self._running: list[Started] = []

    def start(self, begin: Begin) -> Started:
        """A run holds its place until it ends, even if whoever asked has gone."""
        with self._starting:
            self._running = [started for started in self._running if started.thread.is_alive()]
            if len(self._running) >= (most := self.settings.api_runs):
                detail = f"The limit on runs at once is {most} (BHASHYA_API_RUNS), so try again when one has ended."
                raise Failure(429, detail, headers={"Retry-After": "5"})
            self._running.append(started := begin(self.home, self.settings))
            return started

    async def finish(self, begin: Begin) -> Reading:
        """The run once it is done. Any other end is a failure."""
        seconds = self.settings.api_deadline
        deadline = time.monotonic() + seconds
        run, thread = await run_in_threadpool(self.start, begin)
        while await run_in_threadpool(thread.is_alive):  # for a team it asks the database
            if self.is_closing():
                raise Failure(503, f"The server is stopping: `bhashya runs resume {run}` goes on from here.", run)
            if time.monotonic() > deadline:
                detail = f"Run {run} is still going after {seconds:g} s, so fetch it later from /runs/{run}."
                raise Failure(504, detail, run, {"Location": f"/runs/{run}"})
            await asyncio.sleep(_POLL_SECONDS)
        reading = await run_in_threadpool(Reading.load, self.home, run)
        if reading.run.status == "done":
            return reading
        if reading.run.status == "failed":
            cause = next(e.data.get("cause", "") for e in reversed(reading.events) if e.type == "status")
            raise Failure(_STATUSES.get(cause, 500), reading.run.error, run)
        raise Failure(409 if reading.run.status == "stopped" else 500, f"Run {run} was {reading.run.status}.", run)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


def _loaded(run: str, service: Served) -> Reading:
    try:
        service.home.runs.get(run)
    except InputError as error:
        raise Failure(404, str(error)) from None
    return Reading.load(service.home, run)


Loaded = Annotated[Reading, Depends(_loaded)]
