"""A list from which to choose a run."""

import streamlit as st

from bhashya.records.runs import Run
from pages import session

_OFFERED = 1000


def choose_run(label: str, parameter: str, current: Run | None, keep: dict[str, str]) -> None:
    """The choice goes into the address as `parameter`, beside what is to be kept there."""
    runs = {run.id: run for run in [*session.runs_to_offer(_OFFERED), *filter(None, [current])]}
    key = f"chosen_{parameter}"
    st.session_state[key] = current and current.id
    st.selectbox(
        label,
        runs,
        format_func=lambda run_id: _name(runs[run_id]),
        key=key,
        on_change=lambda: st.query_params.from_dict(keep | {parameter: st.session_state[key] or ""}),
        placeholder="Choose a run",
        filter_mode="contains",
    )


def _name(run: Run) -> str:
    kind = "replay" if run.plan.replay_of else "research, " * bool(run.plan.research) + run.plan.reader
    return f"{run.plan.title} · {kind} · {run.local_time} · {run.id}"
