"""Runs through the real clients: falling back, failing, waiting, stopping and resuming."""

import time

import pytest

from bhashya.errors import InputError
from bhashya.runs import progress, runner
from bhashya.runs.metrics import metrics
from bhashya.runs.output import reading_json
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from tests.fake_reader import honest, liar, sentence
from tests.readings import LYRIC, begin, finish, nodes, read, resume
from tests.servers import KEYS, ModelServer, rate_limited, server_error, wrong_key


@pytest.mark.parametrize("provider", KEYS)
def test_a_whole_reading_through_each_client(home, provider):
    reading, requests = read(home, providers=[provider])
    assert reading.headline == "Finished: passed the gate"
    assert nodes(reading) == ["syntactic", "historical", "prosody", "critique", "historical", "critique", "synthesis"]
    assert [request.provider for request in requests] == [provider] * 4
    assert not reading.state.withheld
    assert "## In its time" in reading_json(reading)["analysis"]


def test_gemini_takes_over_from_groq_and_refusals_are_not_counted(home):
    def answer(request):
        return server_error() if request.provider == "groq" else honest(request)

    reading, requests = read(home, answer, providers=["groq", "gemini"])
    assert (reading.outcome, reading.model_calls, len(requests)) == ("passed", 4, 5)
    assert "HTTP 503" in progress.remarks(reading.steps[1])[0]


@pytest.mark.parametrize("provider", KEYS)
def test_a_wrong_key_fails_a_run_that_can_be_resumed_and_is_stored_nowhere(home, provider):
    failed, _ = read(home, lambda _: wrong_key(f"Invalid key {KEYS[provider]}"), providers=[provider])
    assert (failed.run.status, failed.exit_reason) == ("failed", None)
    assert "did not accept the key" in failed.run.error
    assert not [path for path in home.rglob("*") if path.is_file() and KEYS[provider].encode() in path.read_bytes()]
    with ModelServer(honest) as server:
        assert resume(server.settings(home, provider), failed.run.id).outcome == "passed"


def test_a_run_that_failed_on_unusable_replies_asks_afresh_under_its_own_rules(home):
    failed, requests = read(home, lambda _: "not JSON")
    assert (failed.run.status, len(requests)) == ("failed", 2)
    with ModelServer(honest) as server:
        assert resume(server.settings(home, "groq", threshold=1), failed.run.id).outcome == "passed"


def test_a_local_run_stays_local_on_resume(home):
    failed, requests = read(home, lambda _: server_error(), providers=["openai", "groq"])
    assert {request.provider for request in requests} == {"openai"}
    with ModelServer(honest) as server:
        again = resume(server.settings(home, "groq", "gemini"), failed.run.id)
    assert not server.requests
    assert "must stay there" in again.run.error


def test_a_wait_shows_in_the_log_and_stop_ends_it(home):
    with ModelServer(lambda _: rate_limited(300)) as server:
        settings = server.settings(home, "groq")
        stored, started = begin(settings)
        while not (waiting := [step for step in Reading.load(stored, started.run).steps if step.wait]):
            assert started.thread.is_alive()
            time.sleep(0.02)
        assert "s for Groq's limit of tokens per minute" in progress.summary(waiting[0])
        with pytest.raises(InputError, match="still running"):
            runner.resume(stored, settings, started.run)
        stored.runs.request_stop(started.run)
        assert finish(stored, started).run.status == "stopped"
        server.answer = honest
        assert resume(settings, started.run).outcome == "passed"


def test_resuming_a_finished_run_changes_nothing(home):
    reading, _ = read(home)
    assert resume(Settings(home=home), reading.run.id).events == reading.events


@pytest.mark.parametrize("providers", [(), ("groq",)], ids=["built-in", "model"])
@pytest.mark.parametrize("text", ["Rain", "?! ... --", "ঝড় আসে।", "1905"])
def test_the_slightest_text_can_be_read(home, text, providers):
    def silent(request):
        return {key: [] for key in request.schema["properties"]}

    reading, _ = read(home, silent, text.encode(), providers=providers)
    assert reading.run.status == "done", reading.run.error
    assert reading.outcome == ("unfinished" if providers else "dossier")
    assert reading_json(reading)["analysis"]


def test_metrics_count_historical_claims_before_any_is_withheld(home):
    def answer(request):
        reply = honest(request)
        if "history" in reply:
            reply["history"] = [reply["history"][0], sentence("It dates from 1743.", "F1")]
        return reply

    reading, _ = read(home, answer)
    cited = {item for claim in reading.state.claims for item in claim.cites}
    assert metrics(reading) == {
        "grounding_rate": 0.5,
        "contradiction_score": 1,
        "evidence_utilization": round(len(cited) / len(reading.state.observations + reading.state.facts), 3),
        "gate_integrity": 1,
    }


def test_a_rate_with_nothing_to_count_is_null(home):
    failed, _ = read(home, lambda _: wrong_key())
    assert set(metrics(failed).values()) == {None}
    dossier, _ = read(home, text=LYRIC, providers=())
    assert metrics(dossier)["grounding_rate"] is None
    lied, _ = read(home, liar)
    assert metrics(lied) == {
        "grounding_rate": 0,
        "contradiction_score": None,
        "evidence_utilization": 0,
        "gate_integrity": 0,
    }
