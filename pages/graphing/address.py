"""The Graph page's state, all of which is in its address."""

from collections.abc import Sequence
from typing import Literal, TypeVar
from urllib.parse import urlencode

import streamlit as st

from bhashya.figures.network import LINES, LOOKS
from bhashya.figures.scenes import KINDS, SEATS, Sieve
from bhashya.knowledge.relations import relation_words
from bhashya.reading.wording import when
from bhashya.records.knowledge import STANDINGS, USABLE
from pages.widgets.address import filled
from pages.widgets.text import draw

T = TypeVar("T", bound=str)

LAST_YEAR = 9999
_OPENED = ("node", "with", "fact", "do", "merge")


class Address:
    """Makes links from the present address."""

    def __init__(self) -> None:
        self._now = _now()

    def of(self, entity: str, view: str = "") -> str:
        """A fresh start at an entity. Only the choice of standings is kept."""
        return _link({"entity": entity, "view": view, "standings": self._now.get("standings")})

    def opening(self, **opened: object) -> str:
        """The same drawing, with something else open beside it."""
        return _link(self._now | dict.fromkeys(_OPENED) | opened)

    def changed(self, **changes: object) -> str:
        return _link(self._now | changes)


def show(template: str, width: Literal["stretch", "content"] = "stretch", **values: object) -> None:
    shared = {"LOOKS": LOOKS, "LINES": LINES, "SEATS": SEATS, "relation_words": relation_words, "when": when}
    draw(f"graph_{template}", width, here=Address(), **shared, **values)


def change(**changes: object) -> None:
    st.query_params.from_dict(filled(_now() | changes))


def open_beside(**opened: object) -> None:
    change(**dict.fromkeys(_OPENED) | opened)


def number(name: str) -> int | None:
    text = st.query_params.get(name, "")
    return int(text) or None if text.isdecimal() and len(text) <= len(str(LAST_YEAR)) else None


def turn() -> int:
    return number("turn") or 0


def sieve() -> Sieve:
    kinds, standings = _chosen("kinds", KINDS) or KINDS, _chosen("standings", STANDINGS) or USABLE
    return Sieve(kinds, standings, number("from"), number("year"))


def _now() -> dict[str, str]:
    """With the centre, even where the page chose it, so that a copied address shows the same again."""
    return {"entity": st.session_state.get("centre", ""), **st.query_params}


def _chosen(name: str, options: Sequence[T]) -> tuple[T, ...]:
    return tuple(option for option in options if option in st.query_params.get(name, "").split())


def _link(parameters: dict[str, object]) -> str:
    return f"./graph?{urlencode(filled(parameters))}"
