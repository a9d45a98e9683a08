"""What is open beside the drawing: an entity, the facts of an edge, or one fact; and any form on it."""

from collections.abc import Callable, Sequence

import streamlit as st

from bhashya.audit.curating import merges_of
from bhashya.audit.queues import Reviewer
from bhashya.errors import InputError
from bhashya.figures.scenes import Scene, entities_of
from bhashya.figures.sheets import sheet
from bhashya.knowledge import templates
from bhashya.knowledge.graph import Graph
from bhashya.records.base import digest
from bhashya.records.knowledge import SAME_AS, Entity, Fact
from pages import session
from pages.auditing import reviewer
from pages.graphing import address, editing
from pages.graphing.address import show
from pages.widgets.text import errors_shown

_IN_FULL = 5
_LISTED = 40
_NEIGHBOURS_LISTED = 150


def draw(graph: Graph, scene: Scene, at_rest: Callable[[], None]) -> None:
    """`at_rest` draws what is there while nothing is open."""
    given = st.query_params
    opened = [given.get(name, "") for name in ("node", "with", "fact", "do")]
    node, other, fact, _ = opened
    # A new key scrolls it back to its top.
    with st.container(key=f"opened-{digest(scene.centre, opened)[:8]}"), errors_shown():
        with st.container():
            if node or fact:
                show("back")
            editing.last_edit(graph)
        if fact:
            _fact(graph, scene, fact)
        elif node and other:
            between = [fact for fact in (*scene.facts, *scene.ties) if {*fact.ends} == {node, other}]
            names = " and ".join(scene.entities[end].name for end in (node, other) if end in scene.entities)
            _facts(graph, scene, names, between)
        elif node:
            entity(graph, scene, node)
        else:
            at_rest()


def entity(graph: Graph, scene: Scene, key: str) -> None:
    held = next(iter(graph.entities([key])), None)
    if not (found := held or scene.entities.get(key)):
        raise InputError("The graph does not hold the entity that this address names.")
    in_run = "run" in st.query_params
    key = key if in_run else found.id
    is_centre = key == scene.centre and not in_run and st.query_params.get("view") != "period"
    show("entity", entity=found, held=held, is_centre=is_centre, merges=merges_of(session.home(), found))
    if action := st.query_params.get("do"):
        _form(lambda who: editing.on_entity(graph, who, action, found))
    elif is_centre:
        neighbours(scene, "Neighbours")
        alone = [fact for fact in scene.facts if scene.far_end(fact) == key]
        _facts(graph, scene, "Of it alone", alone)
    else:
        here = [fact for fact in scene.facts if key in fact.ends]
        _facts(graph, scene, "In this view", here)
        query = templates.about(key, len(here) + _LISTED + 1).model_copy(
            update={"standings": address.sieve().standings}
        )
        shown = {fact.id for fact in here}
        elsewhere = [fact for fact in graph.facts(query) if fact.id not in shown]
        more = key if elsewhere[_LISTED:] else ""
        _facts(graph, scene, "Its other facts", elsewhere[:_LISTED], more, in_full=0 if here else _IN_FULL)


def neighbours(scene: Scene, heading: str, with_centre: bool = False) -> None:
    """The way by keyboard to all that a click opens."""
    keys = [*([scene.centre] if with_centre and scene.centre else []), *scene.others]
    listed = [key for at, key in enumerate(keys) if at < _NEIGHBOURS_LISTED or key in scene.places]
    entities = [scene.entities[key] for key in listed]
    show("neighbours", heading=heading, entities=entities, total=len(keys), drawn=scene.places)


def _fact(graph: Graph, scene: Scene, key: str) -> None:
    # A run may hold a fact that has left the graph since.
    fact = next(iter(graph.facts_by_id([key])), None) or next((fact for fact in scene.facts if fact.id == key), None)
    if not fact or fact.relation == SAME_AS:
        raise InputError("The graph does not hold the fact that this address names.")
    action, entities = st.query_params.get("do", ""), _entities(graph, scene, [fact])
    if action != "correct":
        _facts(graph, scene, "", [fact])
    if action:
        _form(lambda who: editing.on_fact(graph, who, action, fact, [entities[end] for end in fact.ends]))
    if action == "correct":
        _facts(graph, scene, "As it stands", [fact])


def _facts(
    graph: Graph, scene: Scene, heading: str, facts: Sequence[Fact], more: str = "", in_full: int = _IN_FULL
) -> None:
    """The first few in full, and the rest as links. `more` is an entity whose history has others."""
    entities = _entities(graph, scene, facts[:in_full])
    sheets = [sheet(session.home(), fact, entities) for fact in facts[:in_full]]
    show("facts", heading=heading, sheets=sheets, rest=facts[in_full:], more=more)


def _entities(graph: Graph, scene: Scene, facts: Sequence[Fact]) -> dict[str, Entity]:
    unknown = [fact for fact in facts if not scene.entities.keys() >= {*fact.ends}]
    return scene.entities | (entities_of(graph, unknown) if unknown else {})


def _form(fields: Callable[[Reviewer], None]) -> None:
    if who := reviewer.identify("curator"):
        with st.container(key="item_form"):
            fields(who)
