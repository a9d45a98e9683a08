"""Chooses a survey's themes, and sums them up."""

from collections.abc import Collection, Sequence
from functools import cache

from bhashya.counting.census import Census, Motif
from bhashya.home import Home
from bhashya.reading.wording import listed
from bhashya.records.reading import Observation
from bhashya.records.research import Themes
from bhashya.research.survey import telling
from bhashya.research.survey.examples import Examples
from bhashya.research.survey.keywords import marked
from bhashya.research.survey.scope import Scope, described, few, scope_of
from bhashya.research.survey.spread import Group, Spread, groups_of
from bhashya.texts.details import language_name
from bhashya.texts.motifs.lexicon import noun_forms

_MOST_THEMES = 10
_WIDEST = 7
_MOST_SUBJECTS = _MOST_MARKED = 5
_MOST_BOOKS = 9
_MOST_REMARKS = 4


def themes_of(home: Home, question: str, within: Collection[str]) -> Themes | None:
    census = Census(home)
    if not (scope := scope_of(census, question, within)) or not census.corpus(scope.works).counted.any():
        return None
    survey = _Survey(census, scope)
    return survey.of_motifs(list(scope.request.motifs.values())) if scope.request.motifs else survey.of_all()


class _Survey:
    def __init__(self, census: Census, scope: Scope) -> None:
        self._census, self._scope, self._corpus = census, scope, census.corpus(scope.works)
        self._books = groups_of(self._corpus, lambda placed: placed.author if scope.by_author else placed.work.label)
        self._languages = sorted(groups_of(self._corpus, lambda _: ""), key=lambda group: -len(group.works))
        self._where = described([placed for book in self._books for placed in book.works])
        self._examples = cache(lambda spread: Examples(census, spread))

    def of_all(self) -> Themes | None:
        families, books = self._census.home.families.lexicon().families, self._books
        spreads = [Spread(self._corpus, Motif(name, words, True)) for name, words in families.items() if words]
        least = min(2, sum(len(book.units) for book in books))
        spreads = [s for s in spreads if len(s.uses.units) > 1 and sum(map(s.holding, books)) >= least]
        if not spreads:
            return None
        abstract = self._scope.request.abstract
        spreads.sort(key=lambda spread: -spread.breadth(books, abstract))
        leanings = [(book, found) for book in books if (found := self._leanings(book, spreads))]
        leanings.sort(key=lambda pair: -pair[1][0].keyness(pair[0], self._languages, abstract))
        marks = [found[turn] for turn in (0, 1) for _, found in leanings if found[turn:]]
        own, against = marked(self._census, self._corpus, self._languages[0], spreads) if abstract else ([], [])
        # Verse names its subjects. In prose "love" and "death" are everywhere, and a book's own words tell more.
        in_verse = all(work.is_poetry for work in self._scope.works)
        widest = self._widest_first(spreads[: _MOST_SUBJECTS * in_verse if own else _WIDEST])
        own = [spread for spread in own if spread not in widest][: _MOST_MARKED if widest else _MOST_THEMES]
        named = [*widest, *own]
        chosen = list(dict.fromkeys([*named, *marks, *spreads]))[:_MOST_THEMES]
        chosen = chosen if own else self._widest_first(chosen)
        bias = "subjects over images" if abstract else "images over everyday words"
        said = []
        if widest:
            said.append(f"The chief recurring motifs in {self._where}, favouring {bias}, are {_names(widest)}.")
        if own:
            language = f"{self._languages[0].language or 'English'} " * (len(self._languages) > 1)
            whose = f"the {language}wording" + f" of {self._where}" * (not widest)
            said.append(f"Beside {len(against)} other books of the library, {whose} dwells most on {_names(own)}.")
        headline, first = " ".join(said), named[0]
        headline += (
            f" {telling.subject(first)} is in {telling.coverage(first, self._languages)}"
            f"{', not counting set phrases or other senses' * bool(len(first.other_senses.units))}."
        )
        if told := [f"{_names(found)} in {book.label}" for book, found in leanings]:
            headline += f" What sets one book apart from the others in its language: {'; '.join(told[:_MOST_BOOKS])}."
        how = (
            f"Motifs are the {len(families)} families of words in the lexicon, so a theme that has no such words is "
            "missed, and an old spelling or a character's name can mislead. They are chosen for their spread across "
            "books, or for marking one book."
        )
        if own:
            how = (
                f"Set beside: {few(sorted(work.label for work in against))}. A motif, or an English noun outside the "
                "lexicon, is named if it is widely spread and markedly denser than there. These are counts of words: "
                "a theme that is never named is missed, and a character's name can mislead."
            )
        return self._summed(headline, [self._theme(spread, self._languages, books) for spread in chosen], [how])

    def _leanings(self, book: Group, spreads: Sequence[Spread]) -> list[Spread]:
        scores = {spread: spread.keyness(book, self._languages, self._scope.request.abstract) for spread in spreads}
        return sorted(filter(scores.get, spreads), key=lambda spread: -scores[spread])[:2]

    def of_motifs(self, motifs: Sequence[Motif]) -> Themes | None:
        spreads = [Spread(self._corpus, motif) for motif in motifs[:_MOST_THEMES]]
        if not (found := self._widest_first([spread for spread in spreads if len(spread.uses.units)])):
            return None
        said = [f"{telling.subject(s)} is in {telling.coverage(s, self._languages)}." for s in found]
        said[0] = f"In {self._where}, t{said[0][1:]}"
        if others := sum(len(spread.other_senses.units) for spread in found):
            said.append(f"That leaves out {others} more in set phrases or other senses.")
        said += [f"{telling.subject(spread)} has no use that counts." for spread in spreads if spread not in found]
        themes = [self._theme(spread, self._languages, self._books) for spread in found]
        how = [_counted_as(spread) for spread in found]
        how += ["Each word is counted alone, and not as part of a phrase."] * (len(motifs) > 1)
        how += [f"Not counted: {few([m.name for m in motifs[_MOST_THEMES:]])}."] if motifs[_MOST_THEMES:] else []
        if len(found) == 1:
            said += self._in_detail(found[0])
            holding = [book for book in self._books if found[0].holding(book)] * (len(self._books) > 1)
            most = {book.label for book in sorted(holding, key=lambda b: -found[0].rate(b).uses)[: _MOST_THEMES - 1]}
            themes += [self._theme(found[0], [b], [b]) for b in holding if b.label in most and holding[1:]]
            how += [f"Only the {len(most)} books that use it most have an entry."] * (len(most) < len(holding))
        return self._summed(" ".join(said), themes, how)

    def _in_detail(self, spread: Spread) -> list[str]:
        """The bare word beside its family, and the change by date if that was asked."""
        said, name = [], spread.motif.name
        bare = Spread(self._corpus, Motif(name, noun_forms(name) & spread.motif.words, False))
        if spread.motif.is_family and 0 < len(bare.uses.units) < len(spread.uses.units):
            held = [group for group in self._languages if bare.holding(group)]
            where = f" in {held[0].language}" * (len(held) == 1 < len(self._languages))
            said.append(
                f"Counted so, the word {name} itself, with its plural, is in {telling.coverage(bare, held, where)}."
            )
        for group in filter(spread.holding, self._languages) if self._scope.request.over_time else ():
            corpus = self._census.corpus([work for work in self._scope.works if language_name(work) == group.language])
            said.append(telling.over_time(spread, corpus, group.language * (len(self._languages) > 1)))
        return said

    def _widest_first(self, spreads: Sequence[Spread]) -> list[Spread]:
        return sorted(spreads, key=lambda s: (-sum(map(s.holding, self._languages)), -len(s.uses.units)))

    def _theme(self, spread: Spread, languages: Sequence[Group], books: Sequence[Group]) -> Observation:
        examples, name = self._examples(spread), spread.motif.name
        excerpts = examples.chosen(books)[: None if books is self._books else 2]
        return Observation(
            id=Observation.id_for(f"theme:{name}" + ("" if books is self._books else f":{books[0].label}"), excerpts),
            kind="theme",
            by="code",
            motif=name,
            family=f"theme:{name}",
            excerpts=excerpts,
            reading=telling.reading(spread, examples, languages, books),
        )

    def _summed(self, headline: str, themes: list[Observation], how: list[str]) -> Themes:
        repeats = list(dict.fromkeys(self._corpus.remarks))
        scope = [
            f"Counted: {few([f'{book.label} ({telling.extent(book)})' for book in self._books])}.",
            *self._scope.remarks,
            *repeats[:_MOST_REMARKS],
            *[f"{len(repeats) - _MOST_REMARKS} more overlaps are listed in the Atlas."]
            * (len(repeats) > _MOST_REMARKS),
            "Notes and front matter are never counted, nor is a word in a set phrase or in another sense.",
            *["Each language is counted apart, so a poem and its translation count in both."]
            * bool(self._languages[1:]),
            *how,
        ]
        if unused := self._scope.request.unused:
            headline += f" The count takes no account of these words of the question: {few(unused)}."
        return Themes(headline=headline, scope=tuple(scope), themes=tuple(themes))


def _names(spreads: Sequence[Spread]) -> str:
    return listed(spread.motif.name for spread in spreads)


def _counted_as(spread: Spread) -> str:
    words = sorted({spread.corpus.vocabulary[word] for word in set(spread.uses.words.tolist())})
    return f"{telling.subject(spread)} is counted as {few(words, 20)}."
