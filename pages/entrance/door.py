"""Every request and websocket message passes here first, so no page, callback or route can forget to ask."""

import secrets
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState

from bhashya import access
from bhashya.errors import BhashyaError
from bhashya.origins import from_another_site, is_direct, is_private
from bhashya.settings import Settings, load_settings
from pages import startup
from pages.entrance import cookie, returning

SERVED = "x-bhashya-served"
"""A header by which the pages know that they must ask who is there."""

_HEADERS = {
    # Streamlit runs a component's script from a blob. What matters here is that no other host is named.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; object-src 'none'; "
    "base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SIGNING_IN = ("/auth/login", returning.CALLBACK)
_BARE_REDRAW = BackMsg(rerun_script=ClientState()).SerializeToString()


def usable_settings() -> Settings:
    """A bad setting is reported on the page. Until it is mended, nobody can sign in."""
    with suppress(BhashyaError):
        return load_settings()
    return Settings()


def auth(start: Settings) -> dict[str, Any]:
    """The secrets that Streamlit's sign-in reads."""
    provider = access.provider(start)
    return {"auth": provider | {"cookie_secret": secrets.token_hex(32)}} if provider else {}


class Door:
    def __init__(self, app: ASGIApp, start: Settings) -> None:
        self._app, self._start, self._origin = app, start, access.origin(start)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == "/_stcore/health":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        served = self._is_served(request)

        async def receive_checked() -> Message:
            # Callbacks and fragments run without the frame. This runs only the frame, which turns the person away.
            message = await receive()
            if served and message["type"] == "websocket.receive" and self._turn_away(request):
                return {"type": "websocket.receive", "bytes": _BARE_REDRAW}
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                returning.redirect(request, headers := MutableHeaders(scope=message), self._origin)
                self._protect(headers, private=served and "/static/" not in scope["path"])
            await send(message)

        if from_another_site(request.headers) and not _is_link(request):
            answer: ASGIApp | None = _page("foreign")
        else:
            answer = self._answer(request) if served else None
        if answer and scope["type"] == "websocket":
            answer = WebSocketClose(1008)
        if served:
            MutableHeaders(scope=scope)[SERVED] = "1"
        await (answer or self._app)(scope, receive_checked, send_with_headers)

    def _is_served(self, request: HTTPConnection) -> bool:
        # The socket's own address counts too, since another server can run the app without Streamlit's options.
        addresses = st.get_option("server.address") or "", (request.scope.get("server") or [""])[0]
        alone = all(map(is_private, addresses)) and is_direct(request.headers)
        return bool(self._origin or not alone or usable_settings().public_url)

    def _answer(self, request: HTTPConnection) -> ASGIApp | None:
        """None lets the request through."""
        path = request.scope["path"]
        if not access.provider(self._start):
            return _page("unset", HTTPStatus.SERVICE_UNAVAILABLE, names=access.unset(self._start))
        if request.headers.get("host", "").lower() != self._origin.partition("://")[2]:
            return _page("elsewhere", HTTPStatus.MISDIRECTED_REQUEST, address=self._origin)
        if path == "/auth/start":
            return returning.remember(request, RedirectResponse(cookie.sign_in_address()), self._origin)
        if path == "/auth/logout":
            cookie.sign_out(cookie.claims(request))
            return None
        return None if path in _SIGNING_IN else self._turn_away(request)

    def _turn_away(self, request: HTTPConnection) -> ASGIApp | None:
        try:
            settings = load_settings()
        except BhashyaError:  # its words may name a path, and the visitor may be anyone
            return _page("broken", HTTPStatus.SERVICE_UNAVAILABLE)
        if names := access.unset(settings):
            return _page("unset", HTTPStatus.SERVICE_UNAVAILABLE, names=names)
        if not (person := cookie.person(cookie.claims(request), settings)):
            return _page("anonymous", HTTPStatus.UNAUTHORIZED)
        return None if person.role else _page("unlisted", person=person)

    def _protect(self, headers: MutableHeaders, private: bool) -> None:
        headers.update(_HEADERS)
        if private:
            headers["Cache-Control"] = "no-store"
        if self._origin.startswith("https"):  # Streamlit cannot tell that a proxy speaks HTTPS for it
            headers.raw[:] = [(name, value + b"; Secure" * (name == b"set-cookie")) for name, value in headers.raw]


def _is_link(request: HTTPConnection) -> bool:
    """Any site may link to a page, since opening one changes nothing. Signing out is a change."""
    opens = request.scope.get("method") == "GET" and request.headers.get("sec-fetch-dest") == "document"
    return opens and request.scope["path"] != "/auth/logout"


def _page(why: str, status: int = HTTPStatus.FORBIDDEN, **values: object) -> HTMLResponse:
    markup = startup.load("bhashya.figures.markup")  # the server starts without the figures
    return HTMLResponse(markup.render("door_page", why=why, **values), status)
