"""Writes a backup while the home is in use.

The tables are read as they stood at one moment. Of the graph, only what packs and files supplied is kept: standings,
merges and a scholar's own facts follow from the verdicts, so the two cannot disagree after a restore.
"""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, NamedTuple

from bhashya import __version__
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.keeping import archive
from bhashya.keeping.tables import any_rows, tables_of
from bhashya.knowledge import bulk
from bhashya.knowledge.changes import SUPPLIED, VERSION
from bhashya.knowledge.packs import Packs, pack_folders, pack_texts
from bhashya.knowledge.sqlite import SqliteStore
from bhashya.knowledge.store import Store
from bhashya.reading.wording import count, listed
from bhashya.settings import Settings
from bhashya.storage.files import reading, writing
from bhashya.storage.migrations import MIGRATIONS

CACHE_KIB = 32_000
"""Of the embedded graph, which a single pass would fill for nothing."""
GRAPH_NOTES = (VERSION, SUPPLIED, "packs")
_NOUNS = {"works": "work", "runs": "run", "verdicts": "verdict", "import": "imported or proposed fact"}


class Contents(NamedTuple):
    counts: Counter[str]
    """Rows by table, and facts by origin."""
    packs: list[str]
    """The folders of the scholar's own packs, within the home."""

    def note(self, entry: archive.Entry) -> archive.Entry:
        if entry[0] in ("row", "fact"):
            self.counts[entry[1]] += 1
        elif entry[0] == "pack" and (folder := Path(entry[1]).parent.as_posix()) not in self.packs:
            self.packs.append(folder)
        return entry

    @property
    def summary(self) -> str:
        own = [count(len(self.packs), "pack") + " of your own"] if self.packs else []
        held = [count(self.counts[name], noun) for name, noun in _NOUNS.items() if self.counts[name]]
        return listed([*held, *own] or ["the home's drafts and edits"])


def holds_anything(home: Home) -> bool:
    """The packs' facts do not count, since they install themselves."""
    if any_rows(home.database, tables_of(MIGRATIONS).values()):
        return True
    return bool(home.store.verdicts_after(0)) or any(row.origin != "pack" for row in bulk.all_rows(home.store))


def own_packs(settings: Settings, inside: bool) -> list[Path]:
    """Those that lie inside the home, or outside it."""
    folders = set(Packs(settings.packs).folders) - set(pack_folders())
    return sorted(folder for folder in folders if folder.is_relative_to(settings.home.resolve()) == inside)


def back_up(settings: Settings, path: Path) -> Contents:
    if path.exists():
        with reading(path) as file:
            if file.read(1) and not archive.is_backup(file):
                raise InputError(f"{path} is not a Bhashya backup, so it was not written over: choose another name.")
    with closing(Home(settings)) as home:
        if not settings.neo4j_uri:
            home.store = SqliteStore(home.graph_file, CACHE_KIB)
        if not holds_anything(home):  # or a mistaken setting would put an empty backup over a good one
            raise InputError(f"The home {settings.home} holds nothing to back up: check BHASHYA_HOME.")
        if settings.neo4j_uri:  # other homes that share the graph may have left verdicts there
            home.write_back()
        with writing(path) as file:
            contents, whole = _write(home, settings, file, locked=False)
            if not whole:
                contents, _ = _write(home, settings, file, locked=True)
            file.flush()
            os.fsync(file.fileno())
    return contents


def _write(home: Home, settings: Settings, file: IO[bytes], locked: bool) -> tuple[Contents, bool]:
    """An import that lands while the graph is being read may be caught in part. With `locked`, it has to wait."""
    contents, store, whole = Contents(Counter(), []), home.store, True
    notes = {name: value for name, value in store.notes().items() if name in GRAPH_NOTES}

    def entries() -> Iterator[archive.Entry]:
        nonlocal whole
        with store.transaction() if locked else nullcontext():
            yield from _graph(store)
            whole = locked or store.notes().get(SUPPLIED) == notes.get(SUPPLIED)
        for table in tables_of(MIGRATIONS).values() if whole else ():
            yield from (("row", table.name, row) for page in table.pages(home.database) for row in page)
        for folder in own_packs(settings, inside=True):
            place = folder.relative_to(settings.home.resolve())
            yield from (("pack", (place / name).as_posix(), text) for name, text in pack_texts(folder).items())

    file.seek(0)
    file.truncate()
    header = archive.Header(bhashya=__version__, created=datetime.now(UTC).isoformat(timespec="seconds"), graph=notes)
    with home.database.snapshot():
        archive.write(file, header, map(contents.note, entries()))
    return contents, whole


def _graph(store: Store) -> Iterator[archive.Entry]:
    """Entities are never removed, so those read last include the ends of every fact."""
    pages = bulk.batches(bulk.all_rows(store))
    while True:
        with store.transaction():  # a verdict replaces a fact's node, which a search in Neo4j could miss meanwhile
            rows = next(pages, None)
        if not rows:
            break
        yield from (("fact", row.origin, row.body) for row in rows if row.origin != "verdict")
    yield from (("entity", entity.model_dump_json(exclude_defaults=True)) for entity in bulk.all_entities(store))
