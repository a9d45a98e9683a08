"""What a rule of stance is given, and what it returns. Positions are those of a sentence's tokens."""

from typing import NamedTuple

from bhashya.records.reading import Valence

VALENCES: dict[str, Valence] = {
    "asked for": "liberatory",
    "asked to be removed": "destructive",
    "negated": "unmarked",
    "preferred": "liberatory",
    "wished well": "liberatory",
    "longed for": "liberatory",
    "loved": "liberatory",
    "feared": "destructive",
    "hated": "destructive",
    "agent of harm": "destructive",
    "agent of good": "liberatory",
    "praised": "liberatory",
    "blamed": "destructive",
    "missed": "liberatory",
    "shown as a thing to escape": "destructive",
    "likened to something good": "liberatory",
    "likened to something bad": "destructive",
    "tied to something good": "liberatory",
    "tied to something bad": "destructive",
    "set beside something good": "liberatory",
    "set beside something bad": "destructive",
    "named as a good": "liberatory",
    "named as an ill": "destructive",
    "afflicted": "unmarked",
    "shown as fierce": "unmarked",
}

FAINT = frozenset(stance for stance in VALENCES if stance.startswith(("set beside", "named as")))
"""Stances that rest on a word's own sense. They are counted, but are too obvious to put to a scholar."""


class Noun(NamedTuple):
    """A noun phrase from `start` to `end`.

    What governs it stands just before `outer`: in "with a gust of wind and rain", "with" governs all three.
    """

    motif: str
    outer: int
    start: int
    head: int
    end: int


class Cue(NamedTuple):
    stance: str
    first: int
    last: int
    strength: int
