"""The items of a research run, beside the lines, facts, claims and contradictions that it shares with a reading."""

from typing import Literal

from bhashya.records.base import Record, digest
from bhashya.records.reading import Item, Observation

Where = Literal["library", "web", "both"]
Mode = Literal["auto", "single", "graph"]
Support = Literal["supported", "disputed", "unsupported"]


class Research(Record):
    """How a question is to be answered. The library includes the knowledge graph."""

    source: Where = "library"
    mode: Mode = "auto"
    works: tuple[str, ...] = ()
    """Search only these; with none, the whole library and the graph."""
    fresh: bool = False
    """Take no search or reply from the cache."""
    beside: str | None = None
    """The run that this one is to be compared with."""


class Page(Record):
    """A web page as it was fetched. Its text is in the stored form, so a span can point into it."""

    url: str
    title: str
    text: str
    fetched: str
    """An ISO date, as `published` is if it is known."""
    published: str | None = None

    @property
    def section(self) -> str:
        return f"web-{digest(self.url, self.text)[:12]}:page-1"


class Site(Item):
    """Where a page came from, and how far to trust it. Its id is the page's section."""

    url: str
    title: str
    domain: str
    kind: str
    """Such as "encyclopedia" or "blog or forum"."""
    fetched: str
    published: str | None = None
    agreeing: tuple[str, ...] = ()
    """Other domains whose passages say much the same, without being copies."""


class Task(Item):
    """A sub-question."""

    text: str
    follows: bool = False
    """It is about someone or something that the first searches have yet to name."""
    in_reach: bool = True


class Search(Item):
    query: str
    source: Literal["library", "graph", "web"]
    found: tuple[str, ...] = ()
    """The ids of its lines or facts, best first."""
    following: str = ""
    """The name that a second hop followed."""
    cached: bool = False


class Themes(Record):
    """A survey's counts, all made and worded by code."""

    headline: str
    """The direct answer."""
    scope: tuple[str, ...]
    """What was counted, and what was left out."""
    themes: tuple[Observation, ...]
    """The widest first. Each reading states its coverage, and the excerpts are examples."""


class Judgement(Item):
    """The fact checker's opinion of one sentence of a draft."""

    claim: str
    support: Support
    backing: tuple[str, ...] = ()
    against: tuple[str, ...] = ()


class Turn(Item):
    """What the router chose to do next."""

    route: tuple[str, ...]
    why: str


class Answer(Item):
    kind: Literal["answer", "evidence", "survey", "refusal"]
    """`evidence` and `survey` are code's work: ranked passages, and counts."""
    text: str
    cites: tuple[str, ...] = ()
    route: Literal["single", "graph"]
    review: Literal["reviewed", "not reviewed"] | None = None
    """None if no model wrote it."""
    remarks: tuple[str, ...] = ()
