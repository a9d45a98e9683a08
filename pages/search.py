"""The Search page: phrases and ranked words over the library. Its whole state is in its address."""

from collections.abc import Sequence
from urllib.parse import urlencode

import streamlit as st

from bhashya.figures.shelf import titles_of
from bhashya.records.texts import Work
from bhashya.runs import runner
from bhashya.shelf import works_by
from pages import session
from pages.entrance import visitor
from pages.widgets import sidebar
from pages.widgets.indexing import ready_index
from pages.widgets.text import draw

_PER_PAGE = 20
_LAST_YEAR = 9999
_FIELDS = ("q", "work", "author", "from", "to")


def page() -> None:
    st.title("Search", anchor=False)
    if not (works := session.home().library.works()):
        draw("search_invitation", has_works=False)
        return
    with st.container(width=920):
        _form(works)
        if words := st.query_params.get("q", "").strip():
            _results(words, works)
        else:
            draw("search_invitation", has_works=True)


def _form(works: Sequence[Work]) -> None:
    asked = st.query_params
    titles = titles_of(works)
    authors = sorted({work.author for work in works if work.author})
    # An address may name a work or an author in part, and the form must still show what narrows the search.
    titles |= {given: given for given in asked.get_all("work") if given and given not in titles}
    authors += [given for given in asked.get_all("author") if given and given not in authors]
    shown = {"q": asked.get("q", ""), "from": _number("from"), "to": _number("to")}
    shown |= {name: asked.get(name) or None for name in ("work", "author")}
    st.session_state.update({f"search_{name}": value for name, value in shown.items()})
    words, button = st.columns([5, 1], vertical_alignment="bottom")
    words.text_input("Words, or a phrase in quotation marks", key="search_q", on_change=_ask)
    button.button("Search", type="primary", width="stretch", on_click=_ask)
    work, author, first, last = st.columns([4, 4, 2, 2])
    work.selectbox("Work", titles, None, titles.__getitem__, "search_work", on_change=_ask, placeholder="Every work")
    author.selectbox("Author", authors, None, key="search_author", on_change=_ask, placeholder="Every author")
    first.number_input("From", 1, _LAST_YEAR, None, key="search_from", on_change=_ask, placeholder="Year")
    last.number_input("To", 1, _LAST_YEAR, None, key="search_to", on_change=_ask, placeholder="Year")


def _ask() -> None:
    st.query_params.from_dict({name: str(value) for name in _FIELDS if (value := st.session_state[f"search_{name}"])})


def _number(name: str) -> int | None:
    text = st.query_params.get(name, "")
    return int(text) or None if text.isdecimal() and len(text) <= len(str(_LAST_YEAR)) else None


def _link(**changes: object) -> str:
    return "./search?" + urlencode({name: value for name, value in {**st.query_params, **changes}.items() if value})


def _results(words: str, every: Sequence[Work]) -> None:
    from bhashya.texts.search.finding import search

    asked, number = st.query_params, _number("page") or 1
    first, last = _number("from"), _number("to")
    works = works_by(session.home(), asked.get("work") or None, asked.get("author") or None, first, last)
    offset = (number - 1) * _PER_PAGE
    found = search(ready_index(), words, [work.id for work in works], _PER_PAGE, offset)
    shared = {"found": found, "number": number, "link": _link}
    counts = {"searched": len(works), "every": len(every), "offset": offset}
    draw("search_summary", "stretch", words=words, by_date=bool(first or last), **shared, **counts)
    for place, hit in enumerate(found.hits):
        passage, action = st.columns([5, 1])
        with passage:
            draw("search_hit", hit=hit)
        key = f"read_{hit.section}_{place}"
        if hit.unit and visitor.button("reviewer", "Read closely", kind=action.button, key=key, width="stretch"):
            _read(hit.work, hit.unit)
    draw("search_pages", "stretch", **shared)


def _read(work: Work, unit: int) -> None:
    asked = work.id, unit, "", sidebar.uses_built_in(), st.session_state["pause"]
    session.show_run(runner.start(session.home(), session.settings(), *asked).run)
