"""A team's runs and batches, taken from the queue by workers."""

import asyncio
import signal
import threading
import time
from pathlib import Path

import pytest
import yaml
from procrastinate import App, PsycopgConnector

from bhashya.errors import InputError, StorageError
from bhashya.log.queue import NO_WORKER, Queue
from bhashya.records.research import Research
from bhashya.runs import runner
from bhashya.runs.asking import ask
from bhashya.runs.batch import driving
from bhashya.runs.batch.choosing import choose
from bhashya.runs.workers.rescue import MOST_TRIES, rescue
from bhashya.runs.workers.tasks import Tasks
from tests import servers
from tests.books import poems, shelve, wait
from tests.fake_reader import honest
from tests.readings import command, finish
from tests.servers import ModelServer
from tests.working import Workers, until

team = pytest.mark.postgres


class Model:
    """Answers as `answer` does, but holds back those requests that `holds` picks until it is let go."""

    def __init__(self):
        self.answer, self.holds, self.held, self.let_go = honest, lambda request: False, [], threading.Event()

    def __call__(self, request):
        if self.holds(request):
            self.held.append(request)
            self.let_go.wait(60)
        return self.answer(request)


class Team:
    def __init__(self, folder, url, model, server, workers):
        self.model, self.server, self.workers, self.url = model, server, workers, url
        self.settings = server.settings(folder, "openai", database_url=url, local_graph=True)
        self.home, self.work = shelve(self.settings, poems(4))

    def worker(self, *options):
        return self.workers.start(self.server.env("openai"), *options)

    def read(self, number=1):
        return runner.start(self.home, self.settings, self.work.id, number)

    def batch(self, numbers="", **options):
        return driving.start(
            self.home, self.settings, choose(self.home, self.settings, self.work.id, numbers, **options)
        )

    def sent_again(self):
        return len(self.server.requests) - len({request.user for request in self.server.requests})

    def jobs(self):
        """In the order in which workers take them."""
        sql = """SELECT id, task_name, args, scheduled_at FROM procrastinate_jobs
            WHERE task_name <> 'rescue' ORDER BY priority DESC, id"""
        return self.home.database.query(sql)

    def work_here(self, most=100, settings=None):
        """Does the jobs that are due, as a worker would, without the cost of a process."""
        tasks = Tasks(self.home, settings or self.settings, self.home.runs.queue, print)
        query = self.home.database.query
        ((me,),) = query("SELECT * FROM procrastinate_register_worker_v1()")
        for _ in range(most):
            ((job, task, about),) = query("SELECT id, task_name, args FROM procrastinate_fetch_job_v2(NULL, ?)", me)
            if not job:
                break
            tasks.perform(task, about["job"], about.get("unit", 0), last_try=False)
            query("SELECT procrastinate_finish_job_v1(?, 'succeeded', true)", job)
        query("SELECT procrastinate_unregister_worker_v1(?)", me)


@pytest.fixture
def crew(postgres, home, tmp_path):
    with ModelServer(model := Model()) as server, Workers(tmp_path) as workers:
        yield Team(home, postgres, model, server, workers)
        model.let_go.set()


def test_a_worker_needs_a_team(capsys, monkeypatch):
    monkeypatch.setattr("bhashya.cli.worker.print_nodes", lambda: None)
    assert "BHASHYA_DATABASE_URL" in command(capsys, "worker").error


def test_compose_opens_only_loopback_and_has_no_default_password():
    services = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text())["services"]
    assert set(services) == {"neo4j", "postgres", "workbench", "worker"}
    for service in services.values():
        assert service["healthcheck"]["test"]
        assert all(
            port.removeprefix("${WORKBENCH_ADDRESS:-").startswith("127.0.0.1") for port in service.get("ports", [])
        )
        secrets = [value for name, value in service["environment"].items() if "PASSWORD" in name or "AUTH" in name]
        assert all(value.endswith("_PASSWORD:-}") or "_PASSWORD:?" in value for value in secrets)


@team
def test_a_queued_run_says_so_and_can_be_stopped_and_resumed(crew):
    started = crew.read()
    run = crew.home.runs.get(started.run)
    assert (run.status, run.headline, run.waiting) == ("running", "Waiting for a worker", NO_WORKER)
    assert [about for _, _, about, _ in crew.jobs()] == [{"job": run.id}]
    with pytest.raises(InputError, match="already in the queue"):
        runner.resume(crew.home, crew.settings, run.id)
    crew.home.runs.request_stop(run.id)
    assert finish(crew.home, started).run.status == "stopped"
    started = runner.resume(crew.home, crew.settings, run.id)  # it now has two jobs
    crew.work_here()
    assert (finish(crew.home, started).run.status, crew.sent_again(), crew.jobs()) == ("done", 0, [])


@team
def test_a_run_or_batch_that_never_reached_the_queue_can_be_resumed(crew, monkeypatch):
    def lost(*_):
        raise StorageError("The connection was lost.")

    with monkeypatch.context() as patch:
        patch.setattr(Queue, "add", lost)
        for begin in (crew.read, lambda: crew.batch("2")):
            with pytest.raises(StorageError):
                begin()
    (run,), (batch,) = crew.home.runs.recent(), crew.home.runs.batches.recent()
    assert run.status == batch.status == "interrupted"
    runner.resume(crew.home, crew.settings, run.id)
    started = driving.resume(crew.home, crew.settings, batch.id)
    crew.work_here()
    assert crew.home.runs.get(run.id).status == wait(crew.home, started).status == "done"


@team
def test_a_question_is_a_job(crew):
    started = ask(crew.home, crew.settings, "What destroys the house?", Research(source="library"), built_in=True)
    assert crew.home.runs.get(started.run).waiting
    crew.work_here()
    assert finish(crew.home, started).state.answers


@team
def test_a_worker_without_the_model_fails_the_run_and_sends_nothing(crew, home):
    run, batch = crew.read(), crew.batch()
    crew.work_here(settings=crew.server.settings(home, "groq"))
    batch = wait(crew.home, batch)
    assert "BHASHYA_LLM_URL" in finish(crew.home, run).run.error
    assert (batch.status, batch.failed, "BHASHYA_LLM_URL" in batch.note) == ("failed", 1, True)
    assert (crew.server.requests, crew.jobs()) == ([], [])


@team
def test_batches_take_turns_and_one_can_be_stopped_and_resumed(crew):
    first = crew.batch(built_in=True)
    crew.work_here(2)
    second = crew.batch("1-2", built_in=True, question="Why the lamp?")
    with pytest.raises(InputError, match="still running"):
        driving.resume(crew.home, crew.settings, first.batch)
    crew.work_here(1)
    assert [about["job"] for _, _, about, _ in crew.jobs()] == [first.batch, second.batch] * 2 + [first.batch]
    crew.home.runs.batches.request_stop(first.batch)
    assert wait(crew.home, first).headline == "Stopped: 1 of 4 read"
    crew.work_here()
    assert wait(crew.home, second).headline == "Finished: 2 of 2 read"
    assert wait(crew.home, first).headline == "Stopped: 1 of 4 read"
    first = driving.resume(crew.home, crew.settings, first.batch)
    crew.work_here()
    assert (wait(crew.home, first).headline, len(crew.home.runs.recent())) == ("Finished: 4 of 4 read", 6)


@team
def test_a_daily_quota_leaves_one_job_for_later(crew, monkeypatch):
    crew.model.answer = lambda request: servers.daily_quota(10_800)
    started = crew.batch("1-2")
    crew.work_here()
    batch, ((_, task, _, due),) = crew.home.runs.batches.get(started.batch), crew.jobs()
    assert (batch.status, task, "it will go on at" in batch.note) == ("running", "batch", True)
    assert due.timestamp() == pytest.approx(time.time() + 10_800, abs=120)
    crew.model.answer = honest
    monkeypatch.setattr("bhashya.models.clock.now", lambda: time.time() + 11_000)
    crew.home.database.query("UPDATE procrastinate_jobs SET scheduled_at = now()")
    crew.work_here()
    assert (wait(crew.home, started).headline, len(crew.home.runs.recent())) == ("Finished: 2 of 2 read", 2)


@team
def test_a_declined_unit_fails_alone_and_a_spent_budget_halts(crew):
    crew.model.answer = lambda request: servers.blocked() if ", poem 1 of " in request.user else honest(request)
    started = crew.batch("1-2")
    crew.work_here()
    assert wait(crew.home, started).headline == "Ended: 1 of 2 read, 1 failed"
    crew.settings = crew.settings.model_copy(update={"batch_calls": 1})
    started = crew.batch("3-4")
    crew.work_here()
    batch = wait(crew.home, started)
    assert (batch.status, "budget" in batch.note, crew.jobs()) == ("failed", True, [])


@team
def test_units_that_halt_a_batch_take_turns_after_the_rest(crew):
    broken = {1, 2}

    def answer(request):
        return servers.server_error() if any(f", poem {n} of " in request.user for n in broken) else honest(request)

    def resumed():
        again = driving.resume(crew.home, crew.settings, started.batch)
        crew.work_here()
        return wait(crew.home, again).headline

    crew.model.answer, started = answer, crew.batch()
    crew.work_here()
    assert [resumed(), resumed()] == ["Halted: 0 of 4 read, 2 failed", "Halted: 2 of 4 read, 2 failed"]
    broken.remove(2)
    assert resumed() == "Halted: 3 of 4 read, 1 failed"


@team
def test_a_job_that_always_kills_its_worker_is_given_up(crew):
    async def die_with_it():
        tasks, deaths = Tasks(crew.home, crew.settings, crew.home.runs.queue, print), 0
        async with App(connector=PsycopgConnector(conninfo=crew.url, min_size=1)).open_async() as app:
            jobs = app.job_manager
            while deaths < 10 and await jobs.fetch_job(None, worker := await jobs.register_worker()):
                await jobs.unregister_worker(worker)
                deaths += 1
                await rescue(jobs, tasks)
        return deaths

    started = crew.read()
    assert asyncio.run(die_with_it()) == MOST_TRIES
    assert "worker died" in finish(crew.home, started).run.error


@team
def test_a_reading_passes_a_busy_batch_and_a_killed_workers_unit_is_taken_over(crew):
    crew.model.holds = lambda request: ", poem 1 of " in request.user and request.schema_name == "Critique"
    doomed, batch = crew.worker("--units=1"), crew.batch("1-2")
    until(lambda: crew.model.held)
    assert finish(crew.home, crew.read(4)).run.status == "done"
    doomed.kill()
    doomed.wait()
    crew.model.let_go.set()
    crew.home.database.query("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 minute'")
    assert crew.home.runs.batches.get(batch.batch).note == NO_WORKER
    crew.worker()
    assert wait(crew.home, batch).headline == "Finished: 2 of 2 read"
    assert (len(crew.home.runs.recent()), crew.sent_again()) == (3, 1)  # only the unanswered


@team
def test_a_worker_outlasts_a_restart_stops_a_batch_and_leaves_cleanly(crew, postgres_server):
    def hold_next():
        crew.model.held.clear()
        crew.model.let_go.clear()

    crew.model.holds = lambda request: request.schema_name == "Critique"
    worker, started = crew.worker(), crew.read()
    until(lambda: crew.model.held)
    postgres_server.stop()
    crew.model.let_go.set()
    until(lambda: "was lost" in crew.workers.log(worker))
    postgres_server.start()
    crew.home.database.query("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 minute'")
    assert (finish(crew.home, started).run.status, crew.sent_again()) == ("done", 1)

    hold_next()
    batch = crew.batch("2-3")
    until(lambda: len(crew.model.held) == 2)
    crew.home.runs.batches.request_stop(batch.batch)
    crew.model.let_go.set()
    assert wait(crew.home, batch).headline == "Stopped: 0 of 2 read"

    hold_next()
    started = crew.read(4)
    until(lambda: crew.model.held)
    worker.send_signal(signal.SIGTERM)
    until(lambda: "Stopping" in crew.workers.log(worker))
    crew.model.let_go.set()
    assert (worker.wait(30), "Traceback" in crew.workers.log(worker)) == (0, False)
    assert crew.home.runs.get(started.run).waiting == NO_WORKER
    crew.home.database.query("DELETE FROM procrastinate_jobs WHERE task_name = 'rescue'")
    crew.work_here()
    assert (finish(crew.home, started).run.status, crew.sent_again()) == ("done", 1)
