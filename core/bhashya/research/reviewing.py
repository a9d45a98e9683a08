"""What the fact checker and the critic share: the request, and what a failed one means."""

from typing import Annotated, TypeVar

from bhashya.errors import ServiceError
from bhashya.models.budget import room
from bhashya.models.schema import bounds
from bhashya.reading import brief
from bhashya.reading.specialist import Reply
from bhashya.reading.state import State
from bhashya.records.base import stable_id
from bhashya.records.calls import Prompt
from bhashya.records.reading import Challenge, Claim
from bhashya.research import analyst, evidence
from bhashya.research.bench import Bench
from bhashya.research.drafts import DIRECT, Review

R = TypeVar("R", bound=Reply)
DraftLabel = Annotated[str, bounds(pattern="^D[0-9]{1,3}$")]


def ask(bench: Bench, state: State, system: str, schema: type[R]) -> R | None:
    """None if the draft and all that it cites cannot be shown, or no usable reply came. That is never an approval."""
    sentences, labels = Review(state).sentences, {item.id: item.label for item in state.evidence()}
    cited = {item for claim in sentences for item in claim.cites}
    draft = [
        f"{claim.label} {'(the direct answer) ' * (claim.heading == DIRECT)}{claim.text} "
        f"[cites {' '.join(labels[item] for item in claim.cites)}]"
        for claim in sentences
    ]
    found = sorted(evidence.ranked(state), key=lambda item: item.id not in cited)
    tables = {
        "WHAT WAS COUNTED": analyst.scope(bench, state),
        "EVIDENCE": [
            (str if item.id in cited else brief.Spare)(evidence.row(item)) for item in found[: len(cited) + 10]
        ],
        "THE DRAFT": draft,
    }
    user = brief.fit(bench, f"QUESTION: {bench.question}", tables, room(system, schema))
    if not all(row in user for rows in tables.values() for row in rows if not isinstance(row, brief.Spare)):
        bench.notes.append("The draft and what it cites do not fit in one request, so it was not reviewed.")
        return None
    try:
        return bench.ask(Prompt(tier="large", system=system, user=user), schema)
    except ServiceError:
        bench.notes.append("No model gave a usable reply, so the draft was not reviewed.")
        return None


def by_label(state: State) -> dict[str, Claim]:
    return {claim.label: claim for claim in Review(state).sentences}


def flag(bench: Bench, claim: Claim, why: str) -> Challenge:
    key = stable_id("flag", bench.node, claim.id, why)
    return Challenge(id=key, step=bench.step, by="model", kind="attack", target=claim.id, text=why, cites=claim.cites)
