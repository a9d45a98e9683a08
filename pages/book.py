"""The Whole book page: choose what to read, see what it will cost, and watch the table fill."""

from functools import partial

import streamlit as st

from bhashya.figures.shelf import titles_with_extents
from bhashya.graphfiles.batch_table import results_csv
from bhashya.models.chain import Chain
from bhashya.records.runs import Batch, Budget
from bhashya.runs import planning
from bhashya.runs.batch import choosing, driving
from bhashya.runs.batch.results import ORDERS, doing, results
from pages import session
from pages.entrance import visitor
from pages.widgets import blind, sidebar
from pages.widgets.text import draw, errors_shown, kept_problem, problem_kept

_POLL_SECONDS = 1
_ROWS = 125
_EARLIER = 50
_LARGEST = 10**15  # a browser's numbers are exact up to about here


def page() -> None:
    if batch_id := st.query_params.get("batch"):
        _watch(batch_id)
    else:
        with st.container(width=760):
            _offer()


def _offer() -> None:
    home, settings, state = session.home(), session.settings(), st.session_state
    works = {work.id: work for work in home.library.works()}
    draw("book_intro", has_works=bool(works))
    if works:
        work = works.get(st.query_params.get("work", "")) or next(iter(works.values()))
        state["book_work"], titles = work.id, titles_with_extents(works.values())
        st.selectbox(
            "Work",
            works,
            format_func=titles.__getitem__,
            key="book_work",
            on_change=lambda: st.query_params.from_dict({"work": state["book_work"]}),
        )
        left, right = st.columns([2, 3])
        units = f"book_units_{work.id}"
        left.text_input("Which", placeholder="All, or as in 1-20, 35", max_chars=500, key=units)
        right.text_input(
            "A question for each", placeholder="Optional", max_chars=planning.LONGEST_QUESTION, key="asked"
        )
        st.checkbox("Only those without a current reading", key="book_unread")
        if Chain(settings).destinations and not sidebar.uses_built_in():
            _budget("book", planning.rules_of(settings).batch_budget)

        def chosen() -> choosing.Choice:
            """Made again at the click, which may bring a field's last change with it."""
            asked = state[units], state["book_unread"], state["asked"], sidebar.uses_built_in()
            return choosing.choose(home, settings, work.id, *asked).within(*_budget_given("book"))

        @problem_kept()
        def begin() -> None:
            st.query_params.from_dict({"batch": driving.start(home, settings, chosen()).batch})

        ready = False
        with st.container(), errors_shown():
            choice = chosen()
            draw("book_estimate", choice=choice, destinations=Chain(settings).destinations)
            ready = bool(choice.units)
        visitor.button("curator", "Begin reading", type="primary", disabled=not ready, on_click=begin)
        kept_problem()
    draw("book_list", batches=home.runs.batches.recent(_EARLIER))


def _watch(batch_id: str) -> None:
    home = session.home()
    live = home.runs.batches.get(batch_id).status == "running"
    order = wanted if (wanted := st.query_params.get("order", "")) in ORDERS else "unit"

    @st.fragment(run_every=_POLL_SECONDS if live else None)
    def watch() -> None:
        with errors_shown():
            batch = home.runs.batches.get(batch_id)
            if live != (batch.status == "running"):
                st.rerun()
            rows = results(home, batch_id, order, blind.is_on())
            draw("book_progress", batch=batch, doing=doing(home, batch, rows))
            if batch.can_resume and batch.plan.reader == "model":
                _budget(batch.id, batch.plan.rules.batch_budget)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                _controls(batch)
                table = partial(results_csv, rows)
                st.download_button("Download CSV", table, f"readings-{batch_id}.csv", "text/csv", on_click="ignore")
                draw("book_actions", "content", batch=batch)
            kept_problem()
            starts = {str(start + 1): start for start in range(0, len(rows), _ROWS)}
            first = starts.get(st.query_params.get("from", ""), 0)
            draw("book_table", batch=batch, rows=rows, order=order, first=first, size=_ROWS)

    watch()


def _budget(name: str, budget: Budget) -> None:
    with st.container(horizontal=True):
        for unit, step in (("calls", 100), ("tokens", 100_000)):
            value = min(getattr(budget, unit), _LARGEST)
            st.number_input(f"Budget of {unit}", 1, _LARGEST, value, step, key=f"{name}_{unit}", width=220)


def _budget_given(name: str) -> tuple[int | None, int | None]:
    return st.session_state.get(f"{name}_calls"), st.session_state.get(f"{name}_tokens")


def _controls(batch: Batch) -> None:
    home = session.home()

    @problem_kept()
    def resume() -> None:
        driving.resume(home, session.settings(), batch.id, *_budget_given(batch.id))

    if batch.status == "running":
        label = "Stopping after this step…" if batch.stop_requested else "Stop"
        stop = partial(home.runs.batches.request_stop, batch.id)
        visitor.button("curator", label, key="stop_batch", disabled=batch.stop_requested, on_click=stop)
    elif batch.can_resume:
        only_failed = batch.read + batch.failed - batch.put_off == batch.units
        visitor.button(
            "curator", "Try the failed ones again" if only_failed else "Resume", type="primary", on_click=resume
        )
