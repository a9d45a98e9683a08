"""Servers echo every secret that they are sent. None may be found in anything that Bhashya keeps or shows."""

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
from tests.readings import command
from tests.search_server import SearchServer
from tests.servers import ModelServer

PASSWORD = "pa55-of-the-address"
SECRETS = [*servers.KEYS.values(), search_server.KEY, PASSWORD, b64encode(f"ana:{PASSWORD}".encode()).decode()]


def unpacked(data):
    yield data
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from map(archive.read, archive.namelist())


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
    places = {str(path): path.read_bytes() for path in files} | {"log": caplog.text.encode()} | dict(enumerate(outputs))
    leaks = [
        (at, secret)
        for at, data in places.items()
        for part in unpacked(data)
        for secret in SECRETS
        if secret.encode() in part
    ]
    assert leaks == []
