"""Works, their sections, and places in them."""

from typing import Literal

from bhashya.records.base import Record
from bhashya.records.dates import Dates

SAMPLE_LABEL = "model-translated sample, not a published edition"

SectionKind = Literal["unit", "front", "back", "note", "page"]
UnitKind = Literal["poem", "song", "story", "chapter", "text"]


class Mark(Record):
    """A stand-off range. Headings and note anchors are points: their words are in `value`, not in the text."""

    kind: Literal["italic", "heading", "narrator", "note_anchor", "page", "tei_id"]
    start: int
    end: int
    value: str = ""
    element: str = ""
    """The TEI element that bore an id."""


class Part(Record):
    """A stretch of a book. A blank line parts paragraphs and stanzas; a single line break ends a verse line."""

    kind: SectionKind
    title: str = ""
    text: str
    marks: tuple[Mark, ...] = ()
    dates: Dates = Dates()


class Section(Part):
    """A part once stored. `number` counts from 1 among the work's sections of the same kind."""

    id: str
    work: str
    number: int


class Description(Record):
    title: str = ""
    author: str | None = None
    translator: str | None = None
    language: str | None = None
    gutenberg: int | None = None
    unit_kind: UnitKind = "text"
    dates: Dates = Dates()
    sample: bool = False


class Book(Description):
    """What an importer finds in a file."""

    parts: tuple[Part, ...]


class Work(Description):
    """A book once stored. `units` is a count."""

    id: str
    content_hash: str
    units: int

    @property
    def label(self) -> str:
        """The title as it is shown anywhere: a sample always says what it is."""
        return f"{self.title} ({SAMPLE_LABEL})" if self.sample else self.title

    @property
    def is_poetry(self) -> bool:
        return self.unit_kind in ("poem", "song")

    @property
    def byline(self) -> str:
        translator = "the author" if self.translator == self.author else self.translator
        return (self.author or "Author unknown") + (f", translated by {translator}." if self.translator else ".")

    @property
    def extent(self) -> str:
        plural = "stories" if self.unit_kind == "story" else f"{self.unit_kind}s"
        return f"{self.units} {self.unit_kind if self.units == 1 else plural}"

    def title_of(self, unit: int) -> str:
        return f"{self.label}, {self.unit_kind} {unit}" if self.units > 1 else self.label
