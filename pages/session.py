"""The home and settings that a page draws from."""

import streamlit as st

from bhashya.home import Home
from bhashya.records.runs import Run
from bhashya.runs.reading import Reading
from bhashya.runs.runner import Started
from bhashya.settings import Settings, load_settings
from bhashya.storage.drafts import Drafts
from bhashya.texts.library import Library
from pages.entrance import visitor

_FIRST_STEP_SECONDS = (0.1, 0.05, 0.05, 0.05)


def settings() -> Settings:
    """Read afresh, so that a new key needs no restart."""
    return load_settings()


def home() -> Home:
    """Found once for each browser tab: one redraw asks for it many times, and settings are read from files."""
    if "home" not in st.session_state:
        st.session_state["home"] = _open(_storage(now := settings()), now)
    found: Home = st.session_state["home"]
    return found


def drafts() -> Drafts:
    """The visitor's own."""
    visitor.require("reader")
    return home().drafts.of(_owner())


def library_to_change() -> Library:
    """Only for a curator, and with their own previews."""
    visitor.require("curator")
    return home().library.with_previews_of(_owner())


def _owner() -> str:
    return who.email if (who := visitor.person()) else ""


def _storage(now: Settings) -> tuple[object, ...]:
    password = now.neo4j_password and now.neo4j_password.get_secret_value()
    graph = now.neo4j_uri, now.neo4j_username, password, now.neo4j_database, now.local_graph
    return str(now.home), now.packs, now.database_url and now.database_url.get_secret_value(), *graph


@st.cache_resource(show_spinner=False)
def _open(storage: tuple[object, ...], _settings: Settings) -> Home:
    """One for each `storage`: Streamlit leaves an argument with a leading underscore out of the key."""
    return Home(_settings)


def current_run() -> str | None:
    """The run in the address, else the one last shown, else the newest, and a book's only if there is no other."""
    state = st.session_state
    run_id = st.query_params.get("run") or state.get("answer_shown") or state.get("shown", {}).get("run")
    run_id = run_id or next((run.id for run in runs_to_offer(1)), None)
    if run_id:
        remember(home().runs.get(run_id))
    return run_id


def remember(run: Run) -> None:
    """An answer is kept apart, so that the Read page still comes back to its own text."""
    st.session_state.update(
        {"answer_shown": run.id} if run.plan.research else {"answer_shown": None, "shown": {"run": run.id}}
    )


def runs_to_offer(most: int | None = None) -> list[Run]:
    """Those that were started singly come first, so that a whole book's hundreds do not bury them."""
    own = home().runs.recent(most, batched=False)
    rest = [] if len(own) == most else home().runs.recent(most)
    return list({run.id: run for run in [*own, *rest]}.values())[:most]


def show_run(run_id: str) -> None:
    """Goes to the run on the Read or the Research page, from any page."""
    page = "research" if home().runs.get(run_id).plan.research else ""
    st.switch_page(st.session_state["pages"][page], query_params={"run": run_id})


def watch(started: Started) -> None:
    """For a button's action. A moment's wait lets the first drawing show a step, which would else wait for a poll."""
    for pause in _FIRST_STEP_SECONDS:
        started.thread.join(pause)
        if reading(started.run).steps:
            break
    st.query_params.from_dict({"run": started.run})


def reading(run_id: str) -> Reading:
    """Only the events that are new since the last redraw are read."""
    last: Reading | None = st.session_state.get("reading")
    current = last.refreshed(home()) if last and last.run.id == run_id else Reading.load(home(), run_id)
    st.session_state["reading"] = current
    return current
