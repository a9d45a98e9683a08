"""The sequence diagram and the scores, beside one step in detail."""

import streamlit as st

from bhashya.figures.dimensions import dimensions_figure
from bhashya.figures.sequence import sequence_figure
from bhashya.runs.explanation import chosen_step, decision_behind, writes
from bhashya.runs.progress import title_of
from bhashya.runs.reading import Reading, Step
from pages.widgets.text import draw, notice

_PLAIN = {"displayModeBar": False}


def view(reading: Reading) -> None:
    if reading.run.error:
        notice(reading.run.error, problem=True)
    if not (step := chosen_step(reading, st.query_params.get("step"))):
        notice("No step has been taken yet.")
        return
    left, right = st.container(key="stepping").columns([7, 5], gap="medium")
    with left:
        _figures(reading, step)
    with right:
        _chooser(reading, step)
        draw("step", reading=reading, step=step, decision=decision_behind(reading, step), writes=writes(reading, step))


def _figures(reading: Reading, step: Step) -> None:
    # A new key for each step clears Plotly's own selection, which would dim the other cards.
    key = f"sequence_{step.key}"

    def follow_click() -> None:
        for point in st.session_state[key].selection.points:
            st.query_params["step"] = point["customdata"]

    if reading.decision:
        threshold = reading.run.plan.rules.threshold
        draw("caption", title="Scores by step", text=f"A filled point meets the dashed threshold of {threshold:g}.")
        st.plotly_chart(dimensions_figure(reading), key="dimensions", config=_PLAIN)
    draw("caption", title="Sequence", text="Steps side by side ran in parallel. Choose one to open it.")
    figure = sequence_figure(reading, step)
    st.plotly_chart(figure, key=key, on_select=follow_click, selection_mode="points", config=_PLAIN)


def _chooser(reading: Reading, step: Step) -> None:
    names = {each.key: f"Step {each.round}: {title_of(each.node)}" for each in reading.steps}
    st.session_state["step"] = step.key
    st.selectbox(
        "Step",
        names,
        format_func=names.__getitem__,
        key="step",
        on_change=lambda: st.query_params.update(step=st.session_state["step"]),
        label_visibility="collapsed",
    )
