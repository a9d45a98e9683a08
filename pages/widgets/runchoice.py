"""A list from which to choose a run, and the names that runs have in such lists."""

from collections import Counter
from collections.abc import Iterable
from textwrap import shorten

import streamlit as st

from bhashya.records.runs import Run
from pages import session

_OFFERED = 1000
_LONGEST_QUESTION = 50


def choose_run(label: str, parameter: str, current: Run | None, keep: dict[str, str]) -> None:
    """The choice goes into the address as `parameter`, beside what is to be kept there."""
    runs = {run.id: run for run in [*session.runs_to_offer(_OFFERED), *filter(None, [current])]}
    key = f"chosen_{parameter}"
    st.session_state[key] = current and current.id
    st.selectbox(
        label,
        runs,
        format_func=lambda run_id: f"{_name(runs[run_id])} · {run_id}",
        key=key,
        on_change=lambda: st.query_params.from_dict(keep | {parameter: st.session_state[key] or ""}),
        placeholder="Choose a run",
        filter_mode="contains",
    )


def names(runs: Iterable[Run]) -> dict[str, str]:
    """By id. Streamlit tells options apart by their names, so the later of two that are alike is numbered."""
    seen, found = Counter[str](), {}
    for run in sorted(runs, key=lambda run: (run.created, run.id)):
        seen[name := _name(run)] += 1
        found[run.id] = name + f" ({seen[name]})" * (seen[name] > 1)
    return found


def _name(run: Run) -> str:
    plan = run.plan
    parts = [
        plan.title,
        "research" if plan.research else shorten(plan.question, _LONGEST_QUESTION, placeholder="…"),
        "first reading" * plan.first_reading,
        "replay" if plan.replay_of else "read again" * bool(plan.again_of),
        f"{plan.reader} reader",
        run.begun,
    ]
    return " · ".join(filter(None, parts))
