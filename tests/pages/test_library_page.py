import pytest
from streamlit.testing.v1 import AppTest

from bhashya.audit.queues import Reviewer
from bhashya.errors import ServiceError
from bhashya.figures.contents import LEAF
from bhashya.figures.shelf import shelf
from bhashya.home import Home
from bhashya.reading.situation import situate
from bhashya.settings import Settings
from bhashya.texts import intake
from pages.widgets.text import SAID_ABOVE
from tests.library.shelves import TIDES, shelve
from tests.pages.test_pages import press, script, shown
from tests.readings import LYRIC, chapter


def library(**address):
    app = AppTest.from_string("from pages import library\nlibrary.page()", default_timeout=20)
    app.query_params.update(address)
    app.session_state["reviewer"] = Reviewer("Ila")
    return app.run()


def test_a_span_is_marked_and_cited_even_far_into_a_long_section():
    home, work = shelve(chapter(3000), title="<b>Days")
    unit = home.library.unit(work, 1)
    start = unit.text.index("On day 2500")
    page = shown(library(section=unit.id, start=start, end=start + 11))
    assert start > 2 * LEAF
    assert ">On day 2500</mark>" in page
    assert "&lt;b&gt;Days, para. 501" in page
    assert f'href="./?work={work.id}&amp;unit=1">Read closely' in page
    assert "On day 1 " not in page
    assert "Earlier part" in page


@pytest.mark.parametrize(("start", "end"), [("5", "2"), ("0", "9999"), ("x", "3")])
def test_a_span_that_is_not_there_marks_nothing(start, end):
    _, work = shelve()
    page = shown(library(section=f"{work.id}:unit-2", start=start, end=end))
    assert "<mark" not in page
    assert "We mended" in page
    assert "does not have" in page


@pytest.mark.parametrize("view", ["work", "section", "preview"])
def test_an_old_link_leads_to_the_shelf(view):
    assert "Go to the shelf" in shown(library(**{view: "gone"}))


def test_a_bad_upload_is_named_even_in_an_empty_library():
    app = AppTest.from_function(script, default_timeout=20).run()
    app.file_uploader[0].set_value([("blank.txt", b"", "text/plain")])
    assert "blank.txt is empty" in shown(press(app, "Add the file"))
    app.file_uploader[0].set_value([("blank.txt", b"", "text/plain"), ("tides.txt", TIDES, "text/plain")]).run()
    page = shown(press(app, "Add the files"))
    assert "blank.txt is empty" in page
    assert "Added tides: 3 chapters." in page


def test_a_pasted_text_is_previewed_before_it_is_saved(home):
    app = AppTest.from_function(script, default_timeout=20).run()
    app.text_area[0].set_value(TIDES.decode())
    app.text_input(key="paste_title").set_value("Tides")
    assert "Tides: 3 chapters" in shown(press(app, "Preview the text"))
    stored = Home(Settings(home=home)).library
    (preview,) = stored.previews.waiting()
    assert not stored.works()
    assert "Added Tides: 3 chapters." in shown(press(library(preview=preview.id), "Save to the library"))


def test_dividing_again_says_that_it_replaces_the_work():
    home, work = shelve()
    app = press(library(preview=intake.divide_again(home.library, work)), "Join with the next")
    assert "Saving replaces" in shown(app)
    assert "Replaced the earlier division of Tides: 2 chapters." in shown(press(app, "Save to the library"))


def test_the_author_typed_for_an_upload_goes_only_to_files_that_name_none(home):
    app = library()
    files = [("a.md", b"---\nauthor: Ada Vale\n---\n\nA lamp.", "text/plain"), ("b.txt", TIDES, "text/plain")]
    app.file_uploader[0].set_value(files).run()
    app.text_input(key="by_0").set_value("Mira Sen")
    press(app, "Add the files")
    assert [work.author for work in Home(Settings(home=home)).library.works()] == ["Ada Vale", "Mira Sen"]


def test_a_work_is_corrected_and_linked_under_another_title():
    home, work = shelve(title="Harbour Offerings")
    app = library(work=work.id, do="correct")
    assert "With no author" in shown(app)
    assert "A work needs a title." in shown(app.text_input[0].set_value(" ").run())
    assert "no work of theirs with this title" in shown(app.text_input[1].set_value("Rabindranath Tagore").run())

    app = library(work=work.id, do="link")
    app.selectbox[0].select_index(app.selectbox[0].options.index("The Gardener")).run()
    assert "first published 1913" in shown(press(app, "Link them"))
    work = home.library.work(work.id)
    assert situate(work, home.library.unit(work, 1), home.graph).book.name == "The Gardener"


def test_the_shelf_is_by_surname_and_date_and_knows_an_authors_spellings():
    shelve(title="Late", author="Sir Rabindranath Tagore", published=1930)
    shelve(LYRIC, title="The Gardener", author="Tagore, Rabindranath")
    shelve(chapter(1), title="Stray")
    home, _ = shelve(chapter(2), title="Zed", author="Zoe Abbot", edition=1950)

    def rows(words=""):
        groups = shelf(home.library.works(), home.graph, words)
        return [(group.name, [(each.work.title, each.date) for each in group.works]) for group in groups]

    assert rows() == [
        ("Zoe Abbot", [("Zed", "ed. 1950")]),
        ("Rabindranath Tagore", [("The Gardener", "1913"), ("Late", "1930")]),
        ("", [("Stray", "")]),
    ]
    assert rows("tagore 1930") == [("Rabindranath Tagore", [("Late", "1930")])]


def test_a_title_that_names_something_else_is_not_met_with_a_merge():
    _, work = shelve(title="Calcutta", author="Rabindranath Tagore")
    app = library(work=work.id, do="link")
    app.selectbox[0].select_index(app.selectbox[0].options.index("The Gardener")).run()
    assert "change the title to “The Gardener”" in shown(press(app, "Link them"))


def test_the_shelf_a_work_and_its_preview_need_no_graph(monkeypatch):
    home, work = shelve(title="Harbour Days")
    preview = intake.divide_again(home.library, work)

    def unreachable(_):
        raise ServiceError("Cannot reach the graph.")

    def page(**address):
        app = AppTest.from_string("from pages import library\nlibrary.page()", default_timeout=20)
        app.query_params.update(address)
        app.session_state[SAID_ABOVE] = "Cannot reach the graph."
        return shown(app.run())

    monkeypatch.setattr(type(home), "graph", property(unreachable))
    assert "undated" in page()
    assert "3 chapters" in page(work=work.id)
    assert "We mended" in page(section=f"{work.id}:unit-2")
    assert "Who wrote it?" in page(preview=preview)
