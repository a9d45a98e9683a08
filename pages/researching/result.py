"""A research run: its steps while it lasts, then its answer, and the other route beside it."""

from typing import Any

import streamlit as st

from bhashya.figures.answer import shown, side
from bhashya.runs import answers, asking, report
from bhashya.runs.reading import Reading
from pages import session
from pages.entrance import visitor
from pages.widgets import blind, desk
from pages.widgets.comparison import comparison
from pages.widgets.text import draw, errors_shown

_RUNS_SEARCHED = 200


def view(reading: Reading) -> None:
    home, run_id, other_id = session.home(), reading.run.id, _beside(reading)

    def is_live() -> bool:
        return any(home.runs.get(key).status == "running" for key in (run_id, other_id) if key)

    live = is_live()

    @st.fragment(run_every=desk.POLL_SECONDS if live else None)
    def result() -> None:
        with errors_shown():
            if live and not is_live():
                st.rerun()
            other = blind.as_seen(Reading.load(home, other_id)) if other_id else None
            _draw(blind.as_seen(session.reading(run_id)), other)

    result()


def _beside(reading: Reading) -> str | None:
    """The newest run made to be compared with this one, or the one that this was made for."""
    made_for = reading.run.plan.research and reading.run.plan.research.beside
    for run in session.home().runs.recent(_RUNS_SEARCHED, batched=False):
        asked = run.plan.research
        if asked and not run.plan.replay_of and (asked.beside == reading.run.id or run.id == made_for):
            return run.id
    return None


def _draw(reading: Reading, other: Reading | None) -> None:
    home, state, answer = session.home(), reading.state, answers.answer_of(reading)
    draw("research_question", reading=reading, method=answers.method(reading))
    if not (answer and reading.run.status == "done"):
        draw("steps", reading=reading)
        desk.controls(reading)
        return
    values: dict[str, Any] = {"reading": reading, "answer": answer, "shown": shown(reading, home.library)}
    values["searched"] = answers.searched(state)
    draw("research_answer", **values)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(width="content"):
            desk.next_steps(reading)
        route = "the research graph" if answer.route == "single" else "a single pass"
        if not other and reading.run.plan.reader == "model" and visitor.button("reviewer", f"Compare with {route}"):
            asking.ask_beside(home, session.settings(), reading.run.id)
            st.rerun()
    with st.container():
        if other:
            sides = sorted([side(reading), side(other)], key=lambda each: not each.is_single)
            draw("research_beside", sides=sides, current=reading.run.id)
    draw("research_report", withheld=answers.withheld(state), caveat=report.CAVEAT, **values)
    if (earlier := reading.run.plan.again_of) and not blind.is_on():
        with st.expander("What changed"):
            comparison(Reading.load(home, earlier), reading)
    with st.expander("The steps"):
        draw("steps", reading=reading)
