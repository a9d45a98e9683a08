"""Checks of where things are kept."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bhashya.errors import ServiceError, StorageError
from bhashya.home import Home
from bhashya.settings import Settings
from bhashya.storage.migrations import MIGRATIONS

LEAST_FREE = 200 * 10**6


def folder(settings: Settings) -> str:
    home = settings.home
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home) as file:
            file.write(b"?")
        free = shutil.disk_usage(home).free
    except OSError as error:
        raise StorageError(f"Cannot write in {home} ({error.strerror}), so mend that or set BHASHYA_HOME.") from None
    if free < LEAST_FREE:
        raise StorageError(f"The disk of {home} has only {free // 10**6} MB free, so make room on it.")
    return f"{home} can be written to, with {free / 10**9:.1f} GB free."


def database(settings: Settings) -> str:
    for path in sorted(settings.home.glob("*.db")):
        _check_file(path)
    home = Home(settings)
    with closing(home.database):
        kind = "PostgreSQL answers" if home.team else "SQLite is sound"
        return f"{kind}, in format {len(MIGRATIONS)}. Works in the library: {len(home.library.works()):,}."


def _check_file(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot read {path} ({error}), so check its permissions and try again.") from None
    except sqlite3.DatabaseError:
        verdict = "damaged"
    if verdict != "ok":
        raise StorageError(f"{path} is damaged, so keep a copy of it and bring back a backup with `bhashya restore`.")


def workers(settings: Settings) -> str:
    home = Home(settings)
    with closing(home.database):
        if not (home.runs.queue and home.runs.queue.standing("").has_workers):
            raise ServiceError("No worker is alive, so start one with `bhashya worker`.")
    return "A worker is alive."


def neo4j(settings: Settings) -> str:
    from bhashya.knowledge.neo4j import Neo4jStore  # the driver is slow to import

    with closing(Neo4jStore(settings, only_looking=True)) as store:  # to make the indexes would take too long
        return f"{store.name} answers."
