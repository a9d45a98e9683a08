"""Says what the grammar shows of a motif, as observations."""

from collections import defaultdict
from collections.abc import Sequence

from bhashya.reading.motifs import Motif, is_long
from bhashya.reading.wording import listed, opening, quote, said_of, times
from bhashya.records.reading import Observation
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import (
    Use,
    whole_thought,
    word_key,
)
from bhashya.texts.normal import WORD
from bhashya.texts.segments import sentences
from bhashya.texts.voices import Voices

LONGEST_QUOTATION = 260
"""In characters, for a passage that the reader does not have before them."""

_LONGEST_REMINDER = 110
_MOST_SPANS = 12
_MOST_FORMS = 5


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
    if not (first.stance or first.figurative):
        passage = first.excerpts[0]
        opens = passage.span.start <= 1 and passage.quote.lstrip('"“').startswith(first.word)
        return f"The word {glossed(first)} comes{' first,' * opens} in {quote(passage.quote)}."
    stance = "cued on both sides" if first.valence == "ambiguous" else first.stance or "used as a figure"
    words = list(dict.fromkeys(o.word for o in observations))
    cue = f" (cue: {quote(first.cue)})" if first.cue not in {"", *words} else ""
    quotes = list(dict.fromkeys(quote(excerpt.quote) for excerpt in first.excerpts))[:2]
    more = f", at least {times(len(first.excerpts))} in all" if len(first.excerpts) > len(quotes) else ""
    said = said_of([opening(words[0]), *words[1:]], stance)
    for o in {o.word: o for o in observations}.values():
        said = said.replace(quote(o.word), glossed(o), 1)
    return f"{said}{cue}: {listed(quotes)}{more}."


def glossed(observation: Observation) -> str:
    """Its word in marks. A Bengali one is followed by its family, for a reader who lacks the language."""
    is_foreign = has_bengali(observation.word) and not has_bengali(observation.motif)
    return quote(observation.word) + f" ({observation.motif})" * is_foreign


def _quoted(use: Use, text: str, in_full: bool) -> tuple[int, int]:
    phrase = use.phrase_start, use.phrase_end
    if use.strength > 1 and not in_full:
        return phrase
    sentence = next(span for span in sentences(text) if span[1] >= use.end)
    return whole_thought(text, sentence, phrase, LONGEST_QUOTATION if in_full else _LONGEST_REMINDER)


def _count(motif: Motif, cutter: Cutter, voices: Voices) -> Observation:
    spans = [_whole_word(cutter.unit.text, use) for use in motif.uses]
    words = [cutter.unit.text[start:end] for start, end in spans]
    forms = [quote(form if form in words else opening(form)) for form in dict.fromkeys(map(str.lower, words))]
    others = sum(map(motif.passed_over.count, {*map(word_key, words)}))
    reading = f"The word {listed(forms, 'or')} comes {times(len(spans) + others)}"
    aside = f", {others} of them set aside as"
    if has_bengali(words[0]) and not motif.is_family:
        reading = f"The word {forms[0]} comes {times(len(spans) + others)}, counting any inflections"
    elif len({word.lower().removesuffix("s") for word in words}) > 1 or has_bengali(words[0]):
        shown = forms if len(forms) <= _MOST_FORMS else [*forms[:_MOST_FORMS], "others"]
        reading = f"The {motif.name} motif comes {times(len(spans))}, as {listed(shown)}"
        others = len(motif.passed_over)
        aside = f", leaving out {others} more as"
    reading += f"{aside} a set phrase, a name or another sense." if others else "."
    return _observation(motif.uses, spans, cutter, voices).model_copy(update={"reading": reading})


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
