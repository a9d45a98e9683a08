"""Passages from the rest of the work that code can tell are worth setting beside this one."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

import regex

from bhashya.home import Home
from bhashya.reading.comparisons import OPPOSITE
from bhashya.reading.motifs import LEADING
from bhashya.reading.observing import LONGEST_QUOTATION, observe_uses
from bhashya.reading.situation import Situation
from bhashya.reading.survey import Survey
from bhashya.reading.whole.scope import index_of
from bhashya.reading.wording import quote
from bhashya.records.reading import Excerpt, Observation
from bhashya.texts.characters import Place
from bhashya.texts.concordance import Hit
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import FAINT, is_common, weight_of, whole_thought
from bhashya.texts.normal import WORD
from bhashya.texts.voices import OWN_VOICE, Voices

_SECOND_THOUGHTS = 3
_CHARACTERS = 3
_MOTIFS = 2
_FULL_SENTENCE = 50
_LAST_MENTIONS = 6
_LETTERS_A_MENTION = 12_000
"""In a long chapter, one who is named just once is not among its characters."""
_CHANGE = regex.compile(
    r"""\b(?:no\ longer|changed|for\ the\ first\ time|never\ (?:again|before)|for\ ?ever|at\ last|died|dead|death
    |killed|farewell|good-bye)\b""",
    regex.VERBOSE,
)
_TURNS_ON = regex.compile(r" (?=(?:But|Now|Yet)\b)")


@lru_cache(maxsize=512)
def vocabulary(text: str) -> Counter[str]:
    return Counter(word for word in WORD.findall(text.lower()) if len(word) > 3 and not is_common(word))


def closeness(words: str, here: Counter[str]) -> float:
    """From 0 to 1: how much these words dwell on what the passage dwells on."""
    theirs = {word for word in WORD.findall(words.lower()) if word in here}
    return math.tanh(sum(math.log(1 + here[word]) for word in theirs) / 8)


class Echoes:
    def __init__(self, here: Situation, survey: Survey, home: Home) -> None:
        self._here, self._survey, self._home = here, survey, home
        self._index = index = index_of(here, home.library)
        self._cutter = cache(lambda number: Cutter(here.work, index.units[number], here.dated))
        start, end = here.span
        self._narrators = {
            name for at, name in index.narrators if at.unit == here.unit.number and at.start < end and start < at.end
        }

    def chosen(self) -> list[Observation]:
        """No sentence twice, and none that the close reading compares already."""
        shown = [comparison.line.excerpt.span for comparison in self._survey.comparisons]
        found = []
        for observation in (*self._second_thoughts(), *self._characters(), *self._motifs()):
            if not any(map((span := observation.excerpts[0].span).overlaps, shown)):
                shown.append(span)
                found.append(observation)
        return found

    @cached_property
    def _cast(self) -> list[str]:
        """Those who narrate the passage, then those whom it names most."""
        named = {name: sum(not self._order(at) for at in places) for name, places in self._index.characters.items()}
        fewest = 1 + len(self._here.text) // _LETTERS_A_MENTION
        present = [name for name in named if named[name] >= fewest or name in self._narrators]
        return sorted(present, key=lambda name: (name not in self._narrators, -named[name]))

    def _second_thoughts(self) -> Iterator[Observation]:
        """Those of the passage's own narrator, or with something in common with it."""
        words = vocabulary(self._here.text)
        scored = []
        for at in filter(self._order, self._index.second_thoughts):
            excerpt, (narrator, speaker) = self._thought(at), self._index.voice(at)
            own = speaker in (*self._narrators, OWN_VOICE)
            if own or (not self._narrators and speaker in self._cast) or (not narrator and self._names(excerpt)):
                of_someone = any(name in excerpt.quote for name in self._index.characters)
                merit = own + of_someone + closeness(excerpt.quote, words) + (self._order(at) == "later")
                scored.append((merit, at, excerpt))
        best = {excerpt.place: (merit, at, excerpt) for merit, at, excerpt in sorted(scored)}  # one to a paragraph
        for _, at, excerpt in sorted(best.values(), reverse=True)[:_SECOND_THOUGHTS]:
            yield self._observe("second thoughts", "Second thoughts", at, excerpt, cue=self._index.words(at))

    def _characters(self) -> Iterator[Observation]:
        for name in self._cast[:_CHARACTERS]:
            places = self._index.characters[name]
            later = [at for at in places if self._order(at) == "later"]
            if self._order(places[0]) == "earlier" and name not in self._narrators and self._tells(places[0]):
                yield self._observe(name, f"{name} is first named", places[0], self._thought(places[0]))
            if not later:
                continue
            last = next(filter(self._tells, reversed(later[-_LAST_MENTIONS:])), later[-1])
            if changed := self._changed([at for at in later if at < last]):
                at, cue = changed
                yield self._observe(name, f"{name} is named beside a word of change", at, self._thought(at), cue)
            lead = f"{name} is last named" if last == places[-1] else f"Among the last mentions of {name}"
            yield self._observe(name, lead, last, self._thought(last))

    def _tells(self, at: Place) -> bool:
        """A bare "said Mira" does not, nor a sentence that leads up to a speech or is partly one."""
        excerpt = self._thought(at)
        one_voice = self._voice(excerpt) == self._index.voice(at)
        return one_voice and len(excerpt.quote) >= _FULL_SENTENCE and not excerpt.quote.endswith(":")

    def _voice(self, excerpt: Excerpt) -> tuple[str | None, str | None]:
        return Voices(self._index.units[excerpt.unit]).throughout(excerpt.span.start, excerpt.quote)

    def _changed(self, places: Sequence[Place]) -> tuple[Place, str] | None:
        """The last time that such a word comes just after the name, in the same clause."""
        for at in reversed(places):
            clause = regex.split(r"[.,;:!?\"”\n]", self._index.texts[at.unit][at.end : at.end + 40])[0]
            if found := _CHANGE.search(clause):
                return at, found[0]
        return None

    def _motifs(self) -> Iterator[Observation]:
        """For a motif not yet compared on the far side: its opposite charge or, if it leads, its last figure."""
        survey, side = self._survey, "earlier" if self._here.first_reading else "later"
        compared = {c.observation.motif for c in survey.comparisons if c.observation.order == side}
        leading = [name for name in list(survey.frame.motifs)[:LEADING] if weight_of(name) > 1]
        found = []
        for motif in (name for name in survey.frame.motifs if name in survey.lexicon.families):
            hits = self._home.concordance.hits(motif, [self._here.work.id], survey.lexicon)
            hits = [hit for hit in hits if hit.use.start < len(self._index.texts.get(hit.unit, ""))]
            own = [hit for hit in hits if not self._order(_place(hit))]
            wanted = {OPPOSITE.get(hit.use.valence) for hit in own if hit.use.stance not in FAINT}
            words = {hit.word for hit in own}
            far = [hit for hit in hits if self._order(_place(hit)) == side and hit.word in words]
            opposed = [hit for hit in far if hit.use.valence in wanted and hit.use.stance not in FAINT]
            marked = [hit for hit in far if motif in leading and (hit.use.figurative or hit.use.strength > 1)]
            if motif not in compared and (opposed or marked):
                best = max(reversed(opposed), key=lambda hit: hit.use.strength) if opposed else marked[-1]
                found.append((best, bool(opposed)))
        for hit, is_opposed in sorted(found, key=lambda each: not each[1])[:_MOTIFS]:
            voices = Voices(self._index.units[hit.unit])
            why = f"The same motif {side} in the {self._here.whole}{', with the opposite charge' * is_opposed}."
            observation = observe_uses([hit.use], self._cutter(hit.unit), voices, in_full=True)
            yield observation.model_copy(update={"comparison": why, "order": side})

    def _order(self, at: Place) -> str | None:
        return self._here.order_of(at.unit, at.start)

    def _names(self, excerpt: Excerpt) -> bool:
        return any(name in excerpt.context for name in self._cast)

    def _thought(self, at: Place) -> Excerpt:
        """Its sentence, and the next if that turns on it, within the length of a quotation."""
        cutter, text = self._cutter(at.unit), self._index.texts[at.unit]
        found = cutter.cut(at.start, at.end)
        start, end = found.context_start, found.context_start + len(found.context)
        if end - start > LONGEST_QUOTATION:
            return cutter.cut(*whole_thought(text, (start, end), (at.start, at.end), LONGEST_QUOTATION))
        if _TURNS_ON.match(text, end) and self._order(Place(at.unit, end + 1, end + 2)):
            longer = cutter.cut(start, end + 2).context
            end = start + len(longer) if len(longer) <= LONGEST_QUOTATION else end
        return cutter.cut(start, end)

    def _observe(self, motif: str, lead: str, at: Place, excerpt: Excerpt, cue: str = "") -> Observation:
        narrator, speaker = self._voice(excerpt)
        order = self._here.order_of(at.unit, at.start)
        return Observation(
            id=Observation.id_for(motif, [excerpt]),
            kind="narrative",
            motif=motif,
            excerpts=(excerpt,),
            reading=f"{lead}: {quote(excerpt.quote.removesuffix('.'))}.",
            cue=cue,
            narrator=narrator,
            speaker=speaker,
            comparison=f"From {order} in the {self._here.whole}.",
            order=order,
        )


def _place(hit: Hit) -> Place:
    return Place(hit.unit, hit.use.start, hit.use.end)
