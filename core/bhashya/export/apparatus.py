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
    """One note for each piece of evidence, numbered as it is first cited. It adds to the sentence that cites it."""

    def __init__(self, sites: Iterable[Site] = ()) -> None:
        self.sites = list(sites)
        self.items: list[Item] = []
        self._texts: list[str] = []
        self._numbers: dict[tuple[str, str], int] = {}

    def mark(self, items: Iterable[Item], said: str = "") -> tuple[int, ...]:
        numbers = set()
        for item in items:
            # Two readings give one fact different labels, and may word one observation differently.
            if (key := (item.id, _note(item))) not in self._numbers:
                self.items.append(item)
                self._texts.append(_note(item, said))
                self._numbers[key] = len(self.items)
            numbers.add(self._numbers[key])
        return tuple(sorted(numbers))

    def paragraphs(self) -> list[Paragraph]:
        return [
            paragraph("note", text, *self._on_the_web(item), number=str(number))
            for number, (item, text) in enumerate(zip(self.items, self._texts, strict=True), 1)
        ]

    def _on_the_web(self, item: Item) -> list[Words]:
        section = item.excerpt.span.section if isinstance(item, Line) else None
        if not (site := next((site for site in self.sites if site.id == section), None)):
            return []
        return [Words(f" From {answers.quality(site)}. Fetched {when(site.fetched)}. "), _link(address(site.url))]


def _link(url: str) -> Words:
    return Words(unquote(url), link=url)


def _note(item: Item, said: str = "") -> str:
    match item:
        case PlacedFact(fact=fact):  # addresses are left to the bibliography
            sources = "; ".join(map(reference, fact.sources))
            kind = fact_kind(item)
            claim = f"{fact.claim} ({opening(kind)}.) "
            if fact.claim in said:
                claim = "" if kind == "undated" or kind in said else f"{opening(kind)}. "
            return f"{claim}Source: {sources}. {opening(standing(fact))}."
        case Observation(kind="theme" | "claim"):
            return f"{report.describe(item, said=said)} {opening(credit(item) or 'no scholar has reviewed it')}."
        case Observation():
            return opening(report.describe(item, said=said)) + " Not yet reviewed." * (item.standing == "unreviewed")
        case Contradiction():
            return f"See {item.label}, above."
    return report.describe(item, said=said)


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
