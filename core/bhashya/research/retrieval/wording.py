"""A question and a text, as the terms by which they are compared."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from bhashya.research.retrieval.kin import KIN
from bhashya.texts.bengali import words as bengali
from bhashya.texts.motifs.lexicon import COMMON_VERBS, FUNCTION_WORDS, PASTS, verb_forms, word_set
from bhashya.texts.normal import normalise
from bhashya.texts.quotations import TOKEN
from bhashya.texts.search.terms import all_stems, fold, name_of, stem, stems_of

Rarity = Callable[[str], float]
"""Of a stem: near 0 if every text has it, and 1 if none has."""

MOST_TERMS = 60
_LONGEST_NAME = 8
_SMALL = (FUNCTION_WORDS - {"art", "open", "mine"}) | bengali.SMALL | word_set("s t d ll re ve didn doesn isn wasn")
_ASKING = verb_forms(
    """say tell think believe feel mean describe mention discuss portray depict explain compare relate recur regard
    concern appear occur happen use treat accord consider write speak talk refer imagine represent react respond
    define argue criticise criticize"""
) | word_set(
    "wrote written spoke thought view views opinion opinions attitude attitudes both either many much kind sort",
    "anything something motif motifs theme themes imagery passage passages",
    *bengali.listed("বলেছেন বলেন লিখেছেন ভাবতেন সম্পর্কে সম্বন্ধে বিষয়ে নিয়ে কীভাবে কোন্ আছে"),
)
_OF_EVENTS = verb_forms("happen occur react respond feel")
_VERBAL = ("ed", "ing", "ly", "ise", "ize", "ises", "izes")
_WHO_IS = (stems_of("who is"), stems_of("who was"))
_QUALIFIER = regex.compile(r", .*|: .*")


def rarity(holding: int, among: int) -> float:
    return math.log((among + 1) / (min(holding, among) + 0.5)) / math.log(2 * among + 2)


class Asked:
    def __init__(self, question: str) -> None:
        self.text = normalise(question)
        tokens = [token for token in TOKEN.findall(self.text) if fold(token)]
        self.stems = [stem(fold(token)) for token in tokens]
        self.line = _line(self.stems)
        # Capitals mark names only if some words go without.
        cased = any(token.islower() for token in tokens)
        self.is_english = not FUNCTION_WORDS.isdisjoint(map(fold, tokens))
        self.typed: dict[str, str] = {}
        """Each stem that carries content, with the word as it was first typed."""
        self.names: set[str] = set()
        for at, (token, term) in enumerate(zip(tokens, self.stems, strict=True)):
            is_name = cased and not token[0].islower() and token[0].isascii() and token != "I"
            is_empty = fold(token) in _SMALL or (fold(token) in _ASKING and not (at and is_name))
            if (not is_empty or (is_name and len(token) > 1 and token.isupper())) and len(self.typed) < MOST_TERMS:
                self.typed.setdefault(term, token)
                self.names.update([term] * is_name)
        self.pairs = [pair for pair in dict.fromkeys(pairwise(self.stems)) if not self.typed.keys().isdisjoint(pair)]
        self.telling = self._telling()
        self.pairs += self.telling
        del self.pairs[2 * MOST_TERMS :]
        self.kin = {term: KIN[term] for term in self.typed if term in KIN and term not in self.names}
        words = list(map(fold, tokens))
        self.is_of_views = any(word in _ASKING and word not in _OF_EVENTS for word in words)
        """It asks what was said or thought, and not what happened."""
        self.verbs = {self.stems[at] for at in range(len(words)) if self._is_verb(words, at)} - self.names

    def _telling(self) -> list[tuple[str, str]]:
        """Pairs that an answer may have: "my aunt" for "Ada's aunt"; "Ada, an" or "named Ada" for "Who is Ada?"."""
        if self.stems[:2] in _WHO_IS and self.names == self.typed.keys():
            return [pair for name in self.typed for pair in ((name, "a"), (name, "an"), ("name", name))]
        owned = zip(self.stems, self.stems[1:], self.stems[2:], strict=False)
        things = [thing for owner, mark, thing in owned if owner in self.names and mark == "s"]
        return [("my", thing) for thing in things]

    def _is_verb(self, words: Sequence[str], at: int) -> bool:
        """By its form, or by its place: in "did Ada refuse to sign" there are two."""
        if words[at].endswith(_VERBAL) or words[at] in COMMON_VERBS or words[at] in PASTS:
            return True
        opening = next((n for n in reversed(range(at)) if self.stems[n] not in self.names), at)
        follows_subject = opening < at - 1 and words[opening] in ("do", "does", "did")
        return follows_subject or (at > 1 and words[at - 1] == "to" and self._is_verb(words, at - 2))

    def heard_in(self, text: "Text") -> "Text":
        """Another form of one of its words counts as that word."""
        for term, others in self.kin.items():
            if uses := sum(text.counts[other] for other in others):
                sentences = tuple(each if each.isdisjoint(others) else each | {term} for each in text.sentences)
                text = text._replace(counts=text.counts + Counter({term: uses}), sentences=sentences)
        return text


class Text(NamedTuple):
    title: tuple[str, ...]
    """The stems of all of its content words."""
    name: str
    """The title as running text gives it."""
    short_name: str
    """That, up to a comma or colon."""
    counts: Counter[str]
    line: str
    """Its stems in order, with a space on both sides of each."""
    sentences: tuple[frozenset[str], ...]
    names: frozenset[str]
    """The stems of its capitalised words."""
    capitals: frozenset[str]
    """Likewise, with those that open a sentence."""
    is_extract: bool = False
    """It is one passage of many under its title, which therefore says little about it."""

    def calls(self, name: str) -> bool:
        """Only a capital tells some names from common words, in a script that has capitals."""
        return (name.partition(" ")[0] in self.capitals or not name.isascii()) and f" {name} " in self.line

    def runs(self) -> frozenset[str]:
        """Each stretch of stems that could be another text's name."""
        stems = self.line.split()
        return runs(stems, (at for at, term in enumerate(stems) if term in self.capitals))

    def including(self, stems: Collection[str], names: Collection[str] = ()) -> "Text":
        """With what it says in other words, or what goes without saying."""
        return self._replace(
            counts=self.counts | Counter(set(stems)),
            sentences=tuple(sentence.union(stems) for sentence in self.sentences),
            names=self.names.union(names),
        )


@lru_cache(maxsize=2**16)
def _token(token: str) -> tuple[str, tuple[str, ...], bool, bool]:
    """Its stem, those of a compound's members, whether it could begin a name, and whether it is small."""
    if not (word := fold(token)):
        return "", (), False, True
    return stem(word), all_stems(word)[1:], token[0].isupper() or token[0].isdigit(), word in _SMALL


@lru_cache(maxsize=1024)
def read(title: str, text: str) -> Text:
    stems: list[str] = []
    members: list[str] = []
    capitals, ends, names = set(), [0], set()
    for token in TOKEN.findall(text):
        term, parts, is_capital, is_small = _token(token)
        if term:
            if is_capital:
                capitals.add(term)
                if not is_small and len(stems) > ends[-1]:
                    names.add(term)
            stems.append(term)
            members += parts
        elif token in ".?!।" and len(stems) > ends[-1] + 3:  # a shorter one is an initial or an abbreviation
            ends.append(len(stems))
    heading = tuple(dict.fromkeys(term for term, _, _, small in map(_token, TOKEN.findall(title)) if not small))
    return Text(
        title=heading,
        name=name_of(title),
        short_name=name_of(_QUALIFIER.sub("", title)),
        counts=Counter((*heading, *stems, *members)),
        line=_line([*stems_of(title), "|", *stems]),
        sentences=tuple(frozenset(stems[start:end]) for start, end in pairwise([*ends, len(stems)])),
        names=frozenset(names),
        capitals=frozenset(capitals),
    )


def runs(stems: Sequence[str], starts: Iterable[int]) -> frozenset[str]:
    found = []
    for start in starts:
        found.append(run := stems[start])
        for term in stems[start + 1 : start + _LONGEST_NAME]:
            found.append(run := f"{run} {term}")
    return frozenset(found)


def _line(stems: Iterable[str]) -> str:
    return f" {' '.join(stems)} "
