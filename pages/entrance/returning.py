"""Takes a visitor back, after signing in, to the address that they came with."""

from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response

CALLBACK = "/oauth2callback"

_COOKIE = "bhashya_return"
_LONGEST = 2000
_SECONDS = 3600


def remember(request: HTTPConnection, response: Response, origin: str) -> Response:
    """The address is that of the page on which "Sign in" was pressed."""
    came_from = request.headers.get("referer", "")
    kept = quote(came_from.removeprefix(f"{origin}/"), safe="") if came_from.startswith(f"{origin}/") else ""
    response.set_cookie(_COOKIE, kept if len(kept) <= _LONGEST else "", _SECONDS, path=CALLBACK, httponly=True)
    return response


def redirect(request: HTTPConnection, headers: MutableHeaders, origin: str) -> None:
    """Whatever the cookie holds, it follows our own origin and a slash, and so cannot name another host.

    Without sign-in there is no origin, and a second slash would.
    """
    if origin and request.scope["path"] == CALLBACK and headers.get("location") == "/":
        headers["location"] = f"{origin}/" + quote(unquote(request.cookies.get(_COOKIE, "")), safe="/?&=%+:,")
