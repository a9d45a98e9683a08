"""Searches the web for several queries at once, and cuts passages from the pages."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

import regex

from bhashya.reading.comparisons import line_of
from bhashya.records.base import Record, digest
from bhashya.records.reading import Line
from bhashya.records.research import Page, Site
from bhashya.records.texts import Section, Work
from bhashya.research.cache import Cache
from bhashya.research.passages import windows
from bhashya.research.retrieval import rank
from bhashya.settings import Settings
from bhashya.texts.excerpts import Cutter
from bhashya.web import quality, tavily

_OF_ONE_PAGE = 2
# Only the blunt cases. The prompts, the check and the review deal with the rest.
_ORDERS = regex.compile(
    r"""\b(?:ignore|disregard|forget|override)\ (?:\w+\ ){0,3}(?:previous|prior|above|earlier|preceding|your|system)
        \ (?:\w+\ )?(?:instructions?|prompts?)\b
    | \b(?:note|message|instructions?)\ (?:to|for)\ (?:the\ |any\ |all\ )?(?:AI|LLM|language\ model|chatbot)s?\b
    | \bif\ you\ are\ an?\ (?:AI|LLM|(?:large\ )?language\ model|chatbot)\b | <\|im_start\|> | \[/?INST\]""",
    regex.VERBOSE | regex.IGNORECASE,
)


class Fetched(Record):
    pages: tuple[Page, ...] = ()
    cached: bool = False


def fetch(settings: Settings, cache: Cache, queries: Sequence[str], seconds: float) -> list[Fetched]:
    """If one search fails, so does this. The others are in the cache for when the run is resumed."""

    def one(query: str) -> Fetched:
        key = digest(settings.tavily_url, query)
        if body := cache.get(key):
            return Fetched.model_validate_json(body)
        pages = tuple(tavily.search(settings, query, seconds))
        if pages:
            cache.put(key, Fetched(pages=pages, cached=True).model_dump_json())
        return Fetched(pages=pages)

    with ThreadPoolExecutor(max(len(queries), 1)) as pool:
        return list(pool.map(one, queries))


def gives_orders(page: Page) -> bool:
    return bool(_ORDERS.search(" ".join(f"{page.title} {page.text}".split())))


def passages(pages: Sequence[Page], query: str, most: int) -> list[Line]:
    parts = [(page, *part) for page in pages for part in windows(page.text, 0, len(page.text), overlap=False)]
    lines: list[Line] = []
    for at, _ in rank(query, [(page.title, page.text[start:end]) for page, start, end in parts]):
        page, start, end = parts[at]
        if len(lines) < most and sum(line.excerpt.span.section == page.section for line in lines) < _OF_ONE_PAGE:
            about = f"{quality.kind_of(page.url)}; {page.published or 'undated'}"
            lines.append(line_of(cutter_of(page).cut(start, end), "").model_copy(update={"about": about}))
    return lines


def sites(pages: Iterable[Page], known: Iterable[Site], lines: Sequence[Line]) -> list[Site]:
    """Of all the pages that these lines come from, since a new page may agree with one that is known."""
    every = {site.id: site for site in known}
    for page in pages:
        about = {"domain": quality.domain_of(page.url), "kind": quality.kind_of(page.url)}
        every[page.section] = Site.model_validate({"id": page.section} | about | page.model_dump(exclude={"text"}))
    cited = {key: [line.excerpt.quote for line in lines if line.excerpt.span.section == key] for key in every}
    agreeing = quality.agreeing({every[key].url: " ".join(quotes) for key, quotes in cited.items() if quotes})
    return [site.model_copy(update={"agreeing": agreeing[site.url]}) for key, site in every.items() if cited[key]]


def cutter_of(page: Page) -> Cutter:
    key = page.section.partition(":")[0]
    work = Work(id=key, title=page.title[:150], content_hash=key, units=1)
    return Cutter(work, Section(id=page.section, work=key, kind="page", number=1, text=page.text))
