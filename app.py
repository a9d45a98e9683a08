"""The workbench: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages import atlas, audit, book, frame, graph, handout, library, quotations, read, research, search, startup, trace
from pages.entrance import door
from pages.graphing.drawing import SCRIPT

_MENU = {
    "": ("", "research", "audit", "library"),
    "Explore": ("book", "atlas", "graph", "search"),
    "Tools": ("quotations", "handout", "trace"),
}


def main() -> None:
    st.set_page_config(page_title="Bhashya", page_icon="📖", layout="wide")
    pages = {
        "": st.Page(read.page, title="Read", default=True),
        "research": st.Page(research.page, title="Research", url_path="research"),
        "book": st.Page(book.page, title="Whole book", url_path="book"),
        "audit": st.Page(audit.page, title="Audit", url_path="audit"),
        "atlas": st.Page(atlas.page, title="Atlas", url_path="atlas"),
        "graph": st.Page(graph.page, title="Graph", url_path="graph"),
        "trace": st.Page(trace.page, title="Trace", url_path="trace"),
        "handout": st.Page(handout.page, title="Handout", url_path="handout"),
        "search": st.Page(search.page, title="Search", url_path="search"),
        "quotations": st.Page(quotations.page, title="Quotations", url_path="quotations"),
        "library": st.Page(library.page, title="Library", url_path="library"),
    }
    menu = {section: [pages[name] for name in names] for section, names in _MENU.items()}
    frame.draw(st.navigation(menu, position="top"), pages)


_START = door.usable_settings()
# With a callable, a direct link to a page cannot skip the frame, as it can with scripts in pages/.
app = st.App(
    main,
    lifespan=startup.lifespan,
    routes=[SCRIPT],
    secrets=door.auth(_START),
    middleware=[Middleware(door.Door, _START)],
)
