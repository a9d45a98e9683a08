"""Where a visitor is sent after signing in."""

import pytest
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response

from pages.entrance import returning

ORIGIN = "https://desk.example"


def request(path, **headers):
    return HTTPConnection({"type": "http", "path": path, "headers": MutableHeaders(headers).raw})


def sent_to(cookie, origin=ORIGIN):
    headers = MutableHeaders({"location": "/"})
    returning.redirect(request(returning.CALLBACK, cookie=cookie), headers, origin)
    return headers["location"]


@pytest.mark.parametrize(
    ("came_from", "rest"),
    [
        (f"{ORIGIN}/audit?run=1a&item=F%204", "audit?run=1a&item=F%204"),
        (f"{ORIGIN}//other.example", "/other.example"),
        (f"{ORIGIN}.other.example/audit", ""),
        (f"{ORIGIN}/search?q={'a' * 5000}", ""),
        ("", ""),
    ],
)
def test_only_an_address_of_the_workbench_is_kept(came_from, rest):
    response = returning.remember(request("/auth/start", referer=came_from), Response(), ORIGIN)
    assert sent_to(response.headers["set-cookie"].partition(";")[0]) == f"{ORIGIN}/{rest}"


def test_a_bad_cookie_stays_within_the_path():
    assert sent_to("bhashya_return=@other.example%0D%0A%5C") == f"{ORIGIN}/%40other.example%0D%0A%5C"


def test_without_sign_in_the_cookie_is_not_followed():
    assert sent_to("bhashya_return=%2Fother.example", origin="") == "/"
