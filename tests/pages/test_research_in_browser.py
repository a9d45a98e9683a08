import pytest

from bhashya.home import Home
from bhashya.settings import load_settings
from bhashya.texts.files import book_from_bytes
from tests.fake_researcher import researcher
from tests.pages.browsing import choose, expect, go_to, press, ready
from tests.readings import LYRIC
from tests.servers import ModelServer

pytestmark = pytest.mark.browser


def test_a_question_is_answered_opened_compared_and_proposed(workbench, page):
    Home(load_settings()).library.add(book_from_bytes(LYRIC, "text.txt"), "Harbour")
    with ModelServer(researcher) as server:
        url = workbench(BHASHYA_PACKS="none", **server.env("groq")).url
        page.goto(url)
        go_to(page, "Research")
        page.get_by_label("Your question").fill("What does the storm come down on?")
        page.keyboard.press("Enter")
        expect(page.locator(".unreviewed")).to_contain_text("Not reviewed")
        page.get_by_role("button", name="Evidence P1").last.click()
        expect(page.locator(".opened mark")).to_contain_text("The storm comes down")
        press(page, "Compare with the research graph")
        expect(page.locator(".routes")).to_contain_text("2 of 2 supported")

    page.goto(page.url.replace("/research", "/"))
    page.get_by_role("link", name="Propose as a fact: S2").click()
    page.get_by_label("Who or what", exact=True).fill("Harbour")
    choose(page, "Who or what: which?", "A new place")
    press(page, "Propose it")
    page.get_by_role("link", name="Judge it now").click()
    page.get_by_label("Your name").fill("Ana")
    press(page, "Begin")
    ready(page)
    expect(page.locator(".proposal")).to_contain_text("One source has the words")
    go_to(page, "Trace", "Tools")
    expect(page.get_by_role("heading", name="What does the storm")).to_be_visible()
    go_to(page, "Read")
    expect(page.get_by_role("button", name="Read closely")).to_be_visible()
