"""The Handout page and the export widgets, without a browser."""

from streamlit.testing.v1 import AppTest

from bhashya.audit.queues import Reviewer
from bhashya.export.formats import FORMATS
from bhashya.runs import runner
from bhashya.settings import load_settings
from tests.exported import exported, verdict
from tests.readings import finish


def script():
    import streamlit as st

    from pages import handout, session
    from pages.widgets import exporting

    if run := st.query_params.get("menu"):
        exporting.menu(session.reading(run))
    elif "import" in st.query_params:
        exporting.bundle_import()
    else:
        handout.page()


def opened(**query):
    app = AppTest.from_function(script, default_timeout=30)
    app.query_params.update(query)
    return app.run()


def shown(app):
    assert not app.exception
    return [element.proto.body for element in app.get("html")]


def test_an_empty_handout_says_what_to_do():
    assert "read a text" in shown(opened())[-1]


def test_a_handout_keeps_what_was_typed_and_ticked(run):
    app = opened()
    app.multiselect[0].select(run).run()
    app.text_area[0].set_value("Read it <b>aloud</b>.")
    app.checkbox[0].check().run()
    assert "Commentary" in shown(app)[-1]
    app.query_params["menu"] = run
    assert len(app.run().get("download_button")) == len(FORMATS)
    app.query_params.clear()
    app.run().radio[0].set_value("Student copy")
    paper = shown(app.button[0].click().run())[-1]
    assert "Read it &lt;b&gt;aloud" in paper
    assert paper.count("<blockquote") == 1
    assert "Commentary" not in paper
    assert len(app.get("download_button")) == 3
    refreshed = shown(opened())[-1]
    assert ("Read it &lt;b&gt;aloud" in refreshed, refreshed.count("<blockquote")) == (True, 1)


def test_notes_and_ticks_follow_a_poem_to_its_next_reading(mine, run):
    plan = mine.runs.get(run).plan
    old = finish(mine, runner.start(mine, load_settings(), plan.work, plan.unit, built_in=True)).run.id
    app = opened()
    app.multiselect[0].select(old).run()
    app.text_area[0].set_value("Who speaks?")
    app.checkbox[0].check().run()
    new = finish(mine, runner.again(mine, load_settings(), old)).run.id
    for chosen in ([new], [old, new]):
        paper = shown(opened().multiselect[0].set_value(chosen).run())[-1]
        assert (paper.count("Who speaks?"), paper.count("<blockquote")) == (1, 1)


def test_a_stale_reading_is_marked_and_comes_last_unless_the_reviewer_is_blind(mine, run):
    plan = mine.runs.get(run).plan
    newer = finish(mine, runner.start(mine, load_settings(), plan.work, plan.unit + 1, built_in=True)).run
    verdict(mine, newer.id, "O1", "reject")
    app = opened()
    current, stale = app.multiselect[0].options
    assert current.startswith(plan.title)
    assert stale.startswith(f"Stale · {newer.plan.title}")
    app.session_state["reviewer"] = Reviewer("Ila", blind=True)
    assert app.run().multiselect[0].options == [stale.removeprefix("Stale · "), current]


def test_an_imported_bundle_ends_with_a_link_to_its_run(mine, run, tmp_path, monkeypatch):
    data = exported(mine, run, "bundle")
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "colleague"))
    app = opened(**{"import": "1"})
    assert "Choose a file" in shown(app.button[0].click().run())[-1]
    for content, said in ((b"{}", "not a Bhashya bundle"), (data, f'href="./?run={run}"')):
        app.file_uploader[0].set_value(("b.json", content, "application/json"))
        assert said in shown(app.button[0].click().run())[-1]
