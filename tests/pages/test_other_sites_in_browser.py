"""Another website, on a second loopback port, tries to use the scholar's own workbench and API."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from bhashya.api.app import listen, server_for
from bhashya.settings import load_settings
from tests.pages.browsing import CONNECT, expect, sign_in
from tests.readings import begin, finish

pytestmark = pytest.mark.browser

SEND = "([url, method]) => fetch(url, {method, mode: 'no-cors', credentials: 'include'}).then(() => {}, () => {})"


@pytest.fixture
def site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!doctype html><link rel=icon href=data:,><p>Another site")

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def status(page, url, method):
    """Seen from outside the page, since the browser hides the reply from it."""
    devtools, seen = page.context.new_cdp_session(page), []
    devtools.on("Network.responseReceivedExtraInfo", lambda event: seen.append(event["statusCode"]))
    devtools.send("Network.enable")
    page.evaluate(SEND, [url, method])
    for _ in range(100):
        if seen:
            break
        page.wait_for_timeout(20)
    devtools.detach()
    return seen


def test_another_site_can_only_link(workbench, browser, site, tmp_path):
    url = workbench().url
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site.url)
        assert page.evaluate(CONNECT, url) == "refused"
        for path, method in (("/vis-network.js", "GET"), ("/media/a", "GET"), ("/_stcore/upload_file/a/b", "POST")):
            assert status(page, url + path, method) == [403]
        page.set_content(f'<iframe src="{url}"></iframe><a href="{url}/library">Library</a>')
        assert page.frames[1].url.startswith("chrome-error:")
        page.get_by_role("link").click()
        expect(page.get_by_role("heading", name="Library")).to_be_visible()
        assert page.evaluate(CONNECT, url) == "open"
        assert page.evaluate("fetch('/vis-network.js').then((reply) => reply.status)") == 200

        page.evaluate(SEND, [f"{site.url}/fetched", "GET"])
        page.evaluate(f"new Promise((done) => Object.assign(new Image(), {{onerror: done, src: '{site.url}/a.png'}}))")
        assert site.asked == ["/"]
    assert httpx.get(url, headers={"host": "rebound.example"}, trust_env=False).status_code == 503

    (secret := tmp_path / "secret.txt").write_text("marmalade")
    for route in ("app/static", "static", "media", "component/a", "_stcore/bidi-components/behaviour"):
        for path in (str(secret), "..%2F" * 12 + str(secret)):
            assert "marmalade" not in httpx.get(f"{url}/{route}/{path}", trust_env=False).text


def test_another_site_cannot_use_the_api(browser, site):
    server = server_for(settings := load_settings())
    with listen(settings, "127.0.0.1", 0) as listener, browser.new_context() as context:
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        page, url = context.new_page(), f"http://127.0.0.1:{listener.getsockname()[1]}"
        page.goto(site.url)
        seen = [status(page, f"{url}/works", "GET"), status(page, f"{url}/research", "POST")]
        server.should_exit = True
        thread.join()
    assert seen == [[403], [403]]


def test_no_address_changes_anything(workbench, page):
    home, started = begin(load_settings())
    run = finish(home, started).run
    fact = home.graph.store.rows_after("", 1)[0].fact
    url, work = workbench().url, run.plan.work
    sign_in(page, f"{url}/audit", "Ada")

    def stored():
        tables = home.database.query("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [home.database.query(f"SELECT * FROM {name}") for (name,) in tables], home.graph.version

    before = stored()
    for address in (
        f"?work={work}&unit=1&first=1",
        "research?q=Who+is+the+speaker",
        f"book?work={work}",
        f"audit?run={run.id}&item=add",
        f"library?work={work}&do=remove",
        f"graph?entity={fact.subject}&fact={fact.id}&do=reject",
        f"graph?view=add&propose={work}",
        f"trace?run={run.id}&view=replay&replay={run.id}",
        "atlas?motif=door&view=family",
        "search?q=door",
    ):
        page.goto(f"{url}/{address}")
        expect(page.locator(".runs")).to_be_visible()  # drawn last
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    assert stored() == before
