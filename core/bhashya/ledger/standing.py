"""Standing, as a pure function of the verdicts. The order in which they were stored makes no difference."""

from collections.abc import Callable, Iterable

from bhashya.records.knowledge import Standing, alias_key
from bhashya.records.verdicts import Judged, Ruling, Verdict

VerdictsOn = Callable[[str], list[Verdict]]
"""For an item's key, the verdicts on it and the amendments that produced it."""

_POSITIONS: dict[str, Standing] = {
    "accept": "accepted",
    "add": "accepted",
    "reject": "rejected",
    "amend": "superseded",
    "contest": "contested",
}


def reviewer_key(name: str) -> str:
    """One person, however they capitalise or space their name. In an address, punctuation tells people apart."""
    return name.strip().lower() if "@" in name else alias_key(name) or name


def in_force(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Those not undone, oldest first."""
    ordered = sorted(verdicts, key=lambda verdict: (verdict.time, verdict.id))
    undone = {verdict.undoes for verdict in ordered}
    return [verdict for verdict in ordered if not verdict.undoes and verdict.id not in undone]


def takes_a_side(verdict: Verdict) -> bool:
    """Notes, deferrals and "irrelevant here" say nothing of whether an item is right."""
    return verdict.decision in _POSITIONS and verdict.reason != "irrelevant_here"


def opinions(key: str, verdicts_on: VerdictsOn, seen: frozenset[str] = frozenset()) -> list[Verdict]:
    """Each reviewer's latest binding verdict, since the last adjudication."""
    latest: dict[str, Verdict] = {}
    for verdict in in_force(verdicts_on(key)):
        if verdict.practice or not takes_a_side(verdict):
            continue
        if verdict.replacement and (original := verdict.item.key) != key:
            # To amend is to accept the new wording, for as long as the amendment itself holds.
            held = [] if original in seen else opinions(original, verdicts_on, seen | {key})
            if verdict not in held:
                continue
            decision = "accept" if standing_of(held) == "superseded" else "contest"
            verdict = verdict.model_copy(update={"decision": decision, "adjudicates": False, "replacement": None})
        if verdict.adjudicates:
            latest.clear()
        latest[reviewer_key(verdict.reviewer)] = verdict
    return list(latest.values())


def standing_of(held: list[Verdict]) -> Standing:
    positions = {(_POSITIONS[v.decision], v.replacement and v.replacement.key) for v in held}
    if len(positions) > 1:
        return "contested"
    return positions.pop()[0] if positions else "unreviewed"


def is_waiting(item: Judged, verdicts_on: VerdictsOn) -> bool:
    """Whether it is a proposal that nobody has accepted. Reviewers who differ only on how it is wrong do not."""
    if not (item.fact and item.fact.proposal) or item.by_scholar:
        return False
    return not any(v.decision == "accept" and not v.practice for v in in_force(verdicts_on(item.key)))


def ruling(key: str, verdicts_on: VerdictsOn) -> Ruling:
    verdicts = verdicts_on(key)
    first = min(verdicts, key=lambda verdict: (verdict.time, verdict.id))
    item = first.replacement if first.replacement and first.item.key != key else first.item
    held = opinions(key, verdicts_on)
    return Ruling(
        item=item,
        standing=None if item.by_scholar and not held else standing_of(held),
        reviewers=tuple(sorted(verdict.reviewer for verdict in held)),
        irrelevant_in=_irrelevant_in(
            [verdict for verdict in verdicts if not verdict.replacement or verdict.item.key == key]
        ),
    )


def _irrelevant_in(verdicts: list[Verdict]) -> tuple[str, ...]:
    """A reviewer lifts their own "irrelevant here" by judging the item again in that unit."""
    said: set[tuple[str, str]] = set()
    for verdict in in_force(verdicts):
        place = verdict.unit, reviewer_key(verdict.reviewer)
        if verdict.practice or verdict.decision not in _POSITIONS:
            continue
        said = {other for other in said if other != place and not (verdict.adjudicates and other[0] == verdict.unit)}
        if verdict.reason == "irrelevant_here":
            said.add(place)
    return tuple(sorted({unit for unit, _ in said}))
