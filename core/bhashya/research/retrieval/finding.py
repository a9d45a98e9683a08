"""Ranks the library's passages, or any texts, for a question."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from bhashya.home import Home
from bhashya.research.retrieval.gathering import Gathering
from bhashya.research.retrieval.pairs import Signs, ordered
from bhashya.research.retrieval.subjects import Catalogue
from bhashya.research.retrieval.wording import Asked, Text, rarity, read
from bhashya.texts.normal import normalise
from bhashya.texts.search.index import Passage

_MOST_PAIRED = 300
_SAME = 0.8

_catalogue = lru_cache(maxsize=2)(Catalogue)


class Hit(NamedTuple):
    passage: Passage
    score: float
    """From 0 to 1. It compares the hits of one question, and says nothing of whether they answer it."""


def catalogue_of(home: Home) -> Catalogue:
    return _catalogue(home.index, home.graph)


def retrieve(home: Home, question: str, most: int, works: Collection[str] = ()) -> list[Hit]:
    """Best first, and the two of the best pair together. `works` limits it to those ids."""
    if most < 1 or not (asked := Asked(question)).typed:
        return []
    found = Gathering(catalogue_of(home), asked, works, most)
    hits: list[Hit] = []
    shown: list[set[tuple[str, str]]] = []
    for at, score in ordered(asked, found.texts, found.rarity, found.priors):
        wording = _wording(found.texts[at])
        if not any(len(wording & other) > _SAME * max(len(wording), len(other) / 2) for other in shown):
            hits.append(Hit(found.passages[at], score))
            shown.append(wording)
        if len(hits) == most:
            break
    return hits


def weights(home: Home, question: str) -> dict[str, float]:
    """The question's content stems, each with its rarity in the library, from 0 to 1."""
    catalogue = catalogue_of(home)
    return {term: catalogue.rarity(term) for term in Asked(question).typed}


def rank(question: str, texts: Sequence[tuple[str, str]], alone: bool = False) -> list[tuple[int, float]]:
    """(position, score) of each (title, text) that shares a term with the question, best first.

    With `alone`, none gains by what another adds to it: that is for choosing one sentence.
    """
    asked = Asked(question)
    every = read_all(asked, texts)
    holding = Counter(term for text in every for term in text.counts)
    among = cache(lambda term: rarity(holding[term], len(every)))
    if not (kept := [at for at, text in enumerate(every) if not asked.typed.keys().isdisjoint(text.counts)]):
        return []
    if alone or len(kept) > _MOST_PAIRED:  # pairs grow with the square
        promise = Signs(asked, [every[at] for at in kept], among).promise()
        singly = [(kept[at], float(promise[at])) for at in (-promise).argsort(kind="stable")]
        if alone:
            return singly
        kept = [at for at, _ in singly]
    paired = [every[at] for at in kept[:_MOST_PAIRED]]
    best = [(kept[at], score) for at, score in ordered(asked, paired, among, [0] * len(paired))]
    return best + [(at, 0.0) for at in kept[_MOST_PAIRED:]]


def read_all(asked: Asked, texts: Sequence[tuple[str, str]]) -> list[Text]:
    return [asked.heard_in(read(normalise(title), normalise(text))) for title, text in texts]


def _wording(text: Text) -> set[tuple[str, str]]:
    return set(pairwise(["", *text.line.partition("|")[2].split()]))
