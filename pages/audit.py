"""The Audit page: a reading's three queues, proposals, the inbox, disagreements and practice verdicts."""

from contextlib import suppress

import streamlit as st

from bhashya.audit.proposals import total
from bhashya.errors import BhashyaError
from pages import session
from pages.auditing import across_runs, one_run, proposals, reviewer
from pages.entrance import visitor
from pages.widgets import outage
from pages.widgets.text import errors_shown

_VIEWS = {
    "reading": ("This reading", one_run.view),
    "proposals": ("Proposals", proposals.view),
    "inbox": ("Inbox", across_runs.inbox),
    "disagreements": ("Disagreements", across_runs.disagreements),
    "practice": ("Practice verdicts", across_runs.practice),
}


def page() -> None:
    if not (who := reviewer.identify("reviewer")):
        return
    name = st.query_params.get("view", "reading")
    st.session_state["view"] = name = name if name in _VIEWS else "reading"
    labels = {key: label for key, (label, _) in _VIEWS.items()}
    # In its own view the heading has the count, and keeps up with each verdict. The frame reports an outage.
    with suppress(BhashyaError):
        if name != "proposals" and (waiting := total(session.home())):
            labels["proposals"] += f" ({waiting:,})"
    proposals.forget()  # more may have been proposed since the page was last drawn whole
    st.segmented_control(
        "View",
        _VIEWS,
        format_func=labels.__getitem__,
        key="view",
        required=True,
        label_visibility="collapsed",
        on_change=_change_view,
    )

    # A verdict redraws only this part, which keeps the next item quick.
    @st.fragment
    def view() -> None:
        with errors_shown():
            visitor.require("reviewer")
            _VIEWS[name][1](who)
        outage.watch()

    view()


def _change_view() -> None:
    st.session_state.pop("inbox", None)
    st.query_params.from_dict({"view": st.session_state["view"]})
