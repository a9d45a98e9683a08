"""Installing the packs costs as much as a reading, so new homes share one installation."""

from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bhashya.home import Home
from bhashya.knowledge.packs import Packs
from bhashya.settings import Settings
from tests.postgres.switch import IS_ON


@cache
def _graph(folders):
    with TemporaryDirectory() as scratch:
        with closing(Home(Settings(home=Path(scratch), packs=",".join(map(str, folders))))) as home:
            home.write_back()
        return home.graph_file.read_bytes()


def packed(settings):
    """Gives a personal home that has no graph yet the one that it would make. Returns the settings."""
    file = settings.home / "graph.db"
    if not (IS_ON or settings.database_url or settings.neo4j_uri or file.exists()):
        settings.home.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_graph(tuple(Packs(settings.packs).folders)))
    return settings
