"""The forms that code can see in a text, each told in one plain sentence.

A finder takes a `Passage` and yields weighted findings. To add a form, write one and list it here.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bhashya.records.texts import Part
from bhashya.texts.bengali.words import is_bengali
from bhashya.texts.forms import appeal, bengali, figures, outline, repetition, telling
from bhashya.texts.forms.passage import BRIEF, Finding, Passage

MOST_FORMS = 6
MOST_SPANS = 12

_FINDERS = (
    telling.narration,
    telling.dialogue,
    repetition.anaphora,
    repetition.refrain,
    repetition.variation,
    repetition.drumming,
    appeal.exchange,
    appeal.petition,
    appeal.address,
    appeal.question,
    figures.negation,
    figures.simile,
    outline.inversion,
    outline.turn,
    outline.ending,
)
_IN_BENGALI = (
    repetition.anaphora,
    repetition.refrain,
    repetition.variation,
    repetition.drumming,
    bengali.petition,
    bengali.address,
    bengali.simile,
    outline.ending,
)
_ECHOES = {
    "anaphora": {"refrain", "dialogue"},
    "refrain": {"anaphora", "dialogue", "variation"},
    "repetition": {"refrain"},
    "question": {"question and answer"},
    "dialogue": {"refrain"},
    "ending": {"refrain", "negation", "simile"},
}
"""A form is no news if one of these, weighing more, has already shown the same words."""


class Form(NamedTuple):
    name: str
    spans: tuple[tuple[int, int], ...]
    description: str


def find_forms(unit: Part, siblings: Sequence[Part], unit_kind: str) -> list[Form]:
    """The most telling first. `siblings` are all the work's units, this one included."""
    passage = Passage(unit, siblings, unit_kind)
    if not passage.words:
        return []
    kept: list[Finding] = []
    finders = _IN_BENGALI if is_bengali(unit.text) else _FINDERS
    for finding in sorted((f for find in finders for f in find(passage)), key=lambda f: -f.weight):
        if not any(_repeats(finding, other) for other in kept):
            kept.append(finding)
    thin = not kept or kept[0].weight < 3 or (len(kept) == 1 and len(passage.words) >= BRIEF)
    if thin or outline.is_lyric(passage):
        kept = [*kept[: MOST_FORMS - 1], outline.shape(passage)]
    return list(map(as_form, kept[:MOST_FORMS]))


def as_form(finding: Finding) -> Form:
    name, _, spans, description = finding
    return Form(name, tuple(sorted(set(spans[:MOST_SPANS]))), description[0].upper() + description[1:] + ".")


def _repeats(finding: Finding, other: Finding) -> bool:
    if other.name not in _ECHOES.get(finding.name, ()):
        return other.name == finding.name
    ours, theirs = finding.spans[:MOST_SPANS], other.spans[:MOST_SPANS]
    return 2 * sum(any(a < d and c < b for c, d in theirs) for a, b in ours) >= len(ours)
