"""Thirty browsers on one workbench, each reading a unit and then giving verdicts. It works on a copy of the home.

python -m benchmarks.seminar HOME [SCHOLARS]
"""

import asyncio
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from playwright.async_api import Page, async_playwright, expect

from benchmarks.measure import row
from bhashya.home import Home
from bhashya.settings import Settings

_VERDICTS = 3
_PATIENCE_MS = 300_000
_TROUBLE = '[data-testid="stException"], [role="alert"]'


async def scholar(page: Page, url: str, number: int, times: dict[str, list[float]]) -> int:
    """Says how many errors were shown."""
    began = time.perf_counter()
    await page.get_by_role("button", name="Read closely").click()
    await page.wait_for_selector("article.analysis")
    times["A built-in reading"].append(time.perf_counter() - began)
    errors = await page.locator(_TROUBLE).count()
    await page.goto(f"{url}/audit?{page.url.partition('?')[2]}")
    await page.get_by_label("Your name").fill(f"Scholar {number}")
    await page.get_by_role("button", name="Begin").click()
    for _ in range(_VERDICTS):
        await expect(page.get_by_role("button", name="Undo")).to_be_visible()
        await expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        if not await page.locator("[data-judging]").count():  # a short unit has few items
            break
        before, began = await page.locator("[data-judging]").get_attribute("data-judging"), time.perf_counter()
        await page.get_by_role("button", name="Accept Shortcut").click()
        await expect(page.locator(f'[data-judging="{before}"]')).to_have_count(0)
        times["A verdict"].append(time.perf_counter() - began)
        errors += await page.locator(_TROUBLE).count()
    return errors


async def main(folder: Path, scholars: int) -> None:
    home, times = Home(Settings(home=folder)), defaultdict[str, list[float]](list)
    work, before = next(work for work in home.library.works() if work.units >= scholars), home.ledger.size()
    expect.set_options(timeout=_PATIENCE_MS)
    with import_module("tests.pages.conftest").Workbench(BHASHYA_HOME=str(folder)) as workbench:
        async with async_playwright() as playwright:
            browser, pages = await playwright.chromium.launch(executable_path=shutil.which("chromium")), []
            for number in range(scholars):
                pages.append(page := await browser.new_page())
                page.set_default_timeout(_PATIENCE_MS)
                await page.goto(f"{workbench.url}/?work={work.id}&unit={number + 1}")
                await page.wait_for_selector(".passage")
            errors = await asyncio.gather(*(scholar(page, workbench.url, n, times) for n, page in enumerate(pages)))
    for name, taken in times.items():
        row(name, taken)
    print(f"{sum(errors)} errors shown; {home.ledger.size() - before} of {len(times['A verdict'])} verdicts stored.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(shutil.copytree(sys.argv[1], Path(scratch) / "home")), int((*sys.argv, "30")[2])))
