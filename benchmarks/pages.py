"""Times the workbench in Chromium, on a copy of a home that has some books.

python -m benchmarks.pages FOLDER
"""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import HEAD, environment, row
from bhashya.home import Home
from bhashya.settings import Settings

LAUNCHES = 3
READINGS = 8
REDRAWS = 10
KEYSTROKES = 20

# Timed inside the page, from the user's action until the frame that shows its result.
_STOPWATCH = """([action, selector, attribute]) => {
  const seen = () => document.querySelector(selector)?.getAttribute(attribute);
  const before = seen();
  window.elapsed = new Promise((resolve) => document.addEventListener(action, (event) => {
    const changed = () => seen() && seen() !== before;
    const poll = () => (changed() ? resolve(performance.now() - event.timeStamp) : requestAnimationFrame(poll));
    poll();
  }, { once: true, capture: true }));
}"""


# A quick redraw can come and go without a trace in the page, so the server's messages are watched too.
_LISTEN = """window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (window.heard = true));
  }
};"""
# From a click until the frame that follows the server's last message, with the page at rest.
_REDRAW = """async (selector) => {
  const app = document.querySelector("[data-test-script-state]"), began = performance.now();
  let ended = Infinity;
  window.heard = false;
  document.querySelector(selector).click();
  while (performance.now() < ended + 80) {
    await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    if (window.heard || app.dataset.testScriptState !== "notRunning") ended = performance.now();
    if (performance.now() > began + 300000) throw new Error(`${location} was not drawn again`);
    window.heard = false;
  }
  return (ended - began) / 1000;
}"""
_LINK = """(href) => document.body.append(Object.assign(document.createElement("a"), { href, id: "next" }))"""


def settle(page: Page, pause: int = 150) -> None:
    for _ in range(2):
        page.wait_for_selector('[data-test-script-state="notRunning"]')
        page.wait_for_timeout(pause / 2)


def follow(page: Page, address: str) -> float:
    """By a link, since loading the address would start a new visit."""
    page.evaluate(_LINK, f"./{address}")
    elapsed: float = page.evaluate(_REDRAW, "#next")
    page.evaluate("document.querySelector('#next').remove()")
    settle(page)
    if (failure := page.get_by_test_id("stException")).count():
        sys.exit(f"/{address} failed: {failure.inner_text()}")
    return elapsed


def redraws(page: Page) -> list[float]:
    """A switch in the sidebar has the whole page drawn again. An even number leaves it as it was."""
    return [page.evaluate(_REDRAW, ".st-key-pause input") for _ in range(REDRAWS)]


def server_for(home: Path) -> Any:
    server = import_module("tests.pages.conftest").Workbench()
    server.env = environment(home)
    return server


def launch(browser: Browser, home: Path) -> float:
    """With nothing in the browser's cache."""
    with browser.new_context() as context:
        page, began = context.new_page(), time.perf_counter()
        with server_for(home) as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("document.querySelector('.passage') && document.querySelector('.stButton button')")
            return time.perf_counter() - began


def readings(page: Page, work: str, units: int) -> list[float]:
    times = []
    for number in range(READINGS):
        follow(page, f"?work={work}&unit={number % units + 1}")
        page.evaluate(_STOPWATCH, ["click", ".steps li", "class"])
        page.get_by_role("button", name="Read closely").click()
        times.append(page.evaluate("window.elapsed") / 1000)
        page.wait_for_selector("article.analysis")
        settle(page)
    return times


def ask(page: Page, question: str) -> str:
    """The answer's address."""
    follow(page, "research")
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")
    page.wait_for_selector("article.research", state="attached")
    settle(page)
    return f"research?{urlsplit(page.url).query}"


def verdicts(page: Page) -> list[float]:
    times = []
    for number in range(KEYSTROKES):
        settle(page)
        if not page.locator("[data-judging]").count():
            page.locator(".runs a").nth(number % 12).click()
            page.locator(".actions a", has_text="Audit").click()
            page.wait_for_selector(".queues")
            continue
        page.evaluate(_STOPWATCH, ["keydown", "[data-judging]", "data-judging"])
        page.keyboard.press("x" if number % 5 == 4 or page.get_by_role("button", name="Settle").count() else "a")
        elapsed = page.evaluate("Promise.race([window.elapsed, new Promise((done) => setTimeout(done, 5000))])")
        if elapsed is not None:  # the last item of a reading has no next one
            times.append(elapsed / 1000)
    return times


def visit(page: Page, home: Home) -> None:
    """Every page, after a reading, a question and a survey."""
    work = max((work for work in home.library.works() if work.unit_kind == "poem"), key=lambda work: work.units)
    row("Click to the first step", readings(page, work.id, work.units))
    run = urlsplit(page.url).query
    longest = max(home.library.works(), key=lambda work: len(home.library.unit(work, 1).text) if work.units else 0)
    addresses = {
        "Read, a poem": f"?work={work.id}",
        "Read, a long text": f"?work={longest.id}",
        "Read, a reading": f"?{run}",
        "Research, an answer": ask(page, f"Who wrote {work.title}?"),
        "Research, a survey": ask(page, f"Which motifs recur across {work.author}'s poetry?"),
        "Audit": f"audit?{run}",
        "Library": "library",
        "Whole book": f"book?work={work.id}",
        "Atlas": "atlas",
        "Atlas, a motif": "atlas?motif=light",
        "Graph": "graph",
        "Search": "search?q=light",
        "Quotations": "quotations",
        "Handout": f"handout?{run}",
        "Trace": f"trace?{run}",
    }
    follow(page, "audit")
    page.get_by_label("Your name").fill("Benchmark")
    page.get_by_role("button", name="Begin").click()
    page.wait_for_selector(".queues")
    first = {}
    for name, address in addresses.items():
        first[name] = follow(page, address)
        row(f"Redraw: {name}", redraws(page))
    later = {name: follow(page, address) for name, address in addresses.items()}
    for when, times in (("for the first time", first), ("again", later)):
        row(f"Going to a page {when} (slowest: {max(times, key=times.__getitem__)})", list(times.values()))
    follow(page, f"audit?{run}")
    row("Keystroke to the next item", verdicts(page))
    follow(page, addresses["Whole book"])
    page.get_by_role("button", name="Begin reading").click()
    page.wait_for_url("**/book?batch=*")
    busy = {name: follow(page, address) for name, address in addresses.items() if name != "Whole book"}
    if home.runs.batches.recent(1)[0].status == "running":
        row(f"Going to a page while a book is read (slowest: {max(busy, key=busy.__getitem__)})", list(busy.values()))


def megabytes(process: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) * 1024 / 1e6


def report(folder: Path) -> None:
    """Prints its rows, and leaves the folder as it was. No `.env` is in reach, so no model is asked."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), sync_playwright() as playwright:
        home = Path(shutil.copytree(folder, Path(scratch) / "home", ignore=shutil.ignore_patterns(".env")))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with server_for(home) as server, browser.new_context(viewport={"width": 1440, "height": 900}) as context:
            context.add_init_script(_LISTEN)
            context.set_default_timeout(300_000)  # a first question waits for the search index
            page = context.new_page()
            page.goto(server.url)
            page.wait_for_selector(".passage")
            page.wait_for_timeout(2000)  # a person chooses a poem first
            visit(page, Home(Settings(home=home)))
            print(f"| The workbench's memory after all of these | {megabytes(server.pid):.0f} MB | | 1 |", flush=True)
        row("Launch to a usable first page", [launch(browser, home) for _ in range(LAUNCHES)])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(HEAD)
    report(Path(sys.argv[1]).resolve())
