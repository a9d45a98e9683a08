"""A visit's independent requests, the notes on a book and the windows of a chapter, are sent together."""

import random
import threading
import time
from collections import Counter

import pytest

from bhashya.home import Home
from bhashya.reading.specialist import AT_ONCE, Desk
from bhashya.records.texts import Book, Part
from bhashya.runs import runner
from tests.fake_reader import honest
from tests.readings import chapter, finish
from tests.servers import ModelServer

LONG = chapter(300).decode()
SHORT = [f"On day {number} the lamp was lit, and Anil waited for the rain." for number in range(2 * AT_ONCE)]


def read(folder, answer, texts, provider="groq", **options):
    with ModelServer(answer) as server:
        home = Home(settings := server.settings(folder, provider, **options))
        parts = tuple(Part(kind="unit", text=text) for text in texts)
        work = home.library.add(Book(title="The Door", unit_kind="chapter", parts=parts), "")
        reading = finish(home, runner.start(home, settings, work.id, 1))
        assert reading.run.status == "done", reading.run.error
        sent = len(server.requests)
        assert finish(home, runner.replay(home, settings, reading.run.id)).run.status == "done"
        assert len(server.requests) == sent
    return reading, Counter((request.system, request.user) for request in server.requests)


@pytest.mark.parametrize(("schema", "texts", "together"), [("Notes", SHORT, AT_ONCE), ("CloseReading", [LONG], 2)])
def test_they_are_in_flight_together(home, schema, texts, together):
    met, waiting = threading.Event(), threading.Semaphore(together - 1)

    def answer(request):
        if request.schema_name == schema:
            assert met.wait(30) if waiting.acquire(blocking=False) else not met.set()
        return honest(request)

    read(home, answer, texts)
    assert met.is_set()


def test_a_scholars_own_server_makes_one_note_at_a_time(home):
    busy = threading.Lock()

    def answer(request):
        if request.schema_name == "Notes":
            assert busy.acquire(blocking=False)
            time.sleep(0.02)
            busy.release()
        return honest(request)

    assert read(home, answer, SHORT, "openai")[0].model_calls > len(SHORT)


@pytest.mark.parametrize(("seed", "max_calls"), [(0, 12), (1, 6), (2, 7)])
def test_the_budget_is_spent_as_it_would_be_in_turn(tmp_path, monkeypatch, seed, max_calls):
    def unsure(request):
        """Some first tries are unusable, and a repair always works."""
        fails = "could not be used" not in request.user and random.Random(f"{seed}{request.user}").random() < 0.4
        return "{" if fails and request.schema_name in ("Notes", "CloseReading") else honest(request)

    texts = [LONG, *SHORT[:3]]
    together, sent_together = read(tmp_path / "together", unsure, texts, max_calls=max_calls)
    monkeypatch.setattr(Desk, "send_ahead", lambda *_: None)
    in_turn, sent_in_turn = read(tmp_path / "in turn", unsure, texts, max_calls=max_calls)
    assert any("could not be used" in user for _, user in sent_together)
    assert (together.state, sent_together) == (in_turn.state, sent_in_turn)
