"""Scores texts two at a time, since the evidence for a question often lies half in one and half in another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bhashya.research.retrieval.wording import Asked, Rarity, Text

Array = NDArray[np.float64]

# Fitted by `python -m benchmarks.retrieval FILE --fit`. Each of `alone` counts for both texts of a pair.
WEIGHTS = {
    "covered": 1.04,
    "repeated": 1.27,
    "names": -1.06,
    "in_one_sentence": 2.04,
    "phrases": -4.5,
    "named": 1.88,
    "title_asked": 3.0,
    "together": 11.27,
    "names_together": 6.51,
    "phrases_together": 9.19,
    "titles_together": -2.03,
    "link": 2.39,
    "partial_link": 1.69,
    "link_from_named": -0.29,
    "link_from_covering": 2.82,
    "both_named": 3.12,
    "shared_name": 3.46,
    "alike_titles": 0.1,
}

# These are set by judgement, since the benchmark has no long texts. A book answers many a question in one place, so
# a passage from it must do well alone.
_EXTRACTS_TITLE = 0.2
_EXTRACT_ALONE = {"repeated": 8, "phrases": 5, "names": 4}


class Signs:
    """What speaks for each text, and for each pair."""

    def __init__(self, asked: Asked, texts: Sequence[Text], rarity: Rarity) -> None:
        self._asked, self._texts, self._rarity = asked, texts, rarity
        self._weights = _shares([rarity(term) for term in asked.typed])
        self._name_weights = _shares(self._weights * [term in asked.names for term in asked.typed])
        counts = np.array([[text.counts.get(term, 0) for term in asked.typed] for text in texts], float)
        self._counts, self._holds = counts, np.minimum(counts, 1)
        self._focus = np.array([_EXTRACTS_TITLE if text.is_extract else 1 for text in texts])
        self._titled = self._table(text.title for text in texts) * self._focus[:, None]
        self._named = self._named_by_question() * self._focus
        self._phrase_weights = _shares([min(map(rarity, pair)) + 0.1 for pair in asked.pairs])
        phrases = [f" {first} {second} " for first, second in asked.pairs]
        self._phrases = np.array([[phrase in text.line for phrase in phrases] for text in texts], float)

    def alone(self) -> dict[str, Array]:
        texts, rarity = self._texts, self._rarity
        lengths = np.array([text.counts.total() + 1 for text in texts])
        damping = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
        weight = dict(zip(self._asked.typed, self._weights.tolist(), strict=True))
        terms = frozenset(weight)
        sentences = [max(sum(map(weight.__getitem__, terms & each)) for each in text.sentences) for text in texts]
        titles = np.array([sum(map(rarity, text.title)) for text in texts])
        asked_of_title = self._titled @ np.array([rarity(term) for term in weight])
        return {
            "covered": self._holds @ self._weights,
            "repeated": self._counts / (self._counts + damping[:, None]) @ self._weights,
            "names": self._holds @ self._name_weights,
            "in_one_sentence": np.array(sentences, float),
            "phrases": self._phrases @ self._phrase_weights,
            "named": self._named,
            "title_asked": asked_of_title / np.maximum(titles, 1e-9),
        }

    def paired(self) -> dict[str, Array]:
        exact, partial = self.links()
        covered, named = self._holds @ self._weights, self._named
        # A link is worth more from a text that the question is about, to one that the question does not name.
        onward = np.maximum(exact, partial**2) * (1 - named)
        return {
            "together": _union(self._holds, self._weights),
            "names_together": _union(self._holds, self._name_weights),
            "phrases_together": _union(self._phrases, self._phrase_weights),
            "titles_together": _union(self._titled, self._weights),
            "link": _either(exact),
            "partial_link": _either(partial),
            "link_from_named": _either(onward * named[:, None]),
            "link_from_covering": _either(onward * (covered / max(covered.max(), 1e-9))[:, None]),
            "both_named": np.outer(named, named) * (self._titled @ self._titled.T == 0),
            "shared_name": self.shared_names(),
            "alike_titles": np.minimum(self._titled @ self._titled.T, 1),
        }

    def promise(self) -> Array:
        """Each text's score if its partner added nothing."""
        signs = self.alone()
        return weighed(signs | {"together": signs["covered"], "phrases_together": signs["phrases"]})

    def links(self) -> tuple[Array, Array]:
        """Whether the row's text gives the column's title; and how much of it, beyond the question's own words."""
        texts, rarity = self._texts, self._rarity
        called = defaultdict(list)
        for at, text in enumerate(texts):
            for name in dict.fromkeys((text.short_name, text.name)):
                called[name.partition(" ")[0]].append((name, at))
        exact = np.zeros((len(texts), len(texts)))
        for at, text in enumerate(texts):
            for name, other in chain.from_iterable(called[first] for first in text.capitals & called.keys()):
                if text.calls(name) and f" {name} " not in f" {text.name} ":
                    exact[at, other] = min(sum(map(rarity, name.split())), 1)
        parts = [{t: rarity(t) for t in text.name.split() if t not in self._asked.typed} for text in texts]
        columns = {term: at for at, term in enumerate(dict.fromkeys(term for part in parts for term in part))}
        titles = _matrix(parts, columns)
        said = _matrix([dict.fromkeys(text.names.difference(text.title), 1) for text in texts], columns)
        return exact * self._focus, said @ titles.T / np.maximum(titles.sum(1), 1) * self._focus

    def shared_names(self) -> Array:
        """How rare the names are that two texts share and the question lacks."""
        names = [text.names.union(text.name.split()).difference(self._asked.stems) for text in self._texts]
        counts = Counter(name for some in names for name in some)
        shared = sorted(name for name, count in counts.items() if count > 1)
        held = _matrix([dict.fromkeys(some, 1) for some in names], {name: at for at, name in enumerate(shared)})
        # A high power lets the rarest name decide, and one that many of these texts share joins no two of them.
        strength = np.array([self._rarity(name) ** 4 / (counts[name] - 1) for name in shared])
        return np.asarray(((held * strength) @ held.T) ** 0.25)

    def _named_by_question(self) -> Array:
        """A title within a longer one that the question gives is not meant."""
        line = self._asked.line
        given = [next((n for n in (t.name, t.short_name) if n and f" {n} " in line), "") for t in self._texts]
        meant = {n for n in given if n and not any(n != o and f" {n} " in f" {o} " for o in set(given))}
        return np.array([self._as_name(name) if name in meant else 0 for name in given], float)

    def _as_name(self, name: str) -> float:
        terms = name.split()
        return min(sum(map(self._rarity, terms)), 1) * (0.5 if self._asked.names.isdisjoint(terms) else 1)

    def _table(self, rows: Iterable[Sequence[str]]) -> Array:
        return np.array([[term in row for term in self._asked.typed] for row in rows], float)


def ordered(asked: Asked, texts: Sequence[Text], rarity: Rarity, priors: Sequence[float]) -> list[tuple[int, float]]:
    """The best pair, then the rest by the chance that each belongs to the right pair. Scores never rise."""
    if len(texts) < 2:
        return [(0, 1.0)] * len(texts)
    signs = Signs(asked, texts, rarity)
    each = signs.alone()
    extra = sum(weight * each[name] for name, weight in _EXTRACT_ALONE.items())
    alone = weighed(each) + priors + np.mean([text.is_extract for text in texts]) * extra
    scores = weighed(signs.paired()) + alone[:, None] + alone
    np.fill_diagonal(scores, -np.inf)
    odds = np.exp(scores - scores.max())
    chances = 2 * odds.sum(1) / odds.sum()
    best = sorted(divmod(int(scores.argmax()), len(texts)), key=lambda at: -chances[at])
    order = dict.fromkeys([*best, *np.argsort(-chances, kind="stable").tolist()])
    return list(zip(order, np.sort(chances)[::-1].tolist(), strict=True))


def weighed(signs: Mapping[str, Array]) -> Array:
    return np.asarray(sum(WEIGHTS[name] * values for name, values in signs.items()))


def _shares(values: Sequence[float] | Array) -> Array:
    return np.asarray(np.divide(values, max(float(np.sum(values)), 1e-9)))


def _union(holds: Array, weights: Array) -> Array:
    each = holds @ weights
    return np.asarray(each[:, None] + each - (holds * weights) @ holds.T)


def _either(directed: Array) -> Array:
    return np.maximum(directed, directed.T)


def _matrix(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int]) -> Array:
    table = np.zeros((len(rows), len(columns)))
    for at, row in enumerate(rows):
        for term in row.keys() & columns.keys():
            table[at, columns[term]] = row[term]
    return table
