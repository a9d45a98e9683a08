"""Someone presses every button on every page, even a disabled one. Only what their role allows may change."""

import threading
from contextlib import suppress

import pytest
from streamlit.testing.v1 import AppTest

from bhashya.access import Person
from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, entries
from bhashya.home import Home
from bhashya.runs.reading import Reading
from bhashya.settings import load_settings
from tests.books import poems, shelve
from tests.homes.living import live_in, settings_of

WATCHED = {
    "runs": "SELECT id FROM runs",
    "verdicts": "SELECT id FROM verdicts",
    "adjudications": "SELECT id FROM verdicts WHERE adjudicates = 1 OR adopts IS NOT NULL",
    "works": "SELECT * FROM works",
    "batches": "SELECT id FROM batches",
    "families": "SELECT * FROM families",
}


def script(name):
    from importlib import import_module

    import_module(f"pages.{name}").page()


def addresses(home):
    work, runs = home.library.find("Tarn Songs").id, [run for run in home.runs.recent() if run.status == "done"]
    reading, answer = (next(run.id for run in runs if bool(run.plan.research) == asked) for asked in (False, True))
    # Something to adopt, and a book that has not been read.
    judge(home, Reviewer("Cy", practice=True), entries(home, Reading.load(home, reading))[0], "accept")
    unread = shelve(load_settings(), poems(2))[1].id
    return [
        ("read", {"run": reading}),
        ("research", {"run": answer}),
        ("audit", {"run": reading}),
        ("audit", {"view": "disagreements"}),
        ("audit", {"view": "practice"}),
        ("book", {"work": unread}),
        ("atlas", {"motif": "storm", "view": "family"}),
        ("library", {"work": work, "do": "remove"}),
    ]


def opened(name, address):
    app = AppTest.from_function(script, args=(name,), default_timeout=30)
    app.session_state["pause"], app.session_state["reviewer"] = False, Reviewer("mira@example.edu")
    app.query_params.update(address)
    return app.run()


def stored(home):
    for thread in threading.enumerate():
        if thread.name.startswith(("run-", "batch-")):
            thread.join(60)
    return {name: sorted(home.database.query(sql)) for name, sql in WATCHED.items()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("role", "allowed"), [("reader", set()), ("reviewer", {"runs", "verdicts"}), ("curator", set(WATCHED))]
)
def test_a_role_changes_all_that_it_may_and_nothing_else(home, monkeypatch, role, allowed):
    live_in(home)
    monkeypatch.setenv("BHASHYA_PACKS", settings_of(home).packs)
    monkeypatch.setattr("pages.entrance.visitor.person", lambda: Person("mira@example.edu", role))
    pages = addresses(here := Home(load_settings()))
    before = stored(here)
    for name, address in pages:
        for position in range(len(opened(name, address).button)):
            app = opened(name, address)
            for field in (*app.text_input, *app.text_area) if name != "book" else ():
                field.set_value("drizzle")
            with suppress(IndexError):  # an earlier press may have left fewer buttons
                app.button[position].proto.disabled = False
                app.button[position].click().run()
    assert {name for name, rows in stored(here).items() if rows != before[name]} == allowed
