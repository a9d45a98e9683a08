"""Finds each use of a motif in a text."""

from collections.abc import Container, Iterator, Set
from typing import NamedTuple

import regex

from bhashya.records.reading import Valence
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.bengali import bengali_uses
from bhashya.texts.motifs.cue import FAINT, VALENCES
from bhashya.texts.motifs.families import SHIPPED, Lexicon
from bhashya.texts.motifs.phrases import phrase_around
from bhashya.texts.motifs.senses import is_figurative, is_wrong_part, is_wrong_sense
from bhashya.texts.motifs.sentence import Sentence
from bhashya.texts.motifs.stance import cues_for, word_cues
from bhashya.texts.normal import WORD
from bhashya.texts.segments import sentences

_LONGEST_LYRIC = 4000
_NAME = regex.compile(r"(?<=[\w,;] )(?<!\b(?:[Tt]he|[Aa]n?|[Mm]y|[Oo]ur|[Tt]hy|of|O) )\p{Lu}\p{Ll}+\b")
_PART = regex.compile(r"\w+")


class Use(NamedTuple):
    """`start` and `end` hold the word. `strength` runs from 1 (an epithet) to 3, and is 0 if unmarked."""

    motif: str
    start: int
    end: int
    phrase_start: int
    phrase_end: int
    stance: str | None
    cue: str
    valence: Valence
    strength: int
    figurative: bool

    @property
    def is_faint(self) -> bool:
        return self.stance in FAINT


def find_uses(text: str, lexicon: Lexicon = SHIPPED) -> list[Use]:
    """The uses in one section's stored text, in order. A word moved to another family keeps its stance."""
    names = names_in(text)
    uses = [use for use in shipped_uses(text) if text[use.start : use.end] not in names]
    if not lexicon.edits:
        return uses
    uses = sorted([*uses, *uses_of_new_words(text, lexicon.new_words)], key=lambda use: use.start)
    return [use._replace(motif=motif) for use in uses if (motif := lexicon.motif_of(text[use.start : use.end]))]


def names_in(text: str) -> set[str]:
    """In a story a bare capital may mark a character called Rose or Dawn; in a lyric it marks a personification."""
    return set(_NAME.findall(text)) if len(text) > _LONGEST_LYRIC else set()


def uses_of_new_words(text: str, words: Set[str]) -> Iterator[Use]:
    """For words that no shipped family has. Their `motif` is left empty."""
    yield from (use._replace(motif="") for use in _in_bengali(text, words))
    words = {word for word in words if not has_bengali(word)}
    for start, end in sentences(text) if words else []:
        if words.isdisjoint(map(lx.word_key, WORD.findall(text, start, end))):
            continue
        s = Sentence(text, start, end)
        for at in filter(s.is_word, range(len(s.words))):
            parts = list(WORD.finditer(text, *s.span(at, at)))
            for part in (part for part in parts if lx.word_key(part[0]) in words):
                is_noun = part is parts[-1] and s.is_head(at) and not part[0].endswith(("ly", "ed", "ing"))
                yield _use(s, at, "", part.span(), is_noun)


def shipped_uses(text: str) -> list[Use]:
    """With those that may be names."""
    uses: list[Use] = []
    for start, end in sentences(text):
        s = Sentence(text, start, end)
        for at, word in enumerate(s.words):
            if has_bengali(word):
                continue
            if word in lx.MOTIFS:
                if not is_wrong_sense(s, at):
                    is_noun = (word in lx.NOUNS or _is_gerund(s, at)) and s.is_head(at)
                    uses.append(_use(s, at, lx.MOTIFS[word], s.span(at, at), is_noun))
            elif "-" in word or "'" in word:
                uses += _in_compound(s, at)
    return sorted([*uses, *_in_bengali(text, lx.MOTIFS)], key=lambda use: use.start)


def _in_bengali(text: str, keys: Container[str]) -> Iterator[Use]:
    for found in bengali_uses(text, keys) if keys and has_bengali(text) else ():
        stance, motif = found.stance, lx.MOTIFS.get(found.key, "")
        cue, valence = (text[slice(*found.cue)], VALENCES[stance]) if stance else ("", "unmarked")
        yield Use(motif, *found.span, *found.phrase, stance, cue, valence, 3 if stance else 0, found.figurative)


def _is_gerund(s: Sentence, at: int) -> bool:
    """As in "this sighing and weeping"."""
    first = at - 2 if s.words[at - 1] == "and" else at
    return s.words[at].endswith("ing") and s.words[first].endswith("ing") and s.words[first - 1] in lx.DETERMINERS


def _in_compound(s: Sentence, at: int) -> Iterator[Use]:
    """To ask for a "rain-drop" is to ask for rain; to ask for a "bird-cage" is not to ask for a bird."""
    parts = list(_PART.finditer(s.text, *s.span(at, at)))
    words = [part[0].lower() for part in parts]
    for part, word in zip(parts, words, strict=True):
        if word in lx.MOTIFS and not is_wrong_part(tuple(words[:2]), word):
            is_noun = word in lx.NOUNS and (part is parts[-1] or words[-1] in lx.CARRIERS) and s.is_head(at)
            yield _use(s, at, lx.MOTIFS[word], part.span(), is_noun)


def _use(s: Sentence, at: int, motif: str, span: tuple[int, int], is_noun: bool) -> Use:
    cues = cues_for(s, at, motif) if is_noun else word_cues(s, at)
    figurative = is_figurative(s, at, motif)
    if not cues:
        return Use(motif, *span, *phrase_around(s, at, at), None, "", "unmarked", 0, figurative)
    cue = max(cues, key=lambda cue: cue.strength)
    first, last, valence, strength = cue.first, cue.last, VALENCES[cue.stance], cue.strength
    if any(VALENCES[other.stance] != valence for other in cues):
        first, last = min(other.first for other in cues), max(other.last for other in cues)
        valence, strength = "ambiguous", 1
    phrase = phrase_around(s, min(first, at), max(last, at))
    words = s.text[slice(*s.span(first, last))]
    return Use(motif, *span, *phrase, cue.stance, words, valence, strength, figurative)
