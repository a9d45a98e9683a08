"""Chooses a unit's salient motifs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bhashya.records.texts import Section
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.forms.appeal import vocatives
from bhashya.texts.motifs import (
    NOUNS,
    PERSONS,
    SHIPPED,
    Lexicon,
    Use,
    find_uses,
    is_common,
    weight_of,
    word_key,
    word_spans,
)
from bhashya.texts.normal import WORD

LONG_WORDS = 600
"""Past this a unit is read as a chapter, in which a word can recur by chance."""
LEADING = 2
"""How many of a unit's motifs count as its leading ones."""

_MOST_MOTIFS = 7
_WORTH = {1: 1.1, 2: 2.0, 3: 2.4}


class Motif(NamedTuple):
    name: str
    uses: list[Use]
    salience: float
    is_family: bool = True
    passed_over: tuple[str, ...] = ()
    """Its words where they are printed but are no use of it, each as the index has it."""


def salient_motifs(unit: Section, question: str, lexicon: Lexicon = SHIPPED) -> list[Motif]:
    text, long = unit.text, is_long(unit)
    calls = vocatives(text)
    grouped: dict[str, list[Use]] = defaultdict(list)
    for use in find_uses(text, lexicon):
        # "My love" and "my king" are names for a listener, but "O death" is still about death.
        is_title = use.motif in PERSONS or weight_of(use.motif) == 1
        if not (is_title and any(start <= use.start < end for start, end in calls)):
            grouped[use.motif].append(use)
    asked = {lexicon.motif_of(word) or word.casefold() for word in WORD.findall(question)}
    motifs = [
        Motif(name, uses, _in_chapter(uses) if long else _in_lyric(uses, text, calls, lexicon))
        for name, uses in grouped.items()
    ]
    motifs += [] if long else sorted(_repeated(text, calls, lexicon), key=lambda motif: -motif.salience)[:1]
    motifs.sort(key=lambda motif: (motif.name not in asked, -motif.salience))
    # A lone, plain use of a word as common as "day" is listed only when there is little else.
    telling = [motif for motif in motifs if motif.salience > 1.5 or motif.name in asked]
    chosen = (telling if len(telling) > 1 else motifs[:3])[:_MOST_MOTIFS]
    return chosen if long else [motif._replace(passed_over=_passed_over(motif, text, lexicon)) for motif in chosen]


def _passed_over(motif: Motif, text: str, lexicon: Lexicon) -> tuple[str, ...]:
    keys = lexicon.families[motif.name] if motif.is_family else {word_key(motif.name)}
    return tuple(
        key
        for start, end in word_spans(text)
        if (key := word_key(text[start:end])) in keys
        and not any(use.start < end and start < use.end for use in motif.uses)
    )


def is_long(unit: Section) -> bool:
    return len(WORD.findall(unit.text)) > LONG_WORDS


def _in_lyric(uses: list[Use], text: str, calls: Sequence[tuple[int, int]], lexicon: Lexicon) -> float:
    """Repetition counts, a verb's cue more than an epithet, and so does being first, last or spoken to."""
    places = len({use.phrase_start for use in uses}) + len(uses)
    marks = sum(3 if use.strength > 1 else bool(use.figurative or (use.stance and not use.is_faint)) for use in uses)
    before, after = len(WORD.findall(text, 0, uses[0].start)), len(WORD.findall(text, uses[-1].end))
    announced = not before or any(start <= use.start < use.end == end for use in uses for start, end in calls)
    worth = _WORTH[max(weight_of(uses[0].motif), 2 * announced)]
    words = {text[use.start : use.end].lower() for use in uses}
    if words.isdisjoint(NOUNS) and words.isdisjoint(lexicon.new_words) and not any(map(has_bengali, words)):
        worth *= 0.85 if weight_of(uses[0].motif) == 3 else 0.7  # "stormy" still outweighs a plain "door"
    return worth * math.sqrt(places / 2 + marks + 4 * announced + {0: 2, 1: 1}.get(after, 0))


def _in_chapter(uses: list[Use]) -> float:
    marks = sum(use.figurative + (use.strength > 1) for use in uses)
    return weight_of(uses[0].motif) ** 2 * math.sqrt(marks + 0.002 * len(uses))


def _repeated(text: str, calls: Sequence[tuple[int, int]], lexicon: Lexicon) -> list[Motif]:
    """Words outside the lexicon that the unit keeps returning to, other than as a name for its listener."""
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for word in WORD.finditer(text):
        if not any(start <= word.start() < end for start, end in calls):
            places[word_key(word[0])].append(word.span())
    # A stem may be no word of the text, so a Bengali word goes by its shortest form there.
    places = {min((text[a:b] for a, b in s), key=len) if has_bengali(k) else k: s for k, s in places.items()}
    return [
        Motif(
            word, [Use(word, *s, *s, None, "", "unmarked", 0, False) for s in spans], 1.5 * math.sqrt(len(spans)), False
        )
        for word, spans in places.items()
        if len(spans) >= 3
        and (has_bengali(word) or (len(word) > 2 and word.isalpha() == word.isascii()))
        and not (is_common(word) or lexicon.meant_by(word) or find_uses(word, lexicon))
        and not all(text[start].isupper() for start, _ in spans)
    ]
