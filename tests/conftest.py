import os
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings as hypothesis_settings

from bhashya.models.pacing import PACES
from bhashya.settings import PREFIX, Settings, load_settings, variable
from bhashya.storage.sqlite import SqliteDatabase
from tests.neo4j.server import Neo4jServer
from tests.postgres.server import PostgresServer
from tests.postgres.switch import IS_ON, Switch

SHARED = Path(__file__).resolve().parents[2] / "shared"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a new home and working folder, and none of the developer's keys."""
    ours = {variable(field) for field in Settings.model_fields}
    for name in list(os.environ):
        if name in ours or name.startswith(PREFIX):
            monkeypatch.delenv(name)
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    PACES.clear()
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """Only a power cut could tell the difference."""
    opening = SqliteDatabase.__init__

    def hasty(self, *arguments):
        opening(self, *arguments)
        self.query("PRAGMA synchronous = OFF")

    with patch.object(SqliteDatabase, "__init__", hasty):
        yield


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    with Neo4jServer(tmp_path_factory.mktemp("neo4j")) as server:
        yield server


@pytest.fixture
def neo4j(neo4j_server, home, monkeypatch):
    """An empty server, named in the environment."""
    neo4j_server.empty()
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    return neo4j_server


@pytest.fixture(params=["sqlite", pytest.param("neo4j", marks=pytest.mark.neo4j)])
def backend(request, home):
    """Runs a test on each back end, and gives the settings that choose it."""
    if request.param == "neo4j":
        request.getfixturevalue("neo4j")
    return load_settings()


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory):
    with PostgresServer(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture
def postgres(postgres_server, home, monkeypatch):
    """The address of a new database, named in the environment. The graph stays local unless `neo4j` is used too."""
    url = postgres_server.new_database()
    monkeypatch.setenv("BHASHYA_DATABASE_URL", url)
    monkeypatch.setenv("BHASHYA_LOCAL_GRAPH", "true")
    yield url
    postgres_server.start()  # the test may have stopped it
    postgres_server.drop_database(url)


@pytest.fixture(scope="session", autouse=IS_ON)
def switch(postgres_server):
    with Switch(postgres_server).applied() as applied:
        yield applied


@pytest.fixture(autouse=IS_ON)
def switched_home(request, switch, home, monkeypatch):
    """The environment names the home's database too, for the processes that a test starts."""
    if request.node.get_closest_marker("sqlite") or {"postgres", "storage"} & set(request.fixturenames):
        monkeypatch.setattr(switch, "paused", True)
    else:
        monkeypatch.setenv("BHASHYA_DATABASE_URL", switch.url(home))
        monkeypatch.setenv("BHASHYA_LOCAL_GRAPH", "true")
    yield
    switch.drop(home)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def storage(request, home):
    """Runs a test on each database, and gives the settings that choose it."""
    if request.param == "postgres":
        request.getfixturevalue("postgres")
    return load_settings()


@pytest.fixture(scope="session")
def corpus():
    if not (SHARED / "corpus").is_dir():
        pytest.skip("needs the test corpus in ../shared/corpus")
    return SHARED / "corpus"
