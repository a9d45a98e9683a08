"""Findings on a poem's rhymes, refrain and alliteration."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import regex

from bhashya.texts.forms import MOST_SPANS
from bhashya.texts.forms.passage import Finding
from bhashya.texts.forms.wording import listed, number
from bhashya.texts.prosody.dictionary import PRIMARY, is_vowel
from bhashya.texts.prosody.english import is_sure, sayings
from bhashya.texts.prosody.lines import Range, Word
from bhashya.texts.prosody.scheme import REFRAIN, UNRHYMED, afresh, by_stanza
from bhashya.texts.prosody.stress import shapes
from bhashya.texts.prosody.verse import Verse

_SHOWN = 4
_SPELT_OUT = 20
"""The most lines whose scheme is given letter by letter."""
_SONNETS = {
    r"(.)(.)\1\2(.)(.)\3\4(.)(.)\5\6(.)\7": ("a Shakespearean sonnet", (4, 8, 12)),
    r"(.)(.)\2\1\1\2\2\1.{6}": ("a Petrarchan sonnet", (4, 8)),
}


def _chime(verse: Verse, spans: Sequence[Range]) -> str:
    return "/".join(map(verse.quote, spans))


def end_rhyme(verse: Verse) -> Iterator[Finding]:
    ends = [rhyme for rhyme in verse.rhymes if rhyme.where == "line"]
    if not ends:
        return
    # An old spelling may hide a rhyme that was perfect.
    loose = [pair for rhyme in ends for pair in rhyme.loose if all(_is_sure(verse, span) for span in pair[:2])][:_SHOWN]
    told = _scheme(verse)
    for kind, one, many in (("eye", "an eye rhyme", "eye rhymes"), ("near", "a near rhyme", "near rhymes")):
        if pairs := list(dict.fromkeys(_chime(verse, pair[:2]) for pair in loose if pair[2] == kind)):
            told += f"; {listed(pairs)} {f'are {many}' if pairs[1:] else f'is {one}'}"
    if not loose:
        told += f", beginning with {_chime(verse, ends[0].spans[:2])}"
    elif verse.form != "Bengali verse":
        told += ", going by today’s speech"
    spans = [*(span for pair in loose for span in pair[:2]), *(span for rhyme in ends for span in rhyme.spans)]
    yield Finding("rhyme", 8, list(dict.fromkeys(spans)), told)


def _is_sure(verse: Verse, span: Range) -> bool:
    return verse.form == "Bengali verse" or is_sure(verse.text[slice(*span)].lower().replace("’", "'"))


def _scheme(verse: Verse) -> str:
    rows = [(s.line, letter) for s, letter in zip(verse.scansion.lines, verse.letters, strict=True) if s.line.words]
    stanzas = by_stanza([line for line, _ in rows], [letter for _, letter in rows])
    whole = "".join(stanzas)
    for pattern, (name, cuts) in _SONNETS.items():
        if regex.fullmatch(pattern, whole) and UNRHYMED not in whole and verse.scansion.lengths == (5,):
            parts = [whole[start:end] for start, end in zip((0, *cuts), (*cuts, 14), strict=True)]
            return f"the lines rhyme {' '.join(parts)}, as in {name}"
    commonest, count = Counter(map(afresh, stanzas)).most_common(1)[0]
    paired = regex.findall(rf"([^{UNRHYMED}{REFRAIN}])\1", whole)
    if count > 1 and 2 * count > len(stanzas) and 2 < len(commonest) <= _SPELT_OUT:
        which = "each stanza rhymes" if count == len(stanzas) else "most stanzas rhyme"
        return f"{which} {_glossed(commonest)}"
    if (
        len(whole) > 4
        and 2 * len(paired) >= 0.85 * len(whole)
        and 4 * len(verse.rhymes) > len(whole)
        and not verse.refrains
    ):
        return f"the lines rhyme {'' if 2 * len(paired) == len(whole) else 'mostly '}in couplets"
    if len(whole) <= _SPELT_OUT:
        return f"the lines rhyme {_glossed(' '.join(stanzas))}"
    return f"{sum(letter not in (UNRHYMED, REFRAIN) for letter in whole):,} of the {len(whole):,} lines rhyme"


def _glossed(letters: str) -> str:
    notes = [note for note in (f"{UNRHYMED} is unrhymed", f"{REFRAIN} is the refrain") if note[0] in letters]
    return letters + (f" ({', '.join(notes)})" if notes else "")


def inner_rhyme(verse: Verse) -> Iterator[Finding]:
    halves = [rhyme for rhyme in verse.rhymes if rhyme.where == "half-line"]
    # One in a long poem is chance.
    if 12 * len(halves) >= len(verse.counts):
        shown = halves[: _SHOWN + 1]
        pairs = [_chime(verse, rhyme.spans) + " (a near rhyme)" * (rhyme.kind != "full") for rhyme in shown]
        told = f"rhyme falls at the half-line{', as' * (shown != halves)} in {listed(pairs)}"
        yield Finding("half-line rhyme", 4 + min(len(halves), 3), [span for r in shown for span in r.spans], told)


def refrain(verse: Verse) -> Iterator[Finding]:
    for found in verse.refrains[:1]:
        count, of = (number(n) if found.of < 100 else f"{n:,}" for n in (found.lines, found.of))
        told = f"the refrain {verse.quote(found.spans[0])} ends {count} of {of} lines"
        yield Finding("refrain", 8.5, found.spans, told)


def alliteration(verse: Verse) -> Iterator[Finding]:
    """The line in which most stressed syllables open with one sound, if there are three."""
    runs = []
    for scanned in verse.scansion.lines if verse.form != "Bengali verse" else ():
        by_sound: dict[str, dict[str, Range]] = defaultdict(dict)
        for word in scanned.line.words:
            if sound := _stressed_onset(word):
                by_sound[sound].setdefault(word.key[:4], word.span)
        # In a long line three meet by chance.
        least = 3 + len(scanned.line.words) // 12
        runs += [(list(spans.values()), scanned.line) for spans in by_sound.values() if len(spans) >= least]
    if runs:
        spans, line = max(runs, key=lambda run: (len(run[0]), run[0][0][0] - run[0][-1][1]))
        words = listed([verse.quote(span) for span in spans[:MOST_SPANS]])
        yield Finding("alliteration", 1.4 * len(spans), spans, f"in {line.place}, {words} alliterate")


def _stressed_onset(word: Word) -> str:
    """Before "p", "t" or "k", an "s" alliterates only with its like."""
    phones, guessed = sayings(word.key)[0]
    stress = next((place for place, phone in enumerate(phones) if phone[0] == PRIMARY), None)
    if guessed or stress is None or not set(shapes(word.key)[0].syllables) & set("PM"):
        return ""
    start = max((place + 1 for place in range(stress) if is_vowel(phones[place])), default=0)
    onset = phones[start:stress]
    # Between vowels only a lone consonant is sure to open the syllable.
    if start and len(onset) > 1:
        return ""
    return "".join(onset[: 1 + (onset[:2] in (("s", "p"), ("s", "t"), ("s", "k")))])
