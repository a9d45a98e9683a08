"""Says what the grammar shows of a motif, as observations."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bhashya.reading.motifs import Motif, is_long
from bhashya.reading.stances import glossed, stance_of
from bhashya.reading.wording import listed, quote
from bhashya.records.reading import Observation
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.excerpts import Cutter
from bhashya.texts.forms.wording import number as number_word
from bhashya.texts.forms.wording import times
from bhashya.texts.motifs import Use, whole_thought, word_key
from bhashya.texts.normal import WORD
from bhashya.texts.segments import sentences
from bhashya.texts.voices import Voices

LONGEST_QUOTATION = 260
"""In characters, for a passage that the reader does not have before them."""

_LONGEST_REMINDER = 110
_MOST_SPANS = 12
_MOST_FORMS = 5
_ASIDE = "in a set phrase or another sense"


def observe_motif(motif: Motif, cutter: Cutter, voices: Voices) -> list[Observation]:
    """A lyric's count of the motif, then one observation for each way it is marked, by each speaker."""
    long = is_long(cutter.unit)
    groups: dict[tuple[object, ...], list[Use]] = defaultdict(list)
    for use in motif.uses:
        if use.figurative or (use.strength > 1 if long else use.stance and not use.is_faint):
            groups[use.stance or use.phrase_start, use.valence, voices.at(use.start)].append(use)
    marked = sorted(groups.values(), key=lambda uses: -uses[0].strength)[:3]
    counted = not long and len(motif.uses) >= sum(map(len, marked)) + 2
    shown = sorted(marked, key=lambda uses: uses[0].start) or ([] if counted else [motif.uses[:1]])
    counts = [_count(motif, cutter, voices)] if counted else []
    found = counts + [observe_uses(uses, cutter, voices, in_full=long) for uses in shown]
    return found if motif.is_family else [o.model_copy(update={"family": None}) for o in found]


def observe_uses(uses: Sequence[Use], cutter: Cutter, voices: Voices, in_full: bool) -> Observation:
    """Uses of one motif that share a stance."""
    first, text = uses[0], cutter.unit.text
    spans = [_quoted(use, text, in_full) for use in uses[:_MOST_SPANS]]
    observation = _observation(uses, spans, cutter, voices).model_copy(
        update={field: getattr(first, field) for field in ("valence", "stance", "cue", "strength")}
        | {"figurative": bool(first.figurative)}
    )
    return observation.model_copy(update={"reading": reading_of([observation])})


def reading_of(observations: Sequence[Observation]) -> str:
    """One sentence for motifs that share a passage and a stance."""
    first = observations[0]
    quotes = list(dict.fromkeys(quote(excerpt.quote) for excerpt in first.excerpts))[:2]
    if not (first.stance or first.figurative):
        return f"The word {glossed(first)} appears in {quotes[0]}."
    often = f", at least {times(len(first.excerpts))}" * (len(first.excerpts) > len(quotes))
    return f"{stance_of(observations, opens=True)}{often}: {listed(quotes)}."


def recurrence(words: Sequence[str], number: int) -> str:
    quotes = listed(map(quote, words))
    return f"The {f'words {quotes} each come' if words[1:] else f'word {quotes} comes'} {times(number)}"


def _quoted(use: Use, text: str, in_full: bool) -> tuple[int, int]:
    phrase = use.phrase_start, use.phrase_end
    if use.strength > 1 and not in_full:
        return phrase
    sentence = next(span for span in sentences(text) if span[1] >= use.end)
    return whole_thought(text, sentence, phrase, LONGEST_QUOTATION if in_full else _LONGEST_REMINDER)


def _count(motif: Motif, cutter: Cutter, voices: Voices) -> Observation:
    """Whatever is printed is either counted or said to be left out."""
    spans = [_whole_word(cutter.unit.text, use) for use in motif.uses]
    words = [cutter.unit.text[start:end] for start, end in spans]
    tally = Counter(word.lower() if word.lower() in words else word for word in words)
    others = sum(map(motif.passed_over.count, {*map(word_key, words)}))
    if has_bengali(words[0]) and not motif.is_family:
        reading = f"{recurrence(words[:1], len(spans) + others)}, counting its inflections"
    elif len({word.lower().removesuffix("s") for word in words}) > 1 or has_bengali(words[0]):
        forms = [quote(form) + f" ({times(number)})" * (number > 1 < len(tally)) for form, number in tally.items()]
        shown = forms if len(forms) <= _MOST_FORMS else [*forms[:_MOST_FORMS], "others"]
        reading = f"The {motif.name} motif comes {times(len(spans))}, in {listed(shown)}"
        reading += f", leaving out {number_word(len(motif.passed_over))} more {_ASIDE}" * bool(motif.passed_over)
    else:
        shortest, longest = min(tally, key=len), max(tally, key=len)
        reading = recurrence([shortest], len(spans) + others)
        reading += f", counting {quote(longest)}" * (len(longest) > len(shortest))
        reading += f", {times(others)} {_ASIDE}" * bool(others)
    return _observation(motif.uses, spans, cutter, voices).model_copy(update={"reading": f"{reading}."})


def _whole_word(text: str, use: Use) -> tuple[int, int]:
    """A member of a Bengali compound cannot be quoted alone."""
    words = WORD.finditer(text, use.phrase_start, use.phrase_end) if has_bengali(text[use.start : use.end]) else ()
    return next((word.span() for word in words if word.end() >= use.end), (use.start, use.end))


def _observation(uses: Sequence[Use], spans: Sequence[tuple[int, int]], cutter: Cutter, voices: Voices) -> Observation:
    first = uses[0]
    excerpts = tuple(cutter.cut(*span) for span in list(dict.fromkeys(spans))[:_MOST_SPANS])
    narrator, speaker = voices.of([use.start for use in uses])
    return Observation(
        id=Observation.id_for(first.motif, excerpts),
        kind="motif",
        motif=first.motif,
        family=first.motif,
        word=cutter.unit.text[first.start : first.end],
        excerpts=excerpts,
        reading="",
        narrator=narrator,
        speaker=speaker,
    )
