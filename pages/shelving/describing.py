"""The boxes for a work's details."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import streamlit as st

from bhashya.records.texts import UnitKind, Work
from bhashya.texts.details import LONGEST_NAME, Details
from pages.entrance import visitor
from pages.widgets.text import problem_kept


def boxes(work: Work, key: str, save: Callable[[Details], None]) -> None:
    """Each box is saved as it is left, and always shows what is stored."""

    @problem_kept()
    def changed(field: str) -> None:
        visitor.require("curator")
        save(Details(**{field: st.session_state[f"{key}_{field}"]}))

    def kept(field: str) -> dict[str, Any]:
        # Setting a box that is already right would wipe what is being typed in it.
        if st.session_state.get(f"{key}_{field}") != (stored := getattr(Details.of(work), field)):
            st.session_state[f"{key}_{field}"] = stored
        return {"key": f"{key}_{field}", "on_change": partial(changed, field)}

    for column, field in zip(st.columns(3), ("title", "author", "translator"), strict=True):
        column.text_input(field.capitalize(), max_chars=LONGEST_NAME, autocomplete="off", **kept(field))
    published, edition, language, kind = st.columns(4)
    published.number_input("First published", 1, 9999, None, placeholder="Year", **kept("published"))
    edition.number_input("This edition", 1, 9999, None, placeholder="Year", **kept("edition"))
    language.text_input("Language", max_chars=LONGEST_NAME, **kept("language"))
    kind.selectbox("Each unit is a", get_args(UnitKind), **kept("unit_kind"))
