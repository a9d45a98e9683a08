"""One SQLite file, with file locks in a folder beside it."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bhashya.errors import StorageError
from bhashya.storage.database import WAIT_SECONDS, Database, Lock, Row, refuse_newer


def version_of(path: Path) -> int:
    """How many migrations a file has had, found without changing it. 0 if it is absent or unreadable."""
    with suppress(sqlite3.Error, OSError):
        # A writer would fold a left-over log into the file as it closed. A reader would leave a new log behind.
        uri = f"{path.absolute().as_uri()}?mode={'ro' if Path(f'{path}-wal').exists() else 'rw'}"
        with closing(sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS)) as connection:
            return int(connection.execute("SELECT count(*) FROM migrations").fetchone()[0])
    return 0


def unusable(path: Path, error: Exception) -> StorageError:
    """SQLite often says no more of a full disk than "disk I/O error"."""
    may_be_full = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
    return StorageError(f"Cannot use {path}: {error}{', so check that the disk has room' * may_be_full}.")


class SqliteDatabase(Database):
    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self._path = path
        self._lock = threading.RLock()
        refuse_newer(path, version := version_of(path), migrations)
        with self._guarded():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.execute("PRAGMA foreign_keys = ON")
            if version < len(migrations):
                from filelock import FileLock  # slow to import, and seldom needed here

                # Changing the journal mode does not wait for another process as other statements do.
                with FileLock(f"{path}.lock"):
                    self.query("PRAGMA journal_mode = WAL")
                    self._apply(migrations)

    def revision(self) -> object:
        with self._guarded():
            if self._connection.in_transaction:  # it may yet be rolled back
                return super().revision()
            # The first counts other connections' writes, and the second this one's.
            return self.query("PRAGMA data_version"), self._connection.total_changes

    def query(self, sql: str, *parameters: object) -> list[Row]:
        with self._guarded():
            return self._connection.execute(sql, parameters).fetchall()

    def many(self, sql: str, rows: Iterable[Row]) -> int:
        with self._guarded():
            return self._connection.executemany(sql, rows).rowcount

    @contextmanager
    def transaction(self, job: str = "") -> Iterator[None]:
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._lock:
            self.query("BEGIN")
            try:
                self.query("SELECT 1 FROM migrations")  # the first read fixes the moment
                yield
            finally:
                self._connection.rollback()

    def try_lock(self, name: str, seconds: float) -> Lock | None:
        from filelock import FileLock, Timeout

        lock = FileLock(self._path.parent / "locks" / f"{name}.lock", thread_local=False)
        try:
            lock.acquire(timeout=seconds)
        except Timeout:
            return None
        except OSError as error:
            raise StorageError(f"Cannot use {lock.lock_file}: {error.strerror}.") from error
        return lock

    def close(self) -> None:
        with self._guarded():
            self._connection.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError, UnicodeEncodeError) as error:
                raise unusable(self._path, error) from error
