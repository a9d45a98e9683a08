"""Fits the weights of `research.retrieval.pairs`: a softmax over each question's pairs of passages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bhashya.evaluation.pool import Row
from bhashya.home import Home
from bhashya.research.retrieval.finding import catalogue_of
from bhashya.research.retrieval.gathering import Gathering
from bhashya.research.retrieval.pairs import Array, Signs
from bhashya.research.retrieval.wording import Asked

_SHRINKING = 0.05
_FOLDS = 5


class Case(NamedTuple):
    signs: Array
    """A row for each pair."""
    pairs: Array
    """Which passages are in each pair."""
    gold: Array


def case_of(home: Home, row: Row) -> tuple[list[str], Case]:
    asked, catalogue = Asked(row.question.text), catalogue_of(home)
    found = Gathering(catalogue, asked, (), 10)
    signs, (one, other) = Signs(asked, found.texts, found.rarity), np.triu_indices(len(found.texts), 1)
    columns = {name: values[one] + values[other] for name, values in signs.alone().items()}
    columns |= {name: values[one, other] for name, values in signs.paired().items()}
    titles = [catalogue.index.section(passage.section).title for passage in found.passages]
    gold, each = [bool(row.labels and title in row.labels.titles) for title in titles], np.eye(len(titles))
    return list(columns), Case(np.stack(list(columns.values()), 1), each[one] + each[other], np.array(gold, float))


def chances(case: Case, weights: Array) -> Array:
    odds = np.exp((scores := case.signs @ weights) - scores.max())
    return np.asarray(odds / odds.sum())


def fitted(cases: Sequence[Case]) -> Array:
    """By Newton's method, in short steps at first."""
    weights = np.zeros(cases[0].signs.shape[1])
    usable = [(case, case.signs[(case.pairs @ case.gold).argmax()]) for case in cases if case.gold.sum() == 2]
    for step in (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1, 1, 1, 1):
        slope, curve = _SHRINKING * weights, _SHRINKING * np.eye(len(weights))
        for case, gold in usable:
            mean = (chance := chances(case, weights)) @ case.signs
            slope += mean - gold
            curve += (case.signs.T * chance) @ case.signs - np.outer(mean, mean)
        weights -= step * np.linalg.solve(curve, slope)
    return weights


def fit(home: Home, rows: Sequence[Row]) -> None:
    made = [case_of(home, row) for row in rows]
    cases, recalls = [case for _, case in made], []
    for fold in range(_FOLDS):
        weights = fitted([case for at, case in enumerate(cases) if at % _FOLDS != fold])
        recalls += [c.gold[(-chances(c, weights) @ c.pairs).argsort()[:5]].sum() / 2 for c in cases[fold::_FOLDS]]
    print(f"Gathered {np.mean([case.gold.sum() / 2 for case in cases]):.1%} of the gold paragraphs.")
    print(f"Recall@5 by {_FOLDS}-fold cross-validation: {np.mean(recalls):.1%}.")
    print("WEIGHTS =", dict(zip(made[0][0], fitted(cases).round(2).tolist(), strict=True)))
