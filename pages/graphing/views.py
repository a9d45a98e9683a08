"""The views of the graph. Each draws on the left, and opens things on the right."""

from datetime import date
from statistics import median_low

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bhashya.figures import scenes
from bhashya.figures.scenes import KINDS, Scene, Sieve
from bhashya.knowledge import exploring
from bhashya.knowledge.graph import Graph
from bhashya.records.dates import period
from bhashya.records.knowledge import STANDINGS, USABLE, Entity
from bhashya.runs.reading import Reading
from pages.graphing import address, panel
from pages.graphing.address import LAST_YEAR, show
from pages.graphing.drawing import draw_network, draw_timeline
from pages.graphing.picking import Choice
from pages.widgets.text import notice

_NARROW = "To see later ones, move the first year of the slider in the Network view."


def network(graph: Graph, centre: Entity) -> None:
    sieve = address.sieve()
    scene = scenes.around(graph, centre.id, sieve, address.turn())
    left, right = _columns()
    with left:
        years, filters = st.columns([3, 1], gap="medium", vertical_alignment="center")
        with years:
            _years(scenes.around(graph, centre.id, sieve._replace(first=None, last=None), 0), sieve)
        with filters.popover("Filter" if sieve[:2] == Sieve()[:2] else "Filtered", width="stretch"):
            _pills("Kinds", "kinds", KINDS, sieve.kinds, KINDS)
            _pills("Standings", "standings", STANDINGS, sieve.standings, USABLE)
        draw_network(scene)
        with st.container():
            _left_out(scene, "neighbours", "Move the slider's first year to see later ones.")
            if not scene.facts:
                notice("No fact fits. Widen the years or the filter, or add a fact.")
            elif sieve.first:
                st.caption("Undated facts are left out while a first year is set.")
        draw_timeline(scene)
    with right:
        panel.draw(graph, scene, lambda: panel.entity(graph, scene, centre.id))


def history(graph: Graph, centre: Entity) -> None:
    scene = scenes.history(graph, centre.id, address.turn())
    left, right = _columns()
    with left:
        _in_order(scene, _NARROW, "The graph has no fact on it as a whole. Add one, or look in the Network view.")
    with right:
        panel.draw(graph, scene, lambda: panel.entity(graph, scene, centre.id))


def people(graph: Graph, centre: Entity) -> None:
    scene = scenes.people(graph, centre.id, address.turn())
    left, right = _columns()
    with left:
        if scene.others:
            draw_network(scene)
        _in_order(scene, _NARROW, "No fact ties a person to it yet. Add one.")
    with right:
        panel.draw(graph, scene, lambda: panel.entity(graph, scene, centre.id))


def paths(graph: Graph, centre: Entity) -> None:
    left, right = _columns()
    with left:
        given = next(iter(graph.entities([st.query_params["to"]])), None) if "to" in st.query_params else None
        end = Choice(graph, "Find the paths from here to", f"to-{centre.id}", given).known
        if end and end != given:
            address.open_beside(to=end.id)
        found = exploring.paths(graph, centre.id, end.id) if end else []
        scene = scenes.of_paths(found)
        if found:
            draw_network(scene)
        elif end and end.id != centre.id:
            notice("No path of three facts or fewer was found. Try an entity nearer to one of them.")
        else:
            notice("Name another entity, to see the facts that lead from this one to it.")
    with right:
        panel.draw(graph, scene, lambda: show("paths", paths=found) if found else None)


def events(graph: Graph, centre: Entity) -> None:
    first, last = address.number("from"), address.number("year")
    if not (first and last):
        years = [period(fact.date).first.year for fact in scenes.history(graph, centre.id, 0).facts if fact.date]
        first = last = first or last or median_low(years or [date.today().year])
    first, last = sorted((first, last))
    scene = scenes.events(graph, first, last, address.turn())

    def changed() -> None:
        address.change(turn=None, **{name: st.session_state[f"period-{name}"] for name in ("from", "year")})

    left, right = _columns()
    with left:
        with st.container(horizontal=True):
            for label, name, year in (("From the year", "from", first), ("To the year", "year", last)):
                st.session_state[f"period-{name}"] = year
                st.number_input(label, 1, LAST_YEAR, key=f"period-{name}", on_change=changed, width=160)
        _in_order(scene, "Choose fewer years.", "The graph dates nothing to these years. Try others.", (first, last))
    with right:
        panel.draw(graph, scene, lambda: panel.neighbours(scene, "In these years", with_centre=True))


def of_run(graph: Graph, reading: Reading) -> None:
    scene = scenes.of_reading(graph, reading, address.turn())
    left, right = _columns()
    with left:
        if scene.facts:
            draw_network(scene)
        _in_order(scene, "", "This reading saw no fact. Add facts about its author or its work, then read it again.")
    with right:
        panel.draw(graph, scene, lambda: panel.neighbours(scene, "In this reading", with_centre=True))


def _columns() -> list[DeltaGenerator]:
    return list(st.columns([9, 5], gap="medium"))


def _in_order(scene: Scene, remedy: str, if_empty: str, years: tuple[int, int] | None = None) -> None:
    if not scene.facts:
        notice(if_empty)
        return
    draw_timeline(scene, years)
    _left_out(scene, "entities", remedy)
    show("dated", facts=scene.facts)


def _left_out(scene: Scene, noun: str, remedy: str) -> None:
    show("left_out", scene=scene, turn=address.turn(), noun=noun, remedy=remedy)


def _years(whole: Scene, sieve: Sieve) -> None:
    if not whole.span:
        st.caption("None of its facts is dated.")
        return
    # Where the facts were cut short, the last year is not known.
    ends = [whole.span.first.year, whole.span.last.year, *filter(None, [sieve.first, sieve.last])]
    low, high = min(ends), max(*ends, min(ends) + 1, date.today().year if whole.cut else 0)
    key = f"years-{whole.centre}"

    def changed() -> None:
        first, last = st.session_state[key]
        address.change(turn=None, **{"from": first > low and first, "year": last < high and last})

    st.session_state[key] = tuple(sorted((sieve.first or low, sieve.last or high)))
    st.slider("Years", low, high, key=key, format="%d", on_change=changed, label_visibility="collapsed")


def _pills(label: str, name: str, options: tuple[str, ...], chosen: tuple[str, ...], usual: tuple[str, ...]) -> None:
    def changed() -> None:
        picked = st.session_state[name]
        address.change(turn=None, **{name: {*picked} != {*usual} and " ".join(picked)})

    st.session_state[name] = list(chosen)
    st.pills(label, options, selection_mode="multi", key=name, on_change=changed)
