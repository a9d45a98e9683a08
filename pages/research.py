"""The Research page: ask a question, watch it being answered, and open what the answer cites."""

import streamlit as st

from bhashya.figures.questions import examples
from pages import session
from pages.researching import asking, proposing, result
from pages.widgets.text import draw

_WIDTH = 900


def page() -> None:
    run_id = st.query_params.get("run")
    with st.container(width=_WIDTH):
        if not run_id:
            draw("research_title")
            asking.form()
            has_works = bool(session.home().library.works())
            draw("research_invitation", examples=examples(session.home()), has_works=has_works, **asking.means())
            return
        asking.form()
        reading = session.reading(run_id)
        if not reading.run.plan.research:
            session.show_run(run_id)
        session.remember(reading.run)
        result.view(reading)
        proposing.offer(reading)
