"""Working blind: a reading is shown without its verdicts, and a page that cannot hide them asks first."""

import streamlit as st

from bhashya.runs.reading import Reading
from pages.widgets.text import draw

_SHOWING_VERDICTS = {"atlas", "graph", "handout", "trace"}


def is_on() -> bool:
    return bool(getattr(st.session_state.get("reviewer"), "blind", False))


def as_seen(reading: Reading) -> Reading:
    return reading.unreviewed() if is_on() else reading


def lets_through(path: str) -> bool:
    """Whether the page at `path` is to be drawn."""
    if not is_on() or path in st.session_state.setdefault("seen_anyway", set()):
        return True
    if path in _SHOWING_VERDICTS:
        draw("blind")
        st.button("Show it anyway", on_click=st.session_state["seen_anyway"].add, args=(path,))
    elif path in ("", "research"):
        draw("blind_reading")
    return path not in _SHOWING_VERDICTS
