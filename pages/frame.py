"""What every page shares: styles, links, the sidebar, and errors in plain words."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from bhashya.figures.markup import STYLES
from pages.auditing import reviewer
from pages.entrance import visitor
from pages.widgets import blind, outage, sidebar
from pages.widgets.text import errors_shown

_HERE = Path(__file__).parent
_CSS = STYLES + (_HERE / "frame.css").read_text("utf-8")
_JS = (_HERE / "frame.js").read_text("utf-8")


def draw(page: StreamlitPage, pages: Mapping[str, StreamlitPage]) -> None:
    st.session_state["pages"] = pages
    behaviour = st.components.v2.component("behaviour", css=_CSS, js=_JS, isolate_styles=False)
    if link := behaviour(key="behaviour", on_link_change=lambda: None).link:
        path, _, query = link.partition("?")
        st.switch_page(pages.get(path.removeprefix("./"), page), query_params=dict(parse_qsl(query)))
    with errors_shown():
        if not visitor.admitted():
            return
        with st.sidebar:
            sidebar.reader()
        if not reviewer.recall():
            return
        with errors_shown():
            outage.announce()
            if blind.lets_through(page.url_path):
                page.run()
        with st.sidebar:
            sidebar.past_runs()
