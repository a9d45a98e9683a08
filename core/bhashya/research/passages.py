"""Cuts the part of a passage that bears on a query."""

from collections.abc import Sequence

from bhashya.reading.attribution import voice_of
from bhashya.reading.comparisons import line_of
from bhashya.records.reading import Excerpt, Line
from bhashya.research.retrieval import rank
from bhashya.texts.excerpts import Cutter
from bhashya.texts.segments import segments, sentences
from bhashya.texts.voices import Voices

WINDOW = 900
"""Characters. About ten such fit one request."""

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
    scores = dict(rank(query, [("", text[start:end]) for start, end in ranges])) if len(ranges) > 1 else {}
    return ranges[max(range(len(ranges)), key=lambda at: scores.get(at, 0))]


def library_line(cutter: Cutter, start: int, end: int, query: str) -> Line:
    work, unit = cutter.work, cutter.unit
    start, end = best_of(query, unit.text, windows(unit.text, start, end, overlap=True))
    # What a character says is not what the author thinks.
    narrator, _ = Voices(unit).at(start) if any(mark.kind == "narrator" for mark in unit.marks) else (None, None)
    about = [
        unit.title[:80] if unit.title != work.title else "",
        f"by {work.author}" * bool(work.author and unit.kind == "unit"),
        voice_of(narrator, narrator) if narrator else "",
    ]
    return line_of(cutter.cut(start, end), "").model_copy(update={"about": "; ".join(filter(None, about))})


def narrowed(excerpt: Excerpt, words: str) -> Excerpt:
    """To the sentence that has most in common with these words. The rest stays as its context."""
    start, end = best_of(words, excerpt.quote, sentences(excerpt.quote))
    span = excerpt.span.model_copy(update={"start": excerpt.span.start + start, "end": excerpt.span.start + end})
    return excerpt.model_copy(update={"span": span, "quote": excerpt.quote[start:end]})
