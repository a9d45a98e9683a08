"""Connections to the server, and what to say when it fails."""

import logging
import selectors
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import Connection, errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import ConnectionPool, PoolTimeout

from bhashya.errors import StorageError
from bhashya.storage.database import WAIT_SECONDS
from bhashya.storage.postgres.watchful import WatchfulConnection

MOST_CONNECTIONS = 8

# Each end gives the other up after 25 s of silence. That is what frees the locks of a machine that has died.
_CLIENT = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3, "tcp_user_timeout": 25_000}
_CLIENT |= {"connect_timeout": 4}
_SESSION = f"""SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 25000; SET idle_session_timeout = 0; SET lock_timeout = '{WAIT_SECONDS}s';
    SET default_transaction_isolation = 'read committed'; SET client_encoding = 'UTF8'; SET jit = off"""
_UNREADABLE = (
    "BHASHYA_DATABASE_URL must look like postgresql://user:password@host:5432/name, "
    "with any @, /, % or space in the password written as %40, %2F, %25 or %20."
)

# Each failure reaches its caller as one sentence. The driver would print it as well.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


def is_dropped(connection: Connection[Any]) -> bool:
    """An idle connection has something to read only when the server has said goodbye."""
    if connection.closed:
        return True
    with selectors.DefaultSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))


def _configure(connection: Connection[Any]) -> None:
    connection.execute(_SESSION)


def _close(pool: ConnectionPool[Connection[Any]]) -> None:
    with suppress(RuntimeError):  # garbage may be collected in the pool's own thread, which cannot wait for itself
        pool.close(timeout=1)


def _parts(url: str) -> dict[str, Any]:
    """A stray sign in a password would make part of it the host, the port or the name, which messages show."""
    try:
        parts = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise StorageError(_UNREADABLE) from None
    if any("@" in str(parts.get(part, "")) for part in ("host", "port", "dbname")):
        raise StorageError(_UNREADABLE)
    return parts


class Server:
    def __init__(self, url: str) -> None:
        parts = _parts(url)
        place = f"{parts.get('host', 'localhost')}:{parts.get('port', 5432)}/{parts.get('dbname', '')}"
        self.name = f"PostgreSQL at {place}"
        self.address = make_conninfo("", **{"application_name": "bhashya"} | _CLIENT | parts)
        # The pool soon gives up reconnecting, and the next request starts it afresh: its pauses would grow to minutes.
        self._pool: ConnectionPool[Connection[Any]] = ConnectionPool(
            self.address,
            connection_class=WatchfulConnection,
            kwargs={"autocommit": True},
            configure=_configure,
            min_size=0,
            max_size=MOST_CONNECTIONS,
            max_idle=60,
            reconnect_timeout=0.5,
            num_workers=1,
            open=True,
        )
        self.close = weakref.finalize(self, _close, self._pool)

    def connect(self) -> Connection[Any]:
        """One outside the pool, for the caller to close."""
        connection = WatchfulConnection.connect(self.address, autocommit=True)
        _configure(connection)
        return connection

    @contextmanager
    def borrowed(self) -> Iterator[Connection[Any]]:
        connection = self._live()
        try:
            yield connection
        finally:
            self._pool.putconn(connection)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, UnicodeEncodeError) as error:
            raise StorageError(f"Cannot use {self.name}: {_cause(error)}.") from error

    def _live(self) -> Connection[Any]:
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                connection = self._pool.getconn(timeout=1)
            except PoolTimeout:
                if time.monotonic() > deadline:
                    raise
                if self._pool.get_stats()["pool_size"] < MOST_CONNECTIONS:
                    self.connect().close()  # the pool does not say why it cannot connect
                continue
            if not is_dropped(connection):
                return connection
            connection.close()
            self._pool.putconn(connection)


def _cause(error: Exception) -> str:
    said = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip().rstrip(".")
    if isinstance(error, PoolTimeout | errors.LockNotAvailable):
        return f"it stayed busy for {WAIT_SECONDS} seconds, so try again"
    if "password" in said:
        return "it refused the user name or password in BHASHYA_DATABASE_URL"
    if isinstance(error, errors.AdminShutdown | errors.CrashShutdown) or "closed the connection" in said:
        return "the connection was lost, so try again once it is back"
    if isinstance(error, errors.ConnectionTimeout) or "refused" in said:
        return "it does not answer, so check that it is running and that BHASHYA_DATABASE_URL is right"
    return said
