"""The built-in reader's result: what was found, set in order. It interprets nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bhashya.reading.attribution import provenance, voice
from bhashya.reading.observing import reading_of, recurrence
from bhashya.reading.stances import glossed
from bhashya.reading.state import State, by_label
from bhashya.reading.wording import listed, opening, quote
from bhashya.records.base import stable_id
from bhashya.records.reading import Bearing, Claim, Item, Observation, PlacedFact
from bhashya.texts.motifs import FAINT

_HEADINGS: dict[Bearing, str] = {
    "unit": "The text and its making",
    "work": "The text and its making",
    "named": "What it names",
    "near": "Around its writing",
    "later": "Later than the text",
    "background": "Background",
}
_KINDS = {"form": "Form", "prosody": "Sound", "translation": "In translation"}
_ALONG = {"earlier": "What came earlier", "later": "What comes later"}


def dossier(state: State) -> Iterator[Claim]:
    observations = by_label(state.observations)
    own = [o for o in observations if not o.comparison]

    def about(kind: str) -> Iterator[Claim]:
        for o in (o for o in own if o.kind == kind):
            yield _claim(_KINDS[kind], _with(_said(o), provenance(o)) if o.reviewers else o.reading, o)

    unjudged = [o for o in own if not o.reviewers]
    yield from about("form")
    yield from about("prosody")
    yield from _motifs([o for o in unjudged if o.kind == "motif"], [o for o in own if o.motif == "ending"])
    yield from about("translation")
    for o in own:
        if o.reviewers and o.kind not in _KINDS:
            yield _claim("Scholars’ findings", _with(_said(o), provenance(o)), o)
    along = [o for o in observations if o.order and o.label.startswith("N")]
    for o in sorted(along, key=lambda o: (o.excerpts[0].unit, o.excerpts[0].span.start)):
        yield _claim(_ALONG[o.order or ""], _with(_said(o), provenance(o)), o)
    for o in sorted(observations, key=lambda o: [other.motif for other in observations].index(o.motif)):
        if o.comparison and o not in along:
            yield _claim(f"{opening(o.motif)} elsewhere", _with(_said(o), provenance(o)), o)
    for placed in _in_order(state.facts):
        yield _claim(_HEADINGS[placed.bearing], placed.fact.claim, placed)


def _motifs(motifs: Sequence[Observation], endings: Sequence[Observation]) -> Iterator[Claim]:
    """What can share a sentence does. Motifs of which nothing more is seen come last, unless one leads."""
    is_told = any(quote(o.word) in ending.reading for o in motifs[:1] for ending in endings)
    others = motifs if is_told else motifs[1:]
    plain = [o for o in others if not (o.figurative or o.excerpts[1:]) and o.stance in {None, *FAINT}]
    one_narrator = len({o.narrator for o in motifs}) == 1
    groups: dict[object, list[Observation]] = defaultdict(list)
    for o in motifs:
        if o not in plain:
            groups[len(o.excerpts) if _counted_word(o) else (o.stance, o.valence, o.cue, o.excerpts)].append(o)
    for group in groups.values():
        first = group[0]
        # A count belongs to no one speaker, and the form has already named a sole narrator.
        known = not (first.stance or first.figurative) or (one_narrator and first.speaker == first.narrator is not None)
        text = reading_of(group) if group[1:] else first.reading
        if _counted_word(first):
            text = recurrence([_counted_word(o) for o in group], len(first.excerpts)) + "."
        yield _claim("Motifs", _with(text, "" if known else voice(first)), *group)
    if plain:
        also = "also " * bool(groups)
        yield _claim("Motifs", f"The text {also}names {listed(map(glossed, plain))}.", *plain)


def _counted_word(o: Observation) -> str:
    """The word, if all that the observation says is how often it comes."""
    quotes = (excerpt.quote for excerpt in o.excerpts)
    return next((word for word in quotes if o.reading == f"{recurrence([word], len(o.excerpts))}."), "")


def _in_order(facts: Sequence[PlacedFact]) -> list[PlacedFact]:
    """By heading, then by date as in the state. Background keeps the order in which history chose it."""
    ordered = [
        *(p for p in facts if p.bearing != "background"),
        *by_label(p for p in facts if p.bearing == "background"),
    ]
    return sorted(ordered, key=lambda placed: list(_HEADINGS).index(placed.bearing))


def _said(observation: Observation) -> str:
    """Code's sentences quote their words; anyone else's are shown after them. No one word stands for a rhyme scheme."""
    bare = observation.by == "code" or observation.kind in ("prosody", "translation")
    return f"{quote(observation.excerpts[0].quote)}: " * (not bare) + observation.reading


def _with(sentence: str, about: str) -> str:
    return f"{sentence.removesuffix('.')} ({about})." if about else sentence


def _claim(heading: str, text: str, *items: Item) -> Claim:
    cites = tuple(item.id for item in items)
    return Claim(id=stable_id("claim", text, cites), text=text, cites=cites, heading=heading)
