"""Each fault, through each client, in a whole run and in a batch. And the budgets."""

import pytest

from bhashya.errors import InputError
from bhashya.runs.batch import driving
from tests import servers
from tests.books import poems, read_book, shelve, wait
from tests.fake_reader import honest
from tests.readings import command, read, resume
from tests.servers import ModelServer

OF_THE_SERVICE = {
    "401": (servers.wrong_key(), "did not accept the key"),
    "retired": (servers.retired_model(), "has no model"),
    "5xx": (servers.server_error(), "HTTP 503"),
    "hang": (servers.hung(), "did not answer within"),
    "dropped": (servers.dropped(), "could not be reached"),
}
OF_THE_REQUEST = {
    "413": (servers.too_large(), "HTTP 4"),
    "cut off": (servers.cut_off('{"ob'), "cut off"),
    "malformed": ("{]", "did not fit"),
    "safety": (servers.blocked_prompt(), "declined"),
    "recitation": (servers.blocked(), "declined"),
    "empty": (servers.empty(), "empty reply"),
}
FAULTS = OF_THE_SERVICE | OF_THE_REQUEST


def patience(name):
    return {"hosted_timeout": 1, "llm_timeout": 1} if name == "hang" else {}


@pytest.mark.slow
@pytest.mark.alone
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_fails_the_run_with_its_cause_and_the_run_can_be_resumed(home, provider, name):
    fault, cause = FAULTS[name]
    with ModelServer(lambda request: fault) as server:
        settings = server.settings(home, provider, packs="none", **patience(name))
        stored, work = shelve(settings, poems(1))
        batch = read_book(stored, settings, work)
        (run,) = stored.runs.recent()
        assert (run.status, batch.status) == ("failed", "failed" if name in OF_THE_SERVICE else "done")
        assert cause in run.error
        server.answer = honest
        if name == "hang":
            settings = server.settings(home, provider, packs="none")
        reading = resume(settings, run.id)
    assert (reading.run.status, reading.run.plan.reader) == ("done", "model")


@pytest.mark.slow
@pytest.mark.parametrize("delay", [None, 7])
def test_a_rate_limit_is_waited_for(home, fast_clock, provider, delay):
    def answer(request):
        return servers.rate_limited(delay) if fast_clock.now() == fast_clock.began else honest(request)

    reading, requests = read(home, answer, providers=[provider])
    assert (reading.outcome, len(requests)) == ("passed", reading.model_calls + 1)
    assert fast_clock.now() - fast_clock.began == pytest.approx(delay or 20, abs=0.01)


@pytest.mark.slow
@pytest.mark.alone
@pytest.mark.parametrize("name", [*OF_THE_SERVICE, "quota"])
def test_a_provider_that_is_down_is_asked_once_in_a_batch(home, name):
    fault = FAULTS[name][0] if name in FAULTS else servers.daily_quota()
    with ModelServer(lambda request: fault if request.provider == "groq" else honest(request)) as server:
        settings = server.settings(home, "groq", "gemini", packs="none", hosted_timeout=2)
        stored, work = shelve(settings, poems(2))
        assert read_book(stored, settings, work).read == 2
    assert sum(request.provider == "groq" for request in server.requests) == 1


def test_a_model_that_suits_no_unit_halts_the_batch_but_does_not_bar_the_rest(home):
    with ModelServer(lambda request: honest(request) if ", poem 4 of" in request.user else "{]") as server:
        settings = server.settings(home, "groq", packs="none")
        stored, work = shelve(settings, poems(4))
        batch = read_book(stored, settings, work)
        assert (batch.headline, batch.note[:26]) == ("Halted: 0 of 4 read, 3 failed", "3 readings failed in a row")
        assert wait(stored, driving.resume(stored, settings, batch.id)).headline == "Ended: 1 of 4 read, 3 failed"


@pytest.mark.slow
@pytest.mark.alone
def test_a_unit_that_always_times_out_does_not_bar_the_rest(home):
    with ModelServer(lambda request: servers.hung() if ", poem 1 of" in request.user else honest(request)) as server:
        settings = server.settings(home, "groq", packs="none", hosted_timeout=2)
        stored, work = shelve(settings, poems(3))
        batch = read_book(stored, settings, work)
        assert batch.headline == "Halted: 0 of 3 read, 1 failed"
        assert wait(stored, driving.resume(stored, settings, batch.id)).headline == "Halted: 2 of 3 read, 1 failed"


@pytest.mark.parametrize("budget", [{"run_calls": 2}, {"run_tokens": 121}])
def test_a_run_stops_at_its_budget_and_goes_on_with_a_higher_one(home, budget):
    reading, requests = read(home, **budget)
    assert (reading.run.status, len(requests)) == ("failed", 2)
    assert f"BHASHYA_{next(iter(budget)).upper()}" in reading.run.error
    with ModelServer(honest) as server:
        assert resume(server.settings(home, "groq", **budget), reading.run.id).run.status == "failed"
        assert server.requests == []
        reading = resume(server.settings(home, "groq"), reading.run.id)
    assert (reading.outcome, reading.model_calls) == ("passed", 2 + len(server.requests))


def test_a_repair_cannot_pass_the_budget(home):
    reading, requests = read(home, lambda request: "{]", run_calls=1)
    assert (len(requests), "BHASHYA_RUN_CALLS" in reading.run.error) == (1, True)


@pytest.mark.parametrize(("option", "figure"), [("--calls", 5), ("--tokens", 600)])
def test_a_batch_stops_at_its_budget_and_goes_on_with_a_higher_one(home, capsys, monkeypatch, option, figure):
    with ModelServer(honest) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        stored, work = shelve(server.settings(home), poems(2))
        halted = command(capsys, "book", "read", work.id, "--yes", option, figure)
        assert (halted.code, len(server.requests), "Spent 5 of" in halted.out) == (1, 5, True)
        (batch,) = stored.runs.batches.recent()
        with pytest.raises(InputError, match=option):
            driving.resume(stored, server.settings(home, "groq"), batch.id)
        shown = command(capsys, "book", "resume", batch.id, option, 10 * figure, "--json").json
    assert (shown["read"], shown["budget"][option[2:]]) == (2, 10 * figure)
    assert shown["spent"]["calls"] == len(server.requests) == len({request.user for request in server.requests})
