"""The disk fills at one point after another of an import, a run and a verdict."""

import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from bhashya.audit.queues import entries
from bhashya.home import Home
from bhashya.runs import runner
from bhashya.settings import load_settings
from tests.faults import checks
from tests.faults.commands import begin, last_words
from tests.faults.trial import shelve
from tests.faults.weather import Weather
from tests.readings import chapter, finish
from tests.servers import ModelServer

pytestmark = pytest.mark.slow

KB = 1024


@pytest.fixture(params=["tmpfs", "file size limit"])
def cramped(request, home):
    """Runs a command with so many bytes free. Where nothing may be mounted, a limit on files' size still runs."""
    if request.param != "tmpfs":
        yield lambda room, *arguments: begin(*arguments, largest_file=room)()
        return
    home.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "none", home], capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")

    def command(room, *arguments):
        (filler := home / "filler").write_bytes(bytes(shutil.disk_usage(home).free - room))
        result = begin(*arguments)()
        filler.unlink()
        return result

    yield command
    subprocess.run(["umount", "--lazy", home], check=True)


@contextmanager
def opened():
    """Closed again, or its open log would be room that the command could use."""
    home = Home(load_settings())
    yield home
    home.graph.store.close()
    home.database.close()
    for path in home.folder.glob("*.db"):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def refused(result):
    if result.code:
        sentence = last_words(result)
        assert any(cause in sentence for cause in ("the disk has room", "No space left", "File too large")), sentence
    return bool(result.code)


def test_an_import_is_stored_whole_or_not_at_all(cramped, tmp_path):
    with opened() as home:
        kept = shelve(home, 1)
    (book := tmp_path / "book.txt").write_bytes(chapter(2000))
    outcomes = []
    for room in (0, 40 * KB, 120 * KB, 4096 * KB):
        outcomes.append(refused(cramped(room, "library", "add", book)))
        with opened() as home:
            added = [work for work in home.library.works() if work.id != kept]
            assert home.library.units(kept)
            assert len(added) == (not outcomes[-1])
            assert all("On day 1999 " in home.library.units(work.id)[-1].text for work in added)
    assert outcomes == [True, True, True, False]


def test_a_table_of_facts_is_stored_whole_or_not_at_all(cramped, tmp_path):
    rows = (f"Ada Vale,person,described as,Ada Vale wrote song {n}.,A Life\n" for n in range(500))
    (table := tmp_path / "facts.csv").write_text("subject,subject type,relation,claim,source\n" + "".join(rows))
    with opened() as home:
        before = len(home.graph.store.rows_after("", 10**6))
    for room, stored in ((0, 0), (80 * KB, 0), (200 * KB, 0), (8192 * KB, 500)):
        assert refused(cramped(room, "kg", "import", table)) == (not stored)
        with opened() as home:
            assert len(home.graph.store.rows_after("", 10**6)) == before + stored


def test_a_run_says_why_it_stopped_and_goes_on_when_there_is_room(cramped, monkeypatch):
    with opened() as home:
        work = shelve(home, 4)
    with ModelServer(weather := Weather(0)) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        for unit, room in enumerate((0, 100 * KB, 250 * KB, 450 * KB), 1):
            assert refused(cramped(room, "read", work, unit))
        assert server.requests, "the disk must fill after a call, too"
        with opened() as home:
            runs = home.runs.recent()
            assert len(runs) == 3
            for run in runs:
                assert finish(home, runner.resume(home, load_settings(), run.id)).run.status == "done"
            checks.no_saved_call_is_repeated(home, weather.asked, kills=None)


def test_a_verdict_is_acknowledged_only_if_it_is_stored(cramped):
    with opened() as home:
        reading = finish(home, runner.start(home, load_settings(), shelve(home, 1), 1))
        facts = [entry.judged.key for entry in entries(home, reading) if entry.judged.fact]
    outcomes = set()
    for fact, room in zip(facts, (0, 40 * KB, 80 * KB, 130 * KB, 170 * KB, 4096 * KB), strict=False):
        outcomes.add(failed := refused(cramped(room, "audit", "reject", fact, "--by", "Ada")))
        with opened() as home:
            assert len(home.ledger.on(fact)) == (not failed)
            checks.graph_agrees_with_ledger(home, load_settings())
    assert outcomes == {True, False}
