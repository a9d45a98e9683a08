"""The Handout page: choose finished readings, tick comparisons, add notes, and take the files."""

from functools import partial
from typing import Any

import streamlit as st

from bhashya.export.formats import DOCUMENTS, write
from bhashya.export.handout import TITLE, Unit, comparisons, handout_document
from bhashya.runs.reading import Reading
from pages import session
from pages.widgets.exporting import downloads
from pages.widgets.runchoice import names
from pages.widgets.text import draw

_MOST_UNITS = 20
_LONGEST_TITLE = 200
_LONGEST_NOTE = 10_000
_TEACHER, _STUDENT = "Teacher’s copy", "Student copy"


def page() -> None:
    st.title("Handout", anchor=False)
    home = session.home()
    readings = (run for run in session.runs_to_offer() if not (run.plan.replay_of or run.plan.research))
    runs = {run.id: run for run in readings if run.status == "done"}
    if not runs:
        draw("handout_invitation", has_runs=False)
        return
    chosen = st.multiselect(
        "Finished readings, in the order that you want them",
        runs,
        format_func=names(runs.values()).__getitem__,
        max_selections=_MOST_UNITS,
        wrap=True,
        **_kept("handout_runs", []),
    )
    choices, preview = st.columns([5, 6], gap="large")
    with choices:
        title = st.text_input("Title", placeholder=TITLE, max_chars=_LONGEST_TITLE, **_kept("handout_title", ""))
        units = [_unit(Reading.load(home, run_id)) for run_id in chosen]
    with preview:
        if units:
            _preview(units, title)
        else:
            draw("handout_invitation", has_runs=True)


def _kept(key: str, empty: object) -> dict[str, Any]:
    """A widget's arguments, such that its value is saved as it changes and is there after a refresh."""
    drafts = session.drafts()
    if key not in st.session_state:
        st.session_state[key] = drafts.get(key, empty)
    return {"key": key, "on_change": lambda: drafts.put(key, st.session_state[key])}


def _unit(reading: Reading) -> Unit:
    key = f"handout_{reading.run.id}"
    with st.container(border=True):
        draw("handout_unit", reading=reading)
        note = st.text_area("Your notes, shown in both copies", max_chars=_LONGEST_NOTE, **_kept(f"{key}_note", ""))
        ticked, offered = [], comparisons(session.home(), reading)
        if offered:
            with st.expander(f"Passages for comparison ({len(offered)})"):
                for number, comparison in enumerate(offered, 1):
                    box, words = st.columns([1, 14], gap="xsmall")
                    if box.checkbox(
                        f"Include comparison {number}",
                        label_visibility="collapsed",
                        **_kept(f"{key}_{comparison.id}", False),
                    ):
                        ticked.append(comparison)
                    with words:
                        draw("handout_comparison", comparison=comparison)
    return Unit(reading, ticked, note)


def _preview(units: list[Unit], title: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        copy = st.radio(
            "Copy",
            [_TEACHER, _STUDENT],
            horizontal=True,
            label_visibility="collapsed",
            key="handout_copy",
            persist_state="session",
        )
        # A download button alone could be pressed before a note that is still being typed has arrived.
        wanted = st.button("Make the files", type="primary")
    document = handout_document(session.home(), units, title, student=copy == _STUDENT)
    with st.container():
        if wanted:
            downloads("handout", f"{copy} {document.title}", DOCUMENTS, partial(write, document))
    with st.container(border=True, height=720):
        draw("paper", document=document)
