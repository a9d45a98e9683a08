"""Tells a word's literal, figurative and irrelevant senses apart by its neighbours."""

from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.sentence import Sentence

_EPITHETS, _FIGURES = lx.CUES["epithets"], lx.CUES["figures"]
_RARELY_NOUNS = lx.word_set(lx.SENSES["rarely_nouns"])
_OFTEN_VERBS = lx.word_set(lx.SENSES["often_verbs"])
_ADJECTIVES = lx.word_set(lx.SENSES["adjectives"])
_IDIOMS = lx.phrase_set(lx.SENSES["idioms"])
_NOUN_SIGNS = lx.word_set(lx.SENSES["noun_signs"], _EPITHETS["praise"], _EPITHETS["blame"]) | (
    lx.DETERMINERS - {"all", "that", "this"}
)
_BEFORE_VERB = lx.SUBJECTS | (lx.AUXILIARIES - {"has", "have", "had"}) | {"who", "which", "not", "never"}
_AFTER_VERB = (lx.DETERMINERS | lx.OBJECTS) - {"that", "all", "you"}
_ABSTRACTS = lx.word_set(_FIGURES["abstracts"], _EPITHETS["goods"], _EPITHETS["ills"])
_ABSTRACT_ENDINGS = tuple(_FIGURES["abstract_endings"].split())


def is_wrong_sense(s: Sentence, at: int) -> bool:
    before, word, after = s.words[at - 1 : at + 2]
    if (before, word) in _IDIOMS or (word, after) in _IDIOMS:
        return True
    if word in _ADJECTIVES and (after in lx.NOUNS or (before == "a" and not s.is_head(at))):
        return True
    if before in _NOUN_SIGNS:
        return False
    return word in _RARELY_NOUNS or (word in _OFTEN_VERBS and (before in _BEFORE_VERB or after in _AFTER_VERB))


def is_figurative(s: Sentence, at: int, motif: str) -> bool:
    """In a simile, or an image with an abstract genitive: "a river of grief", "the fire within me"."""
    start = s.noun_start(at)
    # The simile in "like a shred of a cloud" takes in the cloud.
    if s.words[start - 1] == "of" and s.words[start] in {"a", "an"}:
        start = s.noun_start(start - 2)
    two_before, before = s.words[start - 2 : start]
    if before == "like":
        # "Like these countries" gives an instance, and no image.
        if s.words[start] in {"these", "those", "other"} and s.words[at + 1] not in {"that", "which", "who"}:
            return False
        return two_before not in lx.SUBJECTS | lx.AUXILIARIES | {"not", "don't", "to"}
    if before == "as":
        compares = s.words[start - 3] == "as" or s.words[start] in {"a", "an"}
        return compares and two_before not in {"soon", "long", "well", "far", "such", "only"}
    if s.words[at + 1] == "within" and s.words[at + 2] in {"me", "us"}:
        return True
    end = s.noun_end(at)
    return end > at and is_abstract(s.words[end]) and lx.weight_of(motif) > 1


def is_abstract(word: str) -> bool:
    return word in _ABSTRACTS or word.endswith(_ABSTRACT_ENDINGS)


def is_wrong_part(compound: tuple[str, ...], part: str) -> bool:
    """For a word within "light-hearted" or "well-read"."""
    return compound in _IDIOMS or part == "well"
