"""An item in one line that holds no label, so that it reads the same in every run."""

from bhashya.reading.wording import opening, quote
from bhashya.records.reading import (
    OF_RESEARCH,
    Claim,
    Contradiction,
    Item,
    Line,
    Observation,
    PlacedFact,
    Subject,
    Withheld,
)
from bhashya.records.research import Answer, Search, Task
from bhashya.texts.library import opening as first_words


def name_of(item: Item) -> str:
    """Which item it is, without what a run says of it."""
    match item:
        case Observation(kind="claim" | "theme"):
            return item.reading if item.kind == "claim" else opening(item.motif)
        case Observation(excerpts=(first, *_)):
            return f"{opening(item.motif)}: {quote(first.quote)}" + f" ({first.citation})" * bool(item.comparison)
        case PlacedFact(fact=fact):
            return fact.claim
        case Contradiction():
            return item.question or f"{item.a.text} / {item.b.text}"
        case Line(excerpt=excerpt) if item.label.startswith("P"):  # found by research, so its place says which it is
            return f"{quote(first_words(' '.join(excerpt.quote.split())))} ({excerpt.citation})"
        case Line(excerpt=excerpt):
            return quote(excerpt.quote)
        case Search():
            return item.query
        case Subject(entity=entity):
            return entity.name
    return item.text if isinstance(item, Claim | Withheld | Task | Answer) else item.id


def gist(item: Item) -> str:
    if not isinstance(item, Observation):
        return name_of(item)
    if item.kind in OF_RESEARCH:
        return item.reading
    first, valence = item.excerpts[0], f", {item.valence}" * (item.kind == "motif")
    words = f" {quote(first.quote)}." * (first.quote not in item.reading)
    return f"{opening(item.motif)}{valence}{f' ({first.citation})' * bool(item.comparison)}:{words} {item.reading}"
