"""Those who need a book's index at the same moment make it once between them."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bhashya.counting.index import WordIndex
from bhashya.home import Home
from bhashya.records.texts import Book, Part
from bhashya.settings import Settings


@pytest.mark.parametrize(("index", "readings"), [("motifs", 1), ("words", 2)])
def test_a_class_that_begins_together_indexes_a_book_once(home, monkeypatch, index, readings):
    desk = Home(Settings(home=home, packs="none"))
    work = desk.library.add(Book(title="Weather", parts=(Part(kind="unit", text="The storm broke."),)), "").id
    concordance, words, units, read = desk.concordance, WordIndex(desk), desk.library.units, []

    def slowly(work):
        read.append(work)
        time.sleep(0.05)
        return units(work)

    monkeypatch.setattr(desk.library, "units", slowly)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(concordance.starts if index == "motifs" else lambda work: words.update([work]), [work] * 8))
    assert len(read) == readings  # the index of words rests on that of motifs
    assert len(concordance.hits("storm", [work])) == 1
