"""A reading's items as the ledger sees them, and the state as it looks after the verdicts given since."""

from collections import Counter
from dataclasses import dataclass, field

from bhashya.check.evidence import beneath
from bhashya.home import Home
from bhashya.ledger.reliance import Fault, Holding
from bhashya.reading.findings import citing_only, settled
from bhashya.reading.state import State, by_label
from bhashya.records.knowledge import Fact
from bhashya.records.reading import Contradiction, Item, PlacedFact, Reviewed
from bhashya.records.verdicts import Judged, Ruling


def disputes(state: State) -> list[Contradiction]:
    """Those that touch what is shown: a dropped draft or an unused fact raises no question."""
    shown = {item for claim in state.claims for item in claim.cites}
    said = {claim.text for claim in state.claims}
    return [
        c
        for c in state.contradictions
        if (c.a.text in said if c.by == "model" else shown.intersection((*c.a.cites, *c.b.cites)))
    ]


def judged_items(state: State, unit: str) -> list[tuple[PlacedFact | Reviewed, Judged]]:
    """Everything in a state on which a scholar can give a verdict. Of research, only what its answer shows."""
    state = _shown(state) if state.turns else state
    entities = {subject.id: subject.entity for subject in state.subjects}

    def judged(fact: Fact) -> Judged:
        return Judged.of_fact(fact, tuple(entities[end] for end in fact.ends if end in entities))

    return [
        *((placed, judged(placed.fact)) for placed in by_label(state.facts)),
        *((observation, Judged.of_observation(observation)) for observation in by_label(state.observations)),
        *((c, Judged.of_contradiction(c, unit)) for c in state.contradictions),
    ]


def _shown(state: State) -> State:
    raised = disputes(state)
    cited = [*(item for claim in state.claims for item in claim.cites), *(c.id for c in raised)]
    used = beneath(cited, {item.id: item for item in state.evidence()})
    return state.model_copy(
        update={
            "facts": tuple(placed for placed in state.facts if placed.id in used),
            "observations": tuple(o for o in state.observations if o.id in used),
            "contradictions": tuple(raised),
        }
    )


def holdings(state: State, unit: str) -> list[Holding]:
    items = {item.id: item for item in state.evidence()}
    resting = Counter(item for claim in state.claims or state.draft for item in beneath(claim.cites, items))
    return [
        Holding(judged, item.fact.standing if isinstance(item, PlacedFact) else item.standing, resting[item.id])
        for item, judged in judged_items(state, unit)
    ]


@dataclass(frozen=True)
class Review:
    """What the ledger says now of one run. Both tables are keyed by item id."""

    version: int = 0
    rulings: dict[str, Ruling] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)
    settlements: tuple[Contradiction, ...] = ()

    def applied(self, state: State) -> State:
        """With present standings, rejected resolutions reopened, and the scholars' own in place."""
        if not (self.rulings or self.settlements):
            return state
        facts = (p.model_copy(update={"fact": p.fact.model_copy(update=self._marks(p))}) for p in state.facts)
        return state.model_copy(
            update={
                "facts": tuple(facts),
                "observations": tuple(o.model_copy(update=self._marks(o)) for o in state.observations),
                "contradictions": tuple(self._contradiction(c, state) for c in state.contradictions),
            }
        )

    def _marks(self, item: Item) -> dict[str, object]:
        ruling = self.rulings.get(item.id)
        return {"standing": ruling.standing or "rejected", "reviewers": ruling.reviewers} if ruling else {}

    def _contradiction(self, c: Contradiction, state: State) -> Contradiction:
        theirs = next((each for each in self.settlements if each.id == c.id), None)
        if theirs and theirs.resolution:
            # With their sides too: another run may have put the same two claims the other way round.
            held = {item.id for item in state.evidence()}
            return citing_only(theirs, held).model_copy(update={"label": c.label, "step": c.step})
        marks = self._marks(c)
        if theirs and theirs.standing == "contested":
            marks = {"standing": "contested", "reviewers": theirs.reviewers}
        elif not c.resolution and marks.get("standing") == "superseded":
            marks = {}  # it was settled, and the settlement has fallen
        reopened = {"resolution": None} if self.faults.get(c.id, "contested") != "contested" else {}
        return c.model_copy(update=marks | reopened)


def review(home: Home, run_id: str, state: State, unit: str) -> Review:
    if not (version := home.ledger.size()):
        return Review()
    ids = {judged.key: item.id for item, judged in judged_items(state, unit)}
    faults = home.reliance.faults([run_id]).get(run_id, {})
    return Review(
        version=version,
        rulings={ids[key]: ruling for key, ruling in home.ledger.rulings(ids).items()},
        faults={ids[key]: fault for key, fault in faults.items() if key in ids},
        settlements=tuple(settled(r for r in home.ledger.on_contradictions(unit) if unit not in r.irrelevant_in)),
    )
