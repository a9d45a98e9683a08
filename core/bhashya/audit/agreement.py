"""How far reviewers agree."""

from collections import Counter, defaultdict
from typing import NamedTuple

from bhashya.home import Home


class Agreement(NamedTuple):
    alpha: float | None
    """Krippendorff's, on nominal decisions. None where it is undefined: nothing shared, or one decision throughout."""
    items: int
    reviewers: int


def agreement(home: Home) -> Agreement:
    """Over the items that two or more have judged. Practice verdicts and adjudications are left out."""
    latest = {(reviewer, item): decision for reviewer, item, decision in home.ledger.decisions()}
    judges = Counter(item for _, item in latest)
    shared = [(reviewer, item, decision) for (reviewer, item), decision in latest.items() if judges[item] > 1]
    return Agreement(
        _alpha([(item, decision) for _, item, decision in shared]),
        len({item for _, item, _ in shared}),
        len({reviewer for reviewer, *_ in shared}),
    )


def _alpha(decisions: list[tuple[str, str]]) -> float | None:
    """One less the disagreement within items over that among all decisions."""
    by_item: dict[str, Counter[str]] = defaultdict(Counter)
    for item, decision in decisions:
        by_item[item][decision] += 1
    if len(overall := Counter(decision for _, decision in decisions)) < 2:
        return None
    return 1 - sum(map(_disagreement, by_item.values())) / _disagreement(overall)


def _disagreement(tally: Counter[str]) -> float:
    total = tally.total()
    return (total**2 - sum(times**2 for times in tally.values())) / (total - 1)
