"""How well a few sentences fit a question, by the library's measure of its words."""

from collections.abc import Collection, Sequence
from itertools import groupby

import regex

from bhashya.home import Home
from bhashya.records.base import Span
from bhashya.research.retrieval.aim import Aim
from bhashya.research.retrieval.finding import catalogue_of, read_all
from bhashya.research.retrieval.subjects import with_aliases
from bhashya.research.retrieval.wording import Asked, Text
from bhashya.texts.motifs import is_common

_VERB, _COMMON = 0.8, 0.4
_PHRASES = 0.3
_NAMES_ALONE = 0.6
_SIGN = 0.25
# What a question asks for, and the words in which a text tends to give it.
_SIGNS = {
    r"\bwhen\b|\b(?:what|which) (?:year|date)": r"\b[12]\d{3}\b",
    r"\bwhy\b": r"\b(?:because|reasons?|in order|so that|owing to|on account of|grounds?|pretext|purpose|motives?)\b",
}


class Fit:
    def __init__(self, home: Home, question: str, works: Collection[str] = ()) -> None:
        self._catalogue, self.asked = catalogue_of(home), Asked(question)
        self.aim = aim = Aim(self._catalogue, self.asked, works)
        self._known = self._catalogue.known(self.asked.text, True)
        typed = self.asked.typed.keys()
        self.topic = typed - aim.scope - aim.kinds or set(typed)
        self._weights = {term: aim.rarity(term) * self._firmness(term) for term in self.topic}
        # A name is one thing, however many words it has.
        for is_name, run in groupby(self.asked.stems, (self.asked.names & self.topic).__contains__):
            if is_name and (name := {term: aim.rarity(term) for term in run}):
                self._weights |= {term: max(name.values()) * w / sum(name.values()) for term, w in name.items()}
        pairs = (pair for pair in self.asked.pairs if typed >= set(pair) and pair[1] in self.topic)
        self._phrases = [f" {first} {second} " for first, second in pairs]
        owned = [pair for pair in self.asked.pairs if pair[0] == "s"]
        self._telling = [f" {first} {second} " for first, second in (*self.asked.telling, *owned)]
        self._signs = [sign for asks, sign in _SIGNS.items() if regex.search(asks, question, regex.I)]

    def _firmness(self, term: str) -> float:
        """A text that answers will often put "go" or "refuse" in other words."""
        if term not in self.asked.names and is_common(self.asked.typed[term].casefold()):
            return _COMMON
        return _VERB if term in self.asked.verbs else 1

    def _read(self, words: str, title: str = "") -> Text:
        return with_aliases(read_all(self.asked, [(title, words)])[0], self._known)

    def placed(self, words: str, title: str, span: Span | None) -> tuple[Text, float]:
        """As `Aim.placed`. A fact or a web page has no place in the library."""
        index = self._catalogue.index
        if not span or span.section.partition(":")[0] not in index.works:
            return self._read(words, title), 0
        section = index.section(span.section)
        title = title if index.works[section.work].units <= 1 else section.title
        return self.aim.placed(self._read(words, title), section, span.start, span.end)

    def touches_matter(self, words: str) -> bool:
        """Whether they have a word of the question that is no name, if it has any."""
        matter = self.topic - self.asked.names
        return not matter or not matter.isdisjoint(self._read(words).counts)

    def touches_names(self, words: str) -> bool:
        return not self.asked.names or not self.asked.names.isdisjoint(self._read(words).counts)

    def share(self, stems: Collection[str]) -> float:
        """Of the topic's weight."""
        return sum(weight for term, weight in self._weights.items() if term in stems) / (
            sum(self._weights.values()) or 1
        )

    def score(self, words: str) -> float:
        """The question's words count for more in one sentence, and more again in the question's order."""
        text = self._read(words)
        share = (self.share(text.counts) + max(map(self.share, text.sentences))) / 2
        phrases = sum(phrase in text.line for phrase in self._phrases) / max(len(self._phrases), 1)
        is_signed = any(regex.search(sign, words, regex.I) for sign in self._signs)
        is_signed |= any(phrase in text.line for phrase in self._telling)
        return (
            share * (1 + _PHRASES * phrases + _SIGN * is_signed) * (1 if self.touches_matter(words) else _NAMES_ALONE)
        )

    def best_of(self, text: str, ranges: Sequence[tuple[int, int]]) -> tuple[int, int]:
        """The first, if none fits. Of several that are as good, the middle one, which has context on both sides;
        of two, the earlier, as an opening says what the rest is about."""
        scores = [self.score(text[start:end]) for start, end in ranges] if ranges[1:] else [0]
        highest = max(scores)
        best = [each for each, score in zip(ranges, scores, strict=True) if score == highest]
        return best[(len(best) - 1) // 2 if highest else 0]

    def names_already(self, name: str) -> bool:
        """Whether the question has this person or thing under another name."""
        same = {each.id for each in self._known} & {each.id for each in self._catalogue.known(name)}
        return bool(same or self.aim.authored.keys() & self._catalogue.authored(Asked(name)).keys())
