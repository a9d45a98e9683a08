"""Propose facts from a book: choose it, see what it will cost, and watch the work go on."""

import streamlit as st

from bhashya.figures.shelf import titles_with_extents
from bhashya.models.chain import Chain
from bhashya.proposing import jobs
from bhashya.records.texts import Work
from pages import session
from pages.entrance import visitor
from pages.widgets import sidebar
from pages.widgets.text import draw, errors_shown, kept_problem, problem_kept

_POLL_SECONDS = 0.4


def section() -> None:
    home = session.home()
    works = {work.id: work for work in home.library.works()}
    draw("proposing", has_works=bool(works))
    if not works:
        return
    titles, ids, wanted = titles_with_extents(works.values()), list(works), st.query_params.get("propose")
    chosen = st.selectbox(
        "The book",
        ids,
        ids.index(wanted) if wanted in works else 0,
        format_func=titles.__getitem__,
        key="proposing_work",
        on_change=lambda: st.query_params.update(propose=st.session_state["proposing_work"]),
    )
    work = works[chosen]
    with errors_shown():
        live = bool((last := jobs.progress(home, work)) and last.status == "running")
        if not live:
            _offer(work)

        @st.fragment(run_every=_POLL_SECONDS if live else None)
        def watch() -> None:
            now = jobs.progress(home, work)
            if live and now and now.status != "running":
                st.rerun()
            if now:
                draw("proposing_progress", progress=now, work=work)
            if live:
                stopping = jobs.is_stopping(home, work)
                label = "Stopping after this call…" if stopping else "Stop"
                visitor.button(
                    "curator", label, key="stop_proposing", disabled=stopping, on_click=jobs.stop, args=(home, work)
                )

        watch()


def _offer(work: Work) -> None:
    home, settings = session.home(), session.settings()
    destinations = Chain(settings).destinations
    by_model = bool(destinations) and not st.toggle("Propose without a model", sidebar.uses_built_in())
    fiction = st.checkbox("This work is fiction", jobs.is_fiction(home, work), key=f"fiction-{work.id}")
    draw("proposing_estimate", destinations=destinations * by_model, calls=by_model and jobs.calls_needed(home, work))

    @problem_kept()
    def begin() -> None:
        jobs.start(home, settings, work, by_model, fiction)
        st.query_params["propose"] = work.id

    visitor.button("curator", "Propose facts from this book", type="primary", on_click=begin)
    kept_problem()
