"""What a user does in the browser, in the tests' words."""

import re


def expect(locator):
    from playwright.sync_api import expect  # the default tests run without Playwright

    return expect(locator)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, name, section=None):
    """By the top bar, where most pages are in a section's menu."""
    if section:
        page.get_by_role("button", name=section).click()
    page.get_by_role("menuitem" if section else "link", name=name, exact=True).click()


def choose(page, label, words):
    page.get_by_role("combobox", name=label).fill(words)
    page.get_by_role("option", name=re.compile(f"^{words}")).click()


def sign_in(page, url, name, *switches):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    for switch in switches:
        page.get_by_text(switch, exact=True).click()
    press(page, "Begin")
    ready(page)


def ready(page):
    """A key works only once its button is on the page, which may be later than the item."""
    expect(judging(page)).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done)))")


def judging(page):
    return page.locator("[data-judging]")


def strike(page, key):
    """Presses a key, and waits for the next item."""
    ready(page)
    before = judging(page).get_attribute("data-judging")
    page.keyboard.press(key)
    expect(judging(page)).not_to_have_attribute("data-judging", before)


CONNECT = """(url) => new Promise((say) => {
  const socket = new WebSocket(url.replace("http", "ws") + "/_stcore/stream");
  socket.onopen = () => say("open");
  socket.onerror = () => say("refused");
})"""
