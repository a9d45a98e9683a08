"""The shelf, the previews that wait, and the ways to add to them."""

import streamlit as st

from bhashya.audit import shelving
from bhashya.figures.shelf import shelf
from bhashya.texts import intake
from pages import session
from pages.entrance import visitor
from pages.widgets import adding, outage
from pages.widgets.text import draw, kept_problem, problem_kept

_FEW = 8


def view() -> None:
    home = session.home()
    st.title("Library", anchor=False)
    left, right = st.columns([7, 5], gap="large")
    with left:
        with st.container():
            kept_problem()
            if visitor.may("curator"):
                _waiting()
        works, words = home.library.works(), ""
        if len(works) > _FEW:
            words = st.text_input(
                "Find a work",
                placeholder="Find a work by title, author, translator, language or year",
                label_visibility="collapsed",
                key="find",
                bind="query-params",
                live=True,
            )
        draw("works", groups=shelf(works, outage.graph_if_reached(), words), total=len(works))
        if not any(work.sample for work in works):
            adding.sample_button()
    with right:
        adding.ways_to_add()


def _waiting() -> None:
    library = session.library_to_change()
    previews = library.previews.waiting()

    @problem_kept()
    def add_all() -> None:
        added = st.session_state["added"] = []
        for preview in previews:
            added.append(shelving.save(session.home(), library, preview.id))

    def discard_all() -> None:
        for preview in previews:
            library.previews.discard(preview.id)

    if previews:
        with st.container(border=True):
            rows = [(p, intake.outcome(library, p.work.id), shelving.earlier_division(library, p)) for p in previews]
            draw("library_waiting", previews=rows)
            with st.container(horizontal=True):
                visitor.button("curator", "Add all", type="primary", on_click=add_all)
                visitor.button("curator", "Discard all", on_click=discard_all)
