"""Motifs in English and Bengali, and the speaker's stance towards each use, from word lists and grammar.

A wrong valence misleads and a missing one does not, so every rule prefers to leave a use unmarked.
"""

from bhashya.texts.motifs.cue import FAINT
from bhashya.texts.motifs.epithets import DESCRIBING
from bhashya.texts.motifs.families import SHIPPED, Edit, Lexicon, lexicon_of, motif_of
from bhashya.texts.motifs.lexicon import (
    FAMILIES,
    NOUNS,
    PERSONS,
    PLURALS,
    VERSION,
    Family,
    is_common,
    weight_of,
    word_key,
    word_spans,
)
from bhashya.texts.motifs.phrases import whole_thought
from bhashya.texts.motifs.uses import Use, find_uses

__all__ = [
    "DESCRIBING",
    "FAINT",
    "FAMILIES",
    "NOUNS",
    "PERSONS",
    "PLURALS",
    "SHIPPED",
    "VERSION",
    "Edit",
    "Family",
    "Lexicon",
    "Use",
    "find_uses",
    "is_common",
    "lexicon_of",
    "motif_of",
    "weight_of",
    "whole_thought",
    "word_key",
    "word_spans",
]
