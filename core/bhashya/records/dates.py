"""Dates in the part of EDTF that scholars need: 1907, 1907~, 1910-04, 1861-05-07, 1905/1907."""

import calendar
import re
from datetime import date, datetime
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from bhashya.records.base import Record, Span

_POINT = re.compile(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?([~?%])?", re.ASCII)


class Period(NamedTuple):
    """The first and last day that a date can mean."""

    first: date
    last: date

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last


def _point(text: str) -> re.Match[str]:
    if not (found := _POINT.fullmatch(text)):
        raise ValueError(f"{text!r} is not a date such as 1907, 1907~, 1910-04 or 1905/1907")
    return found


def _bounds(text: str) -> Period:
    year, month, day, _ = _point(text).groups()
    last_month = int(month or 12)
    last_day = int(day or calendar.monthrange(int(year), last_month)[1])
    return Period(date(int(year), int(month or 1), int(day or 1)), date(int(year), last_month, last_day))


@lru_cache(maxsize=2**17)
def period(edtf: str) -> Period:
    start, slash, end = edtf.partition("/")
    whole = Period(_bounds(start).first, _bounds(end if slash else start).last)
    if whole.first > whole.last:
        raise ValueError(f"{edtf!r} ends before it begins")
    return whole


def in_words(edtf: str) -> str:
    """1910-04 as "April 1910", 1907~ as "about 1907"."""
    ends = []
    for end in edtf.split("/"):
        year, month, day, rough = _point(end).groups()
        words = [
            rough and "about",
            day and str(int(day)),
            month and calendar.month_name[int(month)],
            year.lstrip("0"),
        ]
        ends.append(" ".join(word for word in words if word))
    return " to ".join(ends)


def moment_in_words(moment: datetime) -> str:
    """By this machine's clock, such as "4 January 2027, 13:52"."""
    local = moment.astimezone()
    return f"{in_words(local.date().isoformat())}, {local:%H:%M}"


def _valid(edtf: str) -> str:
    period(edtf)
    return edtf


Edtf = Annotated[str, AfterValidator(_valid)]


class Source(Record):
    """A page (title and URL) or a book (title, and a few words that locate the passage)."""

    title: str
    author: str | None = None
    year: int | None = None
    url: str | None = None
    gutenberg: int | None = None
    locator: str | None = None
    span: Span | None = None
    """Where the locator's words are in the library, for a fact drawn from a book there."""


class SourcedDate(Record):
    date: Edtf
    source: Source


class Dates(Record):
    """The dates of a work or a unit; None is unknown."""

    composed: SourcedDate | None = None
    published: SourcedDate | None = None
    translated: SourcedDate | None = None
    edition: SourcedDate | None = None
