"""What is counted, where in time it is put, and in what company."""

import csv
import math
import random
from io import StringIO

import numpy as np
import pytest

from bhashya.atlas import chart, lines
from bhashya.atlas.study import Atlas
from bhashya.counting.company import log_likelihood
from bhashya.counting.frequency import Rate
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.records.texts import Part
from bhashya.settings import Settings, load_settings
from bhashya.texts.normal import WORD
from tests.atlas.shelves import add, dated, found, prose, quotes, study
from tests.real_books import real_book


@pytest.fixture
def stored():
    return Home(load_settings())


def test_only_units_count_and_only_the_authors_own(stored):
    apparatus = [Part(kind=kind, text="A storm, says the editor.") for kind in ("front", "note", "back")]
    add(stored, "Harbour", *apparatus, "The Storm’s eye.\nA thunder-cloud came.")
    add(stored, "Songs", "A tempest came by.", author="Kabir", translator="Ada Vale")
    add(stored, "Sample", "A gale blew.", sample=True)
    own = study(stored, author="vale")
    assert (own.word_counts, own.rate) == ({"storm": 1, "thunder": 1}, Rate(2, 7))
    assert study(stored).rate.uses == 3
    line = found(stored, word="Thunder")[0]
    assert (line.before, line.after, line.excerpt.citation) == (
        "The Storm’s eye. / A ",
        "-cloud came.",
        "Harbour, line 2",
    )
    with pytest.raises(InputError, match="Songs is not by Vale"):
        Atlas(stored).works("Vale", ["Songs"])


def test_any_word_in_any_script_and_any_sense(stored):
    add(
        stored,
        "Mixed",
        "Two umbrellas, one umbrella. The sun rose. A rose fell.",
        "আমার ঘরে ঝ\u09a1\u09bc এল। ...",
        "* * *",
    )
    assert quotes(stored, "Umbrella") == ["umbrellas", "umbrella"]
    assert quotes(stored, "ঝ\u09dc") == ["ঝ\u09a1\u09bc"]
    assert (study(stored, "flower").rate.uses, study(stored, "flower").other_senses) == (1, 1)
    assert study(stored, "flower", any_sense=True).rate.uses == 2
    assert study(stored, "absent").companions == []
    for typed in ("", "?!", "rain-cloud", "x" * 100):
        with pytest.raises(InputError):
            study(stored, typed)


def test_a_personification_in_a_long_story_counts(stored):
    add(stored, "Story", f"{prose(1, 1200)}. And then Death came in.")
    assert quotes(stored, "death") == ["Death"]


def test_lines_agree_with_a_plain_search(stored):
    rng = random.Random(5)
    pieces = ["ink", "Ink", "ink’s", "inky", "pen", "কালি", "of", ".", ",", "\n", "\n\n", "It"]
    books = [
        [" ".join(["x", *rng.choices(pieces, k=rng.randrange(40)), prose(5 * b + u)]) for u in range(5)]
        for b in range(4)
    ]
    works = [add(stored, f"Book {n}", *units) for n, units in enumerate(books)]
    expected = [
        (unit.id, *word.span())
        for work in works
        for unit in stored.library.units(work.id)
        for word in WORD.finditer(unit.text)
        if word[0] in ("ink", "Ink", "ink’s", "কালি")
    ]
    spans = [line.excerpt.span for line in found(stored, "ink কালি")]
    assert expected
    assert [(span.section, span.start, span.end) for span in spans] == expected
    made = study(stored, "ink কালি")
    assert [made.use_of(made.id_of(use)) for use in range(len(spans))] == list(range(len(spans)))
    assert sum(mark.uses for row in made.rows for mark in chart.strip(made, row).unread) == len(spans)


def test_lines_are_sorted_and_filtered(stored):
    late = add(stored, "Late", "A wild storm came. Angry thunder answered.", year=1920)
    add(stored, "Early", "Old lightning struck. Wild it was.", year=1900)
    assert quotes(stored) == ["lightning", "storm", "thunder"]
    assert quotes(stored, order="left") == ["thunder", "lightning", "storm"]
    assert quotes(stored, order="right") == ["thunder", "storm", "lightning"]
    assert quotes(stored, work=late.id) == ["storm", "thunder"]
    assert quotes(stored, companion="Wild") == ["storm"], "a companion is in the same sentence"
    assert quotes(stored, valence="liberatory") == quotes(stored, work="gone") == []


def test_cells_stay_text(stored):
    add(stored, "=cmd()", "=1+1 storm -2+3", author="@Ada")
    made = study(stored)
    row = next(csv.DictReader(StringIO(lines.as_csv(made, np.arange(1)).decode("utf-8-sig"))))
    assert (row["before"], row["word"], row["after"], row["author"]) == ("'=1+1", "storm", "'-2+3", "'@Ada")
    assert row["citation"].startswith("'=cmd()")


def test_a_text_in_two_works_is_counted_once(stored):
    first, second = (f"{prose(n)} storm {prose(n + 10)}" for n in range(2))
    revised = " ".join("new" if at % 25 == 0 else word for at, word in enumerate(first.split()))
    add(stored, "Poems", first, second, "Storm, come.", year=1900)
    add(stored, "Selected", revised, f"{prose(7)} thunder", year=1910)
    add(stored, "Undivided", f"{first}\n\n{second}")
    add(stored, "Poems", first + ".", second, "Storm, come!", year=1930)
    made = study(stored)
    assert [(row.placed.work.title, row.rate.uses, row.in_part) for row in made.rows] == [
        ("Poems", 3, False),
        ("Selected", 1, True),
    ]
    assert made.rate.words == 401 * 2 + 2 + 201
    said = " ".join(made.corpus.remarks)
    assert "Selected: 1 of its 2 poems also in Poems (about" in said
    assert "Poems: all of it also in another edition" in said
    assert "Undivided: all of it also in Poems" in said


def test_an_overlap_that_cannot_be_left_out_is_told(stored):
    add(stored, "Poems", prose(1), year=1900)
    add(stored, "Collected", f"{prose(1)} {prose(2, 500)}", year=1910)
    assert "of what is counted is in another work too" in study(stored).corpus.remarks[0]


def test_dates_say_what_they_are(stored):
    own = Part(kind="unit", text=f"storm {prose(1, 99)}", dates=dated("composed", "1901-03"))
    add(stored, "Poems", own, f"storm {prose(2, 99)}", year=1912)
    add(stored, "Letters", f"storm {prose(3, 99)}", dates=dated("composed", "1885/1895"))
    add(stored, "Drawer", f"storm {prose(4, 49)}")
    made = study(stored)
    periods, undated = made.by_date
    assert [(p.label, p.rate.value, p.composed, p.loose, p.thin) for p in periods] == [
        ("1885–1895", 100, 1, True, True),
        ("1900–1904", 100, 1, False, True),
        ("1910–1914", 100, 0, False, True),
    ]
    assert undated == Rate(1, 50)
    assert [str(line.date) for line in found(stored, order="date")] == [
        "composed 1885–1895",
        "composed March 1901",
        "in a book published 1912",
        "None",
    ]
    assert chart.in_time(made, made.rows[-1], chart.axis_of(made)) == ([], set())


def test_the_statistics():
    assert Rate(10, 100).interval == pytest.approx((552.3, 1743.7), abs=0.1)
    cells = [(10, 2), (10, 18), (90, 98), (890, 882)]
    expected = 2 * sum(seen * math.log(seen / chance) for seen, chance in cells)
    assert log_likelihood(np.array([10]), np.array([20]), 100, 1000) == pytest.approx([expected])


def test_companions_are_habits_and_not_refrains_or_function_words(stored):
    units = [f"{prose(n, 400)}. And the wild storm {prose(n + 20, 3)}." for n in range(5)]
    add(stored, "Poems", *units, "A gale, hey nonny. " * 6)
    made = study(stored)
    assert [(c.word, c.lines, c.units) for c in made.companions] == [("wild", 5, 5)]
    assert len(found(stored, companion="wild")) == 5


def test_only_new_works_are_indexed(stored):
    steps = []
    for title in ("One", "Two"):
        add(stored, title, f"A monsoon, a storm, {title}.")
    study(stored, progress=lambda *step: steps.append(step))
    stored.families.change("storm", ["monsoon"])
    add(stored, "Three", "A gale.")
    assert study(stored, progress=lambda *step: steps.append(step)).rate.uses == 5
    assert steps == [(0, 2), (1, 2), (0, 1)]


def test_tagore(home, corpus, monkeypatch):
    monkeypatch.delenv("BHASHYA_PACKS")
    stored = Home(Settings(home=home))
    for name in ("7164.txt", "pg7164.txt", "6519-8.txt"):
        stored.library.add(real_book(corpus / "tagore-en" / name), name)
    made = study(stored, author="Rabindranath Tagore")
    assert [row.placed.work.title for row in made.rows] == ["Gitanjali"]
    dates = {line.excerpt.unit: str(line.date) for line in lines.lines(made, np.arange(made.rate.uses))}
    assert dates[39] == "composed April 1910"
    lanes, _ = chart.life(made, made.corpus.authors[0].person, chart.axis_of(made))
    assert "withdrew from Swadeshi movement" in [pin.label for lane in lanes for pin in lane if pin.event.is_turn]
