"""Runs the graph again from a run's record, and says whether the result is the same."""

import streamlit as st

from bhashya.runs import runner
from bhashya.runs.reading import Reading
from pages import session
from pages.entrance import visitor
from pages.widgets.text import draw, notice


def view(reading: Reading) -> None:
    run, home = reading.run, session.home()
    if run.plan.replay_of and run.status != "running":
        draw("replayed", replay=run)
    if run.status != "done":
        notice(f"This run is {run.status}, and only a finished run can be replayed.")
        return
    draw("replay")
    if visitor.button("reviewer", "Replay this run", type="primary"):
        # It asks nothing of a model, so it is soon over.
        with st.spinner("Replaying…"):
            started = runner.replay(home, session.settings(), run.id)
            started.thread.join()
        st.query_params["replay"] = started.run
        st.rerun()
    if (replay := st.query_params.get("replay")) and (found := home.runs.get(replay)).plan.replay_of == run.id:
        draw("replayed", replay=found)
