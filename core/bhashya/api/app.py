"""Puts the API together, and serves it."""

import socket

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from bhashya import __version__
from bhashya.api.guard import ASSETS, Guard
from bhashya.api.problems import LARGEST_BODY, handle_errors
from bhashya.api.routes import router
from bhashya.api.service import Service
from bhashya.errors import InputError
from bhashya.origins import is_private
from bhashya.settings import Settings


def create_app(settings: Settings) -> FastAPI:
    app = FastAPIOffline(
        title="Bhashya",
        summary="Close readings and cited answers.",
        version=__version__,
        redoc_url=None,
        static_url=ASSETS,
        swagger_ui_parameters={"validatorUrl": None},
        # A variable in the user's shell could otherwise send each request to a collector.
        telemetry={"auto_configure": False},
    )
    app.state.service = Service(settings)
    # The guard checks the token. This only tells the docs page to ask for it.
    bearer = [Depends(HTTPBearer(auto_error=False))] if settings.api_token else []
    app.include_router(router, dependencies=bearer, max_body_size=LARGEST_BODY)
    app.add_route("/", lambda request: RedirectResponse("/docs"), include_in_schema=False)
    app.add_middleware(Guard, settings=settings)
    handle_errors(app)
    return app


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    if not (settings.api_token or is_private(host)):
        raise InputError(f"Others could reach {host!r}, so set BHASHYA_API_TOKEN to a secret of 16 characters or more.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(f"Cannot listen on {host!r}, port {port}: {cause}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply's body waits for an acknowledgement
    return listener


def server_for(settings: Settings) -> uvicorn.Server:
    app = create_app(settings)
    # A client could dodge the rate limit by naming another address in a proxy's header.
    config = uvicorn.Config(app, log_level="warning", proxy_headers=False, ws="none", timeout_graceful_shutdown=5)
    server = uvicorn.Server(config)
    app.state.service.is_closing = lambda: server.should_exit
    return server
