"""One motif in some works: what the page and the command both draw on."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bhashya.atlas import valences
from bhashya.atlas.valences import CHARGES, UNREAD, Charge
from bhashya.counting import company, frequency
from bhashya.counting.census import Census, Motif, motif_named
from bhashya.counting.corpus import Corpus
from bhashya.counting.dating import Placed
from bhashya.counting.frequency import Rate
from bhashya.counting.index import Array, Progress
from bhashya.counting.repeats import OWN
from bhashya.records.texts import Work
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import Lexicon, weight_of

_MOST_COMPANIONS = 30


class WorkRow(NamedTuple):
    number: int
    placed: Placed
    rate: Rate
    thin: bool
    charges: dict[Charge, int]
    in_part: bool
    """Some of it is counted in another work."""

    @property
    def tally(self) -> dict[tuple[str, str], int]:
        return valences.tally(self.charges)


class Atlas(Census):
    def study(
        self, motif: str, works: list[Work], progress: Progress | None = None, any_sense: bool = False
    ) -> "Study":
        lexicon = self.home.families.lexicon()
        named = motif_named(motif, lexicon)
        return Study(self, self.corpus(works, progress), named, lexicon, any_sense)

    def commonest(self, works: list[Work], most: int, progress: Progress | None = None) -> list[tuple[str, int]]:
        """The strong images and the scholars' own families, with their uses."""
        corpus, families = self.corpus(works, progress), self.home.families.lexicon().families
        counts = Counter[str]()
        for name in (name for name in families if weight_of(name) == 3):
            counts[name] = corpus.count(families[name])
        return (+counts).most_common(most)


class Study:
    """A use is known by its place in `uses`."""

    def __init__(self, atlas: Atlas, corpus: Corpus, motif: Motif, lexicon: Lexicon, any_sense: bool) -> None:
        self.atlas, self.corpus, self.motif, self.lexicon = atlas, corpus, motif, lexicon
        found, other_sense = corpus.find(motif.words)
        counted = corpus.twins[found.units] == OWN
        self.other_senses = int((other_sense & counted).sum())
        wanted = ~other_sense | any_sense
        self.uses = found.where(wanted & counted)
        self.works = corpus.work_of[self.uses.units]
        self.rate = Rate(len(self.works), int(corpus.counted.sum()))
        self.said = valences.gather(atlas.home.sayings, corpus, found.where(wanted), motif.name, lexicon)
        self.charges: Array = np.full(len(self.works), UNREAD.code)
        read = np.searchsorted(self.uses.places, list(self.said.of_uses))
        self.charges[read] = [valences.charge_of(sayings).code for sayings in self.said.of_uses.values()]

    @cached_property
    def word_counts(self) -> dict[str, int]:
        words, counts = np.unique(self.uses.words, return_counts=True)
        return {self.corpus.vocabulary[words[at]]: int(counts[at]) for at in np.argsort(-counts, kind="stable")}

    @cached_property
    def rows(self) -> list[WorkRow]:
        """In date order, undated last, without the works that only repeat others."""
        size = len(self.corpus.works), len(CHARGES)
        table = np.bincount(self.works * size[1] + self.charges, minlength=size[0] * size[1]).reshape(size).tolist()
        whole = np.bincount(self.corpus.work_of, self.corpus.lengths).tolist()
        rates = [Rate(sum(row), words) for row, words in zip(table, self.corpus.work_words.tolist(), strict=True)]
        return [
            WorkRow(number, placed, rate, rate.is_thin(self.rate), _charges(table[number]), whole[number] > rate.words)
            for number, (placed, rate) in enumerate(zip(self.corpus.works, rates, strict=True))
            if rate.words
        ]

    @cached_property
    def totals(self) -> dict[Charge, int]:
        return _charges(np.bincount(self.charges, minlength=len(CHARGES)).tolist())

    @property
    def tally(self) -> dict[tuple[str, str], int]:
        return valences.tally(self.totals)

    @cached_property
    def companions(self) -> list[company.Companion]:
        return company.companions(self.corpus, self.uses, _MOST_COMPANIONS)

    @cached_property
    def by_date(self) -> tuple[list[frequency.Period], Rate]:
        return frequency.by_date(self.corpus, self.uses)

    def id_of(self, use: int) -> str:
        """The same in every home, whatever else its library holds."""
        return f"{self.corpus.section_of(self.uses.units[use])}-{self.uses.starts[use]}"

    def use_of(self, use_id: str) -> int | None:
        section, _, start = use_id.rpartition("-")
        if (unit := self.corpus.unit_of(section)) is None:
            return None
        return next(
            (int(at) for at in np.flatnonzero(self.uses.units == unit) if str(self.uses.starts[at]) == start), None
        )

    def cutter(self, unit: int) -> Cutter:
        return self.atlas.cutter(self.corpus.works[self.corpus.work_of[unit]].work, self.corpus.section_of(unit))


def _charges(counts: list[int]) -> dict[Charge, int]:
    return {charge: count for charge, count in zip(CHARGES, counts, strict=True) if count}
