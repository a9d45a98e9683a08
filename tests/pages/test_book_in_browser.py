import threading
from pathlib import Path

import pytest

from tests.books import poems, shelve
from tests.fake_reader import honest
from tests.pages.browsing import press
from tests.servers import ModelServer

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

HOSTILE = "<img src=http://example.org/x> ![x](http://example.org/y)"


def test_a_budget_halts_a_book_until_it_is_raised(page, workbench, home):
    with ModelServer(honest) as server:
        shelve(server.settings(home), poems(2))
        page.goto(workbench(**server.env("groq")).url)
        page.get_by_role("link", name="Or read all 2 poems").click()
        page.get_by_label("Budget of calls").fill("5")
        page.keyboard.press("Enter")
        expect(page.get_by_text("That may not be enough")).to_be_visible()
        press(page, "Begin reading")
        expect(page.get_by_text("has spent its budget of 5 calls").first).to_be_visible()
        expect(page.get_by_test_id("stMain")).to_contain_text("Halted: 1 of 2 read, 1 put off.")
        expect(page.locator(".book-table")).to_contain_text("Put off.")
        page.get_by_label("Budget of calls").fill("50")
        press(page, "Resume")
        expect(page.get_by_test_id("stMain")).to_contain_text("Finished: 2 of 2 read.")
        expect(page.get_by_text(f"Spent {len(server.requests)} of 50 calls")).to_be_visible()


def test_a_book_is_read_across_a_refresh_and_a_stop(page, workbench, home):
    free = threading.Event()
    with ModelServer(
        lambda request: (", poem 2 of" not in request.user or free.wait(60)) and honest(request)
    ) as server:
        shelve(server.settings(home), [*poems(2), f"{HOSTILE}\nThe storm comes.", "Not chosen."], title=HOSTILE)
        page.goto(workbench(**server.env("groq")).url)
        page.get_by_role("link", name="Or read all 4 poems").click()
        expect(page.get_by_text("About 20 calls to a model, and at most 48.")).to_be_visible()
        page.get_by_label("Which", exact=True).fill("1-3")
        press(page, "Begin reading")
        expect(page.get_by_text("Reading: 1 of 3 read.")).to_be_visible()
        page.reload()
        press(page, "Stop")
        expect(page.get_by_role("button", name="Stopping after this step…")).to_be_visible()
        free.set()
        press(page, "Resume")
        expect(page.get_by_test_id("stMain")).to_contain_text("Finished: 3 of 3 read.")
    expect(page.locator(".book-table tbody tr").last).to_contain_text(HOSTILE)
    expect(page.locator(".runs li")).to_have_count(1)
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) == 4
    page.get_by_role("link", name="Most worth a look").click()
    expect(page.get_by_role("link", name="Most worth a look")).to_have_attribute("aria-current", "page")
    page.locator(".book-table").get_by_role("link", name="Send thy storm").click()
    expect(page.locator("article.analysis")).to_be_visible()
