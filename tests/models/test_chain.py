"""Fallback, repair, waiting, the allowance and resuming."""

import subprocess
import sys

import pytest

from bhashya.models import chain
from bhashya.models.chain import Chain
from bhashya.settings import Settings, load_settings
from tests import servers
from tests.servers import rate_limited


def test_destinations_follow_the_settings(monkeypatch, server):
    assert Chain(load_settings()).destinations == []
    assert Chain(Settings(gemini_api_key="b", groq_api_key="a")).destinations == [
        ("Groq", "openai/gpt-oss-120b", "api.groq.com"),
        ("Gemini", "gemini-3.8-flash", "generativelanguage.googleapis.com"),
    ]
    for name, value in server.env("groq", "gemini", "openai").items():
        monkeypatch.setenv(name, value)
    host = server.url.removeprefix("http://")
    assert Chain(load_settings()).destinations == [("Your server", "local-model", host)]


def test_no_sdk_is_imported_until_a_request_is_made():
    script = """
import sys
from bhashya.models.chain import Chain
from bhashya.settings import Settings
assert Chain(Settings(groq_api_key="a", gemini_api_key="b")).destinations
assert not {"groq", "openai", "google.genai", "httpx", "httpx2"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_with_no_provider_the_error_says_what_to_set(desk):
    sentence = desk.failure()
    assert all(name in sentence for name in ("GROQ_API_KEY", "GEMINI_API_KEY", "BHASHYA_LLM_URL"))


@pytest.mark.parametrize("fault", [servers.server_error(), servers.dropped(), rate_limited(5)])
def test_a_refusal_hands_over_at_once_and_costs_no_allowance(desk, fault):
    desk.ask(groq=[fault], gemini=[desk.good], allowance=1)
    assert (desk.outcomes, desk.waits) == (["Groq refused", "Gemini accepted"], [])


def test_each_provider_gets_one_repair(desk):
    sentence = desk.failure(groq=["[]"], gemini=["{}"])
    assert desk.outcomes == ["Groq invalid"] * 2 + ["Gemini invalid"] * 2
    assert [bool(attempt.repair) for attempt in desk.attempts] == [False, True, False, True]
    assert "BHASHYA_GROQ_MODEL" in sentence
    assert "motifs Field required" in sentence


def test_the_error_names_each_providers_cause(desk):
    assert desk.failure(groq=[servers.wrong_key()], gemini=[servers.server_error("Busy. Sorry.")]) == (
        "No model gave a usable answer: Groq did not accept the key, so check GROQ_API_KEY; "
        "Gemini answered HTTP 503 (Busy), so try again later."
    )


def test_it_waits_for_the_shortest_delay_and_asks_only_who_is_ready(desk):
    desk.ask(groq=[rate_limited(30), desk.good], gemini=[rate_limited(7.5), rate_limited(50)])
    assert desk.waits == [
        (7.5, "Gemini's limit of tokens per minute"),
        (22.5, "Groq's limit of tokens per minute"),
    ]
    assert desk.outcomes == ["Groq refused", "Gemini refused", "Gemini refused", "Groq accepted"]


def test_a_provider_that_failed_is_not_asked_again_after_a_wait(desk):
    desk.ask(groq=[rate_limited(3), desk.good], gemini=[servers.wrong_key()])
    assert desk.outcomes == ["Groq refused", "Gemini refused", "Groq accepted"]


def test_a_repair_that_was_rate_limited_is_sent_again(desk):
    desk.ask(groq=["[]", rate_limited(3), desk.good], allowance=2)
    assert desk.requests[1].user == desk.requests[2].user != desk.prompt.user


def test_a_limit_with_no_stated_delay_gets_the_default(desk, provider):
    desk.ask(**{provider: [rate_limited(), desk.good]})
    assert [seconds for seconds, _ in desk.waits] == [20]


@pytest.mark.parametrize("delay", [0, 59])
def test_waiting_comes_to_an_end(desk, delay):
    assert "try again in a minute" in desk.failure(groq=[rate_limited(delay)])
    assert 0 < sum(seconds for seconds, _ in desk.waits) <= chain.MAX_WAIT_SECONDS
    assert len(desk.requests) <= chain.MAX_REQUESTS


@pytest.mark.parametrize(
    ("scripts", "words"),
    [
        ({"groq": [servers.daily_quota(300)]}, "requests per day, so try again in 5 minutes"),
        ({"groq": [servers.daily_quota()]}, "try again in 3 hours"),
        ({"gemini": [servers.daily_quota()]}, "requests per day, so try again in 24 hours"),
        ({"gemini": [rate_limited(900)]}, "try again in 15 minutes"),
    ],
)
def test_a_daily_quota_or_a_long_delay_is_not_waited_for(desk, scripts, words):
    assert words in desk.failure(**scripts)
    assert desk.waits == []


def test_waiting_can_stop_the_run_and_the_attempt_is_already_saved(desk):
    def stop(seconds, reason):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        desk.ask(groq=[rate_limited(3)], wait=stop)
    assert desk.outcomes == ["Groq refused"]


@pytest.mark.parametrize("allowance", [0, 1, 2, 3])
def test_the_allowance_bounds_answered_requests(desk, allowance):
    assert "BHASHYA_MAX_CALLS" in desk.failure(groq=["[]"], gemini=["[]"], allowance=allowance)
    assert len(desk.requests) == allowance


@pytest.mark.parametrize("saved", range(5))
def test_resuming_at_any_point_sends_only_what_was_left(desk, saved):
    result = desk.ask(groq=["[]"], gemini=["{}", desk.good])
    sent, earlier = [(each.provider, each.user) for each in desk.requests], desk.attempts[:saved]
    desk.requests.clear()
    gemini = ["{}", desk.good] if saved < 3 else [desk.good]
    assert desk.ask(groq=["[]"], gemini=gemini, earlier=earlier, allowance=4) == result
    assert [(each.provider, each.user) for each in desk.requests] == sent[saved:]


def test_earlier_answers_count_against_the_allowance(desk):
    desk.failure(groq=["[]"], allowance=1)
    desk.failure(groq=[desk.good], allowance=1, earlier=list(desk.attempts))
    assert len(desk.requests) == 1


def test_earlier_refusals_are_tried_again(desk):
    desk.failure(groq=[servers.wrong_key()])
    desk.ask(groq=[desk.good], allowance=1, earlier=list(desk.attempts))
    assert desk.outcomes == ["Groq refused", "Groq accepted"]


def test_a_model_that_failed_its_repair_is_not_asked_again_but_another_is(desk):
    sentence = desk.failure(openai=["[]"])
    earlier = list(desk.attempts)
    assert desk.failure(openai=[desk.good], earlier=earlier) == sentence
    desk.ask(openai=[desk.good], earlier=earlier, settings={"llm_model": "larger"})
    assert (desk.requests[2].model, desk.requests[2].user) == ("larger", desk.prompt.user)
