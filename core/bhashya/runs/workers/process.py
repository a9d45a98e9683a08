"""Takes jobs from the queue until it is told to stop, and outlasts the database's absences."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
from procrastinate import App, JobContext, PsycopgConnector, RetryStrategy
from procrastinate.exceptions import ConnectorException

from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.log.queue import LANES, SILENT_SECONDS
from bhashya.runs.workers.rescue import MOST_TRIES, rescue
from bhashya.runs.workers.tasks import Tasks
from bhashya.settings import Settings

_UPKEEP = "upkeep"
_HEARTBEAT_SECONDS = 3
_POLL_SECONDS = 1


class Worker:
    def __init__(self, settings: Settings, readings: int, units: int, say: Callable[[str], None]) -> None:
        if not (settings.database_url and (queue := (home := Home(settings)).runs.queue)):
            raise InputError("A worker serves a team's database: set BHASHYA_DATABASE_URL. One scholar needs none.")
        self._address, self._home, self._say = queue.address, home, say
        self._tasks = Tasks(home, settings, queue, say)
        self._places = {LANES["run"]: readings, LANES["unit"]: units, _UPKEEP: 1}
        self._told_to_stop = False

    def run(self) -> None:
        for name in ("procrastinate", "psycopg", "asyncio"):  # an outage would print a traceback for each connection
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._home.folder.mkdir(parents=True, exist_ok=True)
        self._home.write_back()  # a graph that cannot be opened is better reported now than by each run
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        while not self._told_to_stop:
            with (
                suppress(ConnectorException, psycopg.Error),
                asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,  # psycopg needs this kind
            ):
                runner.run(self._serve())
            if not self._told_to_stop:
                self._say("The database was lost. Waiting for it to come back.")
                self._await_database()
        self._say("Stopped.")

    def _stop(self, *_: object) -> None:
        self._told_to_stop = True
        for number in (signal.SIGINT, signal.SIGTERM):  # a second signal ends it at once
            signal.signal(number, signal.SIG_DFL)

    def _await_database(self) -> None:
        while not self._told_to_stop:
            time.sleep(_POLL_SECONDS)
            with suppress(StorageError):
                self._home.database.query("SELECT 1")
                return

    async def _serve(self) -> None:
        """Until told to stop, or until a lane ends, as it does when it loses the database."""
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(sum(self._places.values()) + 1))
        self._home.runs.leaving.clear()
        async with self._app().open_async() as app:
            lanes = [asyncio.create_task(self._lane(app, name, places)) for name, places in self._places.items()]
            self._say("Ready for work.")
            while not (self._told_to_stop or any(lane.done() for lane in lanes)):
                (self._home.folder / "worker-ready").touch()  # for a supervisor's health check
                await asyncio.sleep(0.2)
            if self._told_to_stop:
                self._say("Stopping after the present steps, which another worker will go on from.")
            self._home.runs.leaving.set()
            for lane in lanes:
                lane.cancel()  # it then waits for its jobs
            for ending in await asyncio.gather(*lanes, return_exceptions=True):
                if isinstance(ending, Exception):
                    raise ending

    async def _lane(self, app: App, name: str, places: int) -> None:
        await app.run_worker_async(
            queues=[name],
            concurrency=places,
            listen_notify=name == LANES["run"],  # listening costs a connection, and only here does someone wait
            fetch_job_polling_interval=_POLL_SECONDS,
            update_heartbeat_interval=_HEARTBEAT_SECONDS,
            stalled_worker_timeout=SILENT_SECONDS,
            delete_jobs="always",  # the log is the record
            install_signal_handlers=False,
        )

    def _app(self) -> App:
        app = App(connector=PsycopgConnector(conninfo=self._address, min_size=1, max_size=1, timeout=5))
        retry = RetryStrategy(max_attempts=MOST_TRIES - 1, wait=2, linear_wait=5, retry_exceptions=[StorageError])

        def perform(context: JobContext, job: str, unit: int = 0) -> None:
            self._tasks.perform(context.job.task_name, job, unit, last_try=context.job.attempts >= MOST_TRIES - 1)

        for task in LANES:
            app.task(name=task, pass_context=True, retry=retry)(perform)

        @app.periodic(cron="* * * * * */5")
        @app.task(name="rescue", queue=_UPKEEP, queueing_lock="rescue")
        async def every_five_seconds(timestamp: int) -> None:
            await rescue(app.job_manager, self._tasks)

        return app
