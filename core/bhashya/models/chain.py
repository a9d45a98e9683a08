"""Asks each provider in turn until one gives a reply that fits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from bhashya.errors import NoAnswer, ServiceError
from bhashya.models import budget
from bhashya.models.pacing import pace_of
from bhashya.models.provider import Provider, providers
from bhashya.models.refusals import RateLimit, Refusal
from bhashya.models.request import repair_note, request
from bhashya.records.calls import Attempt, Prompt
from bhashya.settings import Settings

T = TypeVar("T", bound=BaseModel)

MAX_WAIT_SECONDS = 600
# Keeps a server that always says "in one second" from filling the log.
MAX_REQUESTS = 60


class Destination(NamedTuple):
    name: str
    model: str
    host: str


class Chain:
    def __init__(self, settings: Settings, local_only: bool = False) -> None:
        self._settings = settings
        self._local_only = local_only

    @property
    def destinations(self) -> list[Destination]:
        """Where text may be sent, in order."""
        found = providers(self._settings, "large", self._local_only)
        return [Destination(provider.name, provider.model, provider.host) for provider in found]

    def end_waits(self) -> None:
        """Whoever stops a wait and resumes may have raised the limit meanwhile, so gets a try at once."""
        for tier in ("large", "small"):
            for provider in providers(self._settings, tier, self._local_only):
                pace_of(provider).reopen()

    def ask(
        self,
        prompt: Prompt,
        schema: type[T],
        *,
        allowance: int,
        earlier: Sequence[Attempt],
        on_attempt: Callable[[Attempt], None],
        wait: Callable[[float, str], None],
        check: Callable[[], None] = lambda: None,
    ) -> T:
        """Continues from the `earlier` attempts, using at most `allowance` answered requests with them.

        `wait(seconds, reason)` must do the sleeping. `check()` is called before each request, and may raise.
        A prompt larger than `budget.room` is a ValueError.
        """
        attempts = list(earlier)
        if accepted := next((attempt for attempt in attempts if attempt.outcome == "accepted"), None):
            return schema.model_validate_json(accepted.reply)
        chain = self._providers(prompt)
        refused: dict[Provider, Refusal | None] = {}
        left = [provider for provider in chain if len(_invalid(provider, attempts)) < 2]
        waited = 0.0
        while left and sum(attempt.answered for attempt in attempts) < allowance:
            provider = _first_ready(left, budget.weight(prompt.system, prompt.user, schema), wait, check)
            invalid = _invalid(provider, attempts)
            attempt, refusal = request(provider, prompt, schema, repair_note(invalid[0]) if invalid else "")
            refused[provider], pace = refusal, pace_of(provider)
            if isinstance(refusal, RateLimit) and _worth_waiting(refusal, waited, len(attempts) - len(earlier) + 1):
                pace.close(refusal.delay, refusal.limit)
                waited += refusal.delay
            elif refusal or invalid:
                left.remove(provider)
            if not refusal:
                pace.recover()
            elif provider not in left and refusal.scope in ("", "quota"):
                pace.rest(refusal.until if isinstance(refusal, RateLimit) else None)
            on_attempt(attempt)
            attempts.append(attempt)
            if attempt.outcome == "accepted":
                return schema.model_validate_json(attempt.reply)
        raise _no_answer(_failure(chain, attempts, refused, out_of_requests=bool(left)), chain, refused)

    def _providers(self, prompt: Prompt) -> list[Provider]:
        if found := providers(self._settings, prompt.tier, self._local_only):
            return found
        server = "BHASHYA_LLM_URL and BHASHYA_LLM_MODEL"
        if self._local_only:
            raise ServiceError(f"This run began on your own server and must stay there, so set {server}.")
        raise ServiceError(f"No model is set up: set GROQ_API_KEY or GEMINI_API_KEY, or else {server}.")


def _first_ready(
    left: list[Provider], tokens: int, wait: Callable[[float, str], None], check: Callable[[], None]
) -> Provider:
    """The first with room for the request. One that has just failed gets a turn only when no other is left."""
    try:
        while True:
            check()
            delays = []
            for provider in [each for each in left if not pace_of(each).resting] or left:
                if not (delay := pace_of(provider).enter(tokens)):
                    return provider
                delays.append((delay.seconds, f"{provider.name}'s {delay.limit}"))
            wait(*min(delays))
    finally:
        for provider in left:
            pace_of(provider).leave()


def _no_answer(message: str, chain: list[Provider], refused: dict[Provider, Refusal | None]) -> NoAnswer:
    """While one provider works, the fault is this request's. Else the first quota to return is worth waiting for."""
    scopes = {refusal.scope if (refusal := refused.get(provider)) else "request" for provider in chain}
    if own := scopes & {"blocked", "request"}:
        return NoAnswer(message, min(own))
    quotas = [(r.until, f"{p.name}'s {r.limit}") for p, r in refused.items() if isinstance(r, RateLimit)]
    return NoAnswer(message, "quota", *min(quotas)) if quotas else NoAnswer(message)


def _invalid(provider: Provider, attempts: list[Attempt]) -> list[Attempt]:
    """Matched by model too, so that a user who changes model before resuming gives it a fresh start."""
    wanted = (provider.name, provider.model, "invalid")
    return [attempt for attempt in attempts if (attempt.provider, attempt.model, attempt.outcome) == wanted]


def _worth_waiting(limit: RateLimit, waited: float, requests: int) -> bool:
    return not limit.daily and waited + limit.delay <= MAX_WAIT_SECONDS and requests < MAX_REQUESTS


def _failure(
    chain: list[Provider], attempts: list[Attempt], refused: dict[Provider, Refusal | None], out_of_requests: bool
) -> str:
    causes = []
    for provider in chain:
        if refusal := refused.get(provider):
            causes.append(f"{provider.name} {refusal.cause}")
        elif invalid := _invalid(provider, attempts):
            advice = f", so try another model in {provider.model_setting}" if len(invalid) > 1 else ""
            causes.append(f"{provider.name} sent an unusable reply, as {invalid[-1].error}{advice}")
    if out_of_requests:
        causes.append("the run's budget of requests (BHASHYA_MAX_CALLS) allows this step no more")
    return f"No model gave a usable answer: {'; '.join(causes)}."
