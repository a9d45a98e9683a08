"""The signed-in person. On a workbench that is not served there is none, and all is allowed."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from bhashya.access import Person, Role, only
from bhashya.settings import load_settings
from pages.entrance import cookie
from pages.entrance.door import SERVED
from pages.widgets.text import draw, problem_kept


def person() -> Person | None:
    """Asked afresh each time, so that a change to the lists holds at once."""
    if SERVED not in st.context.headers:
        return None
    return cookie.person(st.user.to_dict(), load_settings()) or Person("", None)


def admitted() -> bool:
    """If not, it says why."""
    if not (who := person()) or who.role:
        return True
    draw("door", why="unlisted" if who.email else "anonymous", person=who)
    return False


def may(role: Role) -> bool:
    return not (who := person()) or who.may(role)


def require(role: Role) -> None:
    if who := person():
        who.require(role)


def button(
    role: Role,
    label: str,
    on_click: Callable[..., object] | None = None,
    kind: Callable[..., bool] = st.button,
    **options: Any,
) -> bool:
    """A button for one role. A click is checked again as it arrives, since the role may have gone meanwhile."""

    @problem_kept()
    def checked(*args: object, **named: object) -> None:
        require(role)
        if on_click:
            on_click(*args, **named)

    allowed = may(role)
    options |= {} if allowed else {"disabled": True, "help": only(role)}
    return kind(label, on_click=checked, **options) and allowed
