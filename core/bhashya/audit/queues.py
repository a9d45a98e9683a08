"""What there is to judge in a run, and what stands beside each item."""

from typing import NamedTuple

from bhashya.check.evidence import beneath
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.ledger.standing import in_force, reviewer_key
from bhashya.records.knowledge import Entity, Fact
from bhashya.records.reading import Claim, Item, PlacedFact
from bhashya.records.verdicts import Judged, Kind, Reason, Verdict
from bhashya.runs.answers import entry_of
from bhashya.runs.reading import Reading
from bhashya.runs.review import judged_items

QUEUES = {
    "facts": "Is this fact correct?",
    "observations": "Is this a fair reading of the quoted words?",
    "resolutions": "Is this resolution sound?",
}
RESEARCH_QUEUES = {"facts": "Facts", "observations": "Claims and themes", "resolutions": "Contradictions"}
_OF_RESEARCH = {"claim": "Do its sources bear this out?", "theme": "Is this a fair count, with fair examples?"}
QUEUE_OF: dict[Kind, str] = {
    "fact": "facts",
    "observation": "observations",
    "resolution": "resolutions",
    "contradiction": "resolutions",
}


class Reviewer(NamedTuple):
    name: str
    practice: bool = False
    """Their verdicts bind nothing until adopted."""
    blind: bool = False
    """They are shown nobody else's verdicts."""

    def gave(self, verdict: Verdict) -> bool:
        return reviewer_key(verdict.reviewer) == reviewer_key(self.name) and verdict.practice == self.practice


class Entry(NamedTuple):
    judged: Judged
    item: Item
    """As the run shows it. A scholar's own item has no label."""
    run: str
    unit: str


def entries(home: Home, reading: Reading, reviewer: Reviewer | None = None) -> list[Entry]:
    """The run's items, each followed by its amendments; then what scholars have added while auditing it."""
    if not (unit := reading.subject):
        return []
    run = reading.run.id
    found = [Entry(judged, item, run, unit) for item, judged in judged_items(reading.logged, unit)]
    made = [
        verdict
        for verdict in in_force(home.ledger.making(run, [entry.judged.key for entry in found]))
        if (reviewer and reviewer.gave(verdict)) or not (verdict.practice or (reviewer and reviewer.blind))
    ]
    for verdict in made:
        new = verdict.replacement or verdict.item
        if all(entry.judged.key != new.key for entry in found):
            after = (n + 1 for n, entry in enumerate(found) if entry.judged.key == verdict.item.key)
            found.insert(next(after, len(found)), Entry(new, as_item(new), run, unit))
    return found


def question_on(judged: Judged) -> str:
    if judged.kind == "contradiction":
        return "How is this to be settled?"
    return _OF_RESEARCH.get(judged.observation.kind if judged.observation else "", QUEUES[QUEUE_OF[judged.kind]])


def as_item(judged: Judged) -> Item:
    if fact := judged.fact:
        return PlacedFact(id=fact.id, fact=fact, bearing="background", why="")
    return judged.observation or judged.contradiction or Item(id=judged.key)


def find_entry(home: Home, reading: Reading, name: str) -> Entry:
    """By its id, or by its label in this run. A sentence of an answer goes by its own label too."""
    own = (entry_of(reading, claim) for claim in reading.logged.claims if claim.label == name.upper())
    name = next((observation.id for observation in own if observation), name)
    for entry in entries(home, reading):
        if name in (entry.judged.key, entry.item.id) or (name and name.upper() == entry.item.label):
            return entry
    kinds = "cited fact, claim, theme" if reading.run.plan.research else "fact, observation"
    raise InputError(f"Run {reading.run.id} has no {kinds} or contradiction {name!r}.")


def fact_entry(home: Home, fact: Fact, *new: Entity | None) -> Entry:
    """A fact apart from any run. Its entities are as stored, not as merges show them, or else as given."""
    ends = fact.unjudged().ends
    entities = {entity.id: entity for entity in (*filter(None, new), *home.graph.store.entities(ends))}
    judged = Judged.of_fact(fact, tuple(entities[end] for end in ends if end in entities))
    return Entry(judged, as_item(judged), run="", unit="")


def find_fact(home: Home, fact_id: str, reason: Reason | None = None) -> Entry:
    """For a verdict that is given outside a run."""
    if not (found := home.graph.facts_by_id([fact_id])):
        raise InputError(f"The graph has no fact {fact_id!r}: for an item of a run, give --run.")
    if reason == "irrelevant_here":
        raise InputError("A fact can be irrelevant only to the text of a run, so give --run.")
    return fact_entry(home, found[0])


def own_verdicts(home: Home, found: list[Entry], reviewer: Reviewer) -> dict[str, Verdict]:
    """The reviewer's latest word on each of these items. To amend an item is to have judged the new one too."""
    keys = [entry.judged.key for entry in found]
    amendments = [v for entry in found if entry.judged.by_scholar for v in home.ledger.on(entry.judged.key)]
    verdicts = in_force({v.id: v for v in (*home.ledger.on_each(keys, reviewer.name), *amendments)}.values())
    own = [verdict for verdict in verdicts if reviewer.gave(verdict) and verdict.decision != "note"]
    amended = {v.replacement.key: v.model_copy(update={"decision": "add"}) for v in own if v.replacement}
    return amended | {verdict.item.key: verdict for verdict in own}


def overruled(home: Home, reading: Reading, settled: Judged) -> list[Entry]:
    """The facts on the side of a contradiction that its resolution sets aside."""
    c = settled.contradiction
    lost = {"a": c.b.cites, "b": c.a.cites}.get(c.resolution.stands, ()) if c and c.resolution else ()
    return [entry for entry in entries(home, reading) if entry.judged.fact and entry.item.id in lost]


def sentences_on(reading: Reading, item: Item) -> list[Claim]:
    """The sentences of the analysis that rest on an item or, while the run is paused, those of the draft."""
    state = reading.logged
    items = {item.id: item for item in state.evidence()}
    return [claim for claim in state.claims or state.draft if item.id in beneath(claim.cites, items)]
