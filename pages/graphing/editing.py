"""The forms by which a scholar edits the graph."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from bhashya.audit import authoring, curating
from bhashya.audit.judging import undo
from bhashya.audit.queues import Reviewer
from bhashya.errors import InputError, ServiceError
from bhashya.knowledge.graph import Graph
from bhashya.knowledge.relations import RELATIONS, relation_words
from bhashya.records.knowledge import SAME_AS, Entity, Fact
from bhashya.records.verdicts import Decision, Verdict
from pages import session
from pages.auditing.amending import DATE_HELP, source_fields
from pages.entrance import visitor
from pages.graphing import address
from pages.graphing.address import show
from pages.graphing.picking import Choice
from pages.widgets.text import errors_shown, kept_problem, notice, problem_kept

_DECISIONS: dict[str, tuple[Decision, str]] = {
    "accept": ("accept", "Readings will show it as accepted by you."),
    "reject": ("reject", "No later reading will use it, and those that did will be marked as stale."),
}
_FIELDS = ("subject", "relation", "object", "claim", "date", "source", "view", "fiction", "note", "name", "same")
"""How the keys of the forms' widgets begin."""


def on_fact(graph: Graph, who: Reviewer, action: str, fact: Fact, ends: list[Entity]) -> None:
    home = session.home()
    if action == "correct":
        show("form", heading="Correct this fact", remark="The old wording is kept, as superseded.")
        draft = _draft(graph, fact.id, ends, fact)
        note = _note(fact.id)
        _save("Save the correction", lambda: curating.correct(home, who, fact, draft(), note))
    elif action in _DECISIONS:
        decision, remark = _DECISIONS[action]
        show("form", heading=f"{action} this fact", remark=remark)
        note = _note(fact.id)
        _save(f"{action.capitalize()} it", lambda: curating.decide(home, who, fact, decision, note))


def on_entity(graph: Graph, who: Reviewer, action: str, entity: Entity) -> None:
    home = session.home()
    if action == "add":
        new_fact(graph, who, entity)
    elif action == "name":
        show("form", heading="Add a name", remark="Another spelling, a title, or the name in another script.")
        name = st.text_input("The name", key=f"name-{entity.id}", autocomplete="off")
        rename = st.checkbox("Show it by this name from now on")
        _save("Add the name", lambda: curating.add_name(home, who, entity, name, rename))
    elif action == "merge":
        _merge(graph, who, entity)
    elif action == "unmerge":
        key = st.query_params.get("merge", "")
        claim = next((fact.claim for fact in graph.merges if fact.id == key), "")
        show("form", heading="Unmerge", remark=f"This takes back: {claim} Each fact returns to where it was stated.")
        _save("Unmerge", lambda: curating.unmerge(home, who, key))


def new_fact(graph: Graph, who: Reviewer, about: Entity | None) -> None:
    show("form", heading="Add a fact", remark="It stands as accepted by you, and later readings may use it.")
    key = f"new-{about.id}" if about else "new"  # Streamlit takes a key that ends in "-None" for no key
    draft = _draft(graph, key, [about] if about else [])
    view_of, fiction = voice_fields(key)
    _save("Add the fact", lambda: curating.add_fact(session.home(), who, draft(), view_of, fiction))


@contextmanager
def typing_kept() -> Iterator[None]:
    """Streamlit forgets a form that an outage keeps from being drawn, so its fields are set aside until that ends."""
    state = st.session_state
    try:
        yield
    except ServiceError:
        state.setdefault("typed", {key: state[key] for key in state if str(key).partition("-")[0] in _FIELDS})
        raise
    state.update(state.pop("typed", {}))


def last_edit(graph: Graph) -> None:
    """What was just saved, and a way to take it back."""
    kept_problem()
    verdict: Verdict | None = st.session_state.pop("edited", None)
    if not verdict:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(_outcome(graph, verdict))
        if not verdict.undoes:
            st.button("Undo", on_click=_undo, args=(verdict,))


def _outcome(graph: Graph, verdict: Verdict) -> str:
    item = verdict.replacement or verdict.item
    if verdict.practice:
        return "Saved as practice: it changes nothing until someone adopts it on the Audit page."
    if item.fact and item.fact.relation == SAME_AS:
        return f"{'Saved' if any(fact.id == item.key for fact in graph.merges) else 'Taken back'}: {item.text}"
    if verdict.undoes:
        return "Undone."
    if any(fact.standing == "contested" for fact in graph.facts_by_id([item.key])):
        return "Saved. Reviewers disagree, so the fact stands contested until that is settled on the Audit page."
    return f"Saved: {verdict.reviewer} {verdict.done} this fact."


@problem_kept()
def _undo(verdict: Verdict) -> None:
    visitor.require("curator")
    st.session_state["edited"] = undo(session.home(), verdict.reviewer, verdict.id)
    _open(verdict.item.fact)


def _open(fact: Fact | None) -> None:
    """Goes to what an edit has left."""
    graph, given = session.home().graph, st.query_params
    if fact and fact.relation == SAME_AS:
        # A name that has been taken back is an entity no longer.
        degrees = graph.degrees(fact.ends)
        left = graph.kept(max(reversed(fact.ends), key=lambda end: bool(degrees[end])))
        address.change(**{name: left for name in ("entity", "node") if given.get(name) in fact.ends})
    elif fact and (held := graph.facts_by_id([fact.id])):
        if given.get("view") == "add":
            address.change(view=None, entity=held[0].subject)
        address.open_beside(fact=fact.id)
        return
    address.open_beside(node=given.get("node"))


def _merge(graph: Graph, who: Reviewer, entity: Entity) -> None:
    show("form", heading="Merge", remark="Two entities become one, with the names and facts of both. It can be undone.")
    choice = Choice(graph, "It is the same as", f"same-{entity.id}")
    keep_this = st.radio("Keep the name and kind of", (True, False), 0, lambda this: "This" if this else "The other")
    differ = choice.known and choice.known.kind != entity.kind
    sure = bool(differ) and st.checkbox("Merge them although their kinds differ")
    note = _note(entity.id)

    def merge() -> Verdict:
        if not (other := choice.entity()):
            raise InputError("Name the entity that this one is the same as.")
        merged, kept = (other, entity) if keep_this else (entity, other)
        return curating.merge(session.home(), who, merged, kept, note, sure)

    _save("Merge them", merge)


def edge_fields(graph: Graph, key: str, ends: list[Entity], old: Fact | None = None) -> Callable[[], curating.Edge]:
    first, second, *_ = *ends, None, None
    subject = Choice(graph, "Who or what", f"subject-{key}", first, may_be_new=True)
    relation = st.selectbox(
        "Relation",
        dict.fromkeys([old.relation if old else "DESCRIBED_AS", *RELATIONS]),
        format_func=relation_words,
        key=f"relation-{key}",
        accept_new_options=True,
        help="Choose one, or type your own.",
    )
    other = Choice(graph, "Whom or what, if anything", f"object-{key}", second, may_be_new=True)
    return lambda: (subject.entity(), relation or "", other.entity())


def voice_fields(key: str, fiction: bool = False) -> tuple[str, bool]:
    whose, within = st.columns(2, vertical_alignment="bottom")
    return (
        whose.text_input("Whose view it is", key=f"view-{key}", placeholder="If it is an opinion"),
        within.checkbox("It happens inside a fiction", fiction, key=f"fiction-{key}"),
    )


def _draft(graph: Graph, key: str, ends: list[Entity], old: Fact | None = None) -> Callable[[], curating.Draft]:
    edge = edge_fields(graph, key, ends, old)
    claim = st.text_area("The claim, in one sentence", old.claim if old else "", key=f"claim-{key}")
    date = st.text_input("Its date", (old and old.date) or "", key=f"date-{key}", help=DATE_HELP)
    title, url = source_fields("Unchanged" if old else "Author, title and page", f"source-{key}")
    return lambda: curating.Draft(*edge(), claim, date, authoring.source(title, url))


def _note(key: str) -> str:
    return st.text_input("A note", key=f"note-{key}", placeholder="Optional", autocomplete="off")


def _save(label: str, edit: Callable[[], Verdict]) -> None:
    with st.container(horizontal=True):
        saved = st.button(label, type="primary")
        if "do" in st.query_params:
            st.button("Cancel", on_click=address.change, kwargs={"do": None, "merge": None})
    if saved:
        with errors_shown():
            verdict = st.session_state["edited"] = edit()
            _open((verdict.replacement or verdict.item).fact)
            st.rerun()
