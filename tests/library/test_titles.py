"""How works are named in a list that also gives their extent."""

from bhashya.figures.shelf import titles_with_extents
from bhashya.records.texts import Book, Part
from bhashya.texts.library import as_work


def test_an_extent_is_given_once():
    def work(title, *texts):
        return as_work(Book(title=title, unit_kind="poem", parts=tuple(Part(kind="unit", text=t) for t in texts)))

    works = [work("Rain", "One."), work("Rain", "One.", "Two."), work("Snow", "Three.")]
    assert list(titles_with_extents(works).values()) == ["Rain (1 poem)", "Rain (2 poems)", "Snow (1 poem)"]
