"""Puts a backup in a home's place.

It is first unpacked whole in a scratch folder. The tables then arrive in one step, with a mark that keeps the home
shut until the graph has followed. So a restore that is killed leaves the old home, or one that says it is unfinished.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bhashya.errors import InputError, StorageError
from bhashya.home import RESTORING, Home
from bhashya.keeping import staging
from bhashya.keeping.backup import CACHE_KIB, Contents, back_up, holds_anything
from bhashya.keeping.staging import DATABASE, GRAPH, PACKS
from bhashya.keeping.tables import tables_of
from bhashya.knowledge import bulk
from bhashya.knowledge.sqlite import SqliteStore
from bhashya.settings import Settings
from bhashya.storage.files import write_file
from bhashya.storage.migrations import MIGRATIONS

_CLOSE_IT = "is in use: stop its runs, and close the workbench and any worker, before restoring."


class Restored(NamedTuple):
    contents: Contents
    created: str
    aside: Path | None


def restore(settings: Settings, path: Path, replace: bool = False) -> Restored:
    folder = settings.home / "restoring"
    try:
        with FileLock(settings.home / "locks" / "restoring.lock", timeout=0):
            shutil.rmtree(folder, ignore_errors=True)
            try:
                return _restore(settings, path, replace, folder)
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except Timeout:
        raise InputError(f"Another restore into {settings.home} is going on.") from None
    except OSError as error:
        raise StorageError(f"Cannot restore into {settings.home}: {error.strerror}.") from None


def _restore(settings: Settings, path: Path, replace: bool, folder: Path) -> Restored:
    header, contents = staging.unpack(path, folder)
    packs = {settings.home / file.relative_to(folder / PACKS): file for file in (folder / PACKS).rglob("*.toml")}
    edited = [
        old for old, new in packs.items() if old.exists() and old.read_text("utf-8-sig") != new.read_text("utf-8")
    ]
    if (held := _is_held(settings, replace)) and not replace:
        raise InputError("The home is not empty: with --replace, what it holds is set aside first.")
    if edited and not replace:
        raise InputError(f"{edited[0]} differs from the backup's copy: with --replace, it is set aside first.")
    files = _embedded(settings)
    with closing(Home(Settings(home=folder))) as staged:
        staged.drafts.put(RESTORING, {"neo4j": settings.neo4j_uri})
        for file in files.values():
            _check_closed(file)
        aside = _set_aside(settings, held, [*files.values()] * held, edited) if held or edited else None
        if settings.database_url:
            _copy_tables(staged, settings)
    for name, file in files.items():
        _swap(folder / name, file)
    for place, file in packs.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        write_file(place, file.read_bytes())
    for rebuilt in ("checkpoints", "cache"):  # a checkpoint may be ahead of its restored log
        shutil.rmtree(settings.home / rebuilt, ignore_errors=True)
    with closing(Home(settings, unfinished=True)) as home:
        if settings.neo4j_uri:
            _copy_graph(folder / GRAPH, home)
        home.database.query("DELETE FROM drafts WHERE name = ?", RESTORING)
        with suppress(InputError):  # BHASHYA_PACKS may name a folder that has yet to be copied here
            home.write_back()
    return Restored(contents, datetime.fromisoformat(header.created).astimezone().strftime("%Y-%m-%d %H:%M"), aside)


def _embedded(settings: Settings) -> dict[str, Path]:
    """Where each of the scratch home's files goes, unless to a server. The one with the mark comes first."""
    files = {name: settings.home / name for name in (DATABASE, GRAPH)}
    if settings.database_url:
        with closing(Home(settings, unfinished=True)) as home:
            files = {GRAPH: home.graph_file}
    return {name: file for name, file in files.items() if not (name == GRAPH and settings.neo4j_uri)}


def _is_held(settings: Settings, replace: bool) -> bool:
    """What an unfinished restore left is not worth keeping. Files that cannot be read may be."""
    try:
        with closing(Home(settings, unfinished=True)) as home:
            _check_unattended(home)
            if settings.neo4j_uri:
                home.store.notes()  # so that a server that is down is met before anything changes
            if begun := home.drafts.get(RESTORING, None):
                if begun["neo4j"] != settings.neo4j_uri:  # nothing of this graph has been set aside
                    raise InputError("The unfinished restore began with another NEO4J_URI: finish it with the same.")
                return False
            if home.runs.running_outside_batches() or any(b.status == "running" for b in home.runs.batches.recent()):
                raise InputError(f"The home {_CLOSE_IT}")
            return holds_anything(home)
    except StorageError as error:
        if settings.database_url:
            raise
        if not replace:
            raise StorageError(f"{error} With --replace, the home is set aside as it is.") from None
        return True


def _check_unattended(home: Home) -> None:
    """Another machine would write the old graph's verdicts into the restored ledger."""
    if home.runs.queue and not home.runs.queue.is_unattended():
        raise InputError(
            "The team's database is in use: stop every workbench, worker and `bhashya serve`, "
            "on every machine, before restoring."
        )


def _check_closed(path: Path) -> None:
    """A process that has the old file open would go on writing to it, unseen."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path, timeout=1)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(f"{path} {_CLOSE_IT}") from None


def _set_aside(settings: Settings, held: bool, files: list[Path], packs: list[Path]) -> Path:
    """Files are copied as they are, even if damaged, and make a home of their own. A server's data needs a backup."""
    aside = settings.home / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    aside.mkdir()
    try:
        if held and (settings.database_url or settings.neo4j_uri):
            back_up(settings, aside / "before.bhashya")
        for old in filter(Path.exists, (*files, *(Path(f"{file}-wal") for file in files), *packs)):
            (new := aside / old.relative_to(settings.home)).parent.mkdir(parents=True, exist_ok=True)
            staging.copy_file(old, new)
    except BaseException:
        shutil.rmtree(aside)
        raise
    return aside


def _swap(new: Path, old: Path) -> None:
    for end in ("-wal", "-shm"):
        old.with_name(old.name + end).unlink(missing_ok=True)
    new.replace(old)


def _copy_tables(staged: Home, settings: Settings) -> None:
    tables = tables_of(MIGRATIONS).values()
    with closing(Home(settings, unfinished=True)) as home, home.transaction():
        _check_unattended(home)  # again, as setting aside takes a while
        if queue := home.runs.queue:
            queue.empty()
        if home.database.query("SELECT to_regclass('checkpoints')")[0][0]:
            home.database.query("TRUNCATE checkpoints, checkpoint_blobs, checkpoint_writes")
        for table in reversed(tables):
            home.database.query(f"DELETE FROM {table.name}")
        for table in tables:
            for rows in table.pages(staged.database):
                home.database.many(table.insert, rows)


def _copy_graph(path: Path, home: Home) -> None:
    from bhashya.knowledge.neo4j import Neo4jStore  # the driver is slow to import

    store = home.store
    assert isinstance(store, Neo4jStore)
    store.empty()
    with closing(SqliteStore(path, CACHE_KIB)) as staged:
        for entities in bulk.batches(bulk.all_entities(staged)):
            store.put_entities(entities)
        for rows in bulk.batches(bulk.all_rows(staged)):
            store.create_facts(rows)
        store.set_notes(staged.notes())
