"""Files a sentence of a research run as a proposed fact. Its sources are built by code, from what it cites."""

from typing import NamedTuple

from bhashya.audit import curating
from bhashya.audit.proposals import entity_meant
from bhashya.check.years import years
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.knowledge import bulk
from bhashya.knowledge.names import mentions, the_entity
from bhashya.proposing.jobs import is_fiction
from bhashya.proposing.relations import ALONE, TOGETHER
from bhashya.records.dates import Source
from bhashya.records.knowledge import Entity, EntityKind, Fact
from bhashya.records.reading import Author, Excerpt, PlacedFact
from bhashya.runs import answers
from bhashya.runs.reading import Reading
from bhashya.runs.report import why_stale


class Candidate(NamedTuple):
    claim: str
    by: Author
    sources: tuple[Source, ...]
    ends: list[Entity]
    """Code's guess, as the date and `fiction` are."""
    date: str
    fiction: bool


def candidate(home: Home, reading: Reading, label: str) -> Candidate:
    state = reading.state
    if not answers.answer_of(reading):
        raise InputError(f"Run {reading.run.id} is not a finished answer to a question.")
    able = {claim.label: claim for claim in state.claims if answers.cited_words(reading, claim)}
    if not (claim := able.get(label.upper())):
        choices = f"these do: {', '.join(able)}" if able else "this result has none"
        raise InputError(f"{label!r} is not a sentence that cites a passage; {choices}.")
    if why := why_stale(reading, claim):
        raise InputError(f"{claim.label} is stale, so it cannot be proposed: {why}.")
    # A book first, since the queue goes book by book.
    excerpts = sorted(answers.cited_words(reading, claim).values(), key=lambda e: bool(answers.site_of(state, e)))
    facts = (item.fact for item in answers.sources_of(reading, claim) if isinstance(item, PlacedFact))
    sources = [*(_source(home, reading, e) for e in excerpts), *(source for fact in facts for source in fact.sources)]
    text = own.reading if (own := answers.entry_of(reading, claim)) else " ".join(excerpts[0].quote.split())
    dates = [year for year in years(text) if year.isdecimal() and len(year) == 4]
    works = (home.library.work(e.work) for e in excerpts if not answers.site_of(state, e))
    return Candidate(
        claim=text,
        by=claim.by,
        sources=tuple(dict.fromkeys(sources)),
        ends=list(dict.fromkeys(mention.entity for mention in mentions(home.graph, text)))[:2],
        date=dates[0] if len(dates) == 1 else "",
        fiction=any(is_fiction(home, work) for work in works),
    )


def _source(home: Home, reading: Reading, excerpt: Excerpt) -> Source:
    if site := answers.site_of(reading.state, excerpt):
        year = int(site.published[:4]) if site.published else None
        return Source(title=site.title or site.domain, year=year, url=site.url, locator=excerpt.quote)
    work, section = home.library.work(excerpt.work), home.library.section(excerpt.span.section)
    author = None if section.kind == "note" else work.author
    return Source(title=work.label, author=author, gutenberg=work.gutenberg, locator=excerpt.quote, span=excerpt.span)


def entity_named(home: Home, name: str, kind: EntityKind | None) -> Entity | None:
    """Without a kind, it must be one of the graph's."""
    if kind or not name.strip():
        return kind and entity_meant(home, name, kind, None)
    try:
        return the_entity(home.graph, name)
    except InputError as error:
        raise InputError(f"{error} If it is new, give its kind.") from None


def propose(home: Home, found: Candidate, edge: curating.Edge, date: str, view_of: str, fiction: bool) -> Fact:
    subject, relation, other = edge
    # A birth or a founding in a story must not date anything in a reading.
    relation = (TOGETHER if other else ALONE) if fiction else relation
    draft = curating.Draft(subject, relation, other, found.claim, date, found.sources[0])
    waiting = {"sources": found.sources, "compiled_by": found.by, "proposal": True, "standing": "proposed"}
    fact = curating.drafted(draft, view_of, fiction).model_copy(update=waiting)
    curating.check_new(home, fact)
    bulk.add(home.graph.store, [fact], lambda: filter(None, (subject, other)))
    return fact
