"""Bringing facts in from a table, and taking the graph away."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import IO

import streamlit as st

from bhashya.graphfiles import exporting, importing
from bhashya.graphfiles.facts import Options
from bhashya.reading.wording import when
from bhashya.records.written_dates import Order
from pages import session
from pages.entrance import visitor
from pages.widgets.text import draw, errors_shown, notice

_LABELS = {".xlsx": "Excel", ".csv": "CSV", ".graphml": "GraphML", ".json": "JSON, with every verdict"}
_ORDERS: dict[Order | None, str] = {
    None: "As the table's other dates show",
    "day-first": "1 February 1905",
    "month-first": "2 January 1905",
}


def section() -> None:
    st.subheader("Import facts", anchor=False)
    st.caption(
        "One fact to a row, with its source. Nothing changes until you have seen the preview and pressed Import."
    )
    _downloads("facts-template", {".xlsx": "Template for Excel", ".csv": "Template as CSV"}, exporting.template)
    with errors_shown():
        _import()
    st.subheader("Export the graph", anchor=False)
    st.caption(
        "Excel, CSV and GraphML hold the facts that readings may use. JSON loses nothing. "
        f"Excel takes up to {exporting.MOST_XLSX_FACTS:,} facts."
    )
    _downloads("graph", _LABELS, partial(exporting.export, session.home()))


def _downloads(stem: str, labels: dict[str, str], write: Callable[[str, IO[bytes]], object]) -> None:
    """A file is built only when its button is pressed, outside the page's thread."""

    def build(name: str) -> bytes:
        write(name, out := BytesIO())
        return out.getvalue()

    with st.container(horizontal=True):
        for ending, label in labels.items():
            st.download_button(
                label, partial(build, stem + ending), stem + ending, key=stem + ending, on_click="ignore"
            )


def _import() -> None:
    visitor.require("curator")
    state, home = st.session_state, session.home()
    # A new key empties the uploader after an import.
    file = st.file_uploader("A table of facts, or a graph's JSON file", key=f"graph_file_{state.get('imports', 0)}")
    if file is None:
        if done := state.get("imported"):
            draw("graph_imported", done=done)
        return
    state.pop("imported", None)
    with st.container(horizontal=True):
        source = st.text_input("Source, for rows that name none", key="graph_file_source")
        order = st.selectbox(
            "01/02/1905 means", list(_ORDERS), format_func=_ORDERS.__getitem__, placeholder=_ORDERS[None]
        )
    options = Options(source, order)
    asked = file.file_id, options, home.graph.version
    if state.get("previewed", (None,))[0] != asked:
        try:
            with st.spinner("Reading the file…"):
                state["previewed"] = asked, importing.preview(home, file, file.name, options)
        except importing.BadRowsError as error:
            state["previewed"] = asked, error
    if isinstance(preview := state["previewed"][1], importing.BadRowsError):
        draw("graph_bad_rows", error=preview)
        return
    new = preview.new
    if not (new.facts or new.entities or new.verdicts):
        notice("This file holds nothing that the graph lacks.")
    elif st.button("Import", type="primary"):
        with st.spinner("Importing…"):
            state["imported"] = importing.import_file(home, file, file.name, options)
        state["imports"] = state.get("imports", 0) + 1
        st.rerun()
    dates = [when(fact.date) if fact.date else "undated" for fact in preview.first_facts]
    draw("graph_preview", preview=preview, dates=dates)
