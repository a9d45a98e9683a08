"""Session advisory locks, all on one connection. The server frees them when that connection ends."""

import hashlib
import secrets
import threading
import time
import weakref
from contextlib import suppress
from typing import Any

import psycopg

from bhashya.storage.postgres.server import Server, is_dropped

_POLL_SECONDS = 0.05


def key_of(*names: str) -> int:
    return int.from_bytes(hashlib.blake2b(repr(names).encode(), digest_size=8).digest(), signed=True)


_PRESENT = key_of("present")


class AdvisoryLock:
    def __init__(self, locks: "Locks", name: str) -> None:
        self._locks, self._name = locks, name
        # In a thread of its own, as garbage may be collected in the middle of a query on the same connection.
        self._unreleased = weakref.finalize(self, threading.Thread(target=locks.free, args=(name,), daemon=True).start)
        self._unreleased.atexit = False

    def release(self) -> None:
        if self._unreleased.detach():
            self._locks.free(self._name)


class Locks:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._mutex = threading.Lock()
        self._connection: psycopg.Connection[Any] | None = None
        self._badge = 0
        self._held: dict[str, int] = {}

    def badge_of(self, name: str) -> int | None:
        """If the lock was taken here, the key of another that its session holds for exactly as long as it lives."""
        return self._held.get(name)

    def take(self, name: str, seconds: float) -> AdvisoryLock | None:
        deadline = time.monotonic() + seconds
        while not self._try(name):
            if time.monotonic() >= deadline:
                return None
            time.sleep(_POLL_SECONDS)
        return AdvisoryLock(self, name)

    def arrive(self) -> psycopg.Connection[Any]:
        """While this connection lasts, others can tell that the database is in use."""
        with self._mutex, self._server.guarded():
            return self._session()

    def is_alone(self) -> bool:
        sql = "SELECT pg_try_advisory_xact_lock(%s)"
        for _ in range(20):  # the server takes a moment to notice that someone has left
            with self._mutex, self._server.guarded():
                if self._session().execute(sql, [_PRESENT]).fetchall()[0][0]:
                    return True
            time.sleep(_POLL_SECONDS)
        return False

    def free(self, name: str) -> None:
        with self._mutex:
            if self._held.pop(name) == self._badge and self._connection:
                with suppress(psycopg.OperationalError):  # it went with the connection
                    self._connection.execute("SELECT pg_advisory_unlock(%s)", [key_of("lock", name)])

    def close(self) -> None:
        with self._mutex:
            if self._connection:
                self._connection.close()

    def _try(self, name: str) -> bool:
        with self._mutex, self._server.guarded():
            if name in self._held:  # the server would grant it again to the same session
                return False
            sql = "SELECT pg_try_advisory_lock(%s)"
            if taken := self._session().execute(sql, [key_of("lock", name)]).fetchall()[0][0]:
                self._held[name] = self._badge
            return bool(taken)

    def _session(self) -> psycopg.Connection[Any]:
        if not self._connection or is_dropped(self._connection):
            if self._connection:
                self._connection.close()
            self._connection, self._badge = self._server.connect(), secrets.randbits(63)
            self._connection.execute(
                "SELECT pg_advisory_lock(%s), pg_advisory_lock_shared(%s)", [self._badge, _PRESENT]
            )
        return self._connection
