import re

import pytest

from bhashya.api.app import listen
from bhashya.api.problems import LARGEST_BODY
from bhashya.errors import InputError
from bhashya.origins import is_private
from bhashya.settings import Settings
from tests.readings import command

TOKEN = "a-secret-of-some-length"


def test_only_loopback_is_private():
    assert all(map(is_private, ["127.0.0.1", "::1", "localhost"]))
    assert not any(map(is_private, ["0.0.0.0", "::", "", "0", "192.0.2.1", "localhost.example.com"]))


def test_serve_refuses_another_address_without_a_token(capsys, monkeypatch):
    monkeypatch.delattr("socket.create_server")  # so that a broken guard would open nothing
    assert "BHASHYA_API_TOKEN" in command(capsys, "serve", "--host", "0.0.0.0").error
    monkeypatch.setenv("BHASHYA_API_TOKEN", "short")
    assert "at least 16" in command(capsys, "serve", "--host", "0.0.0.0").error


def test_a_port_in_use_is_named():
    with listen(Settings(), "127.0.0.1", 0) as taken, pytest.raises(InputError, match="in use"):
        listen(Settings(), *taken.getsockname())


def test_another_website_cannot_drive_it(served):
    client = served()
    for headers in (
        {"host": "rebound.example:8000"},
        {"host": "rebound.example", "origin": "http://rebound.example"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"x-forwarded-for": "127.0.0.1"},
        {"sec-fetch-site": "cross-site"},
    ):
        assert client.get("/works", headers=headers).status_code == 403, headers
    for host in ("localhost:8000", "[::1]:8000", "[::1]", "127.0.0.1"):
        assert client.get("/works", headers={"host": host, "origin": f"http://{host}"}).status_code == 200
    for headers in ({}, {"content-type": "text/plain; application/json"}):
        assert client.post("/readings", content="{}", headers=headers).status_code == 415


def test_a_token_is_needed_once_it_is_set(served):
    client = served(api_token=TOKEN)
    for given in ("", "Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é".encode()):
        assert client.get("/works", headers={"authorization": given}).status_code == 401
    assert client.get("/works", headers={"authorization": f"Bearer {TOKEN}", "host": "desk.example"}).is_success
    assert "HTTPBearer" in client.get("/openapi.json").json()["components"]["securitySchemes"]


def test_a_large_body_is_refused_even_if_its_length_is_not_stated(served):
    client, body = served(), b" " * (LARGEST_BODY + 1)
    for content in (body, iter([body])):
        reply = client.post("/readings", content=content, headers={"content-type": "application/json"})
        assert (reply.status_code, "64,000 bytes" in reply.json()["detail"]) == (413, True)


def test_the_rate_limit_says_when_to_return(served):
    client = served(api_rate=2, api_token=TOKEN)
    client.headers["authorization"] = f"Bearer {TOKEN}"
    replies = [client.post("/readings", json={}, headers={"x-forwarded-for": f"192.0.2.{n}"}) for n in range(3)]
    assert [reply.status_code for reply in replies] == [422, 422, 429]
    assert 1 <= int(replies[-1].headers["retry-after"]) <= 60
    assert client.get("/works").is_success


def test_the_docs_page_is_served_from_here(served):
    client = served()
    page = client.get("/", follow_redirects=True)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "://" not in page.text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert [client.get(asset).status_code for asset in assets] == [200, 200, 200]
    assert "HTTPValidationError" not in client.get("/openapi.json").text
