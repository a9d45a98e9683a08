from typing import Literal

import pytest
from pydantic import Field

from bhashya.errors import ServiceError
from bhashya.models import clock
from bhashya.models.chain import Chain
from bhashya.records.base import Record
from bhashya.records.calls import Prompt
from tests.models.metered import Clock
from tests.servers import ModelServer


class Motif(Record):
    title: str = Field(max_length=40)
    valence: Literal["liberatory", "destructive"]


class Reading(Record):
    motifs: list[Motif]


class Desk:
    """Asks through the real SDKs, and keeps what the chain reports."""

    schema = Reading
    good = '{"motifs": [{"title": "বজ্র", "valence": "liberatory"}]}'
    prompt = Prompt(tier="large", system="Read closely.", user="[1] come with thy light and thy thunder")

    def __init__(self, server, home):
        self.server, self.home = server, home
        self.attempts, self.waits = [], []
        self.requests = server.requests
        self.requests.clear()
        self.now = 1_800_000_000.0  # midnight, Pacific time

    def ask(self, *, prompt=prompt, allowance=9, earlier=(), wait=None, settings=None, **scripts):
        """Each provider named gives its list of answers in order, and repeats the last."""
        left = {provider: list(script) for provider, script in scripts.items()}

        def answer(request):
            script = left[request.provider]
            return script.pop(0) if len(script) > 1 else script[0]

        self.server.answer = answer
        return Chain(self.server.settings(self.home, *scripts, **settings or {})).ask(
            prompt,
            Reading,
            allowance=allowance,
            earlier=earlier,
            on_attempt=self.attempts.append,
            wait=wait or self._wait,
        )

    def _wait(self, seconds, reason):
        self.waits.append((seconds, reason))
        self.now += seconds

    def failure(self, **options):
        with pytest.raises(ServiceError) as raised:
            self.ask(**options)
        sentence = str(raised.value)
        assert sentence.isprintable()
        assert sentence.endswith(".")
        assert ". " not in sentence
        assert len(sentence) < 900
        return sentence

    @property
    def outcomes(self):
        return [f"{attempt.provider} {attempt.outcome}" for attempt in self.attempts]


@pytest.fixture(scope="module")
def server():
    """One address for a whole module, so that its tests share SDK clients."""
    with ModelServer(None) as running:
        yield running


@pytest.fixture
def desk(server, home, monkeypatch):
    made = Desk(server, home)
    monkeypatch.setattr(clock, "now", lambda: made.now)
    return made


@pytest.fixture
def fast_clock(monkeypatch):
    made = Clock()
    monkeypatch.setattr(clock, "now", made.now)
    monkeypatch.setattr(clock, "sleep", made.sleep)
    return made


@pytest.fixture(params=["groq", "gemini", "openai"])
def provider(request):
    return request.param
