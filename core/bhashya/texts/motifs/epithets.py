"""Praise and blame: "the kindly rain", "the rain is kindly", "a rain of mercy", "the glory of the rain"."""

from collections.abc import Iterator

from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.cue import Cue, Noun
from bhashya.texts.motifs.sentence import Sentence

_GENITIVES = lx.labelled({"praised": lx.CUES["epithets"]["goods"], "blamed": lx.CUES["epithets"]["ills"]})
_QUALITIES = lx.labelled({"praised": lx.CUES["epithets"]["merits"], "blamed": lx.CUES["epithets"]["faults"]})
_FEELING = lx.PERSONS | lx.BODY | lx.word_set(lx.CUES["nouns"]["creatures"])
_NAMES = lx.labelled({"praised": lx.CUES["epithets"]["boons"], "blamed": lx.CUES["epithets"]["banes"]})
_COPULAS = lx.BE | lx.verb_forms("seem grow become")
_DEGREES = lx.word_set("so very most too ever a an my our as more always truly all")
_ATTRIBUTES = lx.labelled({"praised": lx.CUES["values"]["exalting"], "blamed": lx.CUES["values"]["damning"]})
_SUFFERED = lx.word_set(lx.CUES["values"]["never_exalted"])
_SPARED = _FEELING | lx.word_set(lx.CUES["values"]["never_damned"])
_KINDS = lx.phrase_set(lx.CUES["epithets"]["kinds"])

DESCRIBING = frozenset({*lx.EPITHETS, *lx.STATES, *_ATTRIBUTES})
"""The adjectives that can be a cue."""


def epithets(s: Sentence, n: Noun) -> Iterator[Cue]:
    for at in _describing(s, n):
        # A happy child is not praised, nor a wretched beggar blamed.
        if s.words[at] in lx.EPITHETS and not (s.words[at] in lx.MOODS and n.motif in _FEELING):
            yield Cue(lx.EPITHETS[s.words[at]], at, at, 1)
        elif s.words[at] in _NAMES and at > n.end + 2 and s.words[at + 1] != "of" and n.motif not in _FEELING:
            yield Cue(_NAMES[s.words[at]], at, at, 1)
    # Eternal night is not praised, nor a hungry child blamed.
    attribute = None if (s.words[n.head - 1], s.words[n.head]) in _KINDS else _ATTRIBUTES.get(s.words[n.head - 1])
    if attribute and n.motif not in (_SUFFERED if attribute == "praised" else _SPARED):
        yield Cue(attribute, n.head - 1, n.head - 1, 1)
    if lx.weight_of(n.motif) == 1:
        return
    if n.end > n.head and s.words[n.end] in _GENITIVES:
        yield Cue(_GENITIVES[s.words[n.end]], n.head + 1, n.end, 1)
    # "The joy of the child" is the child's own.
    quality = s.words[n.start - 2]
    if s.words[n.start - 1] == "of" and quality in _QUALITIES and n.motif not in lx.PERSONS:
        yield Cue(_QUALITIES[quality], n.start - 2, n.start - 2, 1)


def states(s: Sentence, n: Noun) -> Iterator[Cue]:
    """A sick rose is not blamed, and a raging storm may be welcome, so these carry no charge."""
    return (Cue(lx.STATES[s.words[at]], at, at, 0) for at in _describing(s, n) if s.words[at] in lx.STATES)


def _describing(s: Sentence, n: Noun) -> Iterator[int]:
    """Where a word may describe the noun: before it, after it, or on either side of "is"."""
    yield from (at for at in range(n.start, n.head) if (s.words[at], s.words[n.head]) not in _KINDS)
    # What is said of "the rays of the sun" is said of the sun.
    carried = s.words[n.start - 1] == "of" and n.outer < n.start and n.motif not in lx.BODY
    if carried:
        yield from range(n.outer, n.start - 2)
    if s.has_epithet_after(n.head) and s.words[n.head + 1] not in {"dear", "welcome"}:
        yield n.head + 1
    if s.is_question or s.words[(n.outer if carried else n.start) - 1] in lx.PREPOSITIONS:
        return
    # "Cruel is the frost", "cruel must be the frost".
    fronted = n.start - 2 - (s.words[n.start - 2] in lx.AUXILIARIES)
    if s.words[n.start - 1] in lx.BE and s.opens_clause(fronted):
        yield fronted
    # "Dear to me the frost".
    to = n.start - 2 - (s.words[n.start - 1] in lx.BE)
    if s.words[to] == "to" and s.words[to + 1] in {"me", "us"} and not s.denied(to - 1):
        yield to - 1
    # "O frost, thou art cruel".
    thou = n.end + 1 + (s.words[n.end + 1] in {",", "!"})
    called = s.words[thou] == "thou" and (s.words[n.start - 1] in {"o", "oh"} or not s.words[n.start - 1])
    verb = thou + 1 if called else n.end + 1
    verb += s.words[verb] in lx.AUXILIARIES
    if s.words[verb] in _COPULAS:
        predicate = verb + 1 + (s.words[verb + 1] in _DEGREES)
        if not s.is_content(predicate + 1) or s.ends_line(predicate):
            yield predicate
