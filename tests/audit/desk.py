"""A home in which a test reads and judges, with either reader."""

import regex

from bhashya.audit import judging
from bhashya.audit.queues import Entry, Reviewer, as_item, entries
from bhashya.figures.cards import cards
from bhashya.figures.markup import render
from bhashya.figures.timeline import timeline
from bhashya.home import Home
from bhashya.knowledge.store import Query
from bhashya.records.knowledge import STANDINGS
from bhashya.records.texts import Book, Part
from bhashya.runs import printing, report, runner
from bhashya.runs.output import reading_json
from bhashya.runs.reading import Reading
from tests.packed import packed
from tests.readings import finish

POEMS = (
    "Come with thy storm, and wake my heart.\nThe dust blinds me on the road.\nSend thy rain, and light my lamp.",
    "The storm destroys my boat, and the storm kills my flower.\nI wait by the door in the dust.",
    "A lamp stands by the river.\nThe storm is over the hill, like a bird.",
)
WITHDRAWAL = "Around 1907 Rabindranath Tagore withdrew"


def book(author="Rabindranath Tagore", **dates):
    parts = tuple(Part(kind="unit", text=text, dates=dates) for text in POEMS)
    return Book(title="Harbour Songs", author=author, language="en", unit_kind="poem", parts=parts)


def dated_book():
    """Its first two poems charge the storm oppositely, and its date brings in the pack's facts on 1905 to 1908."""
    return book(composed={"date": "1910-04", "source": {"title": "A dateline"}})


class Desk:
    def __init__(self, settings, server=None):
        self.settings, self.server, self.home = settings, server, Home(packed(settings))
        self.work = self.add(dated_book())

    def add(self, text):
        return self.home.library.add(text, "text").id

    def read(self, unit=1, work=None, pause=False):
        started = runner.start(self.home, self.settings, work or self.work, unit, pause=pause)
        return self._ended(started, "paused" if pause else "done")

    def resume(self, reading):
        return self._ended(runner.resume(self.home, self.settings, reading.run.id), "done")

    def replay(self, reading):
        return self._ended(runner.replay(self.home, self.settings, reading.run.id), "done")

    def _ended(self, started, status):
        reading = finish(self.home, started)
        assert reading.run.status == status, reading.run.error
        assert not reading.stale or reading.run.plan.replay_of, "a new run must not hold what is already out"
        return drawn(self.home, reading)

    def now(self, reading):
        return drawn(self.home, Reading.load(self.home, reading.run.id))

    def entry(self, reading, test):
        return next(entry for entry in entries(self.home, reading) if test(entry.judged))

    def fact(self, reading, words=WITHDRAWAL):
        return self.entry(reading, lambda judged: judged.fact and words in judged.text)

    def storm(self, reading):
        return self.entry(
            reading, lambda j: (o := j.observation) and o.motif == "storm" and j.section == unit_of(reading)
        )

    def dispute(self, reading):
        return self.entry(reading, lambda judged: judged.contradiction)

    def judge(self, entry, decision, by="Ada", practice=False, **more):
        return judging.judge(self.home, Reviewer(by, practice), entry, decision, **more)

    def put(self, reading, judged, by="Ada"):
        return self.judge(own(reading, judged), "add", by)

    def undo(self, verdict):
        return judging.undo(self.home, verdict.reviewer, verdict.id)

    def last_prompt(self):
        return self.server.requests[-1].user


def unit_of(reading):
    return reading.situation.unit.id


def own(reading, judged):
    return Entry(judged, as_item(judged), reading.run.id, unit_of(reading))


def all_facts(home):
    return {fact.id: fact for fact in home.graph.facts(Query(standings=STANDINGS, limit=10_000))}


def text_of(reading):
    return printing.write(reading, markdown=False)


def drawn(home, reading):
    """Checks that nothing cites what the reading lacks, and that every view of it can be drawn."""
    state = reading.state
    sides = [side for c in state.contradictions for side in (c.a, c.b, c.resolution) if side]
    citing = [*state.claims, *state.drafts, *state.challenges, *state.observations, *sides]
    assert {item for part in citing for item in part.cites} <= set(reading.items)
    labels = [item.label for item in state.evidence()]
    assert len(labels) == len(set(labels))
    assert set(regex.findall(r"\[([A-Z]\d+)\]", text_of(reading))) <= set(labels)
    reading_json(reading)
    render("analysis", blocks=report.blocks(reading), caveat=report.CAVEAT, reading=reading)
    render("appendix", reading=reading, timeline=timeline(reading))
    render("cards", cards=cards(reading, home.library), hidden=True, reading=reading)
    for template in ("headline", "steps", "scores"):
        render(template, reading=reading)
    return reading
