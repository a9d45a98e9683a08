"""Puts a dead worker's jobs back in the queue."""

from asyncio import to_thread

from procrastinate.jobs import Status
from procrastinate.manager import JobManager

from bhashya.errors import BhashyaError
from bhashya.log.queue import SILENT_SECONDS
from bhashya.runs.workers.tasks import Tasks

MOST_TRIES = 4
_GIVEN_UP = f"It was cut short {MOST_TRIES} times, as its worker died or lost the database: see the workers' logs."


async def rescue(manager: JobManager, tasks: Tasks) -> None:
    for job in await manager.get_stalled_jobs(seconds_since_heartbeat=SILENT_SECONDS):
        if job.task_name == "rescue":
            await manager.finish_job(job, Status.ABORTED, delete_job=True)
            continue
        about = job.task_name, str(job.task_kwargs["job"]), int(str(job.task_kwargs.get("unit", 0)))
        if await to_thread(tasks.is_in_hand, *about):  # a worker that is stopping is silent, but still at work
            continue
        if job.attempts + 1 >= MOST_TRIES:
            await to_thread(tasks.give_up, *about, BhashyaError(_GIVEN_UP))
            await manager.finish_job(job, Status.FAILED, delete_job=True)
        else:
            # Those that died twice run one at a time, so that one which kills its worker does not condemn the others.
            await manager.retry_job(job, lock="suspect" if job.attempts else None)
