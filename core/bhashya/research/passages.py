"""Cuts the part of a passage that bears on a query."""

from collections.abc import Sequence

from bhashya.reading.attribution import voice_of
from bhashya.reading.comparisons import line_of
from bhashya.records.reading import Excerpt, Line
from bhashya.research.retrieval import Fit, rank
from bhashya.texts.excerpts import Cutter
from bhashya.texts.quotations import locate, quoted
from bhashya.texts.segments import segments, sentences
from bhashya.texts.voices import Voices

WINDOW = 900
"""Characters. About ten such fit one request."""

_SHORTEST_SHOWN = 40

Range = tuple[int, int]


def windows(text: str, start: int, end: int, overlap: bool) -> list[Range]:
    """Runs of whole segments. With `overlap`, one begins at every segment."""
    parts = [(start + each.start, start + each.end) for each in segments(text[start:end])]
    found: list[Range] = []
    last = 0
    for first, (begins, _) in enumerate(parts):
        if found and (last + 1 == len(parts) or (first <= last and not overlap)):
            continue
        last = max(last, first)
        while last + 1 < len(parts) and parts[last + 1][1] - begins <= WINDOW:
            last += 1
        found.append((begins, parts[last][1]))
    return found


def best_of(query: str, text: str, ranges: Sequence[Range]) -> Range:
    """The first, if none shares a word with the query."""
    best = rank(query, [("", text[start:end]) for start, end in ranges], alone=True) if len(ranges) > 1 else []
    return ranges[best[0][0] if best else 0]


def library_line(cutter: Cutter, start: int, end: int, fit: Fit) -> Line:
    work, unit = cutter.work, cutter.unit
    start, end = fit.best_of(unit.text, windows(unit.text, start, end, overlap=True))
    # What a character says is not what the author thinks.
    narrator, _ = Voices(unit).at(start) if any(mark.kind == "narrator" for mark in unit.marks) else (None, None)
    about = [
        unit.title[:80] if unit.title != work.title else "",
        f"by {work.author}" * bool(work.author and unit.kind == "unit"),
        voice_of(narrator, narrator) if narrator else "",
    ]
    return line_of(cutter.cut(start, end), "").model_copy(update={"about": "; ".join(filter(None, about))})


def narrowed(excerpt: Excerpt, words: str) -> Excerpt:
    """To the sentences that these words quote, or else the one most like them. The rest stays as its context."""
    parts = sentences(excerpt.quote)
    places = [place for quotation in quoted(words) if (place := locate(quotation, excerpt.quote))]
    kept = [part for part in parts if any(part[0] < end and start < part[1] for start, end in places)]
    kept = kept or [best_of(words, excerpt.quote, parts)]
    start, end = kept[0][0], kept[-1][1]
    if not places and end - start < _SHORTEST_SHOWN:  # a heading says nothing without what follows it
        end = next((later for _, later in parts if later > end), end)
    return cut_to(excerpt, excerpt.span.start + start, excerpt.span.start + end)


def cut_to(excerpt: Excerpt, start: int, end: int) -> Excerpt:
    """`start` and `end` are places in its section."""
    span, first = excerpt.span.model_copy(update={"start": start, "end": end}), excerpt.span.start
    return excerpt.model_copy(update={"span": span, "quote": excerpt.quote[start - first : end - first]})
