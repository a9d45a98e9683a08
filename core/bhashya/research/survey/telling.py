"""A survey's sentences. They hold no quotation marks: only excerpts quote."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from bhashya.counting.company import companions
from bhashya.counting.corpus import Corpus
from bhashya.counting.frequency import by_date
from bhashya.reading.wording import count, listed
from bhashya.research.survey.examples import Examples
from bhashya.research.survey.scope import few, plural
from bhashya.research.survey.spread import Group, Spread

LONGEST_READING = 449
_COMPANIONS = 5
_NOTABLE = 0.04
"""Of the uses. A stance in fewer says nothing of the motif."""
_DEEDS = {"agent of harm": "a cause of harm", "agent of good": "a cause of good"}


def extent(group: Group, with_language: bool = False) -> str:
    """Such as "103 English poems"."""
    kinds = sorted({placed.work.unit_kind for placed in group.works})
    noun = kinds[0] if len(group.units) == 1 else listed(map(plural, kinds)) if len(kinds) < 3 else "texts"
    if with_language:
        noun = f"{group.language} {noun}" if group.language else f"{noun} of no stated language"
    return f"{len(group.units):,} {noun}"


def coverage(spread: Spread, languages: Sequence[Group], of: str = "") -> str:
    many = len(languages) > 1
    return listed(
        f"{spread.holding(group)} of {extent(group, many)}{of} ({count(spread.rate(group).uses, 'use')})"
        for group in languages
        # A bare word is of one language.
        if spread.motif.is_family or spread.holding(group) or not any(map(spread.holding, languages))
    )


def subject(spread: Spread) -> str:
    name, words, is_family = spread.motif
    return f"The {name} motif" if is_family else f"The word {name}{', singular or plural,' * (len(words) > 1)}"


def reading(spread: Spread, examples: Examples, languages: Sequence[Group], books: Sequence[Group]) -> str:
    """The coverage and what it leaves out always; the rest as far as there is room."""
    where = f" of {books[0].label}" if len(books) == 1 and len(books[0].label) < 120 else ""
    others = int(np.isin(spread.other_senses.units, np.concatenate([book.units for book in books])).sum())
    left_out = f", leaving out {others} in set phrases or other senses" * bool(others)
    said = f"{subject(spread)} is in {coverage(spread, languages, where)}{left_out}."
    main = max(languages, key=lambda group: (bool(spread.holding(group)), len(group.works), len(group.units)))
    peers = [book for book in books if book.language == main.language]
    uses = examples.within(*books)
    for more in (
        _books(spread, peers, main.language * (len(languages) > 1)) if books[1:] else _alone(spread, books[0]),
        _words(spread, [examples.within(group) for group in languages]),
        _company(spread, examples.within(*peers)),
        _absent(spread, books),
        _stances(examples, uses),
    ):
        said += f" {more}" if more and len(said) + len(more) < LONGEST_READING else ""
    return said


def _books(spread: Spread, books: Sequence[Group], language: str) -> str:
    """By uses to the word, as poems differ in length."""
    if len(books) < 2 or not any(map(spread.holding, books)):
        return ""

    def told(book: Group, unit: str = "") -> str:
        return f"{book.label} ({spread.holding(book)} of {extent(book)}; {spread.rate(book).value:.1f}{unit})"

    densest = max(books, key=lambda book: spread.rate(book).value)
    thinnest = min(filter(spread.holding, books), key=lambda book: spread.rate(book).value)
    said = f"{f'In {language} it' if language else 'It'} is densest in {told(densest, ' per 10,000 words')}"
    return f"{said}{f', sparsest in {thinnest.label} ({spread.rate(thinnest).value:.1f})' * (thinnest is not densest)}."


def _alone(spread: Spread, book: Group) -> str:
    dated = f" ({book.works[0].span})" if len(book.works) == 1 else ""
    return f"That is {spread.rate(book).value:.1f} uses per 10,000 words{dated}."


def _absent(spread: Spread, books: Sequence[Group]) -> str:
    absent = [book.label for book in books if not spread.holding(book)]
    return f"It is absent from {few(absent, 2)}." if absent else ""


def _words(spread: Spread, languages: Iterable[list[int]]) -> str:
    tallies = [Counter(spread.corpus.vocabulary[word] for word in spread.uses.words[uses]) for uses in languages]
    chief = [pair for tally in tallies for pair in tally.most_common(4 if len(tallies) == 1 else 2)]
    lead = "Chief words" if len(chief) < sum(map(len, tallies)) else "Words"
    return f"{lead}: {', '.join(f'{word} {number}' for word, number in chief)}."


def _company(spread: Spread, uses: list[int]) -> str:
    """What is said with a motif tells more of it than how often it comes."""
    found = companions(spread.corpus, spread.uses.where(np.array(uses, int)), _COMPANIONS) if uses else []
    return f"Often near it: {', '.join(each.word for each in found)}." if found else ""


def _stances(examples: Examples, uses: list[int]) -> str:
    cued = [use for at in uses if (use := examples.cues.get(at)) and use.valence in {"liberatory", "destructive"}]
    stances = Counter(use.stance or "" for use in cued if not use.is_faint)
    least = max(2, _NOTABLE * len(uses))
    if not (told := [f"{_DEEDS.get(s, s)} in {number}" for s, number in stances.most_common(2) if number >= least]):
        return ""
    return f"By grammar's cues it is {listed(told)} of these uses."


def over_time(spread: Spread, corpus: Corpus, language: str) -> str:
    """`corpus` is of one language."""
    periods = [p for p in by_date(corpus, corpus.uses(spread.motif.words)[0])[0] if not p.thin]
    within = f" in {language}" if language else ""
    if len(periods) < 2:
        return f"Too little{within} is dated to show a change over time."
    low, high = (pick(periods, key=lambda period: period.rate.value).rate for pick in (min, max))
    sure = "is more than chance would give" if low.interval[1] < high.interval[0] else "could be chance"
    rates = "; ".join(f"{period.label}: {period.rate.value:.1f}" for period in periods)
    return (
        f"Uses per 10,000 words{within}, by date of composition or else publication, where there is text enough: "
        f"{rates}. The gap between the highest and the lowest {sure}, though it may reflect genre and not date."
    )
