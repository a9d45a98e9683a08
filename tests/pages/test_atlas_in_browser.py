import pytest

from bhashya.settings import load_settings
from tests.atlas.shelves import add, prose
from tests.audit.desk import Desk
from tests.pages.browsing import choose, go_to, press

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

OVERLAPS = """(labels) => labels.flatMap((one, at) => labels.slice(0, at).filter((other) => {
  const [a, b] = [one, other].map((label) => label.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((other) => [one.innerText, other.innerText]))"""


def test_no_label_of_a_life_covers_another_at_any_width(workbench, page):
    desk = Desk(load_settings())
    for year in (1885, 1935):
        add(desk.home, f"Book of {year}", f"{prose(year)} gale", author="Rabindranath Tagore", year=year)
    page.goto(f"{workbench().url}/atlas?motif=storm")
    labels = page.locator(".lane:not(.lesser) .pin")
    expect(labels).to_have_count(12)
    page.evaluate("document.fonts.ready")
    for width in range(900, 1500, 31):
        page.set_viewport_size({"width": width, "height": 768})
        for _ in range(50):  # the page takes a moment to follow the window
            expect(labels.first).to_be_visible()
            if not (overlaps := labels.evaluate_all(OVERLAPS)):
                break
            page.wait_for_timeout(100)
        assert not overlaps, width


def test_from_the_overview_to_the_line(workbench, page):
    desk = Desk(load_settings())
    reading = desk.read()
    desk.judge(desk.storm(reading), "accept")
    for year in range(1911, 1921):
        add(desk.home, f"Book of {year}", f"{prose(year)} gale umbrella", author="Rabindranath Tagore", year=year)
    page.goto(f"{workbench().url}/atlas")
    page.locator(".offered a", has_text="storm").click()

    last = page.locator(".stack a").last
    last.click()
    expect(page.locator(".drawer h3")).to_contain_text("Book of 1920")
    expect(last).to_be_in_viewport()
    page.locator(".stack .judged").click()
    expect(page.locator(".drawer")).to_contain_text("accepted by Ada")
    page.reload()
    page.get_by_role("link", name="Open that reading").click()
    page.wait_for_url(f"**run={reading.run.id}*")

    go_to(page, "Atlas", "Explore")
    page.get_by_role("link", name="Concordance").click()
    choose(page, "Word", "gale")
    expect(page.locator(".kwic tr")).to_have_count(10)
    with page.expect_download() as download:
        press(page, "CSV")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 11

    box = page.get_by_role("combobox", name="Motif")
    box.fill("umbrella")
    box.press("Enter")
    expect(page.locator(".atlas h1")).to_contain_text("umbrella")
    page.get_by_role("link", name="Over time").click()
    page.locator(".pin", has_text="withdrew").click()
    page.wait_for_url("**/graph?*fact=*")
