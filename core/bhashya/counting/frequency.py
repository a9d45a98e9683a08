"""How often a motif comes, by date, with how little that may prove."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bhashya.counting.corpus import Corpus, Found
from bhashya.counting.dating import years

PER = 10_000
_MOST_PERIODS = 12
_WIDTHS = (1, 2, 5, 10, 25, 50, 100, 250, 1000)
_Z = 1.96
_FEWEST_EXPECTED = 5


class Rate(NamedTuple):
    uses: int
    words: int

    @property
    def value(self) -> float:
        return PER * self.uses / self.words if self.words else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Uses come in clusters, which it ignores, so it errs on the narrow side."""
        k, n = self.uses, max(self.words, 1)
        middle, half = k + _Z**2 / 2, _Z * math.sqrt(k * (n - k) / n + _Z**2 / 4)
        return max(PER * (middle - half) / (n + _Z**2), 0), PER * (middle + half) / (n + _Z**2)

    def is_thin(self, overall: "Rate") -> bool:
        """Whether the text is so short that, at the overall rate, it would hold only a handful of uses."""
        return self.words * overall.value / PER < _FEWEST_EXPECTED


class Period(NamedTuple):
    first: int
    last: int
    rate: Rate
    composed: float
    """The share of its words that are dated by composition. The rest are dated by publication."""
    thin: bool
    loose: bool
    """Its texts are dated too widely to be put in one of the regular periods."""

    @property
    def label(self) -> str:
        return years(self.first, self.last)


def by_date(corpus: Corpus, uses: Found) -> tuple[list[Period], Rate]:
    """And the rate in what is undated, which has no place among them."""
    dates, groups = corpus.date_groups
    words = np.bincount(groups, corpus.counted, len(dates)).astype(int).tolist()
    counts = np.bincount(groups[uses.units], minlength=len(dates)).tolist()
    rates = {date: Rate(*pair) for date, *pair in zip(dates, counts, words, strict=True) if pair[1]}
    undated, overall = rates.get(None, Rate(0, 0)), Rate(sum(counts), sum(words))
    known = {date: rate for date, rate in rates.items() if date}
    extent = max((date.last for date in known), default=0) - min((date.first for date in known), default=0)
    width = next(width for width in _WIDTHS if extent < width * _MOST_PERIODS)
    members = defaultdict(list)
    for date, rate in known.items():
        first = int(date.middle - 0.25) // width * width
        loose = date.last - date.first >= width
        members[(date.first, date.last, True) if loose else (first, first + width - 1, False)].append((date, rate))
    periods = []
    for (first, last, loose), some in sorted(members.items()):
        rate = Rate(sum(each.uses for _, each in some), sum(each.words for _, each in some))
        composed = sum(each.words for date, each in some if date.basis == "composed") / rate.words
        periods.append(Period(first, last, rate, composed, rate.is_thin(overall), loose))
    return periods, undated
