"""How a motif is spread over the books, and which book leans on it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bhashya.counting.census import Motif
from bhashya.counting.company import LEAST_G2, log_likelihood
from bhashya.counting.corpus import Corpus
from bhashya.counting.dating import Placed
from bhashya.counting.frequency import Rate
from bhashya.counting.index import Array
from bhashya.texts.details import language_name
from bhashya.texts.motifs import weight_of

_STRETCH = 200
"""Words. Any long chapter has a door in it, so it is weighed as so many poems."""
_WORTH = {1: 0.4, 2: 0.7, 3: 1.0}
_WORTH_AS_THEME = {1: 0.65, 2: 0.7, 3: 0.75}
_FEWEST_UNITS = 3
_LEAST_SHARE = 0.06
_LEAST_RATIO = 1.5


class Group(NamedTuple):
    """The counted units of a book, an author or a language. It is never in two languages."""

    label: str
    language: str
    works: list[Placed]
    units: Array


def groups_of(corpus: Corpus, label: Callable[[Placed], str]) -> list[Group]:
    """In date order, without the books that only repeat others."""
    members = defaultdict(list)
    for number, placed in enumerate(corpus.works):
        if corpus.work_words[number]:
            members[label(placed), language_name(placed.work)].append(number)
    labels = Counter(name for name, _ in members)
    return [
        Group(
            f"{name} in {language}" if name and language and labels[name] > 1 else name,
            language,
            [corpus.works[number] for number in numbers],
            np.flatnonzero(np.isin(corpus.work_of, numbers) & (corpus.counted > 0)),
        )
        for (name, language), numbers in members.items()
    ]


class Spread:
    def __init__(self, corpus: Corpus, motif: Motif) -> None:
        self.corpus, self.motif = corpus, motif
        self.uses, self.other_senses = corpus.uses(motif.words)
        self.by_unit = np.bincount(self.uses.units, minlength=len(corpus.counted))

    def holding(self, group: Group) -> int:
        return int(np.count_nonzero(self.by_unit[group.units]))

    def rate(self, *groups: Group) -> Rate:
        units = np.concatenate([group.units for group in groups])
        return Rate(int(self.by_unit[units].sum()), int(self.corpus.counted[units].sum()))

    def breadth(self, groups: Sequence[Group], abstract: bool) -> float:
        """Some use in every book is worth more than much in one, and a concrete image more than "day" or "hand"."""
        stretches = np.ceil(self.corpus.counted / _STRETCH)
        reached = np.minimum(self.by_unit, stretches)
        shares = [reached[group.units].sum() / stretches[group.units].sum() for group in groups]
        return float(np.sqrt(shares).mean()) * (_WORTH_AS_THEME if abstract else _WORTH)[weight_of(self.motif.name)]

    def keyness(self, group: Group, languages: Sequence[Group]) -> float:
        """How surely it is denser here than in the other books of the language; 0 if chance could explain it."""
        size = len(group.units)
        if self.holding(group) < max(min(_FEWEST_UNITS, size), _LEAST_SHARE * size):
            return 0
        here, whole = self.rate(group), self.rate(*(each for each in languages if each.language == group.language))
        there = Rate(whole.uses - here.uses, whole.words - here.words)
        if not there.words or here.value < _LEAST_RATIO * there.value:
            return 0
        near, everywhere = np.array([here.uses]), np.array([here.uses + there.uses])
        score = float(log_likelihood(near, everywhere, here.words, here.words + there.words)[0])
        return score * _WORTH[weight_of(self.motif.name)] if score >= LEAST_G2 else 0
