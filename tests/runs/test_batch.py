"""Reading a whole book."""

import csv
import io
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest

from bhashya.errors import InputError
from bhashya.graphfiles.batch_table import results_csv
from bhashya.home import Home
from bhashya.reading.situation import Situation
from bhashya.runs import runner
from bhashya.runs.batch import driving
from bhashya.runs.batch.choosing import choose
from bhashya.runs.batch.results import results
from bhashya.runs.estimate import estimate
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from tests import servers
from tests.books import poems, read_book, shelve, wait
from tests.fake_reader import honest
from tests.readings import chapter, command, finish
from tests.servers import ModelServer


def about(request, unit):
    return f", poem {unit} of " in request.user


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def asked_twice(server):
    return [user for user, times in Counter(request.user for request in server.requests).items() if times > 1]


def statuses(stored, batch):
    return [row.status for row in results(stored, batch.id)]


def test_the_table_agrees_with_the_logs_and_feeds_the_inbox(home, capsys):
    stored, work = shelve(Settings(home=home), poems(3))
    shown = command(capsys, "read", work.id, "--all", "--json").json
    assert (shown["status"], shown["read"], shown["reader"]) == ("done", 3, "built-in")
    for number, row in enumerate(shown["results"], 1):
        reading = Reading.load(stored, row["run"])
        assert row["unit"] == reading.run.plan.unit == number
        assert row["coverage"] == reading.decision.confidence
        assert row["open_questions"] == len(reading.state.open_contradictions)
        own = {(o.motif, o.valence) for o in reading.state.observations if not o.comparison}
        assert set() < {(each["motif"], each["valence"]) for each in row["motifs"]} <= own
    assert {run for _, run in stored.reliance.inbox("Ana", False, 100)[0]} == {row["run"] for row in shown["results"]}
    assert stored.runs.recent(batched=False) == []
    assert command(capsys, "book", "list", "--json").json[0]["batch"] == shown["batch"]


def test_a_verdict_marks_a_row_and_makes_its_unit_unread(home, capsys):
    settings = Settings(home=home)
    stored, work = shelve(settings, poems(3))
    batch = read_book(stored, settings, work)
    assert "nothing to read" in command(capsys, "book", "read", work.id, "--unread").error
    assert len(choose(stored, settings, work.id, unread=True, question="Why rain?").units) == 3
    assert len(choose(stored, Settings(home=home, groq_api_key="k"), work.id, unread=True).units) == 3

    rows = results(stored, batch.id)
    form = next(o for o in Reading.load(stored, rows[2].run).state.observations if o.kind == "form")
    assert command(capsys, "audit", "reject", form.id, "--run", rows[2].run, "--by", "Ana").code == 0
    assert [(row.unit, row.stale) for row in results(stored, batch.id, "worth")[:1]] == [(3, True)]
    assert not any(row.stale for row in results(stored, batch.id, blind=True))
    assert [unit.number for unit in choose(stored, settings, work.id, unread=True).units] == [3]

    asking = next(row for row in rows if row.open_questions)
    question = Reading.load(stored, asking.run).state.open_contradictions[0]
    assert command(capsys, "audit", "reject", question.id, "--run", asking.run, "--by", "Ana").code == 0
    assert results(stored, batch.id)[asking.unit - 1].open_questions == asking.open_questions - 1


def test_ranges(home):
    settings = Settings(home=home)
    stored, work = shelve(settings, poems(12))
    for given, numbers in {"2-4,9": [2, 3, 4, 9], " 11 – 12 1 1,": [1, 11, 12], "২-৩": [2, 3]}.items():
        assert [unit.number for unit in choose(stored, settings, work.id, given).units] == numbers
    for given, cause in {"4-2": "rising", "x": "not a number", "0": "1 to 12", "1-999999999": "1 to 12"}.items():
        with pytest.raises(InputError, match=cause):
            choose(stored, settings, work.id, given)


def test_a_spreadsheet_gets_text(home):
    settings = Settings(home=home)
    stored, work = shelve(settings, ["=HYPERLINK(storm, “rain”)\nand the night is long."])
    table = results_csv(results(stored, read_book(stored, settings, work).id))
    (row,) = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert row["opening"] == "'=HYPERLINK(storm, “rain”) and the night is long."


def test_the_estimate_counts_the_windows_that_are_read(home):
    with ModelServer(honest) as server:
        settings = server.settings(home, "groq")
        stored, work = shelve(settings, [*poems(1), chapter(200).decode()])
        for row in results(stored, read_book(stored, settings, work).id):
            cost = estimate(
                stored, [Situation(work=work, unit=stored.library.unit(work, row.unit))], settings.max_calls
            )
            windows = sum(about(r, row.unit) and r.schema_name == "CloseReading" for r in server.requests)
            assert (windows > 1) == (row.unit == 2)
            assert cost.most == settings.max_calls + windows - 1
            assert abs(cost.likely - row.model_calls) <= 1


def test_no_call_is_spent_unasked(home, capsys, monkeypatch):
    with ModelServer(honest) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        stored, work = shelve(server.settings(home), poems(3))
        cost = command(capsys, "book", "read", work.id, "--estimate", "--json").json
        assert (cost["calls"], cost["most_calls"]) == (15, 36)
        assert "--yes" in command(capsys, "book", "read", work.id).err
    assert (server.requests, stored.runs.batches.recent()) == ([], [])


def test_stop_and_resume_keep_the_plan_and_repeat_nothing(home):
    held, free = threading.Event(), threading.Event()

    def answer(request):
        if about(request, 2) and request.schema_name == "Critique":
            held.set()
            free.wait(60)
        return honest(request)

    with ModelServer(answer) as server:
        settings = server.settings(home, "openai", threshold=0.8)
        stored, work = shelve(settings, poems(3))
        choice = choose(stored, settings, work.id)
        started = driving.start(stored, settings, choice)
        assert held.wait(60)
        with pytest.raises(InputError, match="already being read"):
            driving.start(stored, settings, choice)
        stored.runs.batches.request_stop(started.batch)
        until(lambda: stored.runs.recent(1)[0].stop_requested)
        free.set()
        batch = wait(stored, started)
        assert (batch.headline, statuses(stored, batch)) == ("Stopped: 1 of 3 read", ["done", "stopped", None])
        for other in (server.settings(home), server.settings(home, "groq")):
            with pytest.raises(InputError, match="BHASHYA_LLM_URL"):
                driving.resume(stored, other, batch.id)
        batch = wait(stored, driving.resume(stored, server.settings(home, "openai"), batch.id))
    assert (batch.headline, asked_twice(server)) == ("Finished: 3 of 3 read", [])
    assert [(run.plan.rules.threshold, run.plan.local_only) for run in stored.runs.recent()] == [(0.8, True)] * 3


def test_a_scholars_own_reading_goes_first(home):
    free = threading.Event()
    with ModelServer(lambda request: free.wait(60) and honest(request)) as server:
        settings = server.settings(home, "groq")
        stored, work = shelve(settings, poems(2))
        own = runner.start(stored, settings, work.id, 2)
        started = driving.start(stored, settings, choose(stored, settings, work.id, "1"))
        until(lambda: "Waiting" in stored.runs.batches.get(started.batch).note)
        free.set()
        assert (finish(stored, own).run.status, wait(stored, started).read) == ("done", 1)
    order = [about(request, 1) for request in server.requests]
    assert order == sorted(order)


@pytest.mark.parametrize(("fault", "cause"), [(servers.wrong_key(), "GROQ_API_KEY"), (servers.server_error(), "503")])
def test_a_provider_that_fails_for_all_halts_the_batch(home, fault, cause):
    with ModelServer(lambda request: honest(request) if about(request, 1) else fault) as server:
        settings = server.settings(home, "groq")
        stored, work = shelve(settings, poems(30))
        batch = read_book(stored, settings, work)
    assert (batch.headline, len(stored.runs.recent())) == ("Halted: 1 of 30 read, 1 failed", 2)
    assert cause in batch.note


def test_units_that_fail_do_not_bar_the_rest_and_can_be_tried_again(home):
    with ModelServer(lambda request: honest(request) if about(request, 4) else servers.blocked()) as server:
        settings = server.settings(home, "groq")
        stored, work = shelve(settings, poems(4))
        batch = read_book(stored, settings, work)
        assert batch.headline == "Ended: 1 of 4 read, 3 failed"
        assert "declined to answer" in results(stored, batch.id)[0].cause
        server.answer = honest
        batch = wait(stored, driving.resume(stored, settings, batch.id))
    assert (batch.headline, len(stored.runs.recent())) == ("Finished: 4 of 4 read", 4)


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_killed_batch_resumes_and_reads_each_unit_once(home, capsys, monkeypatch):
    held = threading.Event()

    def answer(request):
        if about(request, 2) and request.schema_name == "Analysis" and not held.is_set():
            held.set()
            return servers.hung()
        return honest(request)

    with ModelServer(answer) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        _, work = shelve(server.settings(home), poems(3))
        process = subprocess.Popen([sys.executable, "-m", "bhashya", "book", "read", work.id, "--yes"])
        try:
            assert held.wait(60)
            unanswered = server.requests[-1].user
            assert command(capsys, "book", "list", "--json").json[0]["status"] == "running"
        finally:
            process.kill()
            process.wait()
        stored = Home(server.settings(home))
        (batch,) = stored.runs.batches.recent()
        assert (batch.headline, statuses(stored, batch)) == ("Interrupted: 1 of 3 read", ["done", "interrupted", None])
        assert command(capsys, "book", "resume", batch.id, "--json").json["read"] == 3
    assert asked_twice(server) == [unanswered]
    assert sorted(run.plan.unit for run in stored.runs.recent()) == [1, 2, 3]
