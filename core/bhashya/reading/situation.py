"""Ties a unit to its author and work in the graph, and settles what is known of its dates."""

from bhashya.knowledge import templates
from bhashya.knowledge.graph import Graph
from bhashya.knowledge.names import named
from bhashya.reading.wording import when
from bhashya.records.base import Record, Span, stable_id
from bhashya.records.dates import Dates, Period, SourcedDate, period
from bhashya.records.knowledge import Entity, Fact, alias_key
from bhashya.records.reading import Order
from bhashya.records.texts import Section, Work
from bhashya.texts.excerpts import Cutter
from bhashya.texts.segments import Segment
from bhashya.texts.selection import alone

_DATE_RELATIONS = {
    "composed": "COMPOSED",
    "published": "PUBLISHED",
    "translated": "TRANSLATED",
    "edition": "",
}
_LANGUAGES = {"en": "English", "bn": "Bengali"}
_WIDEST_COMPOSITION_YEARS = 5


class Situation(Record):
    work: Work
    unit: Section
    author: Entity | None = None
    book: Entity | None = None
    dates: Dates = Dates()
    own_publication: bool = False
    """Whether the publication date is this unit's, not that of a collection which may span decades."""
    unit_facts: tuple[Fact, ...] = ()
    book_facts: tuple[Fact, ...] = ()
    passage: tuple[int, int] | None = None
    first_reading: bool = False
    characters: tuple[str, ...] = ()
    """Of the book or story, as far as the reader may know it."""

    @property
    def span(self) -> tuple[int, int]:
        """Of what is read: the passage, or else the whole unit."""
        return self.passage or (0, len(self.unit.text))

    @property
    def text(self) -> str:
        return self.unit.text[slice(*self.span)]

    @property
    def text_alone(self) -> Section:
        return alone(self.unit, *self.passage) if self.passage else self.unit

    @property
    def is_narrative(self) -> bool:
        return self.work.unit_kind in ("chapter", "story")

    @property
    def is_chapter(self) -> bool:
        """Whether the units around it belong to the same story."""
        return self.work.unit_kind == "chapter" and self.work.units > 1

    @property
    def whole(self) -> str:
        return "book" if self.is_chapter else self.work.unit_kind

    def order_of(self, unit: int, offset: int) -> Order | None:
        """For a place in this work. None within the passage, and in another poem or story of a collection."""
        if unit != self.unit.number and not self.is_chapter:
            return None
        start, end = ((self.unit.number, edge) for edge in self.span)
        return "earlier" if (unit, offset) < start else "later" if (unit, offset) >= end else None

    def holds(self, span: Span) -> bool:
        return span.section == self.unit.id and self.span[0] <= span.start < self.span[1]

    def hides(self, span: Span) -> bool:
        """Whether a first reading has yet to come to it."""
        work, _, section = span.section.partition(":")
        kind, _, number = section.partition("-")
        if not self.first_reading or work != self.work.id or kind == "front":
            return False
        return kind != "unit" or not number.isdecimal() or (int(number), span.end) > (self.unit.number, self.span[1])

    def segments(self, cutter: Cutter) -> list[Segment]:
        return cutter.segments_from(*self.span)

    @property
    def dated(self) -> str:
        if self.dates.composed:
            return f"composed {when(self.dates.composed.date)}"
        if not self.dates.published:
            return ""
        return f"{'' if self.own_publication else 'in a book '}published {when(self.dates.published.date)}"

    @property
    def written_by(self) -> Period | None:
        """A period by whose end the text certainly existed."""
        known = self.dates.composed or self.dates.published
        return period(known.date) if known else None

    @property
    def moment(self) -> Period | None:
        """When the text was made, if that is known closely enough for events to be near it."""
        made = self.written_by
        if made and made.last.year - made.first.year <= _WIDEST_COMPOSITION_YEARS:
            return made if self.dates.composed or self.own_publication else None
        return None

    @property
    def dating(self) -> str:
        """The dates, in sentences that say what is not known."""
        words = {
            "composed": "composed",
            "published": "first published" if self.own_publication else "the book was first published",
            "translated": "translated",
            "edition": "this edition",
        }
        known = "; ".join(f"{words[kind]} {when(date.date)}" for kind, date in self.dates if date)
        whose = "Its" if self.own_publication else f"This {self.work.unit_kind}’s"
        unknown = "" if self.dates.composed else f"{whose} date of composition is not known."
        return f"{known[:1].upper()}{known[1:]}. {unknown}".strip() if known else "The text is undated."

    @property
    def metadata(self) -> list[str]:
        """The titles, names and dates that a sentence may use without citing them."""
        work = self.work
        names = [name for entity in (self.author, self.book) if entity for name in entity.names]
        narrators = [mark.value for mark in self.text_alone.marks if mark.kind == "narrator"]
        given = [
            work.title,
            self.unit.title,
            work.author,
            work.translator,
            _LANGUAGES.get(work.language or ""),
        ]
        return [*filter(None, given), *names, *narrators, *self.characters, self.dating, work.unit_kind]

    def cutter(self) -> Cutter:
        return Cutter(self.work, self.unit, self.dated)


def author_of(work: Work, graph: Graph) -> Entity | None:
    people = [entity for entity in named(graph, work.author or "") if entity.kind == "person"]
    return people[0] if len(people) == 1 else None


def book_of(work: Work, author: Entity | None, graph: Graph) -> Entity | None:
    """A title alone is not enough: two authors may each have written a Gardener."""
    for entity in named(graph, work.title) if author and not work.sample else []:
        if any(author and fact.subject == author.id for fact in graph.facts(templates.authorship(entity.id))):
            return entity
    # A scholar who adds a fact on a work that the graph lacks makes its entity.
    own = [own_book_id(work, each) for each in graph.members(author.id)] if author and not work.sample else []
    return next(iter(graph.entities(own)), None)


def own_book_id(work: Work, author: str) -> str:
    return stable_id("work", author, alias_key(work.title))


def situate(work: Work, unit: Section, graph: Graph) -> Situation:
    author = author_of(work, graph)
    book = book_of(work, author, graph)
    unit_facts = graph.facts(templates.about_unit(book.id, unit.text)) if book else []
    # A link is no history: it joins a reading only with the comparison that rests on it.
    unit_facts = [fact for fact in unit_facts if not (fact.unit and fact.unit.counterpart)]
    book_facts = graph.facts(templates.about(book.id)) if book else []
    own = _dates(unit.dates, unit_facts, book)
    whole = _dates(work.dates, book_facts, book)
    return Situation(
        work=work,
        unit=unit,
        author=author,
        book=book,
        dates=Dates(**{kind: date or getattr(whole, kind) for kind, date in own}),
        own_publication=bool(own.published) or work.units == 1 or work.unit_kind == "chapter",
        unit_facts=tuple(unit_facts),
        book_facts=tuple(book_facts),
    )


def _dates(stored: Dates, facts: list[Fact], book: Entity | None) -> Dates:
    """The stored dates, completed from the graph. Where sources disagree, the date covers them all."""
    dates = {}
    for kind, relation in _DATE_RELATIONS.items():
        found = [fact for fact in facts if book and fact.subject == book.id and fact.relation == relation and fact.date]
        dates[kind] = getattr(stored, kind) or (_covering(found) if found else None)
    return Dates(**dates)


def _covering(facts: list[Fact]) -> SourcedDate:
    ends = [end for fact in facts for end in (fact.date or "").split("/")]
    first, last = min(ends, key=lambda end: period(end).first), max(ends, key=lambda end: period(end).last)
    return SourcedDate(date=first if first == last else f"{first}/{last}", source=facts[0].sources[0])
