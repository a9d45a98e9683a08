"""Makes a scratch home from a backup or a folder. One of an older format is migrated when it is opened."""

import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import get_args

from bhashya.errors import InputError, StorageError
from bhashya.keeping import archive
from bhashya.keeping.backup import CACHE_KIB, GRAPH_NOTES, Contents
from bhashya.keeping.tables import tables_of
from bhashya.knowledge import bulk
from bhashya.knowledge.sqlite import SqliteStore
from bhashya.knowledge.store import FactRow, Origin, Store
from bhashya.records.knowledge import Entity, Fact
from bhashya.storage.database import Database
from bhashya.storage.files import reading
from bhashya.storage.migrations import MIGRATIONS
from bhashya.storage.sqlite import SqliteDatabase

DATABASE, GRAPH = "bhashya.db", "graph.db"
PACKS = "packs"


@contextmanager
def scratch() -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix="bhashya-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename or 'a scratch folder'}: {error.strerror}.") from None


def copy_file(old: Path, new: Path) -> None:
    """On to the disk, since the old one is about to go."""
    with old.open("rb") as source, new.open("xb") as copy:
        shutil.copyfileobj(source, copy)
        copy.flush()
        os.fsync(copy.fileno())


def copy_home(source: Path, folder: Path) -> None:
    """It only reads the source, even one of an older format."""
    for name in (DATABASE, GRAPH):
        try:
            if (source / name).is_file():
                with closing(sqlite3.connect(source / name)) as old, closing(sqlite3.connect(folder / name)) as new:
                    old.backup(new)
        except sqlite3.Error as error:
            raise StorageError(f"Cannot copy {source / name}: {error}.") from None


def unpack(path: Path, folder: Path) -> tuple[archive.Header, Contents]:
    """The graph is left unjudged, for write-back. Pack files go under `PACKS`."""
    contents = Contents(Counter(), [])
    with reading(path) as file:
        header, entries = archive.read(file, str(path))
        steps = MIGRATIONS[: max(header.migrations, 1)]
        with (
            closing(SqliteDatabase(folder / DATABASE, steps)) as db,
            closing(SqliteStore(folder / GRAPH, CACHE_KIB)) as store,
        ):
            try:
                with db.transaction(), store.transaction():
                    for kind, some in groupby(map(contents.note, entries), lambda entry: entry[0]):
                        if kind == "row":
                            _put_rows(db, steps, some)
                        elif kind == "pack":
                            _put_packs(folder / PACKS, some)
                        else:
                            {"fact": _put_facts, "entity": _put_entities}[kind](store, some)
                    store.set_notes({name: header.graph[name] for name in GRAPH_NOTES if name in header.graph})
            except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
                raise InputError(f"{path} holds a line that no Bhashya backup has, so it was refused.") from None
    return header, contents


def _put_rows(database: Database, steps: tuple[str, ...], entries: Iterator[archive.Entry]) -> None:
    for name, some in groupby(entries, lambda entry: entry[1]):
        table = tables_of(steps)[name]
        database.many(table.insert, (tuple(v for v, _ in zip(row, table.columns, strict=True)) for _, _, row in some))


def _put_facts(store: Store, entries: Iterator[archive.Entry]) -> None:
    origins = {origin: origin for origin in get_args(Origin)}
    rows = (FactRow.of(_unjudged(Fact.model_validate_json(body)), origins[origin]) for _, origin, body in entries)
    for batch in bulk.batches(rows):
        store.create_facts(batch)


def _unjudged(fact: Fact) -> Fact:
    return fact.unjudged() if "standing" in fact.model_fields_set else fact


def _put_entities(store: Store, entries: Iterator[archive.Entry]) -> None:
    for batch in bulk.batches(Entity.model_validate_json(body) for _, body in entries):
        store.put_entities(batch)


def _put_packs(folder: Path, entries: Iterator[archive.Entry]) -> None:
    for _, name, text in entries:
        place = PureWindowsPath(name)  # it knows both kinds of slash
        if place.anchor or ".." in place.parts or place.suffix != ".toml":
            raise ValueError(name)
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
