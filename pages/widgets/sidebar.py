"""Which reader is in use, where text is sent, and the past runs."""

from datetime import date

import streamlit as st

from bhashya.keys import save_key
from bhashya.models.chain import Chain
from bhashya.settings import Settings
from pages import session
from pages.entrance import visitor
from pages.widgets import blind
from pages.widgets.text import draw, errors_shown

_RECENT = 12
_KEYS = {"Groq": "groq_api_key", "Gemini": "gemini_api_key", "Tavily": "tavily_api_key"}


def uses_built_in() -> bool:
    return bool(st.session_state.get("built_in"))


def reader() -> None:
    settings = session.settings()
    destinations = Chain(settings).destinations
    person, web = visitor.person(), bool(settings.tavily_api_key)
    draw("reader", destinations=[] if uses_built_in() else destinations, web=web, served=bool(person))
    if destinations:
        st.toggle("Use the built-in reader", key="built_in")
    st.toggle("Pause for my audit", key="pause", help="The run waits before it writes, for as long as you like.")
    if person:
        draw("signed_in", person=person)
        if st.button("Sign out"):
            st.logout()
    else:
        _keys(settings, "Change a key" if destinations else "Add a key")


def _keys(settings: Settings, label: str) -> None:
    """Never on a served page. The key is saved as the form is drawn, so without the form nothing can save one."""
    with st.expander(label), st.form("key", clear_on_submit=True, border=False):
        draw("keys", file=settings.home / ".env")
        provider = st.radio("Provider", list(_KEYS), horizontal=True)
        key = st.text_input("Key", type="password", autocomplete="off", help="Save an empty key to remove it.")
        if st.form_submit_button("Save the key"):
            with errors_shown():
                save_key(settings.home, _KEYS[provider], key)
                st.rerun()


def past_runs() -> None:
    """A batch is one entry, however many runs it has."""
    home, shown = session.home(), st.session_state.get("runs_shown", _RECENT)
    runs, batches = home.runs.recent(shown + 1, batched=False), home.runs.batches.recent(shown + 1)
    current = st.query_params.get("run", "")
    draw(
        "runs",
        entries=sorted([*runs, *batches], key=lambda entry: entry.created, reverse=True)[:shown],
        today=date.today(),
        batches={batch.id for batch in batches},
        stale={} if blind.is_on() else home.reliance.faults([run.id for run in runs]),
        current=st.query_params.get("batch") or home.runs.batches.holding(current) or current,
    )
    if len(runs) + len(batches) > shown:
        st.button("Show older", type="tertiary", on_click=st.session_state.update, kwargs={"runs_shown": shown * 4})
