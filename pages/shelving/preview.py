"""A book before it is saved: its details, its sections, and the tools that divide it otherwise."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from bhashya.audit import shelving
from bhashya.figures.contents import contents, leaf, name_of
from bhashya.figures.shelf import dates_in_words, placed
from bhashya.records.texts import Section, SectionKind
from bhashya.texts import intake
from bhashya.texts.details import LONGEST_NAME
from bhashya.texts.dividing import Edit, first_line, following
from bhashya.texts.library import as_sections
from bhashya.texts.previews import Preview
from pages import session
from pages.shelving import describing
from pages.shelving.address import go, number
from pages.widgets import outage
from pages.widgets.text import draw, kept_problem, problem_kept


def view(preview_id: str) -> None:
    library = session.library_to_change()
    preview = library.previews.get(preview_id)
    work, sections = preview.work, as_sections(preview.id, library.previews.parts(preview))
    index = number("part")
    if index is None or index >= len(sections):
        index = next(at for at, section in enumerate(sections) if section.kind == "unit")
    outcome = intake.outcome(library, work.id)
    other = shelving.earlier_division(library, preview)
    cited = other and shelving.citations(session.home(), other).in_words
    draw("library_preview", preview=preview, sections=sections, outcome=outcome, other=other, cited=cited)
    describing.boxes(work, f"preview_{preview.id}", partial(intake.describe, library, preview.id))
    if graph := outage.graph_if_reached():
        draw("library_graph", placed=placed(work, graph), dates_in_words=dates_in_words, saved=False)
    with st.container(horizontal=True):
        st.button("Save to the library", type="primary", on_click=_save, args=(preview.id,))
        st.button("Undo", disabled=not preview.edits, on_click=_undo, args=(preview.id,))
        st.button("Discard", on_click=_discard, args=(preview.id,))
    kept_problem()
    left, right = st.columns(2, gap="large")
    with left:
        draw("library_parts", preview=preview, entries=contents(work, sections), current=index)
    with right:
        section = sections[index]
        draw("library_part", name=name_of(work, section), dates=dates_in_words(section.dates))
        _tools(preview, sections, index)
        draw("library_cuts", preview=preview, section=section, index=index, leaf=leaf(section, number("from") or 0))


def split(preview_id: str, cut: Mapping[str, str]) -> None:
    _edit(preview_id, int(cut["edits"]), Edit(do="split", part=int(cut["part"]), at=int(cut["at"])))


def _tools(preview: Preview, sections: Sequence[Section], index: int) -> None:
    section, state, key = sections[index], st.session_state, f"part_{preview.id}_{len(preview.edits)}_{index}"
    edit = partial(_edit, preview.id, len(preview.edits))
    kinds: dict[SectionKind, str] = {
        "unit": preview.work.unit_kind.capitalize(),
        "front": "Front matter",
        "back": "Back matter",
    }
    is_note = section.kind == "note"
    state[f"{key}_kind"] = section.kind if section.kind in kinds else None
    title, kind, place = st.columns([5, 4, 3])
    title.text_input(
        "Its title",
        section.title,
        max_chars=LONGEST_NAME,
        autocomplete="off",
        disabled=is_note,
        key=f"{key}_title",
        on_change=lambda: edit(Edit(do="retitle", part=index, title=state[f"{key}_title"])),
    )
    kind.selectbox(
        "It is",
        kinds,
        format_func=kinds.__getitem__,
        placeholder="A note",
        key=f"{key}_kind",
        on_change=lambda: edit(Edit(do="mark", part=index, kind=state[f"{key}_kind"])),
    )
    if section.kind == "unit":
        units = [at for at, each in enumerate(sections) if each.kind == "unit"]
        place.number_input(
            "Its number",
            1,
            len(units),
            section.number,
            key=f"{key}_number",
            on_change=lambda: edit(Edit(do="move", part=index, at=units[state[f"{key}_number"] - 1])),
        )
    if is_note:
        return
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        last = following(sections, index) is None
        st.button("Join with the next", disabled=last, on_click=edit, args=(Edit(do="join", part=index),))
        for label, to in (("Move up", index - 1), ("Move down", index + 1)):
            move = Edit(do="move", part=index, at=to)
            st.button(label, disabled=not 0 <= to < len(sections), on_click=edit, args=(move,))
        if first_line(section):
            st.button("First line is the title", on_click=edit, args=(Edit(do="lift_title", part=index),))


@problem_kept()
def _edit(preview_id: str, after: int, change: Edit) -> None:
    intake.edit(session.library_to_change(), preview_id, change, after)
    go(preview=preview_id, part={"split": change.part + 1, "move": change.at}.get(change.do, change.part))


@problem_kept()
def _undo(preview_id: str) -> None:
    if undone := intake.undo(session.library_to_change(), preview_id):
        go(preview=preview_id, part=undone.part)


@problem_kept()
def _save(preview_id: str) -> None:
    library = session.library_to_change()
    st.session_state["added"] = [added := shelving.save(session.home(), library, preview_id)]
    go(**{} if library.previews.waiting() else {"work": added.work.id})


@problem_kept()
def _discard(preview_id: str) -> None:
    session.library_to_change().previews.discard(preview_id)
    go()
