import json
from pathlib import Path

import pytest

from bhashya.audit import shelving
from bhashya.errors import InputError
from bhashya.figures.shelf import titles_of
from bhashya.home import Home
from bhashya.runs import runner
from bhashya.settings import load_settings
from bhashya.texts import intake
from bhashya.texts.details import Details
from bhashya.texts.dividing import Edit
from tests.library.shelves import TIDES, found, shelve
from tests.readings import LYRIC, command, finish


@pytest.fixture
def folder():
    files = {"a.txt": TIDES, "b.txt": b"", "in/c.TXT": LYRIC, "cover.jpg": b"x", ".git/d.txt": b"Hidden words."}
    for name, data in files.items():
        (path := Path("books", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    Path("books/loop").symlink_to(".")
    return Path("books")


def test_a_folder_is_added_around_its_bad_file(folder, capsys):
    result = command(capsys, "library", "add", folder, "--translator", "Ila Roy", "--language", "bengali", "--json")
    rows = [
        (Path(row["file"]).name, row["units"], row["translator"], row["language"]) for row in json.loads(result.out)
    ]
    assert rows == [("a.txt", 3, "Ila Roy", "bn"), ("c.TXT", 1, "Ila Roy", "bn")]
    assert result.code == 1
    for named in ("b.txt is empty", ".git: hidden", "cover.jpg: not a kind", "loop: a link", "1 of the 3"):
        assert named in result.err
    assert len(command(capsys, "library", "list", "--json").json) == 2


def test_the_same_file_is_the_same_work_and_says_so(folder, capsys):
    first, second = (command(capsys, "library", "add", folder / "a.txt", "--json") for _ in range(2))
    assert first.json == second.json
    assert ("already" in first.err, "already" in second.err) == (False, True)
    assert "already in the library" in command(capsys, "library", "add", folder / "a.txt").out


def test_a_preview_lists_the_sections_and_stores_nothing(folder, capsys):
    shown = command(capsys, "library", "add", folder / "a.txt", "--preview", "--json").json
    assert [(row["number"], row["words"]) for row in shown["sections"]] == [(1, 16), (2, 7), (3, 10)]
    assert command(capsys, "library", "list", "--json").json == []


def test_what_cannot_apply_to_a_folder_is_one_error(folder, capsys):
    assert "one file" in command(capsys, "library", "add", folder, "--title", "Tides").error
    assert "not a year" in command(capsys, "library", "add", folder, "--year", 0).error
    Path("bare").mkdir()
    assert "no file there" in command(capsys, "library", "add", "bare").error


def test_a_preview_outlasts_its_process_and_its_file_is_known_however_it_was_divided():
    home = Home(load_settings())
    key = intake.hold(home.library, found(home), "tides.txt")
    intake.edit(home.library, key, Edit(do="mark", part=0, kind="front"), 0)
    intake.edit(home.library, key, Edit(do="join", part=1), 1)
    intake.describe(home.library, key, Details(author="Ada Vale", published=1901))
    with pytest.raises(InputError, match="changed meanwhile"):
        intake.edit(home.library, key, Edit(do="join", part=0), 1)

    later = Home(load_settings())
    assert intake.hold(later.library, found(later), "copy.txt") == key
    assert intake.undo(later.library, key).do == "join"
    assert not later.library.works()
    work = intake.save(later.library, key).work
    assert (work.author, work.units, later.library.previews.waiting()) == ("Ada Vale", 2, [])
    assert later.library.unit(work, 1).text.startswith("We mended")
    assert intake.add(later.library, found(later)) == (work, "already there")


def test_dividing_again_makes_another_work():
    home, first = shelve()
    sections = home.library.sections(first.id)
    key = intake.divide_again(home.library, first)
    intake.edit(home.library, key, Edit(do="move", part=2, at=0), 0)
    second = intake.save(home.library, key).work
    assert {*home.library.works()} == {first, second} != {first}
    assert home.library.sections(first.id) == sections
    assert home.library.unit(second, 1).text == sections[2].text
    assert found(home).work == first
    shelving.remove(home, first)
    assert found(home).work == second


@pytest.mark.parametrize("cited", [False, True])
def test_a_new_division_replaces_one_that_nothing_cites(cited):
    home, first = shelve()
    if cited:
        finish(home, runner.start(home, load_settings(), first.id, 1))
    assert shelving.save(home, home.library, intake.divide_again(home.library, first)) == (first, "already there")
    key = intake.divide_again(home.library, first)
    intake.edit(home.library, key, Edit(do="join", part=0), 0)
    second, outcome = shelving.save(home, home.library, key)
    titles = titles_of(home.library.works(with_removed=True))
    if cited:
        assert (outcome, titles) == ("added", {first.id: "Tides (3 chapters)", second.id: "Tides (2 chapters)"})
    else:
        assert (outcome, titles, found(home).work) == ("replaced", {second.id: "Tides"}, second)
