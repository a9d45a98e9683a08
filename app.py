"""The workbench: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from streamlit.navigation.page import StreamlitPage

from pages import startup
from pages.entrance import door
from pages.graphing.script import SCRIPT

_MENU = {
    "": {"read": "Read", "research": "Research", "audit": "Audit", "library": "Library"},
    "Explore": {"book": "Whole book", "atlas": "Atlas", "graph": "Graph", "search": "Search"},
    "Tools": {"quotations": "Quotations", "handout": "Handout", "trace": "Trace"},
}


def _page(name: str, title: str) -> StreamlitPage:
    """Its module is imported when it is first needed, so that no page waits for the others."""
    return st.Page(lambda: startup.load(f"pages.{name}").page(), title=title, url_path=name, default=name == "read")


def main() -> None:
    st.set_page_config(page_title="Bhashya", page_icon="📖", layout="wide", initial_sidebar_state=248)
    menu = {section: [_page(*entry) for entry in entries.items()] for section, entries in _MENU.items()}
    pages = {page.url_path: page for section in menu.values() for page in section}
    startup.load("pages.frame").draw(st.navigation(menu, position="top"), pages)
    startup.drawn.set()


_START = door.usable_settings()
# With a callable, a direct link to a page cannot skip the frame, as it can with scripts in pages/.
app = st.App(
    main,
    lifespan=startup.lifespan,
    routes=[SCRIPT],
    secrets=door.auth(_START),
    middleware=[Middleware(door.Door, _START)],
)
