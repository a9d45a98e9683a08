"""A research run as its page shows it."""

import re
from itertools import groupby
from typing import NamedTuple

from bhashya.figures.cards import Card, card
from bhashya.records.reading import Claim, Excerpt, Item, Line, Observation
from bhashya.records.research import Answer, Site, Support
from bhashya.research.drafts import DIRECT
from bhashya.research.editor import COUNTS
from bhashya.runs import answers, report
from bhashya.runs.reading import Reading
from bhashya.texts.library import Library
from bhashya.texts.segments import sentences

_HELD = re.compile(r" is in (\d+) of ([\d,]+) ((?:[A-Z]\w+ )?[a-z]+(?: and [a-z]+)?)")


class Citation(NamedTuple):
    key: str
    """Each sentence has its own, since two may cite different words of one passage."""
    card: Card
    words: Excerpt | None
    site: Site | None


class Row(NamedTuple):
    claim: Claim
    citations: list[Citation]
    support: Support | None
    stale: str
    entry: Observation | None


class Share(NamedTuple):
    held: int
    of: int
    units: str


class Shown(NamedTuple):
    direct: Row | None
    groups: list[tuple[str, list[Row]]]
    themes: list[tuple[Observation, Share | None]]
    headline: list[str]
    """The answer, sentence by sentence."""
    disputes: list[report.Block]
    citations: list[Citation]


class Side(NamedTuple):
    """One of two routes to the same answer."""

    reading: Reading
    is_single: bool
    answer: Answer | None
    support: str
    seconds: float
    cached: bool


def shown(reading: Reading, library: Library) -> Shown:
    state = reading.state

    def citation(key: str, item: Item, words: Excerpt | None) -> Citation:
        words = words or (item.excerpt if isinstance(item, Line) else None)
        return Citation(key, card(item, library), words, answers.site_of(state, words) if words else None)

    def row(claim: Claim) -> Row:
        words, sources = answers.cited_words(reading, claim), answers.sources_of(reading, claim)
        citations = [citation(f"{claim.label}-{item.label}", item, words.get(item.id)) for item in sources]
        support, stale = answers.support_of(state, claim), report.why_stale(reading, claim)
        return Row(claim, citations, support, stale, answers.entry_of(reading, claim))

    rows = [row(claim) for claim in state.claims if claim.heading != COUNTS]
    rest = (each for each in rows if each.claim.heading != DIRECT)
    disputes = [block for block in report.blocks(reading) if block.kind == "dispute"]
    sides = {item.id: item for block in disputes for sentence in block.sentences for item in sentence.cites}
    return Shown(
        direct=next((each for each in rows if each.claim.heading == DIRECT), None),
        groups=[(heading, list(group)) for heading, group in groupby(rest, lambda each: each.claim.heading)],
        themes=[(o, _share(o)) for o in state.observations if o.kind == "theme"],
        headline=[each.text[start:end] for each in state.answers[:1] for start, end in sentences(each.text)],
        disputes=disputes,
        citations=[c for each in rows for c in each.citations] + [citation(i.label, i, None) for i in sides.values()],
    )


def _share(theme: Observation) -> Share | None:
    """Read from the theme's own sentence, so that a bar cannot differ from it. Of several languages, the first."""
    found = _HELD.search(theme.reading)
    return Share(int(found[1]), int(found[2].replace(",", "")), found[3]) if found else None


def side(reading: Reading) -> Side:
    state, answer, asked = reading.state, answers.answer_of(reading), reading.run.plan.research
    written = [claim for claim in state.claims if claim.by == "model"]
    supported = sum(answers.support_of(state, claim) == "supported" for claim in written)
    judged = f"{supported} of {len(written)} supported, in a model's judgement"
    support = judged if answer and answer.review == "reviewed" else "Not reviewed"
    calls = (call.attempt for step in reading.steps for call in step.calls)
    return Side(
        reading,
        is_single=answer.route == "single" if answer else bool(asked and asked.mode == "single"),
        answer=answer,
        support=support if written else "No sentence to judge",
        seconds=answers.seconds(reading),
        cached=any(attempt.cached for attempt in calls) or any(search.cached for search in state.searches),
    )
