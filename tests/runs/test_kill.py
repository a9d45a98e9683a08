"""`kill -9` of the real command, during each kind of node."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from bhashya.home import Home
from bhashya.runs.output import reading_json
from bhashya.runs.reading import Reading
from tests.fake_reader import honest
from tests.readings import SONG, command, read
from tests.servers import ModelServer


@contextmanager
def held_in(step, home):
    """A trigger that never returns keeps a node from logging its end, however quick the node is."""
    with closing(sqlite3.connect(home / "bhashya.db", isolation_level=None)) as db:
        db.execute("CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n")
        db.execute(
            f"CREATE TRIGGER hold BEFORE INSERT ON events WHEN new.type = 'finished' AND new.key = '{step}' "
            "BEGIN SELECT count(*) FROM endless; END"
        )
        yield
        db.execute("DROP TRIGGER hold")


def reached(stored, step, calls):
    for run in stored.runs.recent(1):
        steps = Reading.load(stored, run.id).steps
        if any(each.key == step and not each.finished and len(each.calls) == calls for each in steps):
            return run.id
    return None


@pytest.mark.parametrize(
    ("step", "calls", "checkpoint"),
    [
        pytest.param("1:supervisor", 0, "kept", marks=pytest.mark.slow),
        pytest.param("1:syntactic", 1, "kept", marks=pytest.mark.slow),
        pytest.param("1:historical", 0, "kept", marks=pytest.mark.slow),
        pytest.param("3:supervisor", 0, "damaged", marks=pytest.mark.slow),
        pytest.param("4:critique", 1, "deleted", marks=pytest.mark.slow),
        ("5:synthesis", 1, "kept"),
    ],
)
@pytest.mark.sqlite
def test_a_killed_run_resumes_without_repeating_a_call(home, capsys, monkeypatch, step, calls, checkpoint):
    unbroken, _ = read(home)
    with ModelServer(honest) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        stored = Home(server.settings(home))
        with held_in(step, home):
            process = subprocess.Popen([sys.executable, "-m", "bhashya", "read", SONG, "1"], env=os.environ)
            try:
                deadline = time.monotonic() + 60
                while not (run := reached(stored, step, calls)):
                    assert process.poll() is None
                    assert time.monotonic() < deadline
                    time.sleep(0.03)
                assert stored.runs.get(run).status == "running"
                if step == "5:synthesis":
                    assert "still running" in command(capsys, "runs", "resume", run).error
            finally:
                process.kill()
                process.wait()
        assert command(capsys, "runs", "list", "--json").json[0]["status"] == "interrupted"
        saved = {call.prompt.user for each in Reading.load(stored, run).steps for call in each.calls}
        for path in (home / "checkpoints").glob(f"{run}.db*") if checkpoint != "kept" else []:
            path.unlink()
        if checkpoint == "damaged":
            (home / "checkpoints" / f"{run}.db").write_bytes(b"not a database" * 100)
        resumed = command(capsys, "runs", "resume", run, "--json").json
    asked = [request.user for request in server.requests]
    assert [asked.count(prompt) for prompt in saved] == [1] * len(saved)
    assert (resumed["status"], resumed["model_calls"]) == ("done", 4)
    assert resumed["analysis"] == reading_json(unbroken)["analysis"]
