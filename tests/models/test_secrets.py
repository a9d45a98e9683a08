"""Servers echo every secret that they are sent. None may be found in anything that Bhashya keeps or shows."""

import gzip
import io
import logging
import zipfile
from base64 import b64encode

import pytest

from bhashya.export.formats import FORMATS
from bhashya.home import Home
from bhashya.settings import load_settings
from tests import search_server, servers
from tests.api.conftest import served  # noqa: F401
from tests.books import poems, shelve
from tests.fake_reader import honest
from tests.fake_researcher import researcher
from tests.inquiries import SIMPLE, TEXTS
from tests.neo4j.server import PASSWORD as NEO4J_PASSWORD
from tests.postgres.server import PASSWORD as DATABASE_PASSWORD
from tests.readings import command
from tests.search_server import SearchServer
from tests.servers import ModelServer
from tests.working import Workers, until

PASSWORD = "pa55-of-the-address"
SECRETS = [*servers.KEYS.values(), search_server.KEY, PASSWORD, b64encode(f"ana:{PASSWORD}".encode()).decode()]


def unpacked(data):
    yield data
    if data.startswith(b"\x1f\x8b\x08"):
        yield gzip.decompress(data)
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from map(archive.read, archive.namelist())


def leaks(secrets, files, outputs):
    places = {str(path): path.read_bytes() for path in files} | dict(enumerate(outputs))
    parts = [(at, part) for at, data in places.items() for part in unpacked(data)]
    return [(at, secret) for at, part in parts for secret in secrets if secret.encode() in part]


def echoing(value, echo, field=""):
    if isinstance(value, dict):
        return {name: echoing(inner, echo, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [echoing(inner, echo) for inner in value]
    return f"{value} {echo}" if field in ("text", "reading", "why") else value


@pytest.mark.slow
def test_no_secret_is_kept_or_shown(home, provider, served, capsys, caplog, monkeypatch, tmp_path):  # noqa: F811
    caplog.set_level(logging.DEBUG)
    outputs, fault = [], None
    echo = f"{servers.KEYS[provider]} {PASSWORD} {SECRETS[-1]}"

    def answer(request):
        if fault:
            return fault
        try:
            reply = honest(request)
        except KeyError:
            reply = researcher(request)
        # The first try echoes in a reply that does not fit, the repair in one that does.
        return echoing(reply, echo) if "could not be used" in request.user else {echo: echo}

    def run(*arguments):
        result = command(capsys, *arguments)
        outputs.append((result.out + result.err).encode())
        return result

    page = search_server.result(
        f"https://example.org/{search_server.KEY}", f"{TEXTS['The Lantern Society']} {search_server.KEY}"
    )
    with ModelServer(answer) as server, SearchServer(lambda query: [page]) as tavily:
        for name, value in (server.env(provider) | tavily.env() | {"BHASHYA_MAX_CALLS": "40"}).items():
            monkeypatch.setenv(name, value.replace(server.url, server.url.replace("//", f"//ana:{PASSWORD}@")))
        _, work = shelve(load_settings(), poems(1))
        api = served(load_settings())
        assert run("read", work.id, 1).code == run("ask", SIMPLE, "--source", "web").code == 0
        for done in Home(load_settings()).runs.recent():
            for name in FORMATS:
                run("runs", "export", done.id, "--format", name, "--out", tmp_path / f"{done.id}.{name}")
        faults = [servers.wrong_key(echo), servers.server_error(echo), servers.json_validate_failed(echo)]
        faults += [servers.raw(status, echo.encode(), {"x-echo": echo}) for status in (200, 400, 403)]
        for fault in faults:
            server.look_up = lambda path, headers, fault=fault: fault
            assert run("read", work.id, 1).code == run("doctor").code == 1
        fault, tavily.answer = None, lambda query: search_server.error(400, search_server.KEY)
        assert "[key]" in run("ask", "Who led the society?", "--source", "web").err
        fault = servers.server_error(echo)
        outputs.append(api.post("/research", json={"question": "What comes down on the harbour wall?"}).content)
        assert b"[key]" in outputs[-1]
        for each in Home(load_settings()).runs.recent():
            run("runs", "show", each.id, "--json")
            outputs += [api.get(f"/runs/{each.id}{more}").content for more in ("", "/events")]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"bhashya.db", "research.db", "checkpoints"} <= {part for path in files for part in path.parts}
    assert leaks(SECRETS, files, [*outputs, caplog.text.encode()]) == []


@pytest.mark.postgres
@pytest.mark.neo4j
def test_nor_is_a_team_s(postgres, postgres_server, neo4j, served, capsys, caplog, monkeypatch, tmp_path):  # noqa: F811
    caplog.set_level(logging.DEBUG)
    outputs, client, token = [], "secret-of-the-client", "token-of-the-api-0123"

    def run(*arguments, **environment):
        with monkeypatch.context() as patch:
            for name, value in environment.items():
                patch.setenv(name, value)
            result = command(capsys, *arguments)
        outputs.append((result.out + result.err).encode())
        return result.code

    with ModelServer(honest) as server, Workers(tmp_path) as workers:
        sign_in = {"BHASHYA_PUBLIC_URL": server.url, "BHASHYA_OIDC_ISSUER": server.url, "BHASHYA_OIDC_CLIENT_ID": "id"}
        more = {"BHASHYA_OIDC_CLIENT_SECRET": client, "BHASHYA_READERS": "*@example.edu", "BHASHYA_API_TOKEN": token}
        for name, value in (server.env("openai") | sign_in | more | {"BHASHYA_PACKS": "none"}).items():
            monkeypatch.setenv(name, value)
        workers.start({})
        stored, work = shelve(load_settings(), poems(1))
        assert run("read", work.id, 1) == run("backup", tmp_path / "kept.bhashya") == 0
        (done,) = stored.runs.recent()
        for name in FORMATS:
            assert run("runs", "export", done.id, "--format", name, "--out", tmp_path / f"run.{name}") == 0
        api = served(load_settings())
        for path in (f"/runs/{done.id}", f"/runs/{done.id}/events", "/openapi.json"):
            outputs.append(api.get(path, headers={"authorization": f"Bearer {token}"}).raise_for_status().content)
        run("doctor")
        for slip in (
            {"BHASHYA_DATABASE_URL": postgres.replace("//bhashya:", "//nobody:")},
            {"BHASHYA_DATABASE_URL": postgres.replace("@", "/a@")},
            {"BHASHYA_DATABASE_URL": f"{postgres}?sslmode=surely"},
            {"BHASHYA_DATABASE_URL": postgres.replace("postgresql", "mysql")},
            {"NEO4J_USERNAME": "nobody"},
            {"NEO4J_DATABASE": "absent"},
            {"NEO4J_URI": neo4j.uri.replace("//", f"//neo4j:{NEO4J_PASSWORD}@")},
            {"BHASHYA_OIDC_CLIENT_SECRETS": client},
        ):
            assert 0 not in (run("doctor", **slip), run("kg", "facts", **slip))
        for (table,) in stored.database.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
            outputs.append(repr(stored.database.query(f"SELECT * FROM {table}")).encode())
        outputs.append(repr(neo4j.run("MATCH (n) RETURN properties(n)")).encode())
        postgres_server.stop()
        assert run("runs", "list")
        outputs.append(api.get("/works", headers={"authorization": f"Bearer {token}"}).content)
        until(lambda: "was lost" in workers.log(workers.started[0]))
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    secrets = [DATABASE_PASSWORD, NEO4J_PASSWORD, client, token, *servers.KEYS.values()]
    assert leaks(secrets, files, [*outputs, caplog.text.encode()]) == []
