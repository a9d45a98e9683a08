"""PostgreSQL, made to answer the shared SQL as SQLite does."""

import re
import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import count
from typing import Any

from psycopg import Connection, RawCursor
from psycopg.pq import TransactionStatus

from bhashya.errors import StorageError
from bhashya.storage.database import Database, Lock, Row, refuse_newer
from bhashya.storage.postgres.locks import Locks, key_of
from bhashya.storage.postgres.server import Server


@lru_cache(maxsize=512)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"'[^']*'|\?", lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


def _stored(value: object) -> object:
    """PostgreSQL's text cannot hold a NUL. This way of writing one keeps the order of texts."""
    if isinstance(value, str):
        return value.replace("\1", "\1\2").replace("\0", "\1\1")
    return int(value) if isinstance(value, bool) else value


def _loaded(value: object) -> object:
    if isinstance(value, str) and "\1" in value:
        return value.replace("\1\1", "\0").replace("\1\2", "\1")
    return value


class _Thread(threading.local):
    connection: Connection[Any] | None = None
    turns: frozenset[str] = frozenset()


class PostgresDatabase(Database):
    def __init__(self, url: str, migrations: Sequence[str]) -> None:
        self._server = Server(url)
        self.address = self._server.address
        """With the password, and the timeouts by which a dead link is noticed."""
        self._locks = Locks(self._server)
        self._thread = _Thread()
        self._general = threading.Lock()
        try:
            self._migrate(migrations)
        except StorageError:
            self.close()
            raise
        self.team: str = self.query("SELECT name FROM team")[0][0]
        """The same on every machine, by whatever address it reaches the server."""

    def query(self, sql: str, *parameters: object) -> list[Row]:
        with self.connection() as connection, RawCursor(connection) as cursor:
            cursor.execute(_numbered(sql), [*map(_stored, parameters)])
            return [] if cursor.rownumber is None else [tuple(map(_loaded, row)) for row in cursor.fetchall()]

    def many(self, sql: str, rows: Iterable[Row]) -> int:
        if not (stored := [[*map(_stored, row)] for row in rows]):
            return 0
        with self.connection() as connection, RawCursor(connection) as cursor:
            cursor.executemany(_numbered(sql), stored)
            return cursor.rowcount

    @contextmanager
    def connection(self) -> Iterator[Connection[Any]]:
        """That of this thread's transaction, or else one from the pool."""
        with self._server.guarded():
            if self._thread.connection:
                yield self._thread.connection
            else:
                with self._server.borrowed() as connection:
                    yield connection

    @contextmanager
    def transaction(self, job: str = "") -> Iterator[None]:
        with ExitStack() as stack:
            if not self._thread.connection:
                if not job:  # those who wait their turn must not use up the connections that runs need
                    stack.enter_context(self._queued())
                stack.enter_context(self._begun())
            if job not in self._thread.turns:
                self.query("SELECT pg_advisory_xact_lock(?)", key_of("turn", job))
                self._check_owner(job)
                self._thread.turns |= {job}
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._begun():
            self.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            self.query("SET LOCAL idle_in_transaction_session_timeout = 0")
            self.query("SELECT 1 FROM migrations")  # the first read fixes the moment
            yield

    def try_lock(self, name: str, seconds: float) -> Lock | None:
        return self._locks.take(name, seconds)

    def is_alone(self) -> bool:
        """Whether nobody else, on any machine, has the database open."""
        return self._locks.is_alone()

    def close(self) -> None:
        self._locks.close()
        self._server.close()

    @contextmanager
    def _queued(self) -> Iterator[None]:
        while not self._general.acquire(timeout=1):
            self.query("SELECT 1")  # in an outage, all hear of it at once and not one after another
        try:
            yield
        finally:
            self._general.release()

    @contextmanager
    def _begun(self) -> Iterator[None]:
        with self.connection() as connection, connection.transaction():
            self._thread.connection = connection
            try:
                yield
            finally:
                self._thread.connection, self._thread.turns = None, frozenset()
            if connection.info.transaction_status != TransactionStatus.INTRANS:  # a commit would undo it in silence
                raise StorageError(f"Cannot use {self._server.name}: a step failed, so nothing was stored.")

    def _check_owner(self, job: str) -> None:
        badge = self._locks.badge_of(job)
        if badge is not None and self.query("SELECT pg_try_advisory_xact_lock_shared(?)", badge)[0][0]:
            raise StorageError(f"The connection to {self._server.name} was lost, which interrupted {job}: resume it.")

    def _migrate(self, migrations: Sequence[str]) -> None:
        first = self._locks.arrive()  # unlike the pool, it says at once what is wrong
        if (encoding := first.info.parameter_status("server_encoding")) != "UTF8":
            raise StorageError(f"{self._server.name} is in {encoding}: create the database with ENCODING 'UTF8'.")
        is_new = not self.query("SELECT to_regclass('migrations')")[0][0]
        version = 0 if is_new else self.query("SELECT count(*) FROM migrations")[0][0]
        refuse_newer(self._server.name, version, migrations)
        if version < len(migrations):
            with self.transaction():
                # Whatever the server's language, text must sort by code point.
                self._apply([re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', step) for step in migrations])
                self.query("CREATE TABLE IF NOT EXISTS team (name TEXT NOT NULL)")
                self.query("INSERT INTO team SELECT ? WHERE NOT EXISTS (SELECT 1 FROM team)", secrets.token_hex(6))
