"""One work: its details, its place in the graph, its contents, and removing it."""

from collections.abc import Callable

import streamlit as st

from bhashya.audit import shelving
from bhashya.figures.contents import contents
from bhashya.figures.shelf import Placed, dates_in_words, placed
from bhashya.records.texts import Work
from bhashya.texts import intake
from bhashya.texts.details import corrected
from pages import session
from pages.auditing import reviewer
from pages.entrance import visitor
from pages.graphing.picking import Choice
from pages.shelving import describing
from pages.shelving.address import go
from pages.widgets import outage
from pages.widgets.text import draw, kept_problem, notice, problem_kept


def view(work_id: str) -> None:
    library, graph = session.home().library, outage.graph_if_reached()
    work, removed = library.work(work_id), library.is_removed(work_id)
    here, entries = placed(work, graph), contents(work, library.sections(work.id))
    draw("library_work", placed=here, entries=entries, removed=removed, dates_in_words=dates_in_words)
    if not removed:
        if graph:
            draw("library_graph", placed=here, dates_in_words=dates_in_words, saved=True)
        with st.container(horizontal=True):
            visitor.button("curator", "Correct the details", on_click=go, kwargs={"work": work.id, "do": "correct"})
            visitor.button("curator", "Divide again", _divide, args=(work,))
            visitor.button("curator", "Remove", on_click=go, kwargs={"work": work.id, "do": "remove"})
        kept_problem()
        with st.container():
            if (action := _ACTIONS.get(st.query_params.get("do", ""))) and visitor.may("curator"):
                with st.container(border=True):
                    action(here)
    draw("library_contents", work=work, entries=entries, removed=removed)


def _divide(work: Work) -> None:
    go(preview=intake.divide_again(session.library_to_change(), work))


def _correct(here: Placed) -> None:
    library, key = session.home().library, here.work.id
    describing.boxes(here.work, f"work_{key}", lambda details: library.correct(corrected(library.work(key), details)))
    st.button("Done", on_click=go, kwargs={"work": key})


def _link(here: Placed) -> None:
    """The entity gains the name that the work uses, so later editions are found too."""
    home, work = session.home(), here.work
    name = work.title if here.author else work.author
    if here.book or not name:
        notice("There is nothing to link." if name else "Correct the details first: the work has no author.")
    elif who := reviewer.identify("curator"):
        draw("library_link", placed=here, name=name)
        if here.author:
            books = shelving.books_by(here.author, home.graph)
            entity = st.selectbox("The work in the graph", books, None, format_func=lambda book: book.name)
        else:
            found = Choice(home.graph, "The author in the graph", "link_author").known
            entity = found if found and found.kind == "person" else None

        @problem_kept()
        def link() -> None:
            if entity:
                shelving.link(home, who, entity, name)
                practice = " This was practice, so it links nothing until someone adopts it."
                _done(f"“{name}” is now another name for {entity.name}." + practice * who.practice, work=work.id)

        _confirm("Link them", link, work, disabled=not entity)


def _remove(here: Placed) -> None:
    home, work = session.home(), here.work

    @problem_kept()
    def remove() -> None:
        shelving.remove(home, work)
        _done(f"Removed {work.label}. Adding its file again restores it.")

    notice(shelving.citations(home, work).warning(work), problem=True)
    _confirm("Remove it", remove, work)


def _confirm(label: str, action: Callable[[], None], work: Work, disabled: bool = False) -> None:
    with st.container(horizontal=True):
        visitor.button("curator", label, type="primary", on_click=action, disabled=disabled)
        st.button("Cancel", on_click=go, kwargs={"work": work.id})


def _done(words: str, **address: str) -> None:
    st.session_state["library_done"] = words
    go(**address)


_ACTIONS = {"correct": _correct, "link": _link, "remove": _remove}
