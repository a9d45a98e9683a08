"""A frozen server's machine still acknowledges every packet, so no timeout of TCP's would end the wait for it."""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import ConnectionTimeout

T = TypeVar("T")

KNOCK_SECONDS = 10
LONGEST_SILENCE = 600


class WatchfulConnection(psycopg.Connection[Any]):
    """Waits for a slow statement only while the server still answers a new caller."""

    def wait(self, gen: PQGen[T], *more: Any, **named: Any) -> T:
        try:
            return super().wait(self._watched(gen), *more, **named)
        except ConnectionTimeout:
            self.close()
            raise

    def _watched(self, gen: PQGen[T]) -> PQGen[T]:
        heard = knocked = time.monotonic()
        try:
            state = next(gen)
            while True:
                ready = yield state  # the driver sends 0 after each interval of silence
                if ready:
                    heard = knocked = time.monotonic()
                elif time.monotonic() - heard > LONGEST_SILENCE:
                    raise ConnectionTimeout
                elif time.monotonic() - knocked > KNOCK_SECONDS:
                    self._knock()
                    knocked = time.monotonic()
                state = gen.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _knock(self) -> None:
        """Even a refusal, as when it has no connection to spare, shows that it is awake."""
        try:
            psycopg.connect(self.info.dsn, password=self.info.password).close()
        except ConnectionTimeout:
            raise
        except psycopg.OperationalError:
            pass
