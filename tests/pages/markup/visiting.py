"""A visitor who opens everything on a page, and keeps what was shown and what leaked."""

import json
from pathlib import Path
from urllib.parse import urlencode, urlsplit

_WATCH = (Path(__file__).parent / "watch.js").read_text("utf-8")
_SHOWN = """() => {
  inspect();
  document.querySelectorAll(".stHtml details").forEach((part) => (part.open = true));
  document.querySelectorAll(".cards[hidden]").forEach((cards) => (cards.hidden = false));
  const typed = [...document.querySelectorAll("input, textarea")].map((box) => box.value);
  const drawn = [...document.querySelectorAll("svg text")].map((text) => text.textContent);
  return [[document.body.innerText, ...typed, ...drawn].join("\\n"), [...leaks]];
}"""
_FOLLOW = """(href) => {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
  link.click();
  link.remove();
}"""
_HOVER_POINTS = """(frame) => {
  const { network, nodes, edges } = frame.drawing;
  const at = (id) => network.canvasToDOM(network.getPosition(id));
  const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  return [...nodes.getIds().map(at), ...edges.get().map((edge) => middle(at(edge.from), at(edge.to)))];
}"""


class Visitor:
    def __init__(self, page, url, bait):
        self.page, self.url = page, url
        self.shown, self.leaks, self.files, self.visited, self.hovered = [], {}, [], set(), set()
        self._where, self._opened = "", set()
        page.add_init_script(f"const BAIT = {json.dumps(bait.host)};\n{_WATCH}")
        page.set_default_timeout(60_000)
        page.context.on("request", self._requested)

    def _requested(self, request):
        if not request.url.startswith((f"{self.url}/", f"blob:{self.url}/", "data:")):
            self.leaks.setdefault(f"a request: {request.url}", self._where)

    def look(self):
        text, leaks = self.page.evaluate(_SHOWN)
        self.shown.append(text)
        for leak in leaks:
            self.leaks.setdefault(leak, self._where)

    def settle(self, runs=0):
        self.page.wait_for_function("(runs) => isSettled(runs)", arg=runs, polling=50)
        self.look()

    def act(self, action, *arguments):
        """Does something that redraws the page."""
        runs = self.page.evaluate("scriptRuns")
        action(*arguments)
        self.settle(runs + 1)

    def press(self, name):
        self.act(self.page.get_by_role("button", name=name, exact=True).click)

    def type(self, label, words):
        box = self.page.get_by_label(label, exact=True).filter(visible=True).first
        box.fill(words)
        self.act(box.blur)

    def upload(self, label, name, data):
        field = self.page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
        field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        self.page.wait_for_timeout(500)
        self.settle()

    def visit(self, path, **query):
        """By the workbench's own links, which is much quicker than loading it afresh."""
        self._where = f"{path}?{urlencode(query)}"
        self.visited.add((path, query.get("view", "")))
        self.act(self._follow, path)
        self.open_everything()
        assert not self.leaks, "\n".join(f"{leak}\n    at {where}" for leak, where in self.leaks.items())

    def _follow(self, path):
        """The page that is left is drawn once more before the address changes."""
        before = self.page.url
        self.page.evaluate(_FOLLOW, f"./{self._where}")
        arrived = "([path, before]) => location.pathname === path && location.href !== before"
        self.page.wait_for_function(arrived, arg=[f"/{path}", before], polling=50)
        self.page.wait_for_timeout(200)  # for the new page's drawing to begin

    def open_everything(self):
        page = self.page
        within = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page.get_by_test_id("stMain")
        for closed in ("[data-testid=stExpander] > details:not([open]) > summary", ".cite:not([aria-expanded])"):
            within.evaluate("(part, closed) => part.querySelector(closed)?.click()", closed)
        self._menus(within)
        for tab in within.get_by_role("tab").all()[1:]:
            tab.click()
            self._menus(within)
        for button in self._new(within.get_by_test_id("stPopoverButton")):
            button.click()
            page.get_by_test_id("stPopoverBody").wait_for()
            self.settle()
            self._menus(page.get_by_test_id("stPopoverBody"))
            page.keyboard.press("Escape")
        self._hover(within)
        self.settle()

    def _new(self, controls, by_run=False):
        """A control is opened once on each page, or with `by_run` once for each run."""
        path, query = urlsplit(self.page.url)[2:4]
        scope = query if by_run or "Export" in controls.all_inner_texts() else path
        controls = controls.filter(visible=True)
        names = controls.evaluate_all("(all) => all.map((e) => !e.disabled && (e.ariaLabel || e.innerText))")
        for at, name in enumerate(names):
            if name is not False and (scope, name) not in self._opened and at < controls.count():
                self._opened.add((scope, name))
                yield controls.nth(at)

    def _menus(self, within):
        self.look()
        for box in self._new(within.get_by_role("combobox")):
            for _ in range(5):  # focusing a box may scroll the page, which closes its list
                box.press("ArrowDown")
                self.settle()
                if opened := self.page.get_by_role("listbox").count():
                    break
            assert opened, self._where
            self.page.keyboard.press("Escape")
        for icon in self._new(within.locator("[data-testid=stTooltipHoverTarget] button")):
            icon.hover()
            self.settle()
        for button in self._new(within.get_by_test_id("stDownloadButton").get_by_role("button"), by_run=True):
            with self.page.expect_download() as download:
                button.click()
            self.files.append((download.value.suggested_filename, Path(download.value.path()).read_bytes()))

    def _hover(self, within):
        for frame in within.locator(".network").all() * ("network" not in self.hovered):
            self.page.wait_for_function("() => document.querySelector('.network').drawing")
            for point in frame.evaluate(_HOVER_POINTS):
                frame.locator("canvas").hover(position=point, force=True)
                self.page.wait_for_timeout(400)
                self._tip("network", ".vis-tooltip")
        for point in within.locator(".st-key-chronicle .point").all() * ("timeline" not in self.hovered):
            point.hover(force=True)
            self.page.wait_for_timeout(150)
            self._tip("timeline", ".hovertext")

    def _tip(self, kind, selector):
        self.look()
        if self.page.locator(selector).filter(visible=True, has_text="=zq").count():
            self.hovered.add(kind)

    def open_file(self, name, html):
        self._where = name
        self.page.route(
            url := f"{self.url}/opened.html", lambda route: route.fulfill(body=html, content_type="text/html"), times=1
        )
        self.page.goto(url)
        self.look()
