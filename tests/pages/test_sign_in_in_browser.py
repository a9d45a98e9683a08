"""A served workbench, with a real OpenID Connect provider on loopback."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from bhashya.home import Home
from bhashya.settings import load_settings
from tests.pages.browsing import CONNECT, expect, go_to, judging, press, ready, strike
from tests.pages.conftest import Workbench, free_port
from tests.readings import LYRIC, begin, finish

pytestmark = pytest.mark.browser

LISTS = """BHASHYA_READERS=*@example.edu
BHASHYA_REVIEWERS=a.roy@example.edu, a-roy@example.edu
BHASHYA_CURATORS=ada@example.edu, ben@example.edu
"""
PRIVATE = ["/", "/audit", "/vis-network.js", "/media/a.csv", "/_stcore/metrics", "/_stcore/upload_file/a/b"]


class Team:
    def __init__(self, url, issuer, new_page):
        self.url, self._issuer, self._new_page = url, issuer, new_page
        self.home = Home(load_settings())

    def sign_in(self, email, verified=True, at=""):
        """Everybody has the same display name."""
        claims = {"email": email, "email_verified": verified, "name": "A. Roy"}
        httpx.put(f"{self._issuer}/users/{email}", json=claims, trust_env=False).raise_for_status()
        page = self._new_page()
        # The provider's form asks another host for its styles.
        page.route(re.compile(r"^https://.*\.css"), lambda route: route.fulfill(body=""))
        page.goto(f"{self.url}/{at}")
        page.get_by_role("link", name="Sign in").click()
        page.locator("input[name=sub]").fill(email)
        press(page, "Authorize")
        page.wait_for_url(f"{self.url}/{at}")
        return page

    def change_lists(self, old, new):
        (self.home.folder / ".env").write_text(LISTS.replace(old, new))


@pytest.fixture(scope="module")
def issuer():
    assert shutil.which("oidc-provider-mock"), "these tests need oidc-provider-mock on PATH: .ci/run shows how"
    port = free_port()
    with subprocess.Popen(["oidc-provider-mock", "--port", str(port), "--require-nonce", "true"]) as provider:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=7), trust_env=False) as patient:
                patient.get(url := f"http://127.0.0.1:{port}")
            yield url
        finally:
            provider.kill()


@pytest.fixture
def team(home, issuer, new_page):
    finish(*begin(load_settings()))
    (home / ".env").write_text(LISTS)
    server = Workbench(BHASHYA_OIDC_ISSUER=issuer, BHASHYA_OIDC_CLIENT_ID="id", BHASHYA_OIDC_CLIENT_SECRET="secret")
    server.env["BHASHYA_PUBLIC_URL"] = server.url
    with server:
        yield Team(server.url, issuer, new_page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def reviewers(home):
    return [name for (name,) in home.database.query("SELECT reviewer FROM verdicts ORDER BY time")]


def test_signing_in_leads_back_to_the_address_that_was_opened(team):
    page = team.sign_in("mira@example.edu", at="search?q=%E0%A6%9D%E0%A6%A1+storm")
    expect(page.get_by_test_id("stMain").locator("input").first).to_have_value("ঝড storm")


def test_strangers_see_nothing_and_a_reader_changes_nothing(team):
    assert {httpx.get(team.url + path, trust_env=False).status_code for path in PRIVATE} == {401}
    expect(team.sign_in("ada@example.edu", verified=False).get_by_text("not verified")).to_be_visible()
    page = team.sign_in("eve@other.example")
    expect(page.get_by_text("You are not on the list")).to_be_visible()
    assert {page.request.get(team.url + path).status for path in PRIVATE} == {403}

    page = team.sign_in("Mira@Example.edu")
    expect(page.get_by_text("mira@example.edu", exact=True)).to_be_visible()
    expect(button(page, "Read closely")).to_be_disabled()
    expect(page.get_by_text("Add a key")).to_have_count(0)
    page.locator(".runs a").click()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert download.value.path().stat().st_size
    assert httpx.get(download.value.url, trust_env=False).status_code == 401
    for path, role in (("audit", "reviewer"), ("graph?view=files", "curator"), ("library?preview=a", "curator")):
        page.goto(f"{team.url}/{path}")
        expect(page.get_by_text(f"Only a {role} may do this")).to_be_visible()

    other_tab = page.context.new_page()
    other_tab.goto(f"{team.url}/search")
    expect(button(other_tab, "Search")).to_be_visible()
    press(page, "Sign out")
    page.wait_for_url(lambda url: "preview" not in url)
    assert page.request.get(team.url).status == 401
    press(other_tab, "Search")
    expect(other_tab.get_by_text("Sign in to continue")).to_be_visible()


def test_a_verdict_is_the_signed_in_person_s_until_they_are_removed(team):
    first, second = team.sign_in("A.Roy@example.edu"), team.sign_in("a-roy@example.edu")
    press(first, "Read closely")
    expect(first.get_by_role("button", name="Export")).to_be_visible()
    go_to(first, "Audit")
    ready(first)
    expect(first.get_by_label("Your name")).to_have_count(0)
    item = f"{first.url}&item={judging(first).get_attribute('data-judging')}".replace("/audit&", "/audit?")
    strike(first, "a")
    second.goto(item)
    expect(second.locator(".record").get_by_text("a.roy@example.edu")).to_be_visible()
    second.get_by_text("Work blind", exact=True).click()
    expect(second.get_by_text("a.roy@example.edu")).to_have_count(0)
    second.reload()
    ready(second)
    expect(second.get_by_text("a.roy@example.edu")).to_have_count(0)
    strike(second, "x")
    assert reviewers(team.home) == ["a.roy@example.edu", "a-roy@example.edu"]
    assert len(team.home.ledger.contested(9)) == 1

    # Each still has the button before them: one is now only a reader, and the other nobody.
    ready(first), ready(second)
    team.change_lists("a.roy@example.edu,", "")
    first.keyboard.press("a")
    expect(first.get_by_text("Only a reviewer may do this")).to_be_visible()
    (team.home.folder / ".env").write_text("BHASHYA_CURATORS=ada@example.edu")
    second.keyboard.press("a")
    expect(second.get_by_text("You are not on the list")).to_be_visible()
    expect(second.locator(".runs, [data-judging]")).to_have_count(0)
    assert len(reviewers(team.home)) == 2


def test_curators_keep_their_own_previews_and_essays(team):
    ada, ben = team.sign_in("ada@example.edu"), team.sign_in("ben@example.edu")
    ada.goto(f"{team.url}/quotations")
    ada.get_by_label("Paste your essay").fill("My unpublished thesis says “nothing of the kind”.")
    press(ada, "Check the quotations")
    expect(ada.get_by_text("Download the report")).to_be_visible()
    ben.goto(f"{team.url}/quotations")
    expect(ben.get_by_label("Paste your essay")).to_have_value("")
    expect(ben.get_by_text("unpublished")).to_have_count(0)

    ada.goto(f"{team.url}/library")
    file = {"name": "unseen.txt", "mimeType": "text/plain", "buffer": LYRIC + b"\nOne line more.\n"}
    with ada.expect_response(re.compile("upload_file")):
        ada.locator("input[type=file]").first.set_input_files(file)
    expect(ada.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    press(ada, "Preview")
    expect(button(ada, "Save to the library")).to_be_visible()
    ben.goto(ada.url)
    expect(ben.get_by_text("That preview has been saved or discarded")).to_be_visible()
    press(ada, "Save to the library")
    expect(button(ada, "Divide again")).to_be_visible()
    work = team.home.library.find("unseen")

    ben.goto(f"{team.url}/?work={work.id}")
    ben.get_by_text("Link it to its original").click()
    ben.get_by_role("combobox", name="The other work").click()
    ben.get_by_role("option").first.click()
    expect(button(ben, "Link the two")).to_be_visible()
    expect(ben.get_by_label("Your name")).to_have_count(0)

    ben.goto(f"{team.url}/library?work={work.id}&do=remove")
    expect(button(ben, "Remove it")).to_be_enabled()
    team.change_lists(", ben@example.edu", "")
    press(ben, "Remove it")
    expect(ben.get_by_role("alert").filter(has_text="Only a curator may do this")).to_be_visible()
    assert not team.home.library.is_removed(work.id)


def test_served_without_sign_in_it_says_only_what_to_set(workbench, page):
    server = workbench([sys.executable, "-m", "bhashya", "--host", "0.0.0.0", "--port"])
    assert {httpx.get(server.url + path, trust_env=False).status_code for path in PRIVATE} == {503}
    page.goto(f"{server.url}/library")
    expect(page.get_by_text("BHASHYA_OIDC_ISSUER")).to_be_visible()
    assert page.evaluate(CONNECT, server.url) == "refused"
