"""Proposals in the graph: they wait unused, and a verdict on one lasts."""

import time

import pytest
from streamlit.testing.v1 import AppTest

from bhashya.audit import curating, proposals
from bhashya.audit.judging import judge, undo
from bhashya.audit.queues import Reviewer, fact_entry
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.knowledge.names import named
from bhashya.proposing import jobs
from bhashya.runs import runner
from bhashya.settings import Settings, load_settings
from bhashya.texts.locators import source_passage
from tests.pages.test_audit_page import fill, opened, press
from tests.pages.test_pages import shown
from tests.proposing.books import HISTORY, propose, shelve
from tests.readings import command, finish
from tests.real_books import real_book

ANA = Reviewer("Ana")


@pytest.fixture(autouse=True)
def no_packs(home, monkeypatch):
    monkeypatch.setenv("BHASHYA_PACKS", "none")


@pytest.fixture
def proposed():
    stored, work = shelve(settings := load_settings())
    propose(stored, settings, work)
    return stored, work


def dated(stored, date):
    return next(row.fact for row in proposals.waiting(stored) if row.fact.date == date)


def test_proposing_again_adds_nothing_whatever_the_verdicts(backend):
    stored, work = shelve(backend)
    assert propose(stored, backend, work).added == 6
    verdict = judge(stored, ANA, fact_entry(stored, dated(stored, "1852-10-16")), "accept")
    judge(stored, ANA, fact_entry(stored, dated(stored, "1852")), "reject")
    assert named(stored.graph, "Partition")[0].name == "Partition of Veldara"
    stored, work = shelve(backend, title="Another title gives other ids")
    assert propose(stored, backend, work).added == 0
    assert len(proposals.waiting(stored)) == 4
    undo(stored, "Ana", verdict.id)
    assert len(proposals.waiting(stored)) == 5
    assert not named(stored.graph, "Partition")


def test_a_dispute_makes_no_proposal_usable_until_someone_accepts_it(proposed):
    stored, _ = proposed
    entry = fact_entry(stored, fact := dated(stored, "1852-10-16"))

    def standing():
        return stored.graph.facts_by_id([fact.id])[0].standing

    with pytest.raises(InputError, match="must first be accepted"):
        judge(stored, ANA, entry, "contest")
    accepted = judge(stored, Reviewer("Bo"), entry, "accept")
    judge(stored, ANA, entry, "contest")
    assert standing() == "contested"
    undo(stored, "Bo", accepted.id)
    assert standing() == "proposed"
    judge(stored, ANA, entry, "reject")
    draft = curating.Draft(entry.judged.entities[0], "occurred", None, "It took place.", fact.date)
    curating.correct(stored, Reviewer("Bo"), fact, draft)
    assert standing() == "proposed"
    assert fact.id in {ruling.item.key for ruling in stored.ledger.contested(10)}


def test_no_reading_uses_a_waiting_proposal_or_its_entities(proposed):
    stored, _ = proposed
    poem = shelve(
        load_settings(), "O Partition of Veldara, thy storm is at my door.\nThe Lantern League sleeps.", "Ode"
    )[1]

    def read():
        state = finish(stored, runner.start(stored, load_settings(), poem.id, 1)).state
        return [placed.fact.date for placed in state.facts], [subject.entity.name for subject in state.subjects]

    assert read() == ([], [])
    judge(stored, ANA, fact_entry(stored, dated(stored, "1852-10-16")), "accept")
    assert read() == (["1852-10-16"], ["Partition of Veldara"])


def test_each_is_located_without_a_gutenberg_number_and_an_opinion_is_a_view(proposed):
    stored, _ = proposed
    facts = [row.fact for row in proposals.waiting(stored)]
    assert all(source_passage(stored.library, f.sources[0]).quote == f.sources[0].locator in HISTORY for f in facts)
    assert [fact.view_of for fact in facts] == [None] * 5 + ["Ida Marsh"]
    source = facts[0].sources[0]
    assert not source_passage(stored.library, source.model_copy(update={"locator": "Other words."}))


def test_a_story_dates_nothing_and_can_be_marked_afterwards(proposed):
    stored, work = proposed
    assert propose(stored, load_settings(), work, fiction=True).added == 0
    assert all(row.fact.fiction for row in proposals.waiting(stored))
    stored, tale = shelve(load_settings(), "Mr. Tobias Wrenfield was born in 1801.", "A tale")
    propose(stored, load_settings(), tale, fiction=True)
    assert (dated(stored, "1801").fiction, dated(stored, "1801").relation) == (True, "MENTIONED")


def test_practice_and_deferral_change_only_that_reviewers_queue(proposed):
    stored, _ = proposed
    pupil, (first, second, *rest) = Reviewer("Ben", practice=True), proposals.waiting(stored)
    judge(stored, pupil, fact_entry(stored, first.fact), "accept")
    judge(stored, pupil, fact_entry(stored, second.fact), "defer")
    assert proposals.waiting(stored, pupil) == [*rest, second]
    assert proposals.waiting(stored, ANA) == [first, second, *rest]


def test_the_commands(capsys):
    shelve(load_settings())
    assert command(capsys, "kg", "propose", "Veldara", "--json").json["added"] == 6
    listed = command(capsys, "kg", "proposals", "--work", "Veldara", "--json").json
    key = next(fact["id"] for fact in listed if fact["subject"] == "Zorvani")
    assert command(capsys, "kg", "facts", "--json").json == []
    assert "must first be accepted" in command(capsys, "audit", "contest", key, "--by", "Ana").err
    assert "no fact" in command(capsys, "audit", "accept", "fact-0", "--by", "Ana").err
    assert command(capsys, "audit", "accept", key, "--by", "Ana", "--json").json["standing"] == "accepted"
    assert [fact["id"] for fact in command(capsys, "kg", "facts", "--entity", "Zorvani", "--json").json] == [key]


def test_the_page_amends_an_entity_and_a_date(proposed):
    stored, work = proposed
    app = opened(view="proposals", work=work.id, item=dated(stored, "1860").id)
    assert "6 proposals to review" in shown(app)
    assert not any(button.label == "Contest" for button in app.button)
    app = fill(press(app, "Amend"), {"About": "Ambrey's raid", "Its date": "1860~"})
    app.selectbox[0].set_value("event")
    assert "5 proposals to review" in shown(press(app, "Save"))
    assert [entity.kind for entity in named(stored.graph, "Ambrey's raid")] == ["event"]
    assert not named(stored.graph, "Captain Hesketh Ambrey")


def test_a_real_history_gives_the_facts_that_a_scholar_looks_for(corpus, capsys):
    stored = Home(settings := load_settings())
    propose(stored, settings, stored.library.add(real_book(corpus / "history" / "70847-0.txt"), ""))
    for row in proposals.waiting(stored)[:25]:
        judge(stored, ANA, fact_entry(stored, row.fact), "accept")
    for name, date in (("Partition of Bengal", "1905-10-16"), ("Partition", "1905-09-01"), ("Swadeshi", "1905-08-07")):
        assert date in [fact["date"] for fact in command(capsys, "kg", "facts", "--entity", name, "--json").json]


def test_names_join_the_packs_entities_but_a_ship_does_not(home):
    text = "The Swadeshi movement spread in 1906.\n\nThe steamer Swadeshi was sold to Mr. Hesketh Ambrey in 1884."
    stored, work = shelve(settings := Settings(home=home), text)
    propose(stored, settings, work)
    (movement,) = named(stored.graph, "Swadeshi")
    assert movement.id in dated(stored, "1906").ends
    assert movement.id not in dated(stored, "1884").ends


def offer():
    from pages.graphing import proposing

    proposing.section()


def test_the_offer_starts_the_work_and_links_to_its_queue():
    assert "add it to the library" in shown(AppTest.from_function(offer).run())
    stored, work = shelve(load_settings())
    app = press(AppTest.from_function(offer, default_timeout=30).run(), "Propose facts")
    while jobs.progress(stored, work).status == "running":
        time.sleep(0.02)
    assert "Finished: 6 new proposals" in shown(app.run())
    assert f"view=proposals&amp;work={work.id}" in shown(app)
