"""What SQLite and PostgreSQL both offer, so that each piece of SQL is written once, with `?` for its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from bhashya.errors import StorageError

Row = tuple[Any, ...]

WAIT_SECONDS = 30
_BATCH = 5000


def slots(values: Sequence[object]) -> str:
    """The placeholders of an IN list."""
    return ", ".join("?" * len(values))


def refuse_newer(name: object, version: int, migrations: Sequence[str]) -> None:
    if version > len(migrations):
        raise StorageError(f"{name} was written by a newer Bhashya: upgrade to open it.")


class Lock(Protocol):
    """Any thread may release it. It is also freed when nothing refers to it, and when its process dies."""

    def release(self) -> None: ...


class Database(ABC):
    """Shared safely between threads and processes. A boolean is stored as 0 or 1, and text sorts by code point."""

    @abstractmethod
    def query(self, sql: str, *parameters: object) -> list[Row]: ...

    @abstractmethod
    def many(self, sql: str, rows: Iterable[Row]) -> int:
        """Says how many rows changed."""

    @abstractmethod
    def transaction(self, job: str = "") -> AbstractContextManager[None]:
        """All of this thread's writes inside are stored, or none. An inner transaction joins the outer one.

        Transactions take turns, so what one has read still holds when it writes. One that writes only a `job`'s own
        rows need wait only for that job's others, and is refused if the job's lock was taken here and then lost.
        It must not contain a general one.
        """

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[None]:
        """This thread's reads inside all see one moment, and no writer that has its own `Database` waits for them."""

    @abstractmethod
    def try_lock(self, name: str, seconds: float) -> Lock | None:
        """None if someone else, even in this process, holds it for longer than that."""

    @abstractmethod
    def close(self) -> None: ...

    def revision(self) -> object:
        """While this stays the same, nothing stored has changed. Where that cannot be known, it is never the same."""
        return object()

    def query_in(self, sql: str, values: Collection[str]) -> list[Row]:
        """Fills the `{}` of an IN list, in batches that stay under the limit on parameters."""
        ordered = sorted(set(values))
        batches = (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
        return [row for batch in batches for row in self.query(sql.format(slots(batch)), *batch)]

    def _apply(self, migrations: Sequence[str]) -> None:
        with self.transaction():
            self.query("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
            for version in range(self.query("SELECT count(*) FROM migrations")[0][0], len(migrations)):
                for statement in migrations[version].split(";"):
                    self.query(statement)
                self.query("INSERT INTO migrations VALUES (?)", version + 1)
