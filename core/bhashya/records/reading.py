"""The items of a reading. Each has an id that is stable across runs and a label, such as O2, for one run."""

import re
from collections.abc import Sequence
from typing import Literal

from bhashya.records.base import Record, Span, stable_id
from bhashya.records.knowledge import Entity, Fact, Standing

Valence = Literal["liberatory", "destructive", "ambiguous", "unmarked"]
Author = Literal["code", "model", "scholar"]
Bearing = Literal["named", "unit", "work", "near", "later", "background"]
ContradictionKind = Literal["draft", "anachronism", "sources", "contrast", "reversal", "raised"]
Order = Literal["earlier", "later"]
OF_RESEARCH = ("theme", "claim")
"""The kinds of observation that research makes. They join no close reading."""

_SEGMENT = re.compile(r"(?:line|para\.) \d+")


def through(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


class Excerpt(Record):
    """A span with the words that code cut from it, so that a run can be read without its library."""

    span: Span
    quote: str
    context: str
    """The whole segments that the span touches."""
    context_start: int
    work: str
    title: str
    unit: int
    place: str
    """Such as "poem 39, para. 5"."""
    dated: str = ""

    @property
    def citation(self) -> str:
        return f"{self.title}, {self.place}"

    @property
    def within(self) -> str:
        """Its place in its unit, such as "line 3 to line 4"."""
        return " to ".join(_SEGMENT.findall(self.place))


def _cited(excerpts: Sequence[Excerpt]) -> str:
    """From the first of these places in one unit to the last."""
    first, last = min(excerpts, key=lambda e: e.span.start), max(excerpts, key=lambda e: e.span.end)
    if not first.within:
        return first.citation
    whole = through(_SEGMENT.findall(first.place)[0], _SEGMENT.findall(last.place)[-1])
    opening, _, page = first.place.partition(first.within)
    pages = " to ".join(dict.fromkeys(filter(None, (page[2:], last.place.partition(last.within)[2][2:]))))
    return f"{first.title}, {opening}{whole}" + f", {pages}" * bool(pages)


class Item(Record):
    """Anything that a reducer merges by id."""

    id: str
    label: str = ""
    step: int = 0
    by: Author = "code"


class Line(Item):
    """A segment as a model sees it numbered: L3 in the passage, K2 from elsewhere, P1 found by research."""

    excerpt: Excerpt
    about: str = ""
    """For research, whose words they are, or what kind of site they are from."""


class Reviewed(Item):
    """An item that may carry scholars' verdicts, with who gave them."""

    standing: Standing = "unreviewed"
    reviewers: tuple[str, ...] = ()


class Observation(Reviewed):
    kind: Literal["motif", "form", "prosody", "translation", "narrative", "theme", "claim"]
    motif: str
    family: str | None = None
    """The lexicon's name for the motif, by which uses are compared."""
    word: str = ""
    """The motif as the text has it, where code found it: "thunder" for storm."""
    excerpts: tuple[Excerpt, ...]
    reading: str
    valence: Valence = "unmarked"
    stance: str | None = None
    cue: str = ""
    strength: int = 0
    figurative: bool = False
    narrator: str | None = None
    speaker: str | None = None
    """None is "speaker not determined"."""
    comparison: str | None = None
    """Why a passage from another unit is here."""
    order: Order | None = None
    """Where a comparison stands in the same book or story."""
    cites: tuple[str, ...] = ()

    @property
    def citation(self) -> str:
        """From its first place in the unit to its last."""
        here = [excerpt for excerpt in self.excerpts if excerpt.span.section == self.excerpts[0].span.section]
        there = [excerpt for excerpt in self.excerpts if excerpt not in here and self.kind == "translation"]
        return "; beside ".join(_cited(side) for side in (here, there) if side)

    @staticmethod
    def id_for(motif: str, excerpts: Sequence[Excerpt]) -> str:
        return stable_id("obs", motif, sorted((e.span.section, e.span.start, e.span.end) for e in excerpts))


class PlacedFact(Item):
    """A fact, and why it is in this reading."""

    fact: Fact
    bearing: Bearing
    why: str
    points: float = 0
    """What it adds to historical grounding."""


class Subject(Item):
    """An entity that the reading has met, and may ask the graph about."""

    entity: Entity
    followed: bool = False
    named_in: Literal["passage", "question"] | None = None


class Claim(Item):
    """One sentence, with the ids that it rests on."""

    text: str
    cites: tuple[str, ...]
    entities: tuple[str, ...] = ()
    heading: str = ""
    window: int = 0
    """For a sentence of the draft, the window of the passage that it reads."""


class Challenge(Claim):
    kind: Literal["attack", "demand"]
    target: str
    """The id of the draft sentence attacked, or the name of the specialist asked."""
    outcome: Literal["open", "served", "revised"] = "open"


class Side(Record):
    text: str
    cites: tuple[str, ...]


class Resolution(Side):
    stands: Literal["a", "b", "both"]
    by: Author


class Contradiction(Reviewed):
    kind: ContradictionKind
    a: Side
    b: Side
    question: str = ""
    resolution: Resolution | None = None
    audited: bool = False
    """This version comes from a pause for audit, and outranks the machine's even if it is open."""

    @property
    def status(self) -> Literal["open", "resolved"]:
        return "resolved" if self.resolution else "open"

    @staticmethod
    def id_for(kind: ContradictionKind, a: Side, b: Side) -> str:
        return stable_id("con", kind, sorted({*a.cites, *b.cites}))


class Withheld(Item):
    node: str
    text: str
    reason: str
