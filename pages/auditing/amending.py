"""The forms that open on an item: a note, an amendment, a settlement."""

from collections.abc import Callable
from typing import Literal, get_args

import streamlit as st

from bhashya.audit import authoring, curating
from bhashya.audit.judging import judge
from bhashya.audit.proposals import entity_meant
from bhashya.audit.queues import Entry, Reviewer, overruled
from bhashya.knowledge.relations import RELATIONS, relation_words
from bhashya.proposing.relations import ALONE, TOGETHER
from bhashya.records.knowledge import Entity, EntityKind
from bhashya.records.reading import Valence
from bhashya.records.verdicts import Judged, Verdict
from bhashya.runs.reading import Reading
from pages import session
from pages.widgets.text import errors_shown, notice

VALENCES: tuple[Valence, ...] = get_args(Valence)
DATE_HELP = "Such as 1907, about 1907, April 1910 or 1905-1907."

_KINDS: tuple[EntityKind, ...] = get_args(EntityKind)
_STANDS: dict[Literal["a", "b", "both"], str] = {"a": "The first", "b": "The second", "both": "Both stand"}


def open_form(key: str, form: str) -> None:
    st.session_state["open_form"] = key, form


def is_open(key: str) -> bool:
    return bool(st.session_state.get("open_form", ("", ""))[0] == key)


def _close() -> None:
    st.session_state.pop("open_form", None)


def form(
    who: Reviewer,
    entry: Entry,
    reading: Reading | None,
    adjudicating: bool,
    move_on: Callable[[Entry], None],
    proposal: bool = False,
) -> None:
    if not is_open(entry.judged.key):
        return
    key, name = st.session_state["open_form"]
    if name == "amend" and not (reading or entry.judged.fact):
        notice("No reading here holds this item, so it cannot be amended.")
        st.button("Cancel", on_click=_close)
        return
    with st.form(f"{name}-{key}"), errors_shown():
        correct = _proposal_fields(who, entry.judged.key) if name == "amend" and proposal else None
        build = _fields(entry.judged, reading) if name == "amend" and not correct else None
        disputed = build and entry.judged.contradiction and entry.judged.contradiction.kind == "sources"
        retire = disputed and st.checkbox("If only one stands, reject the other fact", value=True)
        note = st.text_input(
            "Your note" if name == "note" else "A note", placeholder=None if name == "note" else "Optional"
        )
        with st.container(horizontal=True):
            saved = st.form_submit_button("Save", type="primary")
            st.form_submit_button("Cancel", on_click=_close)
        if not saved:
            return
        home = session.home()
        if correct:
            correct(note)
            move_on(entry)
        elif build:
            judge(home, who, entry, "amend", note=note, replacement=(new := build()), adjudicates=adjudicating)
            for loser in overruled(home, reading, new) if retire and reading else ():
                judge(home, who, loser, "reject", reason="wrong", note=new.text)
            move_on(entry)
        else:
            judge(home, who, entry, "note", note=note)
        _close()
        st.rerun()


def _fields(judged: Judged, reading: Reading | None) -> Callable[[], Judged]:
    if fact := judged.fact:
        claim = st.text_area("The claim", fact.claim)
        date = st.text_input("Its date", fact.date or "", help=DATE_HELP)
        title, url = source_fields("Leave empty to keep the present sources")
        return lambda: authoring.amended_fact(judged, claim, date, authoring.source(title, url))
    assert reading
    if observation := judged.observation:
        text = st.text_area("The reading", observation.reading)
        valence = observation.valence
        if observation.kind in ("motif", "form"):
            valence = st.radio("Valence", VALENCES, VALENCES.index(valence), horizontal=True)
        return lambda: authoring.amended_observation(reading, judged, text, valence)
    old = judged.contradiction.resolution if judged.contradiction else None
    chosen = list(_STANDS).index(old.stands if old else "both")
    stands = st.radio("Which stands?", list(_STANDS), chosen, _STANDS.__getitem__, horizontal=True)
    why = st.text_area("Why", old.text if old else "")
    return lambda: authoring.settlement(reading, judged, stands, why)


def _proposal_fields(who: Reviewer, fact_id: str) -> Callable[[str], Verdict]:
    home = session.home()
    fact = home.graph.facts_by_id([fact_id])[0]
    entities: dict[str | None, Entity] = {entity.id: entity for entity in home.graph.entities(fact.ends)}
    claim = st.text_area("The claim", fact.claim)
    subject = _entity_fields("About", entities[fact.subject])
    dated, related = st.columns(2)
    date = dated.text_input("Its date", fact.date or "", help=DATE_HELP)
    relations = list(dict.fromkeys([fact.relation, ALONE, TOGETHER, *RELATIONS]))
    relation = related.selectbox("Relation", relations, format_func=relation_words)
    other = _entity_fields("And", entities.get(fact.object))

    def correct(note: str) -> Verdict:
        second = other()
        plain = (TOGETHER if second else ALONE) if relation in (ALONE, TOGETHER) else relation
        return curating.correct(home, who, fact, curating.Draft(subject(), plain, second, claim, date), note)

    return correct


def _entity_fields(label: str, was: Entity | None) -> Callable[[], Entity | None]:
    named, kinds = st.columns(2)
    name = named.text_input(label, was.name if was else "", placeholder="Optional" if label == "And" else None)
    kind = kinds.selectbox(
        "Its kind", _KINDS, _KINDS.index(was.kind) if was else 0, key=f"kind-{label}-{was and was.id}"
    )
    return lambda: entity_meant(session.home(), name, kind, was)


def source_fields(placeholder: str, key: str | None = None) -> tuple[str, str]:
    title, url = st.columns(2)
    return (
        title.text_input("Source", placeholder=placeholder, key=key),
        url.text_input("Its address", placeholder="Optional", key=key and f"{key}-url"),
    )
