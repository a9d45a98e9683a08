"""`bhashya doctor`."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from bhashya.doctor import examining
from bhashya.home import Home
from bhashya.settings import Settings, load_settings
from tests import servers
from tests.readings import command
from tests.search_server import KEY
from tests.servers import ModelServer

pytestmark = pytest.mark.sqlite  # a team's checks have a test of their own


@pytest.fixture
def doctor(capsys, monkeypatch):
    """The checks that failed, and all of them."""

    def run(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        result = command(capsys, "doctor", "--json")
        found = {check["check"]: check for check in json.loads(result.out)["checks"]}
        failed = {name: check["message"] for name, check in found.items() if check["status"] == "failed"}
        assert result.code == bool(failed)
        return failed, found

    return run


def test_with_nothing_set_up_nothing_fails(doctor):
    failed, found = doctor()
    assert (failed, found["Models"]["status"], found["Database"]["status"]) == ({}, "off", "ok")


def test_keys_and_models_are_checked_without_asking_a_model(doctor, provider):
    with ModelServer(None) as server:
        failed, found = doctor(**server.env(provider), TAVILY_API_KEY=KEY, BHASHYA_TAVILY_URL=server.url)
    assert (failed, server.requests) == ({}, [])
    assert sum("has the model" in check["message"] for check in found.values()) == (1 if provider == "openai" else 2)
    assert "7 of the plan's 1,000" in found["Tavily"]["message"]


def test_a_wrong_key_names_its_setting(doctor, provider):
    with ModelServer(None) as server:
        (key,) = (name for name in server.env(provider) if name.endswith("KEY"))
        failed, _ = doctor(**server.env(provider) | {key: "wrong"}, TAVILY_API_KEY="no", BHASHYA_TAVILY_URL=server.url)
    assert "TAVILY_API_KEY" in failed.pop("Tavily")
    assert {key in message for message in failed.values()} == {True}


@pytest.mark.parametrize("provider", ["groq", "gemini"])
def test_a_retired_model_names_its_setting(doctor, provider):
    setting = f"BHASHYA_{provider.upper()}_SMALL_MODEL"
    with ModelServer(None) as server:
        (message,) = doctor(**server.env(provider), **{setting: "retired"})[0].values()
    assert setting in message


def test_a_server_that_never_answers_does_not_hold_up_the_rest(doctor, monkeypatch):
    monkeypatch.setattr(examining, "SECONDS", 1)
    with ModelServer(None) as server:
        server.look_up = lambda path, headers: servers.hung()
        failed, found = doctor(**server.env("openai"))
    assert ("did not answer" in failed["Your server, local-model"], found["Home"]["status"]) == (True, "ok")


def test_a_damaged_home_and_a_full_disk(doctor, home, monkeypatch):
    Home(Settings(home=home)).database.close()
    data = (home / "bhashya.db").read_bytes()
    (home / "bhashya.db").write_bytes(data[:20_000] + b"\xff" * (len(data) - 20_000))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=5 * 10**6))
    failed, _ = doctor()
    assert ("bhashya restore" in failed["Database"], "5 MB" in failed["Home"]) == (True, True)


def test_a_newer_home(doctor, home):
    Home(Settings(home=home)).database.query("INSERT INTO migrations VALUES (999)")
    assert "upgrade" in doctor()[0]["Database"]


def test_settings_that_are_wrong_or_half_made(doctor):
    assert "BHASHYA_OIDC_ISSUER" in doctor(BHASHYA_OIDC_CLIENT_ID="bhashya")[0]["Sign-in"]
    assert "BHASHYA_THRESHOLD" in doctor(BHASHYA_THRESHOLD="high")[0]["Settings"]


def test_sign_in_needs_a_provider_at_the_issuer_s_address(doctor):
    client = {
        "BHASHYA_OIDC_CLIENT_ID": "id",
        "BHASHYA_OIDC_CLIENT_SECRET": "secret",
        "BHASHYA_READERS": "*@example.edu",
    }
    pages = {"/.well-known/openid-configuration": {"authorization_endpoint": "https://id.example.edu/authorize"}}
    with ModelServer(None) as server:
        server.look_up = lambda path, headers: servers.raw(200, pages.get(path, b"Welcome"))
        failed, found = doctor(**client, BHASHYA_PUBLIC_URL="https://b.example.edu/", BHASHYA_OIDC_ISSUER=server.url)
        assert (failed, "https://b.example.edu/oauth2callback" in found["Sign-in"]["message"]) == ({}, True)
        assert "BHASHYA_OIDC_ISSUER" in doctor(BHASHYA_OIDC_ISSUER=f"{server.url}/login")[0]["Sign-in"]


@pytest.mark.postgres
def test_a_teams_database_and_workers(doctor, postgres):
    failed, found = doctor()
    assert (list(failed), "PostgreSQL" in found["Database"]["message"]) == (["Workers"], True)
    with closing(Home(load_settings()).database) as database:
        database.query("SELECT procrastinate_register_worker_v1()")
    assert doctor()[0] == {}
    place = postgres.rpartition("@")[2].removeprefix("postgresql://")
    failed, found = doctor(BHASHYA_DATABASE_URL=f"postgresql://nobody:hidden-word@{place}")
    assert "BHASHYA_DATABASE_URL" in failed["Database"]
    assert "hidden-word" not in str(found)


@pytest.mark.neo4j
def test_neo4j(doctor, neo4j):
    assert (doctor()[1]["Neo4j"]["status"], neo4j.run("MATCH (n) RETURN n")) == ("ok", [])
    assert "NEO4J_PASSWORD" in doctor(NEO4J_PASSWORD="not-the-password")[0]["Neo4j"]
