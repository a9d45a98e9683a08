"""The Trace page: how a run came to its result."""

import streamlit as st

from pages import session
from pages.widgets import comparison, measures, playback, replaying, stepping
from pages.widgets.runchoice import choose_run
from pages.widgets.text import draw, errors_shown

_POLL_SECONDS = 0.5
_VIEWS = {
    "steps": stepping.view,
    "metrics": measures.view,
    "playback": playback.view,
    "replay": replaying.view,
    "diff": comparison.view,
}


def page() -> None:
    if not (run_id := session.current_run()):
        draw("untraced")
        return
    run = session.reading(run_id).run
    if "run" not in st.query_params:
        st.query_params["run"] = run.id
    # Playback lights up a text, and research has none.
    views = [name for name in _VIEWS if not (name == "playback" and run.plan.research)]
    view = st.query_params["view"] if st.query_params.get("view") in views else "steps"
    live = run.status == "running"

    title, chooser = st.columns([3, 2], gap="large", vertical_alignment="center")
    if view != "playback":
        with chooser:
            choose_run("Run", "run", run, keep={"view": view})
    with title:
        draw("trace", run=run, stale=session.reading(run.id).stale)
    draw("views", run=run, views=views, current=view)

    @st.fragment(run_every=_POLL_SECONDS if live else None)
    def chosen_view() -> None:
        with errors_shown():
            reading = session.reading(run.id)
            if live and reading.run.status != "running":
                st.rerun()
            _VIEWS[view](reading)

    chosen_view()
