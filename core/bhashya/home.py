"""Everything stored, under BHASHYA_HOME or by a team. Parts open on first use, so small commands start quickly."""

from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bhashya.errors import InputError, StorageError
from bhashya.knowledge.changes import VERSION
from bhashya.knowledge.graph import Graph
from bhashya.knowledge.packs import Packs
from bhashya.knowledge.sqlite import GRAPH_MIGRATIONS, SqliteStore
from bhashya.knowledge.store import Store
from bhashya.ledger.ledger import Ledger
from bhashya.ledger.reliance import Reliance
from bhashya.ledger.sayings import Sayings
from bhashya.ledger.writeback import is_written, write_back
from bhashya.log.queue import Queue
from bhashya.log.runs import RunLog
from bhashya.records.base import digest
from bhashya.settings import Settings
from bhashya.storage.database import Database, refuse_newer
from bhashya.storage.drafts import Drafts
from bhashya.storage.migrations import MIGRATIONS
from bhashya.storage.notes import Notes
from bhashya.storage.sqlite import SqliteDatabase, version_of
from bhashya.texts.library import Library

if TYPE_CHECKING:
    from bhashya.texts.concordance import Concordance
    from bhashya.texts.motifs.families import Families
    from bhashya.texts.search.index import Index

RESTORING = "restoring"
"""The draft that marks a home whose restore has not ended."""


class Home:
    def __init__(self, settings: Settings, unfinished: bool = False) -> None:
        self.folder, self._settings = settings.home, settings
        self.team: str | None = None
        """The name of the team's database, in team mode."""
        self._queue: Queue | None = None
        self.database = self._open()
        self.library = Library(self.database)
        self.runs = RunLog(self.database, self._queue)
        self.drafts = Drafts(self.database)
        self.notes = Notes(self.database)
        self.ledger = Ledger(self.database)
        self.reliance = Reliance(self.database)
        self.sayings = Sayings(self.database)
        self._graph: tuple[dict[str, str], Graph] | None = None
        self._index: tuple[int, Index] | None = None
        if not unfinished and self.drafts.get(RESTORING, False):
            self.close()
            raise StorageError("A restore of this home has not finished: if it was cut short, run it again.")

    def close(self) -> None:
        self.database.close()
        if "store" in vars(self):
            self.store.close()

    def _open(self) -> Database:
        if not (url := self._settings.database_url):
            # Now, or a home that is refused for its graph would already have been changed.
            refuse_newer(self.graph_file, version_of(self.graph_file), GRAPH_MIGRATIONS)
            return SqliteDatabase(self.folder / "bhashya.db", MIGRATIONS)
        if not (self._settings.neo4j_uri or self._settings.local_graph):
            raise InputError(
                "A team shares its graph through Neo4j, so set NEO4J_URI as well as BHASHYA_DATABASE_URL "
                "(or, if only this machine will ever use the database, BHASHYA_LOCAL_GRAPH=true)."
            )
        from bhashya.storage.postgres.database import PostgresDatabase  # the driver is slow to import

        database = PostgresDatabase(url.get_secret_value(), MIGRATIONS)
        self.team, self._queue = database.team, Queue(database)
        return database

    @property
    def graph_file(self) -> Path:
        """A team's is apart, or the verdicts in a scholar's own graph would pass into the team's ledger."""
        return self.folder / (f"graph-{self.team}.db" if self.team else "graph.db")

    @property
    def graph(self) -> Graph:
        """With the packs in place and every verdict written back, including any that a crash or an outage left over."""
        # A server may have several homes. The embedded graph has one, and moves with it.
        store, name = self.store, (self.team or digest(str(self.folder))[:12]) if self._settings.neo4j_uri else "own"
        if not self._packs.are_in(notes := store.notes()):
            self._packs.install(store)
            notes = store.notes()
        if not is_written(self.ledger, notes, name):
            write_back(self.ledger, store, name)
            notes = store.notes()
        if not (last := self._graph) or last[0] != notes:
            last = self._graph = notes, Graph(store, int(notes.get(VERSION, 0)))
        return last[1]

    def write_back(self) -> None:
        _ = self.graph

    def transaction(self) -> AbstractContextManager[None]:
        """Of everything but the graph."""
        return self.database.transaction()

    @property
    def index(self) -> "Index":
        """Of the works that the library holds now."""
        from bhashya.texts.search.index import Index

        stamp = self.library.stamp()
        if not (last := self._index) or last[0] != stamp:
            last = self._index = stamp, Index(self.folder / "cache", self.library)
        return last[1]

    @cached_property
    def store(self) -> Store:
        """As it is, which may be behind the packs and the ledger. Readers use `graph`."""
        if not self._settings.neo4j_uri:
            return SqliteStore(self.graph_file)
        from bhashya.knowledge.neo4j import Neo4jStore  # the driver is slow to import

        return Neo4jStore(self._settings)

    @cached_property
    def _packs(self) -> Packs:
        return Packs(self._settings.packs)

    @cached_property
    def families(self) -> "Families":
        from bhashya.texts.motifs.families import Families

        return Families(self.database)

    @cached_property
    def concordance(self) -> "Concordance":
        from bhashya.texts.concordance import Concordance

        return Concordance(self.folder / "cache", self.library)
