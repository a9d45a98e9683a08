"""The Audit page without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, find_fact
from bhashya.home import Home
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from tests.pages.test_pages import shown
from tests.readings import LYRIC, begin, finish, read


def script():
    from pages import audit

    audit.page()


def opened(page=script, **address):
    app = AppTest.from_function(page, default_timeout=30)
    app.session_state["reviewer"] = Reviewer("Ana")
    app.query_params.update(address)
    return app.run()


def press(app, label):
    return next(button for button in app.button if button.label.startswith(label)).click().run()


def fill(app, values):
    for label, value in values.items():
        next(box for box in (*app.text_input, *app.text_area) if box.label == label).set_value(value)
    return app


@pytest.fixture
def dossier(home):
    return finish(*begin(Settings(home=home)))


@pytest.fixture
def ledger(home):
    return Home(Settings(home=home)).ledger


@pytest.mark.parametrize(
    ("view", "words"),
    [
        ("reading", "nothing to audit yet"),
        ("inbox", "inbox is empty"),
        ("disagreements", "Nothing is contested"),
        ("practice", "No practice verdict"),
    ],
)
def test_each_empty_view_says_so(view, words):
    assert words in shown(opened(view=view))


def test_accepting_goes_through_every_item_of_every_queue(home, ledger):
    reading, _ = read(home)
    items = len(reading.state.facts) + len(reading.state.observations) + len(reading.state.contradictions)
    app, questions = opened(), set()
    for _ in range(items):
        questions.add(shown(app).partition('class="question">')[2].partition("<")[0])
        press(app, "Accept")
    assert "You have judged every item" in shown(app)
    assert len(questions) == 3
    assert len({verdict.item.key for verdict in ledger.all()}) == items


def test_a_bad_date_is_named_and_a_good_one_amends_the_fact(dossier, ledger):
    app = press(opened(item="F1"), "Amend")
    assert "is not a date" in shown(press(fill(app, {"Its date": "last spring"}), "Save"))
    assert "The claim still gives 1905" in shown(press(fill(app, {"Its date": "1906"}), "Save"))
    assert not ledger.size()
    assert all(button.disabled for button in app.button if button.proto.shortcut)
    press(fill(app, {"The claim": "In 1906 he led the movement."}), "Save")
    (verdict,) = ledger.all()
    assert (verdict.replacement.fact.date, verdict.replacement.fact.supersedes) == ("1906", (verdict.item.key,))


def test_settling_a_question_closes_it_without_making_the_reading_stale(home):
    dossier = finish(*begin(Settings(home=home), b"Send thy storm to me.\n\nThe storm destroys my house."))
    app = press(opened(item="C1"), "Settle")
    assert "are not in the text" in shown(press(fill(app, {"Why": "It says “iron lantern”."}), "Save"))
    press(fill(app, {"Why": "One storm is asked for, and one is suffered."}), "Save")
    reading = Reading.load(Home(Settings(home=home)), dossier.run.id)
    assert reading.state.contradictions[0].resolution.stands == "both"
    assert not reading.stale


def test_the_inbox_shrinks_and_undo_brings_the_item_back(dossier, ledger):
    app = opened(view="inbox")
    waiting = len(dossier.state.facts) + len(dossier.state.observations)
    assert f"{waiting} items to review" in shown(app)
    assert f"{waiting - 1} items to review" in shown(press(app, "Reject"))
    assert f'data-judging="{ledger.all()[0].item.key}"' in shown(press(app, "Undo"))
    assert f"{waiting} items to review" in shown(app)


def test_a_fact_needs_a_source(dossier, ledger):
    app = fill(opened(item="add"), {"The claim, in one sentence": "He sang it at dawn."})
    next(radio for radio in app.radio if radio.label == "It is about").set_value("author")
    assert "A fact needs a source" in shown(press(app, "Add a fact"))
    assert "He sang it at dawn." in shown(press(fill(app, {"Source": "A diary, page 4"}), "Add a fact"))
    assert [verdict.decision for verdict in ledger.all()] == ["add"]


def test_settling_a_disputed_date_rejects_the_other_fact_and_dates_the_next_reading(home):
    about = {"title": "Ghare Baire", "author": "Rabindranath Tagore"}
    assert finish(*begin(Settings(home=home), LYRIC, **about)).situation.dates.published.date == "1915/1916"
    app = press(opened(item="C1"), "Settle")
    next(radio for radio in app.radio if radio.label == "Which stands?").set_value("b")
    press(fill(app, {"Why": "The earlier year is the serial's."}), "Save")
    assert finish(*begin(Settings(home=home), LYRIC, **about)).situation.dates.published.date == "1916"


def test_a_claim_cannot_move_to_another_year_without_its_date(dossier, ledger):
    app = fill(press(opened(item="F1"), "Amend"), {"The claim": "From 1906 to 1908 he led the movement."})
    assert "The claim now gives 1906, but its date is still" in shown(press(app, "Save"))
    assert not ledger.size()
    press(fill(app, {"Its date": "1906-1908"}), "Save")
    assert ledger.all()[0].replacement.fact.date == "1906/1908"


def test_no_key_undoes_what_was_done_in_the_graph_and_the_button_says_what_it_undid(home, dossier, ledger):
    desk = Home(Settings(home=home))
    judge(desk, Reviewer("Ana"), find_fact(desk, (fact := dossier.state.facts[0]).id, None), "accept")
    app = opened(item="O1")
    assert "u" not in {button.proto.shortcut.lower() for button in app.button}
    assert f"Undone: you had accepted “{fact.fact.claim[:10]}" in shown(press(app, "Undo my last, in the graph"))
    assert "u" in {button.proto.shortcut.lower() for button in press(app, "Accept").button}
