"""The four metrics of a run, and a table of them over all runs."""

import streamlit as st

from bhashya.records.runs import Run
from bhashya.runs.metrics import METRICS, in_words, meanings
from bhashya.runs.reading import Reading
from pages import session
from pages.widgets.text import draw

_ROWS = 12


def view(reading: Reading) -> None:
    draw("metrics", metrics=meanings(reading), words=in_words(reading))
    home, first = session.home(), st.session_state.get("first_row", 0)
    runs = session.runs_to_offer(first + _ROWS + 1)[first:]
    rows = [(run, _finished(run.id) if run.status == "done" else _measured(run)) for run in runs[:_ROWS]]
    stale = home.reliance.faults([run.id for run in runs])
    draw("measured", metrics=METRICS, rows=rows, stale=stale, current=reading.run.id)
    if first or runs[_ROWS:]:
        with st.container(horizontal=True):
            _turn("Newer", first - _ROWS, possible=first > 0)
            _turn("Older", first + _ROWS, possible=bool(runs[_ROWS:]))


def _turn(label: str, row: int, possible: bool) -> None:
    st.button(label, disabled=not possible, on_click=st.session_state.update, kwargs={"first_row": max(row, 0)})


def _measured(run: Run) -> dict[str, str]:
    return in_words(Reading(run, session.home().runs.events(run.id)))


@st.cache_data(show_spinner=False, max_entries=5000)
def _finished(run_id: str) -> dict[str, str]:
    """A finished run's log never changes."""
    return _measured(session.home().runs.get(run_id))
