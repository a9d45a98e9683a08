import re
import threading

import pytest

from tests import servers
from tests.fake_reader import honest
from tests.pages.browsing import choose, press
from tests.servers import ModelServer

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

POEM = """\
When the well is dry, come with thy rain.
When the lamp is out, come with thy fire.
When dust blinds the road, send thy storm."""


class Held:
    """An honest model that keeps back one kind of reply until it is released."""

    def __init__(self, schema_name):
        self.schema_name, self.released = schema_name, threading.Event()

    def __call__(self, request):
        if request.schema_name == self.schema_name:
            self.released.wait(60)
        return honest(request)


def start_on_the_sample(page, url):
    page.goto(url)
    press(page, "Use the sample")
    expect(page.locator(".passage")).to_be_visible()
    press(page, "Read closely")


def watch_refresh_and_open_a_citation(page, model):
    steps = page.locator(".steps")
    expect(steps.locator(".finished")).to_contain_text(["Close reading", "History"])
    expect(steps.locator(".working", has_text="Critique")).to_be_visible()
    expect(page.locator("mark.tint").first).to_be_visible()
    expect(page.locator("table.coverage")).to_contain_text("threshold 0.75")
    page.reload()
    expect(steps.locator(".working", has_text="Critique")).to_be_visible()
    page.get_by_role("link", name="Library", exact=True).click()
    expect(page.locator(".works")).to_be_visible()
    page.get_by_role("link", name="Read", exact=True).click()
    expect(steps.locator(".working", has_text="Critique")).to_be_visible()
    model.released.set()
    expect(page.get_by_role("heading", name="Finished: passed the gate")).to_be_visible()
    page.locator('.analysis .cite[data-items^="O"]').first.click()
    lit = page.locator("mark.lit").first
    expect(page.locator(".opened .card")).to_contain_text(lit.inner_text())
    page.reload()
    expect(page.locator(".opened .card")).to_be_visible()


def test_a_book_is_added_read_watched_and_refreshed(page, workbench, corpus):
    model = Held("Critique")
    with ModelServer(model) as server:
        page.goto(workbench(**server.env("groq")).url)
        page.locator("input[type=file]").first.set_input_files(corpus / "tagore-en/7164.txt")
        expect(page.get_by_text("7164.txt")).to_be_visible()
        expect(page.get_by_role("button", name="Remove 7164.txt")).to_be_visible()
        press(page, "Add the file")
        expect(page.locator(".notice")).to_contain_text("Gitanjali: 103 poems")
        choose(page, "Poem", "39")
        expect(page.locator(".passage")).to_contain_text("When the heart is hard")
        press(page, "Read closely")
        watch_refresh_and_open_a_citation(page, model)


def test_with_no_network_the_sample_is_read_watched_and_refreshed(page, workbench):
    model = Held("Critique")
    with ModelServer(model) as server:
        page.goto(workbench(**server.env("groq")).url)
        expect(page.get_by_test_id("stSidebar")).to_contain_text("are sent to 127.0.0.1")
        page.get_by_role("button", name="Fetch Gitanjali and").click()
        expect(page.get_by_role("alert")).to_contain_text("there is no network")
        press(page, "Use the sample")
        expect(page.locator(".title h1")).to_contain_text("model-translated sample, not a published edition")
        press(page, "Read closely")
        watch_refresh_and_open_a_citation(page, model)


def test_a_wait_is_shown_and_can_be_stopped_and_resumed(page, workbench):
    with ModelServer(lambda request: servers.rate_limited(50)) as server:
        start_on_the_sample(page, workbench(**server.env("groq")).url)
        expect(page.locator(".steps")).to_contain_text(re.compile(r"waiting \d+ s for Groq's limit"))
        press(page, "Stop")
        expect(page.get_by_role("heading", name="Stopped")).to_be_visible()
        server.answer = honest
        press(page, "Resume")
        expect(page.get_by_role("heading", name="Finished: passed the gate")).to_be_visible()


def test_a_run_is_resumed_after_the_server_is_killed(page, workbench):
    model = Held("Analysis")
    with ModelServer(model) as server:
        first = workbench(**server.env("groq"))
        start_on_the_sample(page, first.url)
        expect(page.locator(".working", has_text="Synthesis")).to_be_visible()
        first.kill()
        model.released.set()
        page.goto(workbench(**server.env("groq")).url)
        page.get_by_role("link", name=re.compile("Interrupted")).click()
        press(page, "Resume")
        expect(page.get_by_role("heading", name="Finished: passed the gate")).to_be_visible()
        assert [request.schema_name for request in server.requests].count("CloseReading") == 1


def test_pasted_markup_stays_text(page, workbench):
    markup = "![x](http://127.0.0.2/a.png) <img src=http://127.0.0.2/b.png> $a$ :red[b] *c*"
    page.goto(workbench().url)
    page.get_by_role("tab", name="Paste a text").click()
    form = page.get_by_test_id("stForm").filter(has=page.get_by_label("The text"))
    form.get_by_label("The text").fill(f"{POEM}\nSend thy storm {markup}")
    form.get_by_label("Title").fill(markup)
    form.get_by_label("Author").fill(markup)
    press(page, "Add the text")
    page.get_by_label("A question").fill(markup)
    press(page, "Read closely")
    expect(page.get_by_role("heading", name="Dossier")).to_be_visible()
    expect(page.locator(".title h1")).to_have_count(1)  # for a moment the page holds its last drawing too
    for place in (".title h1", ".passage", ".title .lead", ".runs", ".advice"):
        expect(page.locator(place)).to_contain_text(markup)
    expect(page.locator("img[src*='127.0.0.2'], .katex")).to_have_count(0)
