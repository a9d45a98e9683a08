"""A bundle: one JSON file that holds a finished run with its texts, facts and verdicts.

Its texts are the works that it quotes. The web pages that it fetched are in its events.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Literal

from bhashya.audit.exchange import GraphFile
from bhashya.audit.queues import entries
from bhashya.errors import InputError
from bhashya.export.reading import finished
from bhashya.export.texts import pages
from bhashya.home import Home
from bhashya.records.base import Record, digest
from bhashya.records.knowledge import Fact
from bhashya.records.reading import Excerpt
from bhashya.records.runs import Event, Run
from bhashya.records.texts import Book
from bhashya.records.verdicts import Verdict
from bhashya.runs.reading import Reading

MAX_BYTES = 20_000_000
"""No more than the pages let a scholar upload."""


class Contents(Record):
    run: Run
    events: tuple[Event, ...]
    books: dict[str, Book]
    """By content hash."""
    graph: GraphFile


class Envelope(Record):
    format: Literal["bhashya-bundle"]
    version: Literal[1]
    checksum: str
    contents: dict[str, object]


def pack(home: Home, reading: Reading) -> bytes:
    facts = recorded_facts(reading)
    verdicts = _verdicts(home, reading, facts)
    quoted = {reading.run.plan.work, *(excerpt.work for excerpt in excerpts(reading.events, verdicts))}
    entities = home.graph.store.entities({end for fact in facts for end in fact.ends})
    works = [work for work in home.library.works(with_removed=True) if work.id in quoted]
    contents = Contents(
        run=reading.run.model_copy(update={"note": reading.ending}),
        events=tuple(reading.events),
        books={work.content_hash: home.library.book(work) for work in works},
        graph=GraphFile(format="bhashya-graph", version=1, entities=tuple(entities), facts=facts, verdicts=verdicts),
    ).model_dump(mode="json", exclude_defaults=True)
    envelope = Envelope(format="bhashya-bundle", version=1, checksum=digest(contents), contents=contents)
    data = json.dumps(dict(envelope), ensure_ascii=False).encode()
    if len(data) > MAX_BYTES:
        raise InputError(f"With its texts, this run is larger than a bundle's limit of {MAX_BYTES // 10**6} MB.")
    return data


def recorded_facts(reading: Reading) -> tuple[Fact, ...]:
    """Those that the run holds or took its dates from, without their standings."""
    dating = [*here.unit_facts, *here.book_facts] if (here := reading.situation) else []
    facts = [*(placed.fact for placed in reading.logged.facts), *dating]
    return tuple({fact.id: fact.unjudged() for fact in facts}.values())


def excerpts(events: Iterable[Event], verdicts: Iterable[Verdict]) -> set[Excerpt]:
    """Every quotation, wherever in a record it lies."""

    def within(value: object) -> Iterator[Excerpt]:
        if isinstance(value, dict) and "span" in value and "quote" in value:
            yield Excerpt.model_validate(value)
        elif isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                yield from within(inner)

    return set(within([*(event.data for event in events), *(v.model_dump(mode="json") for v in verdicts)]))


def _verdicts(home: Home, reading: Reading, facts: Iterable[Fact]) -> tuple[Verdict, ...]:
    """The whole history of each item, through its amendments, so that it has the same standing in any home."""
    ledger, run = home.ledger, reading.run.id
    waiting = {entry.judged.key for entry in entries(home, reading)} | {fact.id for fact in facts}
    waiting |= {verdict.item.key for verdict in ledger.of_run(run)}
    unit = finished(reading)
    waiting |= {ruling.item.key for ruling in ledger.on_contradictions(unit)}
    waiting |= {*home.reliance.ruled_out(unit), *ledger.irrelevant_in(unit)}
    if reading.stale:  # perhaps through another run's observation on the same words
        ruled_out = {key for _, key, decision in ledger.decisions() if decision in ("reject", "amend")}
        waiting |= {key for key in ruled_out if run in home.reliance.runs_holding(key)}
    found: dict[str, Verdict] = {}
    seen: set[str] = set()
    while waiting:
        seen.add(key := waiting.pop())
        for verdict in ledger.on(key):
            found[verdict.id] = verdict
            waiting |= {item.key for item in (verdict.item, verdict.replacement) if item} - seen
    # An earlier answer may have quoted a page that has since changed. A verdict on that touches nothing here.
    held = {page.section for page in pages(reading)}
    kept = (
        verdict
        for verdict in found.values()
        if all(e.span.section in held or home.library.stored(e.work) for e in excerpts((), [verdict]))
    )
    return tuple(sorted(kept, key=lambda verdict: (verdict.time, verdict.id)))
