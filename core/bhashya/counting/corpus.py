"""Some works as one stream of words, in date order, with each repeated unit counted once."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np

from bhashya.counting.dating import Dated, Placed
from bhashya.counting.index import BREAK, Array, Stream, WordIndex
from bhashya.counting.repeats import OWN, VERSION, find_repeats
from bhashya.reading.wording import listed
from bhashya.records.base import digest
from bhashya.records.dates import period

_WORTH_SAYING = 0.1


class Found(NamedTuple):
    """Occurrences of some words, in the order of the stream."""

    places: Array
    units: Array
    starts: Array
    """In the unit's text."""
    words: Array

    def where(self, chosen: Array) -> "Found":
        return Found(*(column[chosen] for column in self))


class Corpus:
    """A unit is known by its place among the units of all the works."""

    def __init__(self, index: WordIndex, works: tuple[Placed, ...]) -> None:
        self._index = index
        self._counts: dict[frozenset[str], int] = {}
        self.works = sorted(works, key=lambda p: (p.middle is None, p.middle, p.work.title, p.work.id))
        self.vocabulary = index.vocabulary()
        narrowest = np.min_scalar_type(len(self.vocabulary))
        stored = (index.stream(placed.work.id) for placed in self.works)
        streams = [Stream(words.astype(narrowest), firsts) for words, firsts in stored]
        sizes = [len(stream.firsts) for stream in streams]
        self.stream = np.concatenate([stream.words for stream in streams])
        self.work_firsts = np.cumsum([0, *(len(stream.words) for stream in streams)])
        self.firsts = np.concatenate([s.firsts + at for s, at in zip(streams, self.work_firsts, strict=False)])
        self.first_units = np.cumsum([0, *sizes])
        self.work_of = np.repeat(np.arange(len(sizes)), sizes)
        self.work_numbers = {placed.work.id: number for number, placed in enumerate(self.works)}
        self.dates: list[Dated | None] = [date for placed in self.works for date in placed.dates]
        self.lengths = np.concatenate([np.add.reduceat(s.words != BREAK, s.firsts, dtype=int) for s in streams])

        seniority = sorted(range(len(sizes)), key=lambda number: _seniority(self.works[number]))
        units = np.concatenate([np.arange(*self.first_units[number : number + 2]) for number in seniority])

        def compare() -> Array:
            # A word's number depends on which book was indexed first, and what counts as a repeat must not.
            fixed = np.array([crc32(word.encode()) for word in self.vocabulary], np.uint32)
            return np.array(find_repeats([streams[n] for n in seniority], fixed))

        twins, shared = index.kept(digest(VERSION, [self.works[n].work.id for n in seniority]), compare).reshape(2, -1)
        self.twins, self._shared = np.empty_like(units), np.empty(len(units))
        self.twins[units] = np.where(twins == OWN, OWN, units[twins.astype(int)])
        self._shared[units] = shared
        self.counted = self.lengths * (self.twins == OWN)
        """How many words of each unit count."""
        self.work_words = np.bincount(self.work_of, self.counted).astype(int)

    def find(self, words: frozenset[str]) -> tuple[Found, Array]:
        """With whether each has another sense where it stands. Those in repeated units are among them."""
        works, counts, rows = self._index.postings(list(self._index.numbers(words).values()), self.work_numbers)
        offsets = self.work_firsts[[self.work_numbers[work] for work in works]]
        places = rows[:, 0] + np.repeat(offsets, counts)
        order = np.argsort(places)
        places, rows = places[order], rows[order]
        units = np.searchsorted(self.firsts, places, "right") - 1
        return Found(places, units, rows[:, 1], self.stream[places]), rows[:, 2].astype(bool)

    def uses(self, words: frozenset[str]) -> tuple[Found, Found]:
        """The occurrences that count; and those left out for having another sense."""
        found, other_sense = self.find(words)
        counted = self.twins[found.units] == OWN
        return found.where(counted & ~other_sense), found.where(counted & other_sense)

    def count(self, words: frozenset[str]) -> int:
        """Of their uses. It is kept, since the Atlas opens with the same few dozen each time."""
        if words not in self._counts:
            self._counts[words] = len(self.uses(words)[0].places)
        return self._counts[words]

    def unit_of(self, section: str) -> int | None:
        work, _, number = section.partition(":unit-")
        if (at := self.work_numbers.get(work)) is None or not (number.isdecimal() and len(number) < 9):
            return None
        return int(self.first_units[at]) + int(number) - 1 if 0 < int(number) <= self.works[at].work.units else None

    def section_of(self, unit: int) -> str:
        at = self.work_of[unit]
        return f"{self.works[at].work.id}:unit-{unit - self.first_units[at] + 1}"

    def around(self, places: Array, step: int, most: int) -> Array:
        """A row of the places to one side of each, nearest first. Past its sentence each is that of a BREAK."""
        near = np.clip(places[:, None] + step * np.arange(1, most + 1), 0, len(self.stream) - 1)
        return near * np.logical_and.accumulate(self.stream[near] != BREAK, axis=1)

    @cached_property
    def frequencies(self) -> Array:
        counts = np.zeros(len(self.vocabulary), int)
        kept = np.repeat(self.twins == OWN, np.diff(self.firsts, append=len(self.stream)))
        for start, end in zip(self.work_firsts, self.work_firsts[1:], strict=False):
            np.add.at(counts, self.stream[start:end][kept[start:end]], 1)
        return counts

    @cached_property
    def alphabetical(self) -> Array:
        """Each word's rank."""
        return np.argsort(sorted(range(len(self.vocabulary)), key=self.vocabulary.__getitem__))

    @cached_property
    def date_groups(self) -> tuple[list[Dated | None], Array]:
        """The distinct dates, and each unit's place among them."""
        numbers: dict[Dated | None, int] = {}
        groups = np.array([numbers.setdefault(date, len(numbers)) for date in self.dates])
        return list(numbers), groups

    @cached_property
    def authors(self) -> list[Placed]:
        """A work by each, from the one who has most words here."""
        words = Counter[str]()
        for placed, count in zip(self.works, self.work_words.tolist(), strict=True):
            words[placed.author] += count
        works = {placed.author: placed for placed in self.works}
        return [works[author] for author, _ in words.most_common()]

    @cached_property
    def remarks(self) -> list[str]:
        """What was left out as a repeat, and what overlap remains."""
        sources, said = defaultdict(list), []
        for unit in np.flatnonzero(self.twins != OWN):
            sources[self.work_of[unit]].append(self.works[self.work_of[self.twins[unit]]].work.label)
        twice = np.bincount(self.work_of, self.counted * self._shared) / np.maximum(self.work_words, 1)
        same = np.bincount(self.work_of, (self.lengths - self.counted) * self._shared)
        for number, (work, *_) in enumerate(self.works):
            if titles := sources.get(number):
                others = listed("another edition" if t == work.label else t for t in dict.fromkeys(titles))
                part = "all of it" if len(titles) == work.units else f"{len(titles)} of its {work.extent}"
                likeness = same[number] / max(np.sum(self.lengths[self.work_of == number]) - self.work_words[number], 1)
                varied = f" (about {likeness:.0%} the same wording)" if likeness < 1 - _WORTH_SAYING else ""
                said.append(f"{work.label}: {part} also in {others}{varied}, and counted only there.")
            if twice[number] >= _WORTH_SAYING:
                said.append(f"{work.label}: about {twice[number]:.0%} of what is counted is in another work too.")
        return said


def _seniority(placed: Placed) -> tuple[object, ...]:
    """Of two works that share a text, it is counted in the one completed first; then in the more finely divided."""
    latest = max((period(date.edtf).first for date in placed.dates if date), default=None)
    return latest is None, latest, -placed.work.units, placed.work.id
