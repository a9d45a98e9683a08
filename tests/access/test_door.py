"""The door alone, before an app that would answer anything."""

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from pages.entrance import door

SIGN_IN = {
    "PUBLIC_URL": "https://Bhashya.example:443/",
    "OIDC_ISSUER": "http://127.0.0.1:1",
    "OIDC_CLIENT_ID": "id",
    "OIDC_CLIENT_SECRET": "secret",
    "READERS": "ada@example.edu",
}


@pytest.fixture
def client(monkeypatch):
    def make(address="127.0.0.1", url="http://127.0.0.1:8501", **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"BHASHYA_{name}", value)
        monkeypatch.setattr(door.st, "get_option", {"server.address": address}.get)
        answer = Route("/{path:path}", lambda _: PlainTextResponse("data", headers={"set-cookie": "a=b"}))
        return TestClient(door.Door(Starlette(routes=[answer]), door.usable_settings()), url)

    return make


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", None])
def test_any_address_but_loopback_needs_sign_in(client, address):
    assert client().get("/").text == "data"
    assert client(address).get("/").status_code == 503


def test_the_socket_counts_when_another_server_runs_the_app(client):
    assert client(url="http://192.0.2.1").get("/", headers={"host": "localhost"}).status_code == 503


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via", "Host"])
def test_a_proxy_or_a_rebound_name_is_noticed(client, header):
    assert "BHASHYA_PUBLIC_URL" in client().get("/", headers={header: "other.example"}).text


@pytest.mark.parametrize("left_out", SIGN_IN)
def test_each_missing_setting_is_named(client, left_out):
    reply = client(url="https://bhashya.example", **SIGN_IN | {left_out: ""}).get("/media/a.csv")
    assert reply.status_code == 503
    assert [name for name in SIGN_IN if f"BHASHYA_{name}" in reply.text] == [left_out]


def test_a_declared_address_needs_sign_in_even_on_loopback(client, monkeypatch):
    running, served = client(), client(url="https://bhashya.example", **SIGN_IN)
    assert running.get("/").status_code == 503
    assert served.get("/", headers={"host": "127.0.0.1:8501"}).status_code == 421
    assert served.get("/", headers={"cookie": '_streamlit_user={"is_logged_in":true}'}).status_code == 401
    assert served.get("/oauth2callback").headers["set-cookie"] == "a=b; Secure"
    monkeypatch.setenv("BHASHYA_THRESHOLD", "high")
    assert served.get("/").status_code == 503
