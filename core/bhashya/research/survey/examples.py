"""The passages that stand for a motif, and the cues on its uses."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bhashya.counting.census import Census
from bhashya.records.reading import Excerpt
from bhashya.research.survey.spread import Group, Spread
from bhashya.texts.motifs import Use, whole_thought
from bhashya.texts.normal import WORD
from bhashya.texts.segments import sentences

_EXAMPLES = 3
_TRIED = 8
_LONGEST = 150
_ENOUGH_WORDS = 6
_NO_WORK = "none"
"""Most uses have no cue, and reading them all would take longer than the counting."""


class Examples:
    """A use is known by its place in the spread's `uses`."""

    def __init__(self, census: Census, spread: Spread) -> None:
        self._census, self._spread = census, spread
        self.cues = self._cues() if spread.motif.is_family else {}

    def _cues(self) -> dict[int, Use]:
        """What the grammar shows of the uses that it marks, less any valence that a scholar has turned down."""
        home, corpus, uses, name = self._census.home, self._spread.corpus, self._spread.uses, self._spread.motif.name
        places = {pair: at for at, pair in enumerate(zip(uses.units.tolist(), uses.starts.tolist(), strict=True))}
        out = [saying for saying in home.sayings.on([name]) if saying.standing in {"rejected", "superseded"}]
        cues, works = {}, [p.work.id for p, words in zip(corpus.works, corpus.work_words, strict=True) if words]
        for work, number, _, use in home.concordance.hits(name, works, home.families.lexicon(), plain_in=_NO_WORK):
            section = f"{work}:unit-{number}"
            barred = any((s.section, s.valence) == (section, use.valence) and s.start <= use.start < s.end for s in out)
            if (at := places.get((corpus.unit_of(section), use.start))) is not None and not barred:
                cues[at] = use
        return cues

    def within(self, *groups: Group) -> list[int]:
        return np.flatnonzero(np.isin(self._spread.uses.units, np.concatenate([g.units for g in groups]))).tolist()

    def chosen(self, groups: Sequence[Group]) -> tuple[Excerpt, ...]:
        """From the books where it is densest: one to a book if it can be, and one from a second language."""
        spread = self._spread
        groups = sorted(filter(spread.holding, groups), key=lambda group: -spread.rate(group).interval[0])
        main = Counter(group.language for group in groups).most_common(1)[0][0]
        ours, others = ([g for g in groups if (g.language == main) == is_main] for is_main in (True, False))
        groups = [*ours[: _EXAMPLES - 1], *others, *ours[_EXAMPLES - 1 :]]
        taken: dict[int, Excerpt] = {}
        for group in (groups * _EXAMPLES)[: _EXAMPLES * 2]:
            left = [at for at in self.within(group) if spread.uses.units[at] not in taken]
            if left and len(taken) < _EXAMPLES:
                tried = {at: self._excerpt(at) for at in sorted(left, key=self._promise, reverse=True)[:_TRIED]}
                best = max(tried, key=lambda at: _is_whole(tried[at]))
                taken[int(spread.uses.units[best])] = tried[best]
        return tuple(taken.values())

    def _promise(self, at: int) -> float:
        """A figure or a strong cue, in a poem that dwells on the motif, and in the motif's own word."""
        spread, use = self._spread, self.cues.get(at)
        marks = 2 * use.figurative + use.strength * (not use.is_faint) if use else 0
        is_own = spread.corpus.vocabulary[spread.uses.words[at]].startswith(spread.motif.name)
        return float(marks + min(spread.by_unit[spread.uses.units[at]], 4) / 2 + 2 * is_own)

    def _excerpt(self, at: int) -> Excerpt:
        corpus, uses = self._spread.corpus, self._spread.uses
        unit, start = uses.units[at], int(uses.starts[at])
        cutter = self._census.cutter(corpus.works[corpus.work_of[unit]].work, corpus.section_of(unit))
        text, use = cutter.unit.text, self.cues.get(at)
        sentence = next(span for span in sentences(text) if span[1] > start)
        word = next(word.span() for word in WORD.finditer(text, *sentence) if word.end() > start)
        phrase = (use.phrase_start, use.phrase_end) if use else word
        quoted = whole_thought(text, sentence, phrase, _LONGEST)
        return cutter.cut(*(whole_thought(text, sentence, phrase, 3 * _LONGEST) if quoted == word else quoted))


def _is_whole(excerpt: Excerpt) -> tuple[bool, int]:
    """Of a size worth quoting; and beginning and ending where a sentence does."""
    quote, rest = excerpt.quote, excerpt.context[excerpt.span.end - excerpt.context_start :]
    edges = (not quote[0].islower()) + (quote[-1] == "?" or rest.startswith((".", "!", "।", "॥")))
    return len(quote.split()) >= _ENOUGH_WORDS and len(quote) <= _LONGEST, edges
