"""The books and pages that a run rests on, each once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

import regex

from bhashya.home import Home
from bhashya.reading.wording import when
from bhashya.records.dates import Source, period
from bhashya.records.reading import Item, Line, Observation, PlacedFact
from bhashya.records.research import Site
from bhashya.records.texts import Work
from bhashya.runs import answers
from bhashya.runs.reading import Reading
from bhashya.shelf import dates_of

_PERSON = regex.compile(r"(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*){0,2}) (\p{Lu}[\p{L}'’-]+)")


class Name(NamedTuple):
    family: str
    given: str = ""
    """Empty for a name that is kept whole."""

    @classmethod
    def of(cls, name: str) -> "Name":
        found = _PERSON.fullmatch(name)
        return cls(found[2], found[1]) if found else cls(name)

    @property
    def inverted(self) -> str:
        return ", ".join(filter(None, self))


class Reference(NamedTuple):
    title: str
    is_book: bool
    author: str | None = None
    translator: str | None = None
    year: int | None = None
    gutenberg: int | None = None
    url: str = ""
    note: str = ""
    site: str = ""
    published: str | None = None
    """Of a page that research fetched. It is an ISO date, as `fetched` is."""
    fetched: str | None = None

    @property
    def dated(self) -> str:
        return when(self.published) if self.published else "Undated" if self.fetched else str(self.year or "")

    @property
    def publisher(self) -> str:
        return f"Project Gutenberg, ebook {self.gutenberg}" if self.gutenberg else ""


def references(
    home: Home, works: Iterable[str], items: Iterable[Item] = (), sites: Iterable[Site] = ()
) -> list[Reference]:
    """For these works, and for those that the items quote or cite, in alphabetical order."""
    items = list(items)
    quoted = {*works, *(work for item in items for work in _works(item))}
    editions = [edition(home, work) for work in home.library.works(with_removed=True) if work.id in quoted]
    held = {reference.gutenberg for reference in editions} - {None}
    sources = [source for item in items if isinstance(item, PlacedFact) for source in item.fact.sources]
    pages = [_page(site) for site in sites if site.id.partition(":")[0] in quoted]
    found = dict.fromkeys([*editions, *pages, *(_source(source) for source in sources if source.gutenberg not in held)])
    return sorted(found, key=lambda r: (Name.of(r.author or "").inverted + r.title).casefold())


def all_references(home: Home, reading: Reading) -> list[Reference]:
    """Of an answer, only what it cites: a search also finds much that is beside the point."""
    plan = reading.run.plan
    items = answers.cited(reading) if plan.research else reading.items.values()
    return references(home, [plan.work], items, reading.state.sites)


def edition(home: Home, work: Work) -> Reference:
    dates = dates_of(work, home.graph)
    years = [period(known.date).last.year for known in (dates.published, dates.translated, dates.edition) if known]
    notes = [
        dates.published and f"First published {when(dates.published.date)}.",
        not (dates.edition or work.sample) and "The date of this edition is not known.",
    ]
    return Reference(
        title=work.label,
        is_book=True,
        author=work.author,
        translator=work.translator,
        year=max(years, default=None),
        gutenberg=work.gutenberg,
        note=" ".join(note for note in notes if note),
    )


def address(url: str) -> str:
    """Encoded, so that it cannot end its own link in any format. Empty unless it is on the web."""
    is_web = url.lower().startswith(("https://", "http://"))
    return quote(url, safe="%/:?#&=+,;@!~'()", errors="replace") if is_web else ""


def _page(site: Site) -> Reference:
    page = Reference(site.title, is_book=False, url=address(site.url), site=site.domain, fetched=site.fetched)
    return page._replace(published=site.published, year=int(site.published[:4])) if site.published else page


def _source(source: Source) -> Reference:
    url = address(source.url or "")
    return Reference(source.title, not url, source.author, None, source.year, source.gutenberg, url)


def _works(item: Item) -> Iterator[str]:
    if isinstance(item, Observation):
        yield from (excerpt.work for excerpt in item.excerpts)
    elif isinstance(item, Line):
        yield item.excerpt.work
