"""The tables, found from the migrations so that none is forgotten, and read a page at a time."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from graphlib import TopologicalSorter
from typing import NamedTuple

from bhashya.storage.database import Database, Row, slots

PAGE = 200


class Table(NamedTuple):
    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"

    @property
    def insert(self) -> str:
        return f"INSERT INTO {self.name} ({', '.join(self.columns)}) VALUES ({slots(self.columns)})"

    def pages(self, database: Database) -> Iterator[list[Row]]:
        key, places = ", ".join(self.key), [self.columns.index(column) for column in self.key]
        order = f"ORDER BY {key} LIMIT {PAGE}"
        rows = database.query(f"{self.select} {order}")
        while rows:
            yield rows
            last = [rows[-1][place] for place in places]
            rows = database.query(f"{self.select} WHERE ({key}) > ({slots(last)}) {order}", *last)

    def where(self, database: Database, column: str, value: object) -> list[Row]:
        return database.query(f"{self.select} WHERE {column} = ? ORDER BY {', '.join(self.key)}", value)

    def add(self, database: Database, rows: Sequence[Row]) -> int:
        """Those whose keys are new. Counts them."""
        return database.many(f"{self.insert} ON CONFLICT DO NOTHING", rows) if rows else 0


@cache
def tables_of(migrations: tuple[str, ...]) -> dict[str, Table]:
    """Each comes after those that it refers to. A queue's or a checkpointer's own tables are not among them."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(migrations))

        def names(sql: str, *parameters: str) -> tuple[str, ...]:
            return tuple(name for (name,) in db.execute(sql, parameters))

        needs = {
            name: set(names('SELECT "table" FROM pragma_foreign_key_list(?)', name)) - {name}
            for name in names("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
        }
        columns = "SELECT name FROM pragma_table_info(?)"
        return {
            name: Table(name, names(columns, name), names(f"{columns} WHERE pk ORDER BY pk", name))
            for name in TopologicalSorter({name: sorted(others) for name, others in needs.items()}).static_order()
        }


def any_rows(database: Database, tables: Iterable[Table]) -> bool:
    return any(database.query(f"SELECT 1 FROM {table.name} LIMIT 1") for table in tables)
