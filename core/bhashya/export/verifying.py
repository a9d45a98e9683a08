"""The checks on a bundle that a new checksum cannot get round.

They prove that its parts agree with each other. Nothing is signed, so they cannot prove who gave a verdict, that a
model gave the recorded replies, or that a text, a web page or a fact is what its publisher printed. Nor can they
repeat a survey's counts, which need every work that was counted.
"""

from collections import defaultdict
from datetime import date, datetime

import regex

from bhashya import __version__
from bhashya.errors import InputError
from bhashya.export.bundle import Contents, excerpts, recorded_facts
from bhashya.export.reading import finished
from bhashya.export.sources import address
from bhashya.export.texts import cutters, pages
from bhashya.home import Home
from bhashya.records.reading import Excerpt
from bhashya.runs import runner
from bhashya.runs.reading import Reading
from bhashya.runs.review import holdings
from bhashya.settings import Settings

_RUN_ID = regex.compile("[0-9a-f]{10}")
_VERDICT_ID = regex.compile("[0-9A-Za-z_-]+")
_LATEST_TIME = 2**33


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def check_form(contents: Contents) -> None:
    """Before anything is stored: a run's id goes into file names and links."""
    run, events, verdicts = contents.run, contents.events, contents.graph.verdicts
    beside = run.plan.research.beside if run.plan.research else None
    others = filter(None, [run.plan.replay_of, run.plan.again_of, beside, *(verdict.run for verdict in verdicts)])
    _require(all(map(_RUN_ID.fullmatch, [run.id, *others])), "It holds a run's id that Bhashya did not make.")
    _require(all(_VERDICT_ID.fullmatch(v.id) for v in verdicts), "It holds a verdict's id that Bhashya did not make.")
    _require(run.status == "done", "Its run is not finished.")
    _require([event.seq for event in events] == list(range(1, len(events) + 1)), "Some of its events are missing.")
    times = [datetime.fromisoformat(run.created), *(verdict.time for verdict in verdicts)]
    seconds = [*(time.timestamp() for time in times), *(event.time for event in events)]
    _require(all(0 < second < _LATEST_TIME for second in seconds), "It holds an impossible time.")


def check_stored(scratch: Home, settings: Settings, contents: Contents) -> None:
    """`scratch` holds this bundle and nothing else."""
    reading = Reading(contents.run, contents.events)
    _check_texts(scratch, contents, reading)
    _check_pages(reading)
    _check_quotations(scratch, contents, reading)
    _require(contents.graph.facts == recorded_facts(reading), "Its facts are not the ones that its run recorded.")
    _check_standings(scratch, reading)
    if can_be_replayed(contents):
        _check_replay(scratch, settings, reading)


def can_be_replayed(contents: Contents) -> bool:
    """A bundle from another version must still open, though its steps cannot be checked."""
    return contents.run.plan.version == __version__


def _check_texts(scratch: Home, contents: Contents, reading: Reading) -> None:
    works, plan, read = scratch.library.works(), contents.run.plan, reading.situation
    hashes = {work.content_hash for work in works if work.units}
    _require(hashes == set(contents.books), "One of its texts does not match its content hash.")
    if plan.research:
        _require((plan.title, plan.work, read) == (plan.question, "", None), "Its title is not its run's question.")
        _require(len(reading.logged.answers) == 1, "Its run has no result.")
        return
    stored = next((work for work in works if work.id == plan.work), None)
    _require(
        stored
        and read
        and (stored.content_hash, stored.sample) == (read.work.content_hash, read.work.sample)
        and scratch.library.unit(stored, plan.unit) == read.unit
        and (plan.work, plan.title) == (read.work.id, read.work.title_of(plan.unit)),
        "The passage that its run read is not the one in its texts.",
    )


def _check_pages(reading: Reading) -> None:
    """A page's section id is a hash of its address and its text."""
    cited_by = {"url", "title", "fetched", "published"}
    held = [page.model_dump(include=cited_by) | {"id": page.section} for page in pages(reading)]
    for site in reading.logged.sites:
        _require(
            site.model_dump(include={"id", *cited_by}) in held, "It cites a web page that is not as it was fetched."
        )
        days = filter(None, [site.fetched, site.published])
        is_sound = address(site.url) and all(date.fromisoformat(day).isoformat() == day for day in days)
        _require(is_sound, "One of its web pages has an impossible address or date.")


def _check_quotations(scratch: Home, contents: Contents, reading: Reading) -> None:
    held = {section.id for work in scratch.library.works() for section in scratch.library.sections(work.id)}
    held |= {page.section for page in pages(reading)}
    cutter, lines = cutters(scratch, reading), defaultdict(list)
    for line in reading.logged.lines:
        lines[line.excerpt.span.section].append((line.excerpt.span.start, line.excerpt.span.end))
    for excerpt in excerpts(contents.events, contents.graph.verdicts):
        span = excerpt.span
        _require(span.section in held, "It quotes a text that it does not hold.")
        cutting, origins = cutter(span.section), [(span.start, span.end)]
        if reading.run.plan.research:  # it narrows a passage to a sentence, and keeps the passage's context and place
            origins += [*lines[span.section], (excerpt.context_start, excerpt.context_start + len(excerpt.context))]
        cuts = (cutting.cut(start, end) for start, end in origins if 0 <= start <= span.start < span.end <= end)
        same = cutting.unit.text[span.start : span.end] == excerpt.quote and any(_is_from(cut, excerpt) for cut in cuts)
        _require(same, "One of its quotations is not in its text at the place given.")


def _is_from(cut: Excerpt, excerpt: Excerpt) -> bool:
    # A work's title and dates may have been corrected since the run.
    apart = {"span", "quote", "title", "dated", "place"}
    # A stored run may cite several lines by the first alone.
    places = cut.place, cut.place.replace(cut.within, cut.within.partition(" to ")[0])
    return cut.model_dump(exclude=apart) == excerpt.model_dump(exclude=apart) and excerpt.place in places


def _check_standings(scratch: Home, reading: Reading) -> None:
    """A run records the standings that it met, and shows them unless a verdict says otherwise."""
    held = holdings(reading.logged, finished(reading))
    keys = {h.item.key for h in held if h.seen != "unreviewed" and not h.item.contradiction}
    _require(keys == set(scratch.ledger.rulings(keys)), "It gives an item a standing without the verdicts behind it.")


def _check_replay(scratch: Home, settings: Settings, reading: Reading) -> None:
    started = runner.replay(scratch, settings, reading.run.id)
    started.thread.join()
    replayed = Reading.load(scratch, started.run)
    _require(replayed.run.status == "done", replayed.run.error)
    # A replay checks the steps that it takes. The record must hold no others.
    _require(_outcome(replayed) == _outcome(reading), "Its replay ends otherwise than its record.")


def _outcome(reading: Reading) -> tuple[object, ...]:
    prompts = {(call.step, call.prompt) for step in reading.steps for call in step.calls}
    return reading.situation, reading.logged, reading.run.note, [step.key for step in reading.steps], prompts
