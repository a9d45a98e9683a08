import re

import pytest

from bhashya.home import Home
from bhashya.runs import runner
from bhashya.texts.files import book_from_path
from tests.pages.browsing import judging, press, sign_in, strike
from tests.readings import begin, command, finish

pytestmark = pytest.mark.browser
EVER_STALE = """new MutationObserver(() => (window.sawStale ||= /stale/i.test(document.body?.innerText)))
  .observe(document, { childList: true, subtree: true })"""
expect = pytest.importorskip("playwright.sync_api").expect

WITHDRAWAL = "withdrew from the Swadeshi movement"


@pytest.fixture
def song(backend):
    stored, started = begin(backend)
    return stored, finish(stored, started)


@pytest.fixture(params=["sample", "poem 39"])
def read_and_served(request, backend, workbench):
    settings = backend
    if request.param == "sample":
        stored, started = begin(settings)
    else:
        stored, corpus = Home(settings), request.getfixturevalue("corpus")
        for name in ("7164.txt", "7166-8.txt"):
            stored.library.add(book_from_path(corpus / "tagore-en" / name), name)
        started = runner.start(stored, settings, "Gitanjali", 39)
    return finish(stored, started).run.id, workbench().url


def test_a_rejected_fact_leaves_the_graph_and_the_next_reading_until_undone(page, read_and_served, capsys):
    def in_graph():
        return any(WITHDRAWAL in fact["claim"] for fact in command(capsys, "kg", "facts", "--json").json)

    run, url = read_and_served
    sign_in(page, f"{url}/audit?run={run}", "Ana")
    for _ in range(20):
        if WITHDRAWAL in judging(page).inner_text():
            break
        strike(page, "ArrowRight")
    expect(page.get_by_text("marks 1 reading as stale")).to_be_visible()
    assert in_graph()
    strike(page, "x")
    assert not in_graph()

    page.get_by_role("link", name="Read", exact=True).click()
    expect(page.get_by_role("heading", name=re.compile("^Stale"))).to_be_visible()
    expect(page.locator(".analysis .stale")).to_contain_text(WITHDRAWAL)
    press(page, "Read again with corrections")
    expect(page.locator(".diff del", has_text=WITHDRAWAL).first).to_be_visible()
    expect(page.locator("article.analysis")).not_to_contain_text(WITHDRAWAL)

    page.get_by_role("link", name="Audit", exact=True).click()
    expect(page.get_by_role("button", name="Undo my last: rejected")).to_be_visible()
    strike(page, "u")
    expect(judging(page)).to_contain_text(WITHDRAWAL)
    assert in_graph()
    page.get_by_role("link", name="Read", exact=True).click()
    expect(page.get_by_role("heading", name=re.compile("^Dossier"))).to_be_visible()
    expect(page.locator(".analysis .stale")).to_have_count(0)


def test_two_browsers_judge_one_item_at_once_and_a_third_adjudicates(new_page, workbench, song):
    stored, reading = song
    url = f"{workbench().url}/audit?run={reading.run.id}"
    ana, bo, chair = new_page(), new_page(), new_page()
    sign_in(ana, url, "Ana")
    sign_in(bo, url, "Bo", "Work blind")
    key = judging(ana).get_attribute("data-judging")
    # Held until both verdicts are on their way, so that the two writes really meet.
    with stored.transaction():
        ana.keyboard.press("a")
        bo.keyboard.press("x")
        bo.wait_for_timeout(500)
    for page in (ana, bo):
        expect(judging(page)).not_to_have_attribute("data-judging", key)
    assert {(v.reviewer, v.decision) for v in stored.ledger.on(key)} == {("Ana", "accept"), ("Bo", "reject")}

    bo.goto(f"{url}&item={key}")
    expect(bo.locator(".record li")).to_have_text([re.compile("Bo rejected")])
    expect(bo.locator(".verdict")).to_have_count(0)
    bo.add_init_script(EVER_STALE)
    bo.goto(url.replace("audit", ""))
    expect(bo.get_by_text("You are working blind")).to_be_visible()
    expect(bo.get_by_role("heading", name=re.compile("^Dossier"))).to_be_visible()
    expect(bo.locator(".runs a")).to_be_visible()
    assert not bo.evaluate("window.sawStale")
    bo.goto(url.replace("audit", "trace"))
    press(bo, "Show it anyway")
    expect(bo.locator(".title.trace")).to_contain_text("Stale")
    assert bo.evaluate("window.sawStale")

    sign_in(chair, url, "Chair")
    expect(chair.locator(".record .verdict")).to_have_text("contested")
    chair.get_by_text("Disagreements").click()
    expect(chair.get_by_text("Krippendorff's alpha")).to_be_visible()
    chair.locator(".works a").click()
    chair.get_by_role("button", name="Accept").click()
    expect(chair.get_by_text("Nothing is contested.")).to_be_visible()
    assert stored.ledger.rulings([key])[key].standing == "accepted"


def test_practice_survives_a_refresh_and_binds_only_when_adopted(new_page, workbench, song):
    stored, reading = song
    url = f"{workbench().url}/audit?run={reading.run.id}"
    student, teacher = new_page(), new_page()
    sign_in(student, url, "শ্রী; Roy=1", "Practice")
    student.wait_for_function("sessionStorage.bhashya_reviewer")
    student.reload()
    expect(student.locator("h1 .verdict")).to_have_text("practice")
    key = judging(student).get_attribute("data-judging")
    student.get_by_role("button", name="Reject").click()
    expect(judging(student)).not_to_have_attribute("data-judging", key)
    assert stored.ledger.on(key)[0].reviewer == "শ্রী; Roy=1"
    assert stored.ledger.rulings([key])[key].standing == "unreviewed"

    sign_in(teacher, url, "Ana")
    teacher.get_by_text("Practice verdicts").click()
    press(teacher, "Adopt")
    expect(teacher.get_by_text("No practice verdict is waiting")).to_be_visible()
    assert stored.ledger.rulings([key])[key].standing == "rejected"


def test_selected_words_become_an_observation_and_typing_judges_nothing(page, workbench, song):
    stored, reading = song
    sign_in(page, f"{workbench().url}/audit?run={reading.run.id}", "Ana")
    page.keyboard.press("n")
    expect(page.get_by_label("Your note")).to_be_focused()
    page.keyboard.type("a text 1")
    press(page, "Save")
    expect(page.locator(".record li")).to_contain_text("a text 1")
    assert [verdict.decision for verdict in stored.ledger.all()] == ["note"]

    page.get_by_role("link", name="Add your own").click()
    line = page.locator(".passage p").nth(1)
    line.dblclick(position={"x": 50, "y": 12})
    word = line.inner_text().split()[0]
    expect(page.get_by_text(f"Selected: “{word}")).to_be_visible()
    page.get_by_label("The motif").fill("waiting")
    page.get_by_label("What it does here").fill("It names an hour and no agent.")
    press(page, "Add an observation")
    expect(judging(page)).to_contain_text("It names an hour and no agent.")
    excerpt = stored.ledger.all()[-1].item.observation.excerpts[0]
    assert (excerpt.quote, excerpt.span.start) == (word, reading.situation.unit.text.index("\n") + 1)


def test_each_tab_keeps_its_own_reviewer(page, workbench, song):
    url = f"{workbench().url}/audit"
    sign_in(page, url, "Ana")
    page.wait_for_function("localStorage.bhashya_reviewer")
    other = page.context.new_page()
    other.goto(url)
    expect(other.get_by_label("Your name")).to_have_value("Ana")
    other.get_by_label("Your name").fill("Bo")
    other.keyboard.press("Enter")
    other.wait_for_function("localStorage.bhashya_reviewer.includes('Bo')")
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Ana")
