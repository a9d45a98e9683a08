"""The Library page: the shelf, one work, one of its sections, or a book that waits to be saved."""

from pathlib import Path

import streamlit as st

from bhashya.errors import InputError
from pages.shelving import preview, section, shelf, work
from pages.widgets import adding
from pages.widgets.text import draw, notice

_JS = (Path(__file__).parent / "shelving" / "behaviour.js").read_text("utf-8")
_VIEWS = {"section": section.view, "preview": preview.view, "work": work.view}


def page() -> None:
    name = next((name for name in _VIEWS if st.query_params.get(name)), "")
    wanted = st.query_params.get(name, "")
    behaviour = st.components.v2.component("shelving_behaviour", js=_JS, isolate_styles=False)
    if cut := behaviour(key="shelving_behaviour", data=[f"{name} {wanted}"], on_split_change=lambda: None).split:
        preview.split(wanted, cut)
    with st.container():
        adding.what_was_added()
        if done := st.session_state.pop("library_done", ""):
            notice(done)
    if not name:
        shelf.view()
        return
    try:
        _VIEWS[name](wanted)
    except InputError as error:
        draw("library_lost", problem=str(error))
