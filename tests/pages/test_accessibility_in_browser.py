import re

import pytest

from bhashya.records.research import Research
from bhashya.runs import asking
from bhashya.settings import load_settings
from tests.books import poems, read_book, shelve
from tests.pages.browsing import expect, press, sign_in, strike
from tests.readings import finish, read

pytestmark = pytest.mark.browser
Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe

PAGES = ["research", "audit", "library", "book", "atlas", "graph", "search", "quotations", "handout", "trace", ""]
ESSAY = "It says “I keep my song for the night”, “I keep my song for the day” and “no such words”. An “open mark."
# As one of the page's own links does it, which is quicker than loading the page anew.
FOLLOW = """(address) => {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href: `./${address}` }));
  link.click();
  link.remove();
}"""


def faults(page):
    """What axe holds to be serious or critical on the page as it stands, in the light and in the dark."""
    app, found = page.get_by_test_id("stApp"), []
    page.add_style_tag(content="* { transition: none !important; }")  # or a colour is measured as it fades
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(app).to_have_css("color-scheme", scheme)
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
        expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
        for rule in Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]:
            if rule["impact"] in ("serious", "critical"):
                found += [f"{page.url} ({scheme}): {n['html'][:200]} {n['failureSummary']}" for n in rule["nodes"]]
    return found


def visit(page, address, drawn='[data-testid="stMain"] [data-testid="stHtml"]'):
    page.evaluate(FOLLOW, address)
    expect(page).to_have_url(re.compile(rf"\d/{address.partition('?')[0]}(\?|$)"))
    expect(page.locator(drawn).first).to_be_attached()


def test_axe_finds_nothing_serious_on_any_page_empty_or_full_light_or_dark(home, workbench, page):
    page.goto(workbench().url)
    expect(page.get_by_role("button", name="Use the sample")).to_be_visible()
    found = []
    for path in PAGES:
        visit(page, path)
        found += faults(page)

    settings = load_settings()
    stored, work = shelve(settings, poems(3))
    run, batch = read(home)[0].run.id, read_book(stored, settings, work).id
    survey = finish(stored, asking.ask(stored, settings, "What themes recur in Harbour Songs?", Research())).run.id
    stored.drafts.of("").put("handout_runs", [run])
    visit(page, "quotations", "textarea")
    page.locator("textarea").fill(ESSAY)
    press(page, "Check the quotations")
    expect(page.locator(".essay-summary")).to_be_visible()
    found += faults(page)
    sign_in(page, page.url.replace("quotations", f"audit?run={run}"), "Ana")
    strike(page, "x")
    found += faults(page)
    for address, drawn in {
        f"?run={run}": ".analysis .cite",
        f"trace?run={run}": ".detail",
        f"research?run={survey}": ".shares",
        f"book?batch={batch}": ".book-table",
        "atlas?motif=storm": ".atlas .tally",
        "search?q=storm": "mark",
        "library": ".shelf .works",
        "graph": ".title.graph",
        "handout": ".paper",
    }.items():
        visit(page, address, drawn)
        found += faults(page)
    assert not found, "\n".join(found)
