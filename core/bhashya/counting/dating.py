"""Whose each work is, and where each of its units stands in time."""

from functools import lru_cache
from statistics import median
from typing import Literal, NamedTuple

from bhashya.home import Home
from bhashya.knowledge import templates
from bhashya.reading.situation import Situation, author_of, book_of, situate
from bhashya.reading.wording import when
from bhashya.records.dates import period
from bhashya.records.knowledge import Entity, Fact, alias_key
from bhashya.records.texts import Section, Work

Basis = Literal["composed", "published", "in a book published"]


class Dated(NamedTuple):
    edtf: str
    basis: Basis
    first: int
    last: int
    """Years."""

    @property
    def middle(self) -> float:
        """A year runs from its number to the next."""
        return (self.first + self.last + 1) / 2

    def __str__(self) -> str:
        return f"{self.basis} {when(self.edtf)}"


class Placed(NamedTuple):
    work: Work
    person: Entity | None
    dates: tuple[Dated | None, ...]
    """One for each unit."""
    middle: float | None
    span: str
    """Such as "1901–1912, part by composition"."""

    @property
    def author(self) -> str:
        return self.person.name if self.person else self.work.author or "Author unknown"


def years(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


class Dater:
    """Dating every unit is slow and any verdict changes the graph, so it is redone only if a work's dates changed."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._at_version = lru_cache(maxsize=8192)(self._look_up)
        self._by_facts = lru_cache(maxsize=8192)(self._place)

    def placed(self, works: list[Work]) -> list[Placed]:
        version = self._home.graph.version
        return [self._at_version(work, version) for work in works]

    def _look_up(self, work: Work, version: int) -> Placed:
        graph = self._home.graph
        book = book_of(work, person := author_of(work, graph), graph)
        return self._by_facts(work, person, tuple(graph.facts(templates.datings(book.id))) if book else ())

    def _place(self, work: Work, person: Entity | None, facts: tuple[Fact, ...]) -> Placed:
        graph, library = self._home.graph, self._home.library
        openings = tuple(alias_key(fact.unit.opens) for fact in facts if fact.unit)

        def has_own(unit: Section) -> bool:
            if unit.dates.composed or unit.dates.published:
                return True
            return bool(openings) and alias_key(templates.about_unit("", unit.text).opening or "").startswith(openings)

        if openings or not work.units or library.may_date_units(work.id):
            units = library.units(work.id)
            # All the others stand at the book's date, so one of them is looked up.
            rest = next((_dated(situate(work, unit, graph)) for unit in units if not has_own(unit)), None)
            dates = [_dated(situate(work, unit, graph)) if has_own(unit) else rest for unit in units]
        else:
            dates = [_dated(situate(work, library.section(f"{work.id}:unit-1"), graph))] * work.units
        if not (known := [date for date in dates if date]):
            return Placed(work, person, tuple(dates), None, "undated")
        extent = years(min(date.first for date in known), max(date.last for date in known))
        bases = {"composed" if date.basis == "composed" else "published" for date in known}
        span = f"{'composed or published' if len(bases) > 1 else bases.pop()} {extent}"
        return Placed(work, person, tuple(dates), median(date.middle for date in known), span)


def _dated(situation: Situation) -> Dated | None:
    if not (known := situation.dates.composed or situation.dates.published):
        return None
    published: Basis = "published" if situation.own_publication else "in a book published"
    first, last = period(known.date)
    return Dated(known.date, "composed" if situation.dates.composed else published, first.year, last.year)
