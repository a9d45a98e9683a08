"""Cuts quotations from a stored text. Every quotation shown anywhere comes from here."""

from bisect import bisect_right
from functools import cache, cached_property

from bhashya.records.base import Span
from bhashya.records.reading import Excerpt, through
from bhashya.records.texts import Section, Work
from bhashya.texts.segments import Segment, numbered_paragraphs, segments_of

_APPARATUS = {"note": "a note", "front": "front matter", "back": "back matter"}


class Cutter:
    def __init__(self, work: Work, unit: Section, dated: str = "") -> None:
        self.work, self.unit, self._dated = work, unit, dated
        self._paragraphs = numbered_paragraphs(unit.text)
        # One quotation from a long chapter should not pay for dividing all of it.
        self._within = cache(lambda paragraph: list(segments_of(unit.text, paragraph)))
        self._pages = [mark for mark in unit.marks if mark.kind == "page"]

    @cached_property
    def segments(self) -> list[Segment]:
        return self.segments_from(0, len(self.unit.text))

    def segments_from(self, start: int, end: int) -> list[Segment]:
        """Those that begin in this stretch."""
        near = (paragraph for paragraph in self._paragraphs if paragraph.start < end and start < paragraph.end)
        return [segment for paragraph in near for segment in self._within(paragraph) if start <= segment.start < end]

    def cut(self, start: int, end: int) -> Excerpt:
        first = self._at(start)
        last = first if first.start <= end - 1 < first.end else self._at(end - 1)
        work, unit = self.work, self.unit
        within = through(first.place, last.place)
        place = within if work.units == 1 else f"{work.unit_kind} {unit.number}, {within}"
        return Excerpt(
            span=Span(section=unit.id, start=start, end=end),
            quote=unit.text[start:end],
            context=unit.text[first.start : last.end],
            context_start=first.start,
            work=work.id,
            title=work.label,
            unit=unit.number,
            place=_APPARATUS.get(unit.kind, place) + self._paged(start, end),
            dated=self._dated,
        )

    def _at(self, offset: int) -> Segment:
        return _holding(self._within(_holding(self._paragraphs, offset)), offset)

    def _paged(self, start: int, end: int) -> str:
        """Such as ", p. 8" or ", pp. 8–9", if the source has pages."""
        if not self._pages:
            return ""
        first, last = (bisect_right(self._pages, at, key=lambda mark: mark.start) - 1 for at in (start, end - 1))
        if first < 0:
            return ""
        since, until = self._pages[first].value, self._pages[max(first, last)].value
        return f", p. {since}" if since == until else f", pp. {since}–{until}"


def _holding(segments: list[Segment], at: int) -> Segment:
    return segments[max(bisect_right(segments, at, key=lambda segment: segment.start) - 1, 0)]
