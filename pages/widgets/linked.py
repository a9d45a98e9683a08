"""A unit beside its original or a translation, and the way to link and unlink the two."""

from collections.abc import Sequence

import streamlit as st

from bhashya.audit import linking
from bhashya.audit.judging import LONGEST_NAME
from bhashya.audit.queues import Reviewer
from bhashya.figures.beside import beside
from bhashya.figures.passage import passage
from bhashya.figures.shelf import titles_of
from bhashya.reading.translation.links import ROLES, Link, Text, links_of
from bhashya.reading.translation.suggesting import suggestions
from bhashya.records.reading import Observation
from bhashya.records.texts import Work
from bhashya.texts.library import opening
from pages import session
from pages.entrance import visitor
from pages.widgets.text import draw, errors_shown, notice


def pointer(work: Work, number: int) -> None:
    with st.container(), errors_shown():
        for link in links_of(session.home(), _text(work, number))[:1]:
            draw("beside_pointer", link=link)


@errors_shown()
def section(work: Work, number: int, read: Sequence[Observation] = ()) -> None:
    home, here = session.home(), _text(work, number)
    links = [link for link in links_of(home, here) if link.other]
    for link in links:
        draw("beside", view=beside(home, here, link, read), first=link is links[0])
    label = "Change its links" if links else "Link it to its original or to a translation"
    if visitor.may("curator") and st.toggle(label, key=f"linking {here.unit.id}"):
        with st.container(width=900):
            _form(here, links)


def _text(work: Work, number: int) -> Text:
    return Text(work=work, unit=session.home().library.unit(work, number))


def _form(here: Text, links: Sequence[Link]) -> None:
    visitor.require("curator")
    home, key = session.home(), here.unit.id
    with st.spinner("Looking through the library…"):
        likely = suggestions(home, here)
    if likely or not links:
        draw("beside_suggestions", likely=likely, opening=opening)
    works = {work.id: work for work in home.library.works()}
    titles = titles_of(works.values())
    known = [*(link.other for link in links if link.other), *(each.text for each in likely)]
    ids, columns = list(works), st.columns([3, 4, 2])
    start = ids.index(known[0].work.id) if known else None
    if not (chosen := columns[0].selectbox("The other work", ids, start, titles.__getitem__, f"other {key}")):
        return
    openings = home.library.contents(chosen)
    number = columns[1].selectbox(
        f"Its {works[chosen].unit_kind}",
        range(1, len(openings) + 1),
        next((text.unit.number - 1 for text in known if text.work.id == chosen), 0),
        lambda number: f"{number}. {openings[number - 1]}",
        f"other {key} {chosen}",
        filter_mode="contains",
    )
    other = _text(works[chosen], number)
    made = next((link for link in links if link.other == other), None)
    guess = made.role if made else linking.likely_role(here, other)
    role = columns[2].selectbox(
        "It is this text’s", ROLES, guess and ROLES.index(guess), key=f"role {key} {other.unit.id}", disabled=bool(made)
    )
    if not made:
        draw("lines", unit=other.unit, paragraphs=passage(other.unit, (), until=1500))
    who = st.session_state.get("reviewer") or Reviewer("")
    with st.form(f"link {key}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        if not visitor.person():
            who = who._replace(name=st.text_input("Your name", who.name, max_chars=LONGEST_NAME, width=260))
        joined = st.form_submit_button("Confirm the link" if made else "Link the two", type="primary")
        parted = made and st.form_submit_button("Unlink")
    if joined:
        linking.link(home, who, here, other, role)
    elif parted:
        linking.unlink(home, who, here, other)
    if (joined or parted) and who.practice:
        notice("You are practising, so this binds nothing until someone adopts it.")
    elif joined or parted:
        st.rerun()
