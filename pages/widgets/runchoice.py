"""A list from which to choose a run, and the names that runs have in such lists."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

import streamlit as st

from bhashya.records.runs import Run
from pages import session
from pages.widgets import blind

_OFFERED = 1000
_LONGEST_QUESTION = 50


def choose_run(label: str, parameter: str, current: Run | None, keep: dict[str, str]) -> None:
    """The choice goes into the address as `parameter`, beside what is to be kept there."""
    runs = [*session.runs_to_offer(_OFFERED), *filter(None, [current])]
    labels = current_first({run.id: f"{_name(run)} · {run.id}" for run in runs})
    key = f"chosen_{parameter}"
    st.session_state[key] = current and current.id
    st.selectbox(
        label,
        labels,
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: st.query_params.from_dict(keep | {parameter: st.session_state[key] or ""}),
        placeholder="Choose a run",
        filter_mode="contains",
    )


def current_first(labels: dict[str, str]) -> dict[str, str]:
    """Marks the stale runs and puts them last, unless that would tell a blind reviewer of a verdict."""
    stale = {} if blind.is_on() else session.home().reliance.faults(labels)
    return {run: "Stale · " * (run in stale) + labels[run] for run in sorted(labels, key=stale.__contains__)}


def names(runs: Sequence[Run]) -> dict[str, str]:
    """By id. Streamlit tells options apart by their names, so the later of two that are alike is numbered."""
    seen, found = Counter[str](), {}
    for run in sorted(runs, key=lambda run: (run.created, run.id)):
        seen[name := _name(run)] += 1
        found[run.id] = name + f" ({seen[name]})" * (seen[name] > 1)
    return {run.id: found[run.id] for run in runs}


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
