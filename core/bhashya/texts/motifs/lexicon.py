"""Loads the word lists, and derives the forms that they do not spell out."""

import hashlib
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import regex

from bhashya.texts.bengali import words as bengali
from bhashya.texts.bengali.compounds import members
from bhashya.texts.bengali.stems import stem
from bhashya.texts.normal import WORD

_HERE = Path(__file__).parent

Phrases = frozenset[tuple[str, ...]]


class Family(NamedTuple):
    """`weight` is 1 for the ubiquitous or abstract, 2 for an ordinary image, 3 for a strong concrete one."""

    words: frozenset[str]
    weight: int


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((_HERE / name).read_text(encoding="utf-8"))


_FAMILIES, _WORDS, CUES = _load("families.toml"), _load("words.toml"), _load("cues.toml")
LEANINGS = _load("leanings.toml")


def word_set(*lists: str) -> frozenset[str]:
    return frozenset(" ".join(lists).split())


def labelled(lists: Mapping[str, str]) -> dict[str, str]:
    """From each word to the label of its list."""
    return {word: label for label, words in lists.items() for word in words.split()}


def phrase_set(patterns: Iterable[str]) -> Phrases:
    return frozenset(p for each in patterns for p in product(*(slot.split("|") for slot in each.split())))


def verb_forms(verbs: str) -> frozenset[str]:
    """Errs on the side of too many: a form that is no word is never met."""
    forms: set[str] = set()
    for verb in verbs.split():
        roots = {verb.removesuffix("e"), verb + verb[-1], regex.sub("y$", "i", verb)}
        forms |= {verb, _with_s(verb), *_WORDS["pasts"].get(verb, "").split()}
        forms |= {root + ending for root in roots for ending in ("ed", "'d", "ing", "eth", "est", "'st")}
    return frozenset(forms)


def _with_s(word: str) -> str:
    if regex.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x", "o")) else "s")


def noun_forms(nouns: str) -> frozenset[str]:
    return word_set(nouns, *(_WORDS["plurals"].get(noun) or _with_s(noun) for noun in nouns.split()))


FAMILIES: Mapping[str, Family] = {
    name: Family(
        noun_forms(entry["nouns"]) | word_set(entry.get("others", ""), *bengali.FAMILY_WORDS.get(name, ())),
        entry["weight"],
    )
    for name, entry in _FAMILIES.items()
}
MOTIFS = {word: name for name, family in FAMILIES.items() for word in family.words}
NOUNS = noun_forms(" ".join(entry["nouns"] for entry in _FAMILIES.values()))
PLURALS = NOUNS - word_set(*(entry["nouns"] for entry in _FAMILIES.values())) | {"alms", "riches"}

_CLASSES = {name: word_set(words) for name, words in _WORDS["classes"].items()}
DETERMINERS = _CLASSES["determiners"]
PREPOSITIONS = _CLASSES["prepositions"]
PARTICLES = _CLASSES["particles"]
CONJUNCTIONS = _CLASSES["conjunctions"]
SUBJECTS = _CLASSES["subjects"]
OBJECTS = _CLASSES["objects"]
BE = _CLASSES["be"]
AUXILIARIES = _CLASSES["auxiliaries"]
NEGATORS = _CLASSES["negators"]
ADVERBS = _CLASSES["adverbs"]
INTERJECTIONS = _CLASSES["interjections"]
FUNCTION_WORDS = frozenset[str]().union(*(v for k, v in _CLASSES.items() if not k.startswith("common")))
COMMON_VERBS = verb_forms(_WORDS["classes"]["common_verbs"])
PASTS = word_set(*_WORDS["pasts"].values())
CARRIERS, PERSONS, BODY = (word_set(CUES["nouns"][kind]) for kind in ("carriers", "persons", "body"))
EPITHETS = labelled({"praised": CUES["epithets"]["praise"], "blamed": CUES["epithets"]["blame"]})
MOODS = word_set(CUES["epithets"]["moods"])
STATES = labelled({"afflicted": CUES["epithets"]["afflicted"], "shown as fierce": CUES["epithets"]["fierce"]})
SENSES = _WORDS["senses"]
_COMMON = FUNCTION_WORDS | COMMON_VERBS | _CLASSES["common"] | bengali.COMMON
_CLITIC = regex.compile(r"^'|'(?:s|ll|d|ve|re|m)?$")

VERSION = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(_HERE.iterdir()) if path.suffix in {".py", ".toml"})
    + bengali.VERSION.encode()
).hexdigest()[:16]


def weight_of(motif: str) -> int:
    """A family that a scholar took the trouble to make counts as a strong image."""
    return FAMILIES[motif].weight if motif in FAMILIES else 3


def is_common(word: str) -> bool:
    """Whether a word is too common to count as a motif, however often it is repeated."""
    return word_key(word) in _COMMON


@lru_cache(maxsize=2**16)
def word_key(word: str) -> str:
    """The form in which a word is listed in a family and in an index: "Storm’s" is "storm", and ঝড়ের is ঝড়."""
    return stem(word) if bengali.has_bengali(word) else _CLITIC.sub("", word.lower().replace("’", "'"))


def word_spans(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """Each word, with the members of a Bengali compound apart, as those of "rain-drop" are."""
    for word in WORD.finditer(text, start, end):
        at = word.start()
        for member in members(word[0]) if bengali.has_bengali(word[0]) else (word[0],):
            yield at, (at := at + len(member))
