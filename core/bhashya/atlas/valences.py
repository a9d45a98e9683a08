"""One valence for each use, from everything that has been said of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bhashya.counting.corpus import Corpus, Found
from bhashya.counting.repeats import OWN
from bhashya.ledger.sayings import Saying, Sayings
from bhashya.texts.motifs import Lexicon, motif_of, word_key
from bhashya.texts.normal import WORD

VALENCES = ("liberatory", "destructive", "ambiguous", "disputed", "unmarked", "unread")
SOURCES = ("scholar", "model", "built-in", "nobody")
"""Each outranks those after it."""
MACHINES = ("model", "built-in")
OUT = ("rejected", "superseded")


class Charge(NamedTuple):
    valence: str
    source: str

    @property
    def code(self) -> int:
        return VALENCES.index(self.valence) * len(SOURCES) + SOURCES.index(self.source)


UNREAD = Charge("unread", "nobody")
CHARGES = [Charge(valence, source) for valence in VALENCES for source in SOURCES]
"""In the order of their codes."""


class Said(NamedTuple):
    of_uses: dict[int, list[Saying]]
    """By the use's place in the stream."""
    elsewhere: list[Saying]
    """Findings on the motif at passages that have none of its counted words."""


def tally(charges: dict[Charge, int]) -> dict[tuple[str, str], int]:
    """With the two readers together as "machine"."""
    counts = Counter[tuple[str, str]]()
    for (valence, source), number in charges.items():
        counts[valence, "machine" if source in MACHINES else source] += number
    return counts


def source_of(saying: Saying) -> str:
    return "scholar" if saying.standing != "unreviewed" else "model" if saying.by == "model" else "built-in"


def charge_of(sayings: Sequence[Saying]) -> Charge:
    """The highest source speaks. A mere count of the word yields to anything that weighs it."""
    if not (left := [saying for saying in sayings if saying.standing not in OUT]):
        return UNREAD
    left = [saying for saying in left if not saying.only_counts] or left
    source = min(map(source_of, left), key=SOURCES.index)
    left = [saying for saying in left if source_of(saying) == source]
    valences: set[str] = {saying.valence for saying in left if saying.standing != "contested"}
    if source != "scholar":  # a machine that saw no cue once does not dispute one that it saw another time
        valences = valences - {"unmarked"} or valences
    return Charge(valences.pop() if len(valences) == 1 else "disputed", source)


def gather(store: Sayings, corpus: Corpus, found: Found, name: str, lexicon: Lexicon) -> Said:
    """`found` includes the uses in repeated units, whose readings pass to the unit that is counted."""
    words = [corpus.vocabulary[word] for word in np.unique(found.words)]
    # A reading made before a word changed families knows it by its old one.
    names = {word: {name, word, motif_of(word), lexicon.motif_of(word)} for word in words}
    known_by = {motif: {motif, *map(word_key, WORD.findall(motif))} for motif in store.motifs()}
    fitting = {m: fit for m, keys in known_by.items() if (fit := {w for w in words if keys & names[w]}) or m == name}
    said = Said(defaultdict(list), [])
    bounds = np.searchsorted(found.units, np.arange(len(corpus.firsts) + 1)).tolist()
    for saying in _barred(store.on(fitting)):
        if (unit := corpus.unit_of(saying.section)) is None:
            continue
        first, last = bounds[unit] + np.searchsorted(
            found.starts[bounds[unit] : bounds[unit + 1]], (saying.start, saying.end)
        )
        inside = {at: corpus.vocabulary[found.words[at]] for at in range(first, last)}
        uses = [at for at, word in inside.items() if word in fitting[saying.motif]]
        # Code quotes a whole clause, but its cue belongs to one word of it.
        uses = [at for at in uses if word_key(saying.word) in ("", inside[at])]
        uses = [twin for at in uses if (twin := _counted(corpus, found, bounds, at)) is not None]
        for at in uses:
            said.of_uses[int(found.places[at])].append(saying)
        if not uses and saying.motif == name and saying.standing not in OUT and saying.by != "code":
            said.elsewhere.append(saying)
    return said


def _barred(sayings: list[Saying]) -> list[Saying]:
    """A rejection takes with it any unjudged saying of the same valence on the same words."""
    out = defaultdict(list)
    for saying in sayings:
        if saying.standing in OUT:
            out[saying.section, saying.motif, saying.valence].append(saying)
    return [
        s
        for s in sayings
        if s.standing != "unreviewed"
        or not any(o.start < s.end and s.start < o.end for o in out.get((s.section, s.motif, s.valence), ()))
    ]


def _counted(corpus: Corpus, found: Found, bounds: list[int], at: int) -> int | None:
    """The use itself or, in a repeated unit, the one with the same word and neighbours in the unit that counts."""
    if (twin := corpus.twins[found.units[at]]) == OWN:
        return at
    there = np.arange(bounds[twin], bounds[twin + 1])
    there = there[found.words[there] == found.words[at]]
    places = found.places[[at, *there]]
    near = corpus.stream[np.hstack([corpus.around(places, step, 3) for step in (-1, 1)])]
    agreement = (near[1:] == near[0]).sum(axis=1)
    if not len(there) or agreement.max() < 3:
        return None
    best = there[agreement == agreement.max()]
    # A refrain has the same neighbours each time, so its turn decides.
    unit = found.units[at]
    earlier = np.count_nonzero(found.words[bounds[unit] : at] == found.words[at])
    return _counted(corpus, found, bounds, int(best[np.abs(np.searchsorted(there, best) - earlier).argmin()]))
