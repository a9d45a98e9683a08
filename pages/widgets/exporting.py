"""Taking a reading away, and bringing in a colleague's bundle."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bhashya.export.formats import DOCUMENTS, FORMATS, export, file_name, formats_for
from bhashya.runs.reading import Reading
from pages import session
from pages.entrance import visitor
from pages.widgets import blind
from pages.widgets.text import draw, errors_shown, notice

_GROUPS = {
    "The reading, with notes and bibliography": DOCUMENTS,
    "Its observations": ("annotations", "tei"),
    "Its sources": ("bibtex", "csl"),
    "For a colleague: the run, whole texts and verdicts": ("bundle",),
}


def menu(reading: Reading) -> None:
    home, offered = session.home(), formats_for(reading)

    def build(name: str) -> bytes:
        return export(home, reading.refreshed(home), name)

    with st.popover("Export"):
        if blind.is_on():
            notice("An export holds everyone's verdicts. To make one, switch off Work blind on the Audit page.")
            return
        for caption, names in _GROUPS.items():
            if "bundle" in names and not visitor.may("curator"):
                continue
            with st.container(gap="xxsmall"):
                st.caption(caption)
                downloads("export", reading.run.plan.title, tuple(n for n in names if n in offered), build)


def downloads(key: str, title: str, names: tuple[str, ...], build: Callable[[str], bytes]) -> None:
    """A row of buttons. A file is built only when its button is pressed, outside the page's thread."""
    with st.container(horizontal=True):
        for name in names:
            kind, file = FORMATS[name], file_name(title, name)
            st.download_button(kind.label, partial(build, name), file, kind.mime, f"{key}_{name}", on_click="ignore")


def bundle_import() -> None:
    with st.form("bundle", border=False), errors_shown():
        file = st.file_uploader("A bundle from a colleague: a reading with its texts and verdicts")
        if not st.form_submit_button("Import the bundle"):
            return
        if file is None:
            notice("Choose a file first.", problem=True)
            return
        visitor.require("curator")
        from bhashya.export.unpacking import unpack

        with st.spinner("Checking the bundle by replaying its run…"):
            added = unpack(session.home(), file.getvalue(), file.name)
        draw("bundle_imported", added=added)
