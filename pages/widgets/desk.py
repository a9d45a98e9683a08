"""The passage on the left; the steps and the reading on the right."""

from collections.abc import Sequence

import streamlit as st

from bhashya.figures.cards import cards
from bhashya.figures.passage import passage
from bhashya.figures.timeline import timeline
from bhashya.log.queue import NO_WORKER
from bhashya.reading.situation import Situation
from bhashya.records.reading import Observation
from bhashya.records.texts import Section
from bhashya.runs import report, runner
from bhashya.runs.reading import Reading
from bhashya.runs.review import judged_items
from bhashya.texts.selection import Range
from pages import session
from pages.entrance import visitor
from pages.widgets import blind, exporting, scanning, scope
from pages.widgets.comparison import comparison
from pages.widgets.text import draw, errors_shown, notice

POLL_SECONDS = 0.25
_COLUMNS = [5, 6]


def unread(here: Situation) -> None:
    work, unit = here.work, here.unit
    left, right = st.columns(_COLUMNS, gap="large")
    with left.container(key="passage"):
        _passage(unit, (), title=work.title_of(unit.number), byline=work.byline)
    with right:
        draw("invitation", kind="passage" if here.passage else work.unit_kind)
        if work.units > 1:
            draw("book_link", work=work)
        scope.selecting(here)
        scope.along(here)


def _passage(unit: Section, observations: Sequence[Observation], span: Range | None = None, **about: object) -> None:
    marks = scanning.marks(unit)
    draw("passage", "stretch", unit=unit, paragraphs=passage(unit, observations, *span or ()), marks=marks, **about)


def run(run_id: str, asked: Situation | None) -> None:
    """`asked` is shown while the run waits its turn, and has not yet logged its own text."""
    live = session.reading(run_id).run.status == "running"

    @st.fragment(run_every=POLL_SECONDS if live else None)
    def desk() -> None:
        with errors_shown():
            reading = session.reading(run_id)
            if live and reading.run.status != "running":
                st.rerun()
            _draw(blind.as_seen(reading), asked)

    desk()


def _draw(reading: Reading, asked: Situation | None) -> None:
    left, right = st.columns(_COLUMNS, gap="large")
    if situation := reading.situation or asked:
        with left.container(key="passage"):
            title, byline = reading.run.plan.title, report.byline(reading) or situation.work.byline
            _passage(
                situation.unit, reading.state.observations, situation.passage, title=title, byline=byline, legend=True
            )
    with right:
        draw("headline", reading=reading)
        with st.container():
            controls(reading)
        done = reading.run.status == "done"
        with st.expander("Steps and evidence coverage", expanded=not done):
            draw("steps", reading=reading)
            if reading.decision:
                draw("coverage", reading=reading)
                draw("scores", reading=reading)
        if done and reading.run.plan.again_of and not blind.is_on():
            with st.expander("What changed", expanded=True):
                comparison(Reading.load(session.home(), reading.run.plan.again_of), reading)
        if done:
            draw("analysis", blocks=report.blocks(reading), caveat=report.CAVEAT)
        if situation and reading.run.status != "running":
            scope.along(situation)
        draw("appendix", reading=reading, timeline=timeline(reading))
        draw("cards", cards=cards(reading, session.home().library), hidden=True)


def controls(reading: Reading) -> None:
    run, home = reading.run, session.home()
    if run.status == "running":
        label = "Stopping after this step…" if run.stop_requested else "Stop"
        visitor.button(
            "reviewer", label, key="stop", disabled=run.stop_requested, on_click=home.runs.request_stop, args=(run.id,)
        )
        if run.waiting == NO_WORKER:
            notice(run.waiting, problem=True)
        return
    if run.status == "paused":
        notice("The evidence is gathered. Audit it now or days from now; what you reject will not be written about.")
    elif run.status == "interrupted":
        cause = "the database was out of reach" if home.team else "the disk had no room"
        notice(f"The run was cut short: its program was closed, or {cause}. Every finished step is saved.")
    elif run.status != "done":
        notice(run.error or "Every finished step is saved.", problem=bool(run.error))
    next_steps(reading)


def next_steps(reading: Reading) -> None:
    """What can be done with a run that is not running."""
    run, home = reading.run, session.home()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if run.status != "done" and visitor.button(
            "reviewer", "Write the reading" if run.status == "paused" else "Resume", type="primary"
        ):
            session.show_run(runner.resume(home, session.settings(), run.id).run)
        again = ("Ask again" if run.plan.research else "Read again") + " with corrections" * reading.stale
        offered = run.status == "done" and (reading.stale or run.plan.research)
        if offered and visitor.button("reviewer", again, type="primary" if reading.stale else "secondary"):
            session.show_run(runner.again(home, session.settings(), run.id).run)
        items = len(judged_items(reading.logged, reading.subject or ""))
        draw("actions", "content", run=run, items=items, graph=not run.plan.research)
        if run.status == "done":
            exporting.menu(reading)
