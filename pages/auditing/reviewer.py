"""Who is judging. Each tab remembers it, so that a refresh changes neither the name nor practice into earnest."""

import streamlit as st

from bhashya.access import Role
from bhashya.audit.judging import LONGEST_NAME
from bhashya.audit.queues import Reviewer
from pages import session
from pages.entrance import visitor
from pages.widgets.text import draw

# A new tab begins as whoever last judged in this browser.
_REMEMBER = """export default ({ data, setStateValue }) => {
  const name = "bhashya_reviewer";
  const saved = JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "{}");
  if (data.blind || saved.blind) document.cookie = "bhashya_blind=1; max-age=31536000; samesite=strict";
  if (data.name) [sessionStorage, localStorage].forEach((store) => store.setItem(name, JSON.stringify(data)));
  else if (data.condition !== "if blind" || saved.blind) setStateValue("saved", saved);
};"""


def recall() -> bool:
    """False while it is not yet known whether verdicts may be drawn."""
    if "reviewer" in st.session_state:
        return True
    if person := visitor.person():
        # Their switches are kept in the home, so they hold on every page, in any browser.
        st.session_state["reviewer"] = Reviewer(person.email, *session.drafts().get("switches", ()))
        return True
    # The browser's answer costs a second drawing, so a page waits for it only where someone has worked blind.
    waits = st.context.cookies.get("bhashya_blind") == "1"
    with st.sidebar:
        return bool(_from_browser("recall_blind", None if waits else "if blind")) or not waits


def _from_browser(key: str, condition: str | None = None) -> Reviewer | None:
    remember = st.components.v2.component("remember", js=_REMEMBER)
    if (saved := remember(key=key, data={"condition": condition}, on_saved_change=lambda: None).saved) is None:
        return None
    who = Reviewer(str(saved.get("name", ""))[:LONGEST_NAME], bool(saved.get("practice")), bool(saved.get("blind")))
    st.session_state["reviewer"] = who
    return who


def identify(role: Role) -> Reviewer | None:
    visitor.require(role)
    return _signed_in() if visitor.person() else _self_named()


def _signed_in() -> Reviewer:
    who: Reviewer = st.session_state["reviewer"]
    with st.sidebar:
        st.session_state["reviewer"] = chosen = Reviewer(who.name, *_switches(who, "sidebar"))
    if chosen != who:
        session.drafts().put("switches", [chosen.practice, chosen.blind])
    return chosen


def _self_named() -> Reviewer | None:
    remember = st.components.v2.component("remember", js=_REMEMBER)
    if not (who := st.session_state.get("reviewer") or _from_browser("recall")):
        return None
    if not who.name:
        with st.container(width=560), st.form("who", border=False):
            draw("who")
            who = _fields(who, "first")
            if not (st.form_submit_button("Begin", type="primary") and who.name):
                return None
        st.session_state["reviewer"] = who
        st.rerun()
    with st.sidebar:
        chosen = _fields(who, "sidebar")
        st.session_state["reviewer"] = chosen = chosen._replace(name=chosen.name or who.name)
        remember(key="remember", data=chosen._asdict(), on_saved_change=lambda: None)
    return chosen


def _fields(who: Reviewer, place: str) -> Reviewer:
    name = st.text_input("Your name", who.name, max_chars=LONGEST_NAME, key=f"{place}_name")
    return Reviewer(name.strip(), *_switches(who, place))


def _switches(who: Reviewer, place: str) -> tuple[bool, bool]:
    practice = "Your verdicts bind nothing until someone adopts them."
    return (
        st.toggle("Practice", who.practice, key=f"{place}_practice", help=practice),
        st.toggle("Work blind", who.blind, key=f"{place}_blind", help="Others' verdicts are hidden."),
    )
