"""The words that stand near a motif more often than their frequency in the same texts would have them."""

from typing import NamedTuple

import numpy as np

from bhashya.counting.corpus import Corpus, Found
from bhashya.counting.index import BREAK, Array
from bhashya.texts.motifs import is_common

WINDOW = 5
"""Words to each side, within the sentence."""
FEWEST = 3
LEAST_G2 = 10.83
"""What chance alone would pass once in a thousand times."""


class Companion(NamedTuple):
    word: str
    lines: int
    units: int
    near: int
    """How many of its occurrences lie near the motif."""
    expected: float
    everywhere: int
    g2: float


def windows(corpus: Corpus, places: Array) -> Array:
    return np.hstack([corpus.around(places, step, WINDOW) for step in (-1, 1)])


def companions(corpus: Corpus, uses: Found, most: int) -> list[Companion]:
    """By log-likelihood. One unit's refrain is no habit of the author's, so a word must be in two, if there are two."""
    places = windows(corpus, uses.places)
    beside = corpus.stream[places]
    # Where two windows overlap, a word is counted once.
    ordered = np.sort(places, axis=None)
    near = np.bincount(corpus.stream[ordered[np.diff(ordered, prepend=-1) > 0]], minlength=len(corpus.vocabulary))
    everywhere = corpus.frequencies.copy()
    for counts in (near, everywhere):
        counts[BREAK] = counts[uses.words] = 0
    size, total = near.sum(), everywhere.sum()
    words = np.flatnonzero((near >= FEWEST) & (near * total > everywhere * size))
    scores = log_likelihood(near[words], everywhere[words], size, total)
    found: list[Companion] = []
    fewest_units = min(len(np.unique(uses.units)), 2)
    for at in np.argsort(-scores, kind="stable"):
        number, word = words[at], corpus.vocabulary[words[at]]
        if scores[at] < LEAST_G2 or len(found) == most:
            break
        if is_common(word) or word.isdecimal():
            continue
        lines = np.unique(np.flatnonzero(beside == number) // (2 * WINDOW))
        if (units := len(np.unique(uses.units[lines]))) >= fewest_units:
            often = int(everywhere[number])
            expected = float(often * size / total)
            found.append(Companion(word, len(lines), units, int(near[number]), expected, often, float(scores[at])))
    return found


def log_likelihood(near: Array, everywhere: Array, size: int, total: int) -> Array:
    """Dunning's G², for a word near the motif or not, against all other words."""
    observed = np.array([near, everywhere - near, size - near, total - size - everywhere + near], float)
    others = total - everywhere
    expected = np.array([everywhere * size, everywhere * (total - size), others * size, others * (total - size)])
    ratios = np.divide(observed * total, expected, out=np.ones_like(observed), where=observed > 0)
    scores: Array = 2 * (observed * np.log(ratios)).sum(axis=0)
    return scores
