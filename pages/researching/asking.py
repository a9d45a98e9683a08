"""The question, and where and how to look for its answer."""

from typing import Any

import streamlit as st

from bhashya.figures.shelf import titles_of
from bhashya.models.chain import Chain
from bhashya.records.research import Research
from bhashya.runs import asking, planning
from pages import session
from pages.entrance import visitor
from pages.widgets import sidebar
from pages.widgets.text import draw, kept_problem, problem_kept

_SOURCES = {"library": "Library", "web": "Web", "both": "Both"}
_ROUTES = {
    "auto": "Choose for me: a single pass for a simple question",
    "graph": "The research graph: planned, checked and reviewed",
    "single": "A single pass: quick, and not reviewed",
}


def means() -> dict[str, Any]:
    """What a question would be sent to."""
    settings = session.settings()
    models = [] if sidebar.uses_built_in() else Chain(settings).destinations
    return {"models": models, "has_key": bool(settings.tavily_api_key)}


def form() -> None:
    state, works = st.session_state, titles_of(session.home().library.works())
    if "q" in st.query_params:
        state["asked"] = st.query_params.pop("q")[: planning.LONGEST_QUESTION]
    source, known = state.get("asked_of", "library"), means()
    with st.form("ask", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Your question",
            key="asked",
            placeholder="Ask about a work, a person or a motif",
            max_chars=planning.LONGEST_QUESTION,
            label_visibility="collapsed",
            autocomplete="off",
        )
        blocked = source != "library" and not known["has_key"]
        visitor.button("reviewer", "Ask", _ask, st.form_submit_button, type="primary", width=110, disabled=blocked)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Where to look",
            _SOURCES,
            default="library",
            format_func=_SOURCES.__getitem__,
            key="asked_of",
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.multiselect(
            "Only these works",
            works,
            format_func=works.__getitem__,
            key="asked_in",
            placeholder="All works and the knowledge graph, or choose some",
            label_visibility="collapsed",
            disabled=source == "web",
            persist_state="session",
        )
        with st.popover("Route", type="tertiary"):
            st.radio("Route", _ROUTES, format_func=_ROUTES.__getitem__, key="asked_by", persist_state="session")
    with st.container():
        if source != "library":
            draw("research_web", **known)
    kept_problem()


@problem_kept()
def _ask() -> None:
    state = st.session_state
    works = () if state["asked_of"] == "web" else tuple(state["asked_in"])
    research = Research(source=state["asked_of"], mode=state["asked_by"], works=works)
    started = asking.ask(session.home(), session.settings(), state["asked"], research, sidebar.uses_built_in())
    state["asked"] = ""
    session.watch(started)
