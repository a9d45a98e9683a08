"""A research run's log, read back as an answer with its citations."""

from itertools import groupby

from bhashya.reading.state import State
from bhashya.reading.wording import count, listed
from bhashya.records.reading import Claim, Excerpt, Item, Line, Observation, Withheld
from bhashya.records.research import Answer, Site, Support
from bhashya.research.nodes import EDITOR, WRITER
from bhashya.research.passages import narrowed
from bhashya.runs.reading import Reading
from bhashya.runs.review import disputes as disputes

_SOURCES = {"library": "the library", "graph": "the knowledge graph", "web": "the web"}


def answer_of(reading: Reading) -> Answer | None:
    """None until the run has ended well."""
    return next(iter(reading.state.answers), None)


def sources_of(reading: Reading, claim: Claim | Answer) -> list[Item]:
    """Without the sentence's own entry in the audit."""
    items = (reading.items[item] for item in claim.cites)
    return [item for item in items if not (isinstance(item, Observation) and item.kind == "claim")]


def entry_of(reading: Reading, claim: Claim) -> Observation | None:
    """The sentence's own entry in the audit."""
    items = (reading.items[item] for item in claim.cites)
    return next((item for item in items if isinstance(item, Observation) and item.kind == "claim"), None)


def cited_words(reading: Reading, claim: Claim) -> dict[str, Excerpt]:
    """By the id of each passage that a sentence cites, the words there that bear on it."""
    lines = [item for item in sources_of(reading, claim) if isinstance(item, Line)]
    own = entry_of(reading, claim)
    words = own.excerpts if own else [narrowed(line.excerpt, claim.text) for line in lines]
    return {line.id: excerpt for line, excerpt in zip(lines, words, strict=True)}


def support_of(state: State, claim: Claim) -> Support | None:
    """The fact checker's judgement, if it gave one."""
    return next((each.support for each in state.judgements if each.claim == claim.id), None)


def withheld(state: State) -> list[Withheld]:
    """From the last draft. What a revision has mended is only in the trace."""
    last = max((visit.step for visit in state.visits_of(WRITER)), default=0)
    return [item for item in state.withheld if item.node == EDITOR or item.step == last]


def searched(state: State) -> list[str]:
    """One sentence for each query."""
    rows = []
    for query, group in groupby(sorted(state.searches, key=lambda s: (s.step, s.query)), lambda s: s.query):
        found = (
            f"{count(len(s.found), 'fact' if s.source == 'graph' else 'passage')} in {_SOURCES[s.source]}"
            for s in group
        )
        rows.append(f"{query} ({listed(found).replace(' in the web', ' on the web')})")
    return list(dict.fromkeys(rows))


def quality(site: Site) -> str:
    # Code cannot tell whether two sites agree, only that each has the same particulars in its own words.
    shared = f"the same names and dates are on {listed(site.agreeing)}" if site.agreeing else "no second site found"
    dated = f"dated {site.published}" if site.published else "undated"
    return f"{site.domain}: {site.kind}; {dated}; {shared}"


def site_of(state: State, excerpt: Excerpt) -> Site | None:
    return next((site for site in state.sites if site.id == excerpt.span.section), None)


def cited(reading: Reading) -> list[Item]:
    """In the order of their first citation."""
    state = reading.state
    sides = (reading.items[item] for c in disputes(state) for item in (*c.a.cites, *c.b.cites))
    items = [*(item for claim in state.claims for item in sources_of(reading, claim)), *sides]
    return list({item.id: item for item in items}.values())


def seconds(reading: Reading) -> float:
    """Spent in its steps, counting those that ran side by side once."""
    turns = groupby(reading.steps, lambda step: (step.round, bool(step.update.turns)))
    return sum(max(step.seconds or 0 for step in steps) for _, steps in turns)


def method(reading: Reading) -> str:
    """Who answered, and who looked it over."""
    if not ((answer := answer_of(reading)) and (asked := reading.run.plan.research)):
        return ""
    where = f"From {'the works chosen' if asked.works else 'the library and the knowledge graph'}"
    where = {"library": where, "web": "From the web", "both": f"{where}, and the web"}[asked.source]
    if not reading.models:
        return f"{where}, by code alone."
    route = "in a single pass" if answer.route == "single" else "through the research graph"
    made = f"{where}, {route}, by {listed(reading.models)}."
    written = [claim for claim in reading.state.claims if claim.by == "model"]
    if not written:
        return made
    if answer.review != "reviewed":
        why = "only code has checked it" if answer.route == "single" else "the review failed"
        return f"{made} Not reviewed: {why}."
    supported = sum(support_of(reading.state, claim) == "supported" for claim in written)
    return f"{made} In a model's judgement, the sources support {supported} of its {count(len(written), 'sentence')}."
