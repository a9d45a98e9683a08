"""`bhashya library get`, against a mirror on loopback."""

import select
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.readings import LYRIC, command

START = b"Title: Harbour\nAuthor: Ada Vale\n\n*** START OF THE PROJECT GUTENBERG EBOOK HARBOUR ***\n\n" + LYRIC
BOOK = START + b"\n*** END OF THE PROJECT GUTENBERG EBOOK HARBOUR ***\n"
RESPONSES = {
    "7164": (200, BOOK, len(BOOK)),
    "1": (404, b"", 0),
    "2": (200, b"<html>Sign in to use this network.</html>", None),
    "3": (200, START, len(BOOK)),
    "4": (200, START, None),
}
REDIRECTS = {"5": "/cache/epub/7164/pg7164.txt"}


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        if elsewhere := REDIRECTS.get(self.path.split("/")[3]):
            self.send_response(302)
            self.send_header("location", elsewhere)
            self.end_headers()
            return
        status, body, length = RESPONSES[self.path.split("/")[3]]
        self.send_response(status)
        if length is not None:
            self.send_header("content-length", length)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def mirror(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("BHASHYA_GUTENBERG_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield
        server.shutdown()


def test_a_book_is_fetched_by_name(mirror, capsys):
    work = command(capsys, "library", "get", "gitanjali", "--json").json
    assert (work["title"], work["author"], work["units"]) == ("Harbour", "Ada Vale", 1)


@pytest.mark.parametrize(
    ("number", "cause"), [(1, "HTTP 404"), (2, "something other than"), (3, "cut off"), (4, "cut off")]
)
def test_a_failed_download_stores_nothing(mirror, capsys, number, cause):
    assert cause in command(capsys, "library", "get", number).error
    assert command(capsys, "library", "list", "--json").json == []


def test_a_redirect_is_followed_only_within_the_mirror(mirror, capsys, monkeypatch):
    assert command(capsys, "library", "get", 5, "--json").json["title"] == "Harbour"
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setitem(REDIRECTS, "6", f"http://127.0.0.1:{other.getsockname()[1]}/")
        assert "redirected to another site" in command(capsys, "library", "get", 6).error
        assert select.select([other], [], [], 0)[0] == []


def test_a_closed_port_is_reported(capsys, monkeypatch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("BHASHYA_GUTENBERG_MIRROR", f"http://127.0.0.1:{held.getsockname()[1]}")
        assert "no network" in command(capsys, "library", "get", "gitanjali").error
