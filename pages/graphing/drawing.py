"""The network and the timeline of a scene. A click on either opens its facts."""

from pathlib import Path

import streamlit as st

from bhashya.figures.chronicle import chronicle
from bhashya.figures.network import network
from bhashya.figures.scenes import Scene
from pages.graphing import address
from pages.graphing.address import show

_JS = (Path(__file__).parent / "network.js").read_text("utf-8")
_HTML = """<div class="network">
<div class="canvas" role="img" aria-label="A network. Its entities and facts are also listed as links."></div>
<div class="zoom"><button data-zoom="1.25" aria-label="Zoom in">+</button>
<button data-zoom="0.8" aria-label="Zoom out">−</button><button data-zoom="0">Fit</button></div></div>"""


def draw_network(scene: Scene) -> None:
    given = st.query_params
    facts = (fact for fact in (*scene.drawn, *scene.ties) if fact.id == given["fact"]) if "fact" in given else ()
    chosen = next((fact.ends for fact in facts), [given[name] for name in ("node", "with") if name in given])
    subject = [given.get(name) for name in ("view", "run", "to", "turn")]
    data = network(scene) | {"chosen": chosen, "subject": repr([scene.centre, *subject])}
    canvas = st.components.v2.component("network", html=_HTML, js=_JS, isolate_styles=False)
    # In a list: Streamlit would load pandas to look for tables in a dictionary.
    canvas(key="network", data=[data], on_picked_change=_picked)
    standings = {fact.standing for fact in (*scene.drawn, *scene.ties)}
    show("legend", scene=scene, kinds={scene.entities[key].kind for key in scene.places}, standings=standings)


def draw_timeline(scene: Scene, years: tuple[int, int] | None = None) -> None:
    if not (figure := chronicle(scene, years)):
        return

    def picked() -> None:
        for point in st.session_state["chronicle"].selection.points[:1]:
            address.open_beside(fact=scene.facts[point["customdata"]].id)

    undated = sum(not fact.date for fact in scene.drawn)
    show("chronicle", undated=undated, standings={fact.standing for fact in scene.drawn})
    config = {"displayModeBar": False}
    st.plotly_chart(figure, key="chronicle", on_select=picked, selection_mode="points", config=config)


def _picked() -> None:
    picked = st.session_state["network"].get("picked") or {}
    if centre := picked.get("centre"):
        standings = st.query_params.get("standings")
        st.query_params.clear()
        address.change(entity=centre, standings=standings)
    else:
        address.open_beside(**{name: picked.get(name) for name in ("node", "with")})
