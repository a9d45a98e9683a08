"""The form that proposes a sentence of an answer to the graph."""

import streamlit as st

from bhashya.audit import nominating
from bhashya.runs.reading import Reading
from pages import session
from pages.auditing.amending import DATE_HELP
from pages.entrance import visitor
from pages.graphing.editing import edge_fields, voice_fields
from pages.widgets.text import draw, errors_shown


def offer(reading: Reading) -> None:
    if label := st.query_params.get("propose"):
        st.dialog("Propose it to the graph", width="medium", on_dismiss=_close)(_form)(reading, label)


def _close() -> None:
    st.query_params.pop("propose", None)


def _form(reading: Reading, label: str) -> None:
    home, key, place = session.home(), f"{reading.run.id}-{label}", st.empty()
    with place.container(), errors_shown():
        visitor.require("reviewer")
        found = nominating.candidate(home, reading, label)
        draw("research_proposing", found=found)
        edge = edge_fields(home.graph, key, found.ends)
        date = st.text_input("Its date", found.date, key=f"date-{key}", help=DATE_HELP)
        view_of, fiction = voice_fields(key, found.fiction)
        if st.button("Propose it", type="primary"):
            fact = nominating.propose(home, found, edge(), date, view_of, fiction)
            with place:
                draw("research_proposed", fact=fact)
