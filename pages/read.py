"""The Read page: choose a unit, start a reading, and watch it."""

import streamlit as st

from bhashya.figures.shelf import titles_of
from bhashya.reading.situation import Situation
from bhashya.records.texts import Work
from bhashya.runs import planning, runner
from bhashya.texts.catalogue import catalogue
from pages import session
from pages.entrance import visitor
from pages.widgets import adding, desk, linked, scope, sidebar
from pages.widgets.text import draw, kept_problem, notice, problem_kept


def page() -> None:
    works = {work.id: work for work in session.home().library.works()}
    if not works and "run" not in st.query_params:
        _welcome()
        return
    with st.container():
        added = adding.what_was_added()
    # The address says what is shown. Coming back from another page, it is what was shown last.
    if added or not st.query_params:
        st.query_params.from_dict({"work": added[0].id} if added else st.session_state.get("shown", {}))
    run_id = st.query_params.get("run")
    plan = session.reading(run_id).run.plan if run_id else None
    if run_id and plan and plan.research:
        session.show_run(run_id)
    st.session_state["answer_shown"] = None
    st.session_state["shown"] = {key: value for key, value in st.query_params.items() if key != "item"}
    here = None
    if plan and plan.work not in works:
        notice("This work was removed from the library. To read it again, add its file again.")
    elif works:
        work = works.get(plan.work if plan else st.query_params.get("work", "")) or next(iter(works.values()))
        unit = st.query_params.get("unit", "")
        number = min(max(plan.unit if plan else int(unit) if unit.isdecimal() and len(unit) < 9 else 1, 1), work.units)
        here = scope.asked(work, session.home().library.unit(work, number), plan)
        _chooser(works, here)
        scope.controls(here, unread=not run_id)
        linked.pointer(work, number)
    if run_id:
        desk.run(run_id, here)
    elif here:
        desk.unread(here)
    if not plan or plan.work in works:
        linked.section(work, number, session.reading(run_id).state.observations if run_id else ())


def _welcome() -> None:
    with st.container(width=760):
        if not visitor.may("curator"):
            notice("The library is empty. Ask a curator to add a text.")
            return
        draw("welcome")
        first = [listing for listing in catalogue() if listing.first_run]
        adding.fetch_button("Fetch " + " and ".join(f"*{listing.title}*" for listing in first), first, primary=True)
        adding.sample_button()
        adding.ways_to_add()


def _chooser(works: dict[str, Work], here: Situation) -> None:
    work, number = here.work, here.unit.number

    def show(with_unit: bool) -> None:
        first = {"first": "1"} if with_unit and here.first_reading else {}
        unit = {"unit": st.session_state["unit"]} if with_unit else {}
        st.session_state["question"] = ""
        st.query_params.from_dict({"work": st.session_state["work"], **unit, **first})

    st.session_state.update(work=work.id, unit=number)
    openings = session.home().library.contents(work.id)
    columns = st.columns([6, 8, 6, 5], vertical_alignment="bottom")
    columns[0].selectbox(
        "Work", works, format_func=titles_of(works.values()).__getitem__, key="work", on_change=show, args=(False,)
    )
    columns[1].selectbox(
        work.unit_kind.capitalize(),
        range(1, work.units + 1),
        format_func=lambda number: f"{number}. {openings[number - 1]}",
        key="unit",
        on_change=show,
        args=(True,),
        filter_mode="contains",
    )
    columns[2].text_input("A question", placeholder="Optional", max_chars=planning.LONGEST_QUESTION, key="question")
    with columns[3]:
        visitor.button("reviewer", "Read closely", _start, type="primary", width="stretch", args=(here,))
    kept_problem()


@problem_kept()
def _start(here: Situation) -> None:
    """As a button's action it runs before the page is drawn, so the first drawing already shows the run."""
    state = st.session_state
    asked = state["work"], state["unit"], state["question"], sidebar.uses_built_in(), state["pause"]
    # The passage belongs to the unit that was on the page.
    passage = here.passage if asked[:2] == (here.work.id, here.unit.number) else None
    started = runner.start(session.home(), session.settings(), *asked, None, passage, here.first_reading)
    session.watch(started)
