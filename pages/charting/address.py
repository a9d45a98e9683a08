"""The Atlas page's state, all of which is in its address."""

from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from bhashya.atlas.lines import ORDERS, Sieve
from bhashya.reading.wording import when
from pages.widgets.address import filled
from pages.widgets.text import draw

_SUBJECT = ("motif", "author", "work", "senses")


class Address:
    """Makes links from the present address."""

    def __init__(self) -> None:
        self.now = st.query_params.to_dict()
        self._unopened = self.changed(use=None)

    def changed(self, **changes: object) -> str:
        return f"./atlas?{urlencode(filled(self.now | changes))}"

    def view(self, view: str, **changes: object) -> str:
        """The same motif in the same works, with nothing filtered or open."""
        subject = {name: self.now.get(name) for name in _SUBJECT}
        return f"./atlas?{urlencode(filled(subject | {'view': view} | changes))}"

    def opening(self, use: str) -> str:
        """A use's id needs no quoting, and a figure has a thousand of these."""
        return f"{self._unopened}&use={use}"


def given(name: str) -> str:
    return st.query_params.get(name, "")


def sieve() -> Sieve:
    order = given("sort") if given("sort") in ORDERS else "work"
    return Sieve(given("word"), given("in"), given("valence"), given("by"), given("with"), order)


def paged(total: int, size: int) -> tuple[slice, dict[str, int]]:
    """The part to show, and what the links to the other pages need."""
    last, asked = max(-(-total // size), 1), given("page")
    page = min(max(int(asked), 1), last) if asked.isdecimal() and len(asked) < 9 else 1
    first, end = (page - 1) * size, min(page * size, total)
    return slice(first, end), {"page": page, "last": last, "first": first + 1, "end": end, "total": total}


def change(**changes: object) -> None:
    st.query_params.from_dict(filled(st.query_params.to_dict() | {"page": None, "use": None} | changes))


def begin(**changes: object) -> None:
    """Another motif or other works, to which the old filters would not apply."""
    kept = {name: given(name) for name in (*_SUBJECT, "view")}
    st.query_params.from_dict(filled(kept | changes))


def show(template: str, width: Literal["stretch", "content"] = "stretch", **values: object) -> None:
    draw(f"atlas_{template}", width, here=Address(), when=when, **values)
