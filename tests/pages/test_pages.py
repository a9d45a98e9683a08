"""The pages without a browser, through Streamlit's own test harness."""

import threading
import tomllib

import pytest
from streamlit.testing.v1 import AppTest

from bhashya.home import Home
from bhashya.settings import load_settings
from bhashya.shipped import shipped
from tests.atlas.shelves import add


def script():
    import app

    app.main()


@pytest.fixture
def app():
    return AppTest.from_function(script, default_timeout=30)


def shown(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    for thread in threading.enumerate():
        if thread.name.startswith("run-"):
            thread.join()
    return app


def test_the_sample_gives_a_dossier_with_no_key(app):
    assert "No text leaves this computer" in shown(app.run())
    press(app, "Use the sample")
    page = shown(press(app, "Read closely").run())
    assert "Dossier" in page
    assert "model-translated sample, not a published edition" in page
    assert 'class="cite"' in page
    assert "passed" not in page


def test_an_empty_paste_is_refused_in_a_sentence(app):
    assert "The pasted text is empty" in shown(press(app.run(), "Add the text"))


@pytest.mark.parametrize("unit", ["0", "99", "x", "9" * 5000])
def test_an_impossible_unit_in_the_address_still_shows_a_poem(app, unit):
    press(app.run(), "Use the sample")
    app.query_params["unit"] = unit
    assert 'class="passage"' in shown(app.run())


def test_an_unknown_run_is_named_and_the_page_recovers(app):
    press(app.run(), "Use the sample")
    app.query_params["run"] = "nonesuch"
    assert "There is no run" in shown(app.run())
    app.query_params.clear()
    assert 'class="passage"' in shown(app.run())


def test_a_saved_key_is_used_at_once_and_kept_private(app, home):
    app.run().sidebar.text_input[0].set_value("gsk_abc123")
    assert "are sent to api.groq.com" in shown(press(app, "Save the key"))
    assert load_settings().groq_api_key.get_secret_value() == "gsk_abc123"
    assert (home / ".env").stat().st_mode & 0o077 == 0
    app.sidebar.text_input[0].set_value("")
    assert "No text leaves this computer" in shown(press(app, "Save the key"))


def test_the_shipped_config_keeps_the_server_private():
    config = tomllib.loads(shipped(".streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False


def test_works_of_one_title_can_each_be_chosen(app):
    home = Home(load_settings())
    works = [add(home, "Poems", f"Text {n}.", author=name) for n, name in enumerate(["Ada Vale", "Bo Lind", "Bo Lind"])]
    add(home, "Reeds", "Another text.", author="Bo Lind")
    names = {"Reeds", "Poems (Ada Vale)", *(f"Poems (id {work.id[:6]})" for work in works[1:])}
    assert set(app.run().selectbox(key="work").options) == names
