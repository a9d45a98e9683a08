"""The forms in which a word is indexed, and asked for."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import regex
from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from bhashya.records.knowledge import alias_key
from bhashya.texts.bengali import stems
from bhashya.texts.bengali.compounds import members
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.quotations import TOKEN

_UNSPOKEN = regex.compile(r"(?i)^(?:the|an?) | \([^()]*\)$")
_DIGITS = str.maketrans("০১২৩৪৫৬৭৮৯", "0123456789")


@lru_cache(maxsize=2**17)
def fold(token: str) -> str:
    """A word without its case and Latin accents, and a number in Western figures; "" for punctuation."""
    return alias_key(token).translate(_DIGITS).removesuffix("্")


@lru_cache(maxsize=2**17)
def stem(word: str) -> str:
    """What a folded word has in common with its inflections."""
    if word.isascii():
        return _english().analyze(word)[0]
    return stems.stem(word) if has_bengali(word) else word


@lru_cache(maxsize=2**17)
def all_stems(word: str) -> tuple[str, ...]:
    """Its own, and those of the members of a Bengali compound."""
    return tuple(dict.fromkeys(map(stem, (word, *(members(word) if has_bengali(word) else ())))))


@cache
def _english() -> TextAnalyzer:
    return TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()


def folded(tokens: Iterable[str]) -> list[str]:
    return list(filter(None, map(fold, tokens)))


def words_of(text: str) -> list[str]:
    return folded(TOKEN.findall(text))


def stems_of(text: str) -> list[str]:
    return list(map(stem, words_of(text)))


def name_of(title: str) -> str:
    """The stems by which running text calls it: "The Tempest (play)" is "tempest"."""
    return " ".join(stems_of(_UNSPOKEN.sub("", title) or title))


def pairs(words: Sequence[str]) -> list[str]:
    return list(map("_".join, pairwise(words)))
