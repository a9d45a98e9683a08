"""The Graph page: explore what readings may know, and curate it."""

import streamlit as st

from bhashya.errors import InputError
from bhashya.figures.scenes import landmark
from bhashya.knowledge.graph import Graph
from bhashya.knowledge.names import search, the_entity
from bhashya.records.knowledge import Entity
from pages import session
from pages.auditing import reviewer
from pages.graphing import editing, files, proposing, views
from pages.graphing.address import show
from pages.widgets.text import notice

_FOUND_SHOWN = 12
_VIEWS = {
    "": ("Network", views.network),
    "history": ("History", views.history),
    "people": ("Its people", views.people),
    "paths": ("Paths", views.paths),
    "period": ("A period", views.events),
}
_GROWING = {"add": "Add facts", "files": "Import and export"}


def page() -> None:
    with editing.typing_kept():
        graph, given = session.home().graph, st.query_params
    reading = session.reading(given["run"]) if given.get("run") else None
    centre, problem = (None, "") if reading else _centre(graph)
    st.session_state["centre"] = centre.id if centre else ""
    labels = _labels(centre)
    view = given["view"] if given.get("view") in labels else ""
    title, box = st.columns([9, 5], gap="medium", vertical_alignment="center")
    with title:
        show("title", graph=graph, centre=None if view in ("period", *_GROWING) else centre, reading=reading)
    # Keyed by where we are, so that it is empty again once a result has been followed.
    words = box.text_input(
        "Search the graph",
        key=f"search-{centre and centre.id}-{view}",
        type="search",
        placeholder="Search by any name, in any script",
        label_visibility="collapsed",
        autocomplete="off",
        live=True,
    ).strip()
    with st.container():
        if words:
            found = search(graph, words)
            show("found", words=words, found=found[:_FOUND_SHOWN], more=len(found) > _FOUND_SHOWN)
        if not reading:
            show("views", views=labels, current=view, entity=centre and centre.id)
    if reading:
        views.of_run(graph, reading)
    elif view == "add":
        _add(graph)
    elif view == "files":
        files.section()
    elif centre:
        _VIEWS[view][1](graph, centre)
    elif problem:
        notice(f"{problem} Search for it above.", problem=True)
    else:
        show("empty")


def _centre(graph: Graph) -> tuple[Entity | None, str]:
    """The address may give an id or a name. With neither, the page begins at a well-connected entity."""
    if not (name := st.query_params.get("entity") or landmark(graph)):
        return None, ""
    try:
        return next(iter(graph.entities([name])), None) or the_entity(graph, name), ""
    except InputError as error:
        return None, str(error)


def _labels(centre: Entity | None) -> dict[str, str]:
    if not centre:
        return {"": "Network"} | _GROWING
    has_people = centre.kind in ("movement", "organization", "event", "place")
    return {name: label for name, (label, _) in _VIEWS.items() if name != "people" or has_people} | _GROWING


def _add(graph: Graph) -> None:
    from_a_book, by_hand = st.columns(2, gap="large")
    with from_a_book:
        show("form", heading="Propose them from a book", remark="")
        proposing.section()
    with by_hand:
        if "do" not in st.query_params:
            editing.last_edit(graph)
            show("write")
        elif who := reviewer.identify("curator"):
            with st.container(key="item_form"):
                editing.new_fact(graph, who, None)
