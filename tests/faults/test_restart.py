"""PostgreSQL goes away in the middle of an import, a verdict and a run, and comes back."""

import threading
import time
from contextlib import contextmanager

import pytest

from bhashya.home import Home
from bhashya.knowledge.store import Query
from bhashya.settings import load_settings
from tests.faults import checks, children
from tests.faults.commands import begin, last_words
from tests.faults.forking import fork, kill
from tests.faults.trial import shelve
from tests.faults.weather import Weather
from tests.readings import chapter
from tests.servers import ModelServer

pytestmark = [pytest.mark.postgres, pytest.mark.alone]


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(params=["stop", "kill"])
def end(request, postgres_server):
    return getattr(postgres_server, request.param)


@pytest.fixture
def cut_short(postgres, postgres_server, end):
    """Runs a command, and ends the server while its transaction waits to write to a table."""
    import psycopg

    @contextmanager
    def held(table):
        connection = psycopg.connect(postgres)
        connection.execute(f"LOCK TABLE {table} IN SHARE MODE")
        yield
        connection.close()

    def command(table, *arguments):
        with held(table):
            result = begin(*arguments)
            until(lambda: postgres_server.execute("SELECT 1 FROM pg_locks WHERE NOT granted"))
            end()
        sentence = last_words(result())
        postgres_server.start()
        assert sentence.startswith("Cannot use PostgreSQL at 127.0.0.1"), sentence
        assert sentence.endswith("the connection was lost, so try again once it is back."), sentence

    return command


def test_an_import_and_a_verdict_are_not_half_stored(cut_short, tmp_path):
    home = Home(settings := load_settings())
    kept = shelve(home, 1)
    first, second = (fact.id for fact in home.graph.facts(Query(limit=2)))
    assert begin("audit", "reject", first, "--by", "Ada")().code == 0
    (book := tmp_path / "book.txt").write_bytes(chapter(20))
    commands = {"sections": ("library", "add", book), "rulings": ("audit", "reject", second, "--by", "Ada")}
    for table, arguments in commands.items():
        cut_short(table, *arguments)
    assert [work.id for work in home.library.works()] == [kept]
    assert [verdict.item.key for verdict in home.ledger.all()] == [first]

    assert [begin(*arguments)().code for arguments in commands.values()] == [0, 0]
    assert len(home.library.works()) == len(home.ledger.all()) == 2
    checks.graph_agrees_with_ledger(home, settings)


def test_a_run_goes_on_by_itself(postgres, postgres_server, monkeypatch):
    weather, asked, released = Weather(0), threading.Event(), threading.Event()

    def answer(request):
        reply = weather(request)
        if request.schema_name == "Critique":
            asked.set()
            released.wait(60)
        return reply

    with ModelServer(answer) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        home = Home(settings := load_settings())
        worker, result = fork(children.serve, settings), begin("read", shelve(home, 1), 1)
        try:
            assert asked.wait(60)
            postgres_server.kill()
            released.set()
            assert "PostgreSQL at 127.0.0.1" in last_words(result())
            postgres_server.start()
            until(lambda: home.runs.recent()[0].status != "running")
        finally:
            assert kill(worker)
    assert [run.status for run in home.runs.recent()] == ["done"]
    assert checks.no_saved_call_is_repeated(home, weather.asked, kills=None) == 1
