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
from bhashya.texts.motifs import FAMILIES, weight_of
from bhashya.texts.motifs.lexicon import word_set

_STRETCH = 200
"""Words. Any long chapter has a door in it, so it is weighed as so many poems."""
_WORTH = {1: 0.4, 2: 0.7, 3: 1.0}
_SUBJECTS = word_set(
    "love death freedom god soul country war mother father child bride desire joy sorrow pain fear hope peace",
    "wealth hunger sickness journey dream servant beggar heaven",
)
"""Families that name what a text may be about, where the others name what it shows."""
_AS_THEME = {1: 0.15, 2: 0.35, 3: 0.35}
_FEWEST_UNITS = 3
LEAST_SHARE = 0.1
_LEAST_RATIO = 1.5


class Group(NamedTuple):
    """The counted units of a book, an author or a language. It is never in two languages."""

    label: str
    language: str
    works: list[Placed]
    units: Array
    numbers: list[int]
    """Of its works, in the corpus."""
    words: int
    stretches: int


def groups_of(corpus: Corpus, label: Callable[[Placed], str]) -> list[Group]:
    """In date order, without the books that only repeat others."""
    members = defaultdict(list)
    for number, placed in enumerate(corpus.works):
        if corpus.work_words[number]:
            members[label(placed), language_name(placed.work)].append(number)
    stretches = np.bincount(corpus.work_of, np.ceil(corpus.counted / _STRETCH))
    labels = Counter(name for name, _ in members)
    return [
        Group(
            f"{name} in {language}" if name and language and labels[name] > 1 else name,
            language,
            [corpus.works[number] for number in numbers],
            np.flatnonzero(np.isin(corpus.work_of, numbers) & (corpus.counted > 0)),
            numbers,
            int(corpus.work_words[numbers].sum()),
            int(stretches[numbers].sum()),
        )
        for (name, language), numbers in members.items()
    ]


class Spread:
    def __init__(self, corpus: Corpus, motif: Motif) -> None:
        self.corpus, self.motif = corpus, motif
        self.uses, self.other_senses = corpus.uses(motif.words)
        self.by_unit = np.bincount(self.uses.units, minlength=len(corpus.counted))
        # Each of a hundred motifs is weighed in each of hundreds of books, so the sums by work are made once.
        self._uses, self._holding, self._reached = (
            np.bincount(corpus.work_of, each, len(corpus.works)).astype(int).tolist()
            for each in (self.by_unit, self.by_unit > 0, np.minimum(self.by_unit, np.ceil(corpus.counted / _STRETCH)))
        )

    def holding(self, group: Group) -> int:
        return sum(map(self._holding.__getitem__, group.numbers))

    def rate(self, group: Group) -> Rate:
        return Rate(sum(map(self._uses.__getitem__, group.numbers)), group.words)

    def worth(self, abstract: bool) -> float:
        """As an image, "door" is worth more than "day". As a theme, "death" is worth more than either."""
        if not abstract:
            return _WORTH[weight_of(self.motif.name)]
        name = self.motif.name
        return 1 if name in _SUBJECTS or name not in FAMILIES else _AS_THEME[weight_of(name)]

    def breadth(self, groups: Sequence[Group], abstract: bool) -> float:
        """Some use in every book is worth more than much in one."""
        shares = [sum(map(self._reached.__getitem__, group.numbers)) / group.stretches for group in groups]
        return float(np.sqrt(shares).mean()) * self.worth(abstract)

    def keyness(self, group: Group, languages: Sequence[Group], abstract: bool) -> float:
        """How surely it is denser here than in the other books of the language; 0 if chance could explain it."""
        size = len(group.units)
        if self.holding(group) < max(min(_FEWEST_UNITS, size), LEAST_SHARE * size):
            return 0
        here, whole = self.rate(group), self.rate(next(each for each in languages if each.language == group.language))
        there = Rate(whole.uses - here.uses, whole.words - here.words)
        if not there.words or here.value < _LEAST_RATIO * there.value:
            return 0
        near, everywhere = np.array([here.uses]), np.array([here.uses + there.uses])
        score = float(log_likelihood(near, everywhere, here.words, here.words + there.words)[0])
        return score * self.worth(abstract) if score >= LEAST_G2 else 0
