"""Who may ask, and how often. It runs before a body is read."""

import math
import secrets
import time

from fastapi import Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bhashya.api.problems import LARGEST_BODY, Failure, too_large
from bhashya.origins import from_another_site, is_direct
from bhashya.settings import Settings

ASSETS = "/assets"
FETCHES_PER_START = 20

_PUBLIC = ("/", "/docs", "/openapi.json")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        try:
            if scope["type"] == "http":
                self._admit(Request(scope))
        except Failure as failure:
            app = failure.response()
        await app(scope, receive, send_with_headers)

    def _admit(self, request: Request) -> None:
        token, path = self._settings.api_token, request.scope["path"]
        # A website can point its own name at this machine, but it cannot know the token.
        if not token and not is_direct(request.headers):
            raise Failure(
                403, "Without BHASHYA_API_TOKEN this server answers only to localhost, with no proxy between."
            )
        if request.method == "GET" and (path in _PUBLIC or path.startswith(f"{ASSETS}/")):
            return
        if from_another_site(request.headers):
            raise Failure(403, "Another website may not use this server.")
        if token and not _bears(request, token.get_secret_value()):
            detail = "Send the value of BHASHYA_API_TOKEN in the header Authorization: Bearer TOKEN."
            raise Failure(401, detail, headers={"WWW-Authenticate": "Bearer"})
        if request.method == "POST":
            _check_body(request)
        self._count(request)

    def _count(self, request: Request) -> None:
        most, what = self._settings.api_rate, "starts"
        if request.method != "POST":
            most, what = most * FETCHES_PER_START, "fetches"
        limit, who = RateLimitItemPerMinute(most), request.client.host if request.client else ""
        if not self._limiter.hit(limit, what, who):
            wait = max(1, math.ceil(self._limiter.get_window_stats(limit, what, who).reset_time - time.time()))
            detail = f"The limit on {what} is {most} a minute (BHASHYA_API_RATE), so try again in {wait} s."
            raise Failure(429, detail, headers={"Retry-After": str(wait)})


def _bears(request: Request, token: str) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return secrets.compare_digest(given.strip().encode("latin-1"), token.encode()) and scheme.lower() == "bearer"


def _check_body(request: Request) -> None:
    # A form on another site can post anything but this type without the browser asking us first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Failure(415, "Send the body as JSON, with the header Content-Type: application/json.")
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        raise too_large()
