"""LangGraph's checkpoints of one run, written as that run's other rows are: only by its owner."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakSet

from langgraph.checkpoint.postgres import PostgresSaver
from psycopg import Cursor
from psycopg.rows import DictRow, dict_row

from bhashya.errors import StorageError
from bhashya.storage.database import WAIT_SECONDS
from bhashya.storage.postgres.database import PostgresDatabase

_set_up: WeakSet[PostgresDatabase] = WeakSet()


class RunSaver(PostgresSaver):
    def __init__(self, database: PostgresDatabase, run_id: str) -> None:
        _make_tables(database)
        super().__init__(None)  # type: ignore[arg-type]  # each cursor borrows its own connection
        self._db, self._run = database, run_id

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Cursor[DictRow]]:
        with (
            self._db.transaction(self._run),
            self._db.connection() as connection,
            connection.cursor(binary=True, row_factory=dict_row) as cursor,
        ):
            yield cursor


def _make_tables(database: PostgresDatabase) -> None:
    if database in _set_up:
        return
    # LangGraph builds its indexes outside any transaction, and would wait for one that was waiting for it.
    if not (lock := database.try_lock("checkpoint-tables", WAIT_SECONDS)):
        raise StorageError("Another machine is still preparing the database, so try again.")
    try:
        with database.connection() as connection:
            PostgresSaver(connection).setup()
    finally:
        lock.release()
    _set_up.add(database)
