"""What this process knows of each model: when it has room for a request, and whether it has just failed.

Groq's headers give the tokens allowed in a minute and those left, which return evenly over the minute. Until a
response has carried them nothing is held back, so a paid tier is never slowed by a guess.
"""

import threading
from collections.abc import Mapping
from typing import NamedTuple

from bhashya.models import clock
from bhashya.models.provider import Provider

FIRST_REST, LONGEST_REST = 300.0, 3600.0
# Estimates err high, so those far back in the line look again before their turn seems due.
_LOOK_AGAIN = 60.0


class Delay(NamedTuple):
    seconds: float
    limit: str


class Pace:
    """A thread makes one request at a time, so its id is its place in the line."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._per_minute = self._left = self._at = 0.0
        self._line: dict[int, float] = {}
        # The tokens of every request let through, and that total as each one in flight left.
        self._sent = self._heard = 0.0
        self._flying: dict[int, float] = {}
        self._closed_until, self._closed_by = 0.0, ""
        self._rests_until = self._rest = 0.0

    def enter(self, tokens: float) -> Delay | None:
        """Takes room for a request or, keeping this thread's place, says how long to wait for it."""
        with self._lock:
            me, now = threading.get_ident(), clock.now()
            self._line[me] = min(tokens, self._per_minute)
            if self._closed_until > now:
                return Delay(self._closed_until - now, self._closed_by)
            self._left = min(self._per_minute, self._left + (now - self._at) * self._per_minute / 60)
            self._at = now
            wanted = sum(list(self._line.values())[: list(self._line).index(me) + 1])
            if self._per_minute and (short := wanted - self._left) >= 1:
                return Delay(min(short * 60 / self._per_minute, _LOOK_AGAIN), "limit of tokens per minute")
            self._left -= self._line.pop(me)
            self._flying[me] = self._sent = self._sent + tokens
            return None

    def leave(self) -> None:
        with self._lock:
            self._line.pop(threading.get_ident(), None)

    def hear(self, headers: Mapping[str, str]) -> None:
        """Of the response to this thread's request. It may not count those sent after it."""
        limit, left = (headers.get(f"x-ratelimit-{name}-tokens", "") for name in ("limit", "remaining"))
        with self._lock:
            sent = self._flying.pop(threading.get_ident(), self._sent)
            if all(value.isdecimal() and len(value) < 15 for value in (limit, left)) and sent >= self._heard:
                self._per_minute, self._heard = float(limit), sent
                self._left, self._at = float(left) - (self._sent - sent), clock.now()

    def close(self, seconds: float, limit: str) -> None:
        """One 429 holds back every run, or each would have to get its own."""
        with self._lock:
            if (until := clock.now() + seconds) > self._closed_until:
                self._closed_until, self._closed_by = until, limit

    def reopen(self) -> None:
        with self._lock:
            self._closed_until = 0

    @property
    def resting(self) -> bool:
        """It is then asked only when no other is left."""
        return self._rests_until > clock.now()

    def rest(self, until: float | None = None) -> None:
        """With no time given, twice as long as the last time."""
        with self._lock:
            if until is None and not self.resting:
                self._rest = min(2 * self._rest or FIRST_REST, LONGEST_REST)
                until = clock.now() + self._rest
            self._rests_until = until or self._rests_until

    def recover(self) -> None:
        with self._lock:
            self._rests_until = self._rest = 0


PACES: dict[Provider, Pace] = {}


def pace_of(provider: Provider) -> Pace:
    return PACES.setdefault(provider.account, Pace())
