"""What some books dwell on: the motifs and words that are denser in them than in the rest of the library."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bhashya.check.names import english_words
from bhashya.counting.census import Census, motif_named
from bhashya.counting.company import LEAST_G2, log_likelihood
from bhashya.counting.corpus import Corpus
from bhashya.counting.index import BREAK, Array
from bhashya.records.texts import Work
from bhashya.research.survey.spread import LEAST_SHARE, Group, Spread
from bhashya.texts.motifs import is_common
from bhashya.texts.motifs.lexicon import DETERMINERS, PREPOSITIONS, noun_forms

_MOST_BOOKS = 24
_FEWEST_BOOKS = 2
_FOR_A_MOTIF, _FOR_A_WORD = 1.5, 2.5
"""How many times as dense it must be. Among thousands of words, many are somewhat denser."""
_WORDS_TRIED = 40
_AS_A_NOUN = 0.3
_OPENERS = (DETERMINERS | PREPOSITIONS) - {"to"}


class Marked(NamedTuple):
    spreads: list[Spread]
    """The most marked first."""
    against: list[Work]


def marked(census: Census, corpus: Corpus, group: Group, spreads: Sequence[Spread]) -> Marked:
    """`group` is all of one language. There are none if the library has too little to set beside it."""
    if not (others := _others(census, corpus, group)):
        return Marked([], [])
    census.index.update([work.id for work in others])
    vocabulary = census.index.vocabulary()  # the other books may have added to the corpus's
    here, there = (_counts(census, works, len(vocabulary)) for works in ([p.work for p in group.works], others))

    def keyness(ours: Array, theirs: Array, ratio: float) -> Array:
        is_denser = ours * there.sum() >= ratio * theirs * here.sum()
        scores = log_likelihood(ours, ours + theirs, here.sum(), here.sum() + there.sum())
        return np.where(is_denser & (scores >= LEAST_G2), scores, 0)

    lexicon, scores = census.home.families.lexicon(), keyness(here, there, _FOR_A_WORD)
    # A word's number depends on which book was indexed first, and so must not settle a tie.
    keys = sorted((-scores[number], vocabulary[number]) for number in np.flatnonzero(scores))
    words = [word for _, word in keys if not lexicon.motif_of(word) and _is_plain_noun(word)][:_WORDS_TRIED]
    own = (Spread(corpus, motif_named(word, lexicon)) for word in dict.fromkeys(english_words()[w] for w in words))
    worth = {}
    for spread in [*spreads, *(each for each in own if not each.motif.is_family and _stands_as_noun(each))]:
        numbers = list(census.index.numbers(spread.motif.words).values())
        numbers = [number for number in numbers if number < len(vocabulary)]  # another run may be indexing
        score = float(keyness(here[numbers].sum(keepdims=True), there[numbers].sum(keepdims=True), _FOR_A_MOTIF)[0])
        # One story's matter is no theme of its collection.
        if score and spread.holding(group) >= max(min(2, len(group.units)), LEAST_SHARE * len(group.units)):
            worth[spread] = score**0.5 * spread.holding(group) * spread.worth(abstract=True)
    return Marked(sorted(worth, key=lambda spread: -worth[spread]), others)


def _others(census: Census, corpus: Corpus, group: Group) -> list[Work]:
    """One edition of each. Verse is set beside verse and prose beside prose if it can be, or genre would decide."""
    titles = {placed.work.title for placed in corpus.works}
    language = group.works[0].work.language or "en"
    shelf = (work for work in census.works() if (work.language or "en") == language and work.title not in titles)
    others = list({work.title: work for work in shelf}.values())
    forms = {placed.work.is_poetry for placed in group.works}
    alike = [work for work in others if work.is_poetry in forms]
    chosen = next((some for some in (alike, others) if len(some) >= _FEWEST_BOOKS), [])
    return sorted(chosen, key=lambda work: work.id)[:_MOST_BOOKS]


def _counts(census: Census, works: Sequence[Work], size: int) -> Array:
    """Of each word."""
    words = np.concatenate([census.index.stream(work.id).words for work in works])
    return np.bincount(words[words != BREAK], minlength=size)


def _is_plain_noun(word: str) -> bool:
    """In the singular or the plural. Counts know no capitals, so "china" is left out with the names."""
    base = english_words().get(word, "")
    is_name = not base.islower() or base.capitalize() in english_words()
    return len(base) > 2 and not is_name and not is_common(base) and word in noun_forms(base)


def _stands_as_noun(spread: Spread) -> bool:
    """Much of the time it follows a word such as "the" or "of", and unlike an adjective it ends its phrase."""
    corpus, places = spread.corpus, spread.uses.places
    before, after = ([corpus.vocabulary[word] for word in corpus.stream[places + step].tolist()] for step in (-1, 1))
    nouns = sum(one in _OPENERS and (not other or is_common(other)) for one, other in zip(before, after, strict=True))
    return nouns >= _AS_A_NOUN * len(places) > 0
