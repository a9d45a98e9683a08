"""Whole runs against a Groq that enforces its limits."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bhashya.runs import runner
from bhashya.runs.batch import driving
from bhashya.runs.batch.choosing import choose
from bhashya.runs.batch.limits import holdup
from tests import servers
from tests.books import poems, read_book, shelve, wait
from tests.fake_reader import honest
from tests.fake_researcher import researcher
from tests.inquiries import TWO_STEPS, ask
from tests.models.metered import FREE, PAID, MeteredGroq
from tests.readings import finish, read
from tests.servers import ModelServer


def waits(reading):
    return [event.data["reason"] for event in reading.events if event.type == "waiting"]


def test_a_reading_on_the_free_tier_waits_visibly_and_is_never_refused(home, fast_clock):
    groq = MeteredGroq(honest, fast_clock)
    reading, _ = read(home, groq)
    assert (reading.outcome, set(groq.statuses)) == ("passed", {200})
    assert set(waits(reading)) == {"Groq's limit of tokens per minute"}


@pytest.mark.slow
def test_parallel_reviewers_do_not_collide(home, fast_clock):
    groq = MeteredGroq(researcher, fast_clock)
    reading, _, _ = ask(home, TWO_STEPS, groq, mode="graph")
    assert (reading.headline, set(groq.statuses)) == ("Answered", {200})


@pytest.mark.slow
@pytest.mark.parametrize("limits", [FREE, PAID], ids=["free", "paid"])
def test_concurrent_runs_share_the_allowance(home, fast_clock, limits):
    with ModelServer(groq := MeteredGroq(honest, fast_clock, limits)) as server:
        settings = server.settings(home, "groq")
        stored, work = shelve(settings, poems(6))
        started = [runner.start(stored, settings, work.id, number) for number in range(1, 7)]
        readings = [finish(stored, each) for each in started]
    assert {reading.run.status for reading in readings} == {"done"}
    # Only requests sent before the first headers came back can be refused.
    assert groq.statuses[429] < len(readings)
    assert any(map(waits, readings)) == (limits is FREE)


def test_headers_that_make_no_sense_hold_nothing_back(desk):
    odd = {"x-ratelimit-limit-tokens": "9" * 400, "x-ratelimit-remaining-tokens": "-1"}
    for _ in range(2):
        desk.ask(groq=[servers.Fault((*servers.completion(desk.good)[:2], odd))])
    assert desk.waits == []


def test_one_429_holds_back_later_requests_too(desk):
    for _ in range(2):
        desk.ask(groq=[servers.rate_limited(30)], gemini=[desk.good])
    assert desk.outcomes == ["Groq refused", "Gemini accepted", "Gemini accepted"]


def test_a_provider_that_failed_rests_ever_longer_and_is_then_tried_again(desk):
    asked = []
    for minute in range(20):
        desk.requests.clear()
        desk.ask(groq=[servers.server_error()], gemini=[servers.rate_limited(1), desk.good])
        asked += [minute for request in desk.requests if request.provider == "groq"]
        desk.now += 60
    assert asked == [0, 5, 15]


@pytest.mark.slow
@pytest.mark.parametrize(("provider", "name"), [("groq", "Groq"), ("gemini", "Gemini")])
def test_a_batch_says_when_a_daily_quota_returns_and_goes_on_then(home, fast_clock, monkeypatch, provider, name):
    back = datetime(2040, 7, 1, tzinfo=ZoneInfo("America/Los_Angeles")).timestamp()
    fast_clock.time, seen = back - 900, set()

    def answer(request):
        spent = ", poem 2 of" in request.user and fast_clock.now() < back
        return servers.daily_quota(900) if spent else honest(request)

    with ModelServer(answer) as server:
        settings = server.settings(home, provider)
        stored, work = shelve(settings, poems(3))

        def sleep(seconds):
            (batch,) = stored.runs.batches.recent()
            seen.add((batch.status, batch.note, holdup(stored, batch).until))
            fast_clock.time += 100 * seconds

        monkeypatch.setattr("bhashya.models.clock.sleep", sleep)
        batch = read_book(stored, settings, work)
    at = datetime.fromtimestamp(back).astimezone().strftime("%H:%M %Z on %Y-%m-%d")
    assert seen == {("running", f"Waiting for {name}'s limit of requests per day: it will go on at {at}.", back)}
    assert (batch.headline, len(stored.runs.recent())) == ("Finished: 3 of 3 read", 3)
    assert len(server.requests) == batch.spent.calls + 1


def test_a_batch_can_be_stopped_while_it_waits_and_tries_at_once_when_resumed(home, monkeypatch):
    with ModelServer(lambda request: servers.daily_quota()) as server:
        settings = server.settings(home, "groq")
        stored, work = shelve(settings, poems(1))
        batches = stored.runs.batches
        monkeypatch.setattr("bhashya.models.clock.sleep", lambda _: batches.request_stop(batches.recent()[0].id))
        batch = wait(stored, driving.start(stored, settings, choose(stored, settings, work.id)))
        assert batch.status == "stopped"
        server.answer = honest
        assert wait(stored, driving.resume(stored, settings, batch.id)).read == 1
