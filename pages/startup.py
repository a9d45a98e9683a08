"""What happens once, as the server starts: first what the first page needs, then what the first click needs."""

import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from types import ModuleType

import streamlit as st

drawn = threading.Event()
"""Set once any page has been drawn."""

_PATIENCE_SECONDS = 5
_importing = threading.Lock()


def load(name: str) -> ModuleType:
    """One import at a time: two threads that enter a package by different modules can wait for each other."""
    if name in sys.modules:
        return import_module(name)
    with _importing:
        return import_module(name)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # A page gives up the interpreter at each query, and beside a run would wait 5 ms each time to have it back.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_prepare, daemon=True).start()
    yield


def _prepare() -> None:
    if not st.get_option("server.headless"):
        address = f"http://{st.get_option('browser.serverAddress')}:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    # The browser takes as long to load its own scripts.
    load("pages.frame")
    load("pages.read")
    drawn.wait(_PATIENCE_SECONDS)
    load("bhashya.runs.traversal")
