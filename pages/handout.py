"""The Handout page: choose finished readings, tick comparisons, add notes, and take the files."""

from functools import partial
from typing import Any

import streamlit as st

from bhashya.export.formats import DOCUMENTS, write
from bhashya.export.handout import TITLE, Unit, by_text, comparisons, handout_document
from bhashya.runs.reading import Reading
from pages import session
from pages.widgets import blind
from pages.widgets.exporting import downloads
from pages.widgets.runchoice import current_first, names
from pages.widgets.text import draw

_MOST_UNITS = 20
_LONGEST_TITLE = 200
_LONGEST_NOTE = 10_000
_TEACHER, _STUDENT = "Teacher’s copy", "Student copy"


def page() -> None:
    st.title("Handout", anchor=False)
    home = session.home()
    readings = (run for run in session.runs_to_offer() if not (run.plan.replay_of or run.plan.research))
    runs = [run for run in readings if run.status == "done"]
    if not runs:
        draw("handout_invitation", has_runs=False)
        return
    labels, kept = current_first(names(runs)), _kept("handout_runs", [])
    # The browser holds a choice by its label. Sent again, it is not lost when a verdict marks it as stale.
    st.session_state["handout_runs"] = st.session_state["handout_runs"]
    chosen = st.multiselect(
        "Finished readings, in the order that you want them",
        labels,
        format_func=labels.__getitem__,
        filter_mode="contains",  # a fuzzy match would put them in another order
        max_selections=_MOST_UNITS,
        wrap=True,
        **kept,
    )
    choices, preview = st.columns([5, 6], gap="large")
    with choices:
        title = st.text_input("Title", placeholder=TITLE, max_chars=_LONGEST_TITLE, **_kept("handout_title", ""))
        texts = by_text(Reading.load(home, run_id) for run_id in chosen)
        units = [unit for text, its_readings in texts.items() for unit in _units(text, its_readings)]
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


def _units(text: str, readings: list[Reading]) -> list[Unit]:
    """Notes and ticks are kept by the text, so that they follow it to another reading."""
    key = f"handout_{text}"
    with st.container(border=True):
        draw("handout_unit", readings=[blind.as_seen(reading) for reading in readings])
        note = st.text_area("Your notes, shown in both copies", max_chars=_LONGEST_NOTE, **_kept(f"{key}_note", ""))
        ticked, offered = [], {c.id: c for reading in readings for c in comparisons(session.home(), reading)}.values()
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
    return [Unit(reading, ticked, note) for reading in readings]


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
