"""Numbered notes and the bibliography."""

from collections.abc import Iterable
from urllib.parse import unquote

from bhashya.export.document import Paragraph, Words, paragraph
from bhashya.export.sources import Name, Reference, address
from bhashya.knowledge.citing import reference, standing
from bhashya.reading.attribution import credit, fact_kind
from bhashya.reading.wording import opening, when
from bhashya.records.reading import Contradiction, Item, Line, Observation, PlacedFact
from bhashya.records.research import Site
from bhashya.runs import answers, report


class Notes:
    """One note for each piece of evidence, numbered as it is first cited."""

    def __init__(self, sites: Iterable[Site] = ()) -> None:
        self.sites = list(sites)
        self.items: list[Item] = []

    def mark(self, items: Iterable[Item]) -> tuple[int, ...]:
        numbers = set()
        for item in items:
            if item not in self.items:
                self.items.append(item)
            numbers.add(self.items.index(item) + 1)
        return tuple(sorted(numbers))

    def paragraphs(self) -> list[Paragraph]:
        return [
            paragraph("note", _note(item), *self._on_the_web(item), number=str(number))
            for number, item in enumerate(self.items, 1)
        ]

    def _on_the_web(self, item: Item) -> list[Words]:
        section = item.excerpt.span.section if isinstance(item, Line) else None
        if not (site := next((site for site in self.sites if site.id == section), None)):
            return []
        return [Words(f" From {answers.quality(site)}. Fetched {when(site.fetched)}. "), _link(address(site.url))]


def _link(url: str) -> Words:
    return Words(unquote(url), link=url)


def _note(item: Item) -> str:
    match item:
        case PlacedFact(fact=fact):  # addresses are left to the bibliography
            sources = "; ".join(map(reference, fact.sources))
            return f"{fact.claim} ({opening(fact_kind(item))}.) Source: {sources}. {opening(standing(fact))}."
        case Observation(kind="theme" | "claim"):
            return f"{report.describe(item)} {opening(credit(item) or 'no scholar has reviewed it')}."
        case Observation():
            return opening(report.describe(item)) + " Not yet reviewed." * (item.standing == "unreviewed")
        case Contradiction():
            return f"See {item.label}, above."
    return report.describe(item)


def bibliography(references: Iterable[Reference]) -> list[Paragraph]:
    return [_entry(reference) for reference in references]


def _entry(r: Reference) -> Paragraph:
    translator = "the author" if r.translator == r.author else r.translator
    details = [r.translator and f"Translated by {translator}", r.site, r.dated, r.publisher]
    return paragraph(
        "source",
        f"{Name.of(r.author).inverted.removesuffix('.')}. " if r.author else "",
        Words(r.title, "italic") if r.is_book else f"“{r.title}”",
        "".join(f". {detail}" for detail in details if detail) + ". " + r.note,
        f"Fetched {when(r.fetched)}. " if r.fetched else "",
        _link(r.url),
    )
