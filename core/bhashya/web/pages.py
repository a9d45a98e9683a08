"""Turns a search result into a page in the stored form."""

from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

import regex
from pydantic import BaseModel

from bhashya.records.research import Page
from bhashya.texts.normal import normalise

LONGEST_PAGE = 20_000
LONGEST_SNIPPET = 3_000
LONGEST_TITLE = 200

# A user name or a backslash can make an address seem to belong to another site.
_ADDRESS = regex.compile(r"https?://[\w.-]+(?::\d{1,5})?(?:[/?#][^\s\p{Cc}\p{Cs}]{0,2000})?", regex.IGNORECASE)
_CONTROL = regex.compile(r"[^\P{Cc}\s]|[\u202a-\u202e\u2066-\u2069]")
_WRAPPED = regex.compile(r"(?<!\n)\n(?=\p{Ll})")


class Result(BaseModel):
    url: str
    title: str | None = None
    content: str | None = None
    raw_content: str | None = None
    published_date: str | None = None


def page_of(result: Result) -> Page | None:
    """None if it has no web address or no text."""
    snippet = shortened(_stored(result.content), LONGEST_SNIPPET)
    text = _capped(_stored(result.raw_content) or snippet, snippet)
    if not text or not _ADDRESS.fullmatch(result.url):
        return None
    title = shortened(" ".join(_stored(result.title).split()) or result.url, LONGEST_TITLE)
    today = datetime.now(UTC).date().isoformat()
    return Page(url=result.url, title=title, text=text, fetched=today, published=_day(result.published_date or ""))


def shortened(text: str, most: int) -> str:
    """Cut at a word, unless the first word is itself too long."""
    if len(text) <= most:
        return text
    last_gap = max(text.rfind(gap, 0, most + 1) for gap in " \n")
    return text[: last_gap if last_gap > 0 else most].rstrip()


def _stored(text: str | None) -> str:
    """Each line is a paragraph, but one that opens with a small letter goes on from the line before."""
    plain = normalise(_CONTROL.sub("", (text or "")[: 10 * LONGEST_PAGE]))
    lines = "\n".join(line.strip() for line in plain.split("\n"))
    return "\n\n".join(filter(None, _WRAPPED.sub(" ", lines).split("\n")))


def _capped(text: str, snippet: str) -> str:
    """The snippet is the part that matched the query, so it closes a long page that would lose it."""
    head = shortened(text, LONGEST_PAGE)
    if head == text or " ".join(snippet.split()) in " ".join(head.split()):
        return head
    return f"{shortened(text, LONGEST_PAGE - len(snippet) - 2)}\n\n{snippet}"


def _day(written: str) -> str | None:
    """Tavily writes a date as ISO does, or as e-mail does."""
    with suppress(ValueError):
        return date.fromisoformat(written[:10]).isoformat()
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    return None
