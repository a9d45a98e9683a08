"""Samples, scores and intervals."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from bhashya.records.base import Record, digest

T = TypeVar("T")

_RESAMPLES = 2000
# Resampling a handful gives an interval far too narrow.
_FEWEST = 10
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ALL_OR_NOTHING = {"yes", "no", "noanswer"}


class Estimate(Record):
    """A percentage, with its 95% interval."""

    value: float
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        interval = "too few for an interval" if self.low is None else f"{self.low:.1f} to {self.high:.1f}"
        return f"{self.value:.1f} ({interval})"


def sample(items: dict[str, T], limit: int | None, seed: int) -> dict[str, T]:
    """A larger sample begins with a smaller one, so that raising the limit wastes nothing."""
    return {key: items[key] for key in sorted(items, key=lambda key: digest(seed, key))[:limit]} if limit else items


def estimate(*groups: Sequence[float], seed: int) -> Estimate:
    """The mean of the groups' means, by the percentile bootstrap. Each group is resampled by itself."""
    value = round(100 * float(np.mean([np.mean(group) for group in groups])), 1)
    if min(map(len, groups)) < _FEWEST:
        return Estimate(value=value)
    random, means = np.random.default_rng(seed), []
    for group in groups:
        # Drawing how often each value occurs is the same as drawing items, and does not grow with their number.
        values, counts = np.unique(group, return_counts=True)
        means.append(random.multinomial(len(group), counts / len(group), _RESAMPLES) @ values / len(group))
    low, high = np.percentile(np.mean(means, axis=0), [2.5, 97.5])
    return Estimate(value=value, low=round(100 * low, 1), high=round(100 * high, 1))


def mean(values: Sequence[float]) -> float:
    return round(float(np.mean(values)), 2)


def p95(values: Sequence[float]) -> float:
    return round(float(np.percentile(values, 95)), 2)


def normalised(answer: str) -> str:
    """HotpotQA's official rule: no case, ASCII punctuation or articles."""
    return " ".join(re.sub(r"\b(?:a|an|the)\b", " ", answer.lower().translate(_NO_PUNCTUATION)).split())


def exact_match(answer: str, gold: str) -> float:
    return float(normalised(answer) == normalised(gold))


def f1(answer: str, gold: str) -> float:
    said, wanted = normalised(answer), normalised(gold)
    if said != wanted and _ALL_OR_NOTHING & {said, wanted}:
        return 0
    shared = (Counter(said.split()) & Counter(wanted.split())).total()
    return shared and 2 * shared / (len(said.split()) + len(wanted.split()))


def recall(retrieved: Sequence[str], gold: Sequence[str]) -> float:
    return sum(title in retrieved for title in gold) / len(gold)
