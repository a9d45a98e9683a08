"""Serves the script that draws a network. A browser fetches it once, and only when it has a network to draw."""

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route


def _script(_: Request) -> FileResponse:
    from bhashya.figures.network import script_path  # the server starts without the figures

    return FileResponse(script_path(), media_type="text/javascript")


SCRIPT = Route("/vis-network.js", _script)
