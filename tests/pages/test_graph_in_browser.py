import re

import pytest

from bhashya.home import Home
from bhashya.settings import load_settings
from tests.pages.browsing import go_to, press
from tests.pages.graphs import HOSTILE, harbour, star
from tests.readings import begin, finish

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

DRAWING = "document.querySelector('.network')?.drawing"
ON_SCREEN = f"""(ids) => {{
  const {{ network }} = {DRAWING}, frame = document.querySelector('.network canvas').getBoundingClientRect();
  const points = ids.map((id) => network.canvasToDOM(network.getPosition(id)));
  return ['x', 'y'].map((axis) => frame[axis] + points.reduce((sum, point) => sum + point[axis], 0) / ids.length);
}}"""


@pytest.fixture
def stored(backend, monkeypatch):
    monkeypatch.setenv("BHASHYA_PACKS", "none")
    return Home(load_settings())


def drawn(page, *ids):
    """Waits until these are the nodes on the canvas."""
    page.wait_for_function(f"(ids) => {DRAWING}?.nodes.getIds().sort().join() === ids.join()", arg=sorted(ids))
    settled(page)


def settled(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done)))")


def spot(page, *ids):
    """Where a node is on the screen, or the middle of the edge between two."""
    return page.evaluate(ON_SCREEN, list(ids))


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def panel(page):
    return page.locator('[class*="st-key-opened"]')


def test_clicks_open_facts_and_move_nothing(stored, workbench, page):
    harbour(stored)
    scripts = []
    page.on("request", lambda request: "vis-network" in request.url and scripts.append(request.url))
    page.goto(f"{workbench().url}/library")
    expect(page.get_by_role("heading", name="Library")).to_be_visible()
    assert not scripts
    go_to(page, "Graph", "Explore")
    drawn(page, "mira", "league", "songs")
    page.get_by_role("button", name="Zoom out").click()
    league = spot(page, "league")
    page.mouse.click(*league)
    expect(panel(page)).to_contain_text("Sengupta led the League.")
    settled(page)
    page.mouse.click(*spot(page, "mira", "songs"))
    expect(panel(page).locator("[data-fact]")).to_have_text([re.compile("She wrote the songs.*A Life", re.DOTALL)])
    assert spot(page, "league") == league

    page.locator(".scatterlayer .point").first.scroll_into_view_if_needed()
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(panel(page)).to_contain_text("She was born inland.")
    follow(page, "← Close")
    panel(page).get_by_role("link", name="The Harbour League").press("Enter")
    follow(page, "Centre on it")
    drawn(page, "league", "mira", "sengupta")
    page.go_back()
    drawn(page, "mira", "league", "songs")
    page.get_by_role("slider").last.press("ArrowLeft")
    drawn(page, "mira", "league")
    page.reload()
    drawn(page, "mira", "league")
    assert len(scripts) == 2


def test_a_scholar_adds_merges_and_unmerges(stored, workbench, page):
    harbour(stored)
    page.goto(f"{workbench().url}/graph?entity=league")
    drawn(page, "league", "mira", "sengupta")
    expect(page.get_by_label("Your name")).to_have_count(0)
    page.mouse.click(*spot(page, "sengupta"))
    expect(panel(page)).to_contain_text("Sengupta led")
    follow(page, "Merge")
    page.get_by_label("Your name").fill("Ana")
    press(page, "Begin")
    page.get_by_text("The other", exact=True).click()
    page.get_by_label("It is the same as", exact=True).fill("মীরা সেন")
    expect(page.get_by_role("combobox", name="which?")).to_be_visible()
    press(page, "Merge them")
    drawn(page, "league", "mira")
    follow(page, "Unmerge")
    press(page, "Unmerge")
    drawn(page, "league", "mira", "sengupta")

    follow(page, "Add a fact")
    page.get_by_label("Whom or what, if anything", exact=True).fill("Dockside")
    page.get_by_role("combobox", name="which?").click()
    page.get_by_role("option", name="A new place: Dockside").click()
    page.get_by_label("The claim, in one sentence").fill("She lodged at Dockside.")
    press(page, "Add the fact")
    expect(page.get_by_role("alert")).to_have_text("A fact needs a source.")
    page.get_by_label("Source", exact=True).fill("A rent book")
    press(page, "Add the fact")
    expect(panel(page).locator("[data-fact]")).to_contain_text("accepted: Ana")
    page.get_by_label("Search the graph").fill("docks")
    page.locator(".found").get_by_role("link", name="Dockside").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Dockside")
    assert [verdict.decision for verdict in stored.ledger.all()] == ["add", "undo", "add"]


def test_a_runs_subgraph_is_one_click_from_the_run(backend, workbench, page):
    reading = finish(*begin(backend))
    page.goto(f"{workbench().url}/?run={reading.run.id}")
    page.locator(".actions").get_by_role("link", name="Graph").click()
    drawn(page, *{end for placed in reading.state.facts for end in placed.fact.ends})
    expect(page.locator(".graph .timeline li")).to_have_count(len(reading.state.facts))
    page.locator(".graph .timeline a").first.click()
    expect(panel(page)).to_contain_text(f"Used by 1 reading: {reading.run.plan.title}")


def test_names_stay_text(stored, workbench, page):
    star(stored, HOSTILE)
    asked, url = [], workbench().url
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{url}/graph?entity=hub")
    drawn(page, "hub", *(f"n{at}" for at in range(len(HOSTILE))))
    for at, name in enumerate(HOSTILE):
        for ids in ([f"n{at}"], ["hub", f"n{at}"]):
            page.mouse.move(*spot(page, *ids), steps=3)
            expect(page.locator(".vis-tooltip")).to_contain_text(name)
        page.mouse.click(*spot(page, f"n{at}"))
        expect(panel(page).locator("h2")).to_contain_text(name)
        expect(page.locator(".ytick").nth(at)).to_contain_text(name[:25])
        settled(page)
    page.locator(".scatterlayer .point").last.hover(force=True)
    expect(page.locator(".hoverlayer")).to_contain_text("![b](http://127.0.0.1:9/b.png)")
    follow(page, "Merge")
    page.get_by_label("Your name").fill(HOSTILE[3])
    press(page, "Begin")
    page.get_by_label("It is the same as", exact=True).fill(HOSTILE[2])
    expect(page.get_by_role("combobox", name="which?")).to_be_visible()
    press(page, "Merge them")
    expect(panel(page).locator(".merge")).to_contain_text(HOSTILE[2])
    page.get_by_label("Search the graph").fill(HOSTILE[0])
    expect(page.locator(".found a")).to_contain_text([HOSTILE[0]])
    expect(page.get_by_test_id("stMain").locator('img, script, a[href="x"]')).to_have_count(0)
    assert all(address.startswith((url, "data:", "blob:")) for address in asked)
