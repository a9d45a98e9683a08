"""What happens once, as the server starts."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # Streamlit imports it on first need, and plotly fails if it draws in another thread while that is half done.
    import_module("pandas")
    threading.Thread(target=_prepare, daemon=True).start()
    yield


def _prepare() -> None:
    if not st.get_option("server.headless"):
        webbrowser.open(f"http://{st.get_option('browser.serverAddress')}:{st.get_option('server.port')}")
    # Slow to import, and better paid for now than on the first click.
    import_module("bhashya.runs.traversal")
    import_module("pyvis.network")
    import_module("plotly.graph_objects").Figure({"data": [{"type": "scatter"}], "layout": {"shapes": [{}]}})
