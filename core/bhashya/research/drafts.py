"""The latest draft, with what the check, the fact checker and the critic have said of it."""

from bhashya.reading.state import State
from bhashya.research.nodes import CRITIC, WRITER

DIRECT, REPORT = "The answer", "The report"
NAMESAKE, MISSING = "What was found is about a namesake.", "What was found does not answer the question."
_TOLERATED = 1 / 3


class Review:
    def __init__(self, state: State) -> None:
        step = max((visit.step for visit in state.visits_of(WRITER)), default=0)
        self.sentences = [claim for claim in state.drafts if claim.step == step]
        self.direct = next((claim for claim in self.sentences if claim.heading == DIRECT), None)
        self.withheld = [item for item in state.withheld if (item.step, item.node) == (step, WRITER)]
        self.demand = next((c for c in state.challenges if c.kind == "demand" and c.step == step), None)
        """The writer's call for other evidence."""
        ids = {claim.id for claim in self.sentences}
        self.judgements = {each.claim: each for each in state.judgements if each.claim in ids}
        self.flags: dict[str, str] = {}
        """Why a sentence cannot stand, by its id."""
        for attack in state.challenges:
            if attack.target in ids:
                self.flags[attack.target] = f"{self.flags.get(attack.target, '')} {attack.text}".strip()
        criticised = {item for visit in state.visits_of(CRITIC) for item in visit.read}
        self.is_complete = bool(ids) and ids <= criticised and ids <= self.judgements.keys()
        wording = {claim.id: (claim.text, claim.cites) for claim in state.drafts}
        faulted = {wording[c.target]: c.text for c in state.challenges if c.target in wording}
        self.uncleared = {key: faulted[wording[key]] for key in ids if wording[key] in faulted and not self.is_complete}
        """Faulted in an earlier draft and written again, which only a whole review can clear."""

    @property
    def needs_mending(self) -> bool:
        """A few bad sentences are simply withheld, which spares the scholar two more waits."""
        lost, written = len(self.withheld) + len(self.flags), len(self.withheld) + len(self.sentences)
        return not self.direct or self.direct.id in self.flags or lost > _TOLERATED * written
