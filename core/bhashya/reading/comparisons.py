"""Finds where else the author uses a unit's motifs: next door, in the rest of the work, in other works."""

from bhashya.home import Home
from bhashya.reading.motifs import LEADING, Motif
from bhashya.reading.observing import observe_uses
from bhashya.reading.situation import Situation, author_of, book_of, situate
from bhashya.reading.translation.links import Text, links_of, versions_of
from bhashya.records.base import Record, Span, stable_id
from bhashya.records.knowledge import alias_key
from bhashya.records.reading import Excerpt, Line, Observation, Order
from bhashya.records.texts import Work
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.concordance import Hit
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import Lexicon, motif_of, weight_of, word_key
from bhashya.texts.normal import WORD
from bhashya.texts.voices import Voices

OPPOSITE = {"liberatory": "destructive", "destructive": "liberatory"}

_PER_MOTIF = 3
_IN_ALL = 9
_EPIGRAM_WORDS = 40
_FEW_UNITS = 12
_DWELT_ON = 3.4
_FIRMEST = 3
_STAPLE = 1 / 5
_NEARNESS = {"next": 3, "work": 2.25, "other": 0}


class Comparison(Record):
    observation: Observation
    line: Line
    """The whole sentence, as a model is shown it."""
    book: str | None = None
    """The entity of the work, if it is another one."""
    opposed: bool = False
    """Whether its charge is the opposite of one that the unit gives the motif."""


def line_of(excerpt: Excerpt, label: str) -> Line:
    return Line(id=stable_id("line", excerpt.span.model_dump()), label=label, excerpt=excerpt)


def is_same_word(one: str, other: str) -> bool:
    return word_key(one).removesuffix("s") == word_key(other).removesuffix("s")


def is_puzzle(motif: str, words: tuple[str, str], strength: int, same_work: bool) -> bool:
    """Whether two uses of opposite charge, of which the weaker cue has `strength`, want explaining.

    That a breeze is sweet and a wind blows out a lamp does not, nor that two books have a kind and a fearful night.
    """
    strong = weight_of(motif) == 3
    return (is_same_word(*words) and (strong or same_work)) or strength + strong >= _FIRMEST


class Shelf:
    """The works with which a unit may be compared."""

    def __init__(self, situation: Situation, home: Home) -> None:
        self._here, self._home = situation, home
        # A novel's translation holds the same later chapters, under another title.
        self._same_book = versions_of(home, situation.work) if situation.is_chapter else set()
        works, self._graph = home.library.works(), home.graph
        one_each = {work.author: work for work in works}
        self._authors = {name: author_of(work, self._graph) for name, work in one_each.items()}
        self._works = {work.id: work for work in works if self._belongs(work)}
        self.work_ids = list(self._works)
        links = links_of(home, Text(work=situation.work, unit=situation.unit))
        self.versions = {link.other.unit.id for link in links if link.other}
        self._is_small = sum(work.units for work in self._works.values()) < _FEW_UNITS
        self._is_epigram = len(WORD.findall(situation.text)) < _EPIGRAM_WORDS
        self._staples: set[str] = set()
        self._opened: dict[tuple[str, int], tuple[Situation, Cutter, Voices]] = {}

    def comparisons(self, motifs: list[Motif], lexicon: Lexicon) -> list[Comparison]:
        chosen = [(hit, motif) for rank, motif in enumerate(motifs) for hit in self._choose(motif, rank, lexicon)]
        return [self._cut(hit, _opposed(hit, motif), f"K{n}") for n, (hit, motif) in enumerate(chosen[:_IN_ALL], 1)]

    def _belongs(self, work: Work) -> bool:
        """By the same author, a sample only beside samples, and not another edition of this book."""
        here, graph = self._here, self._graph
        if work.id == here.work.id:
            return True
        if work.id in self._same_book:
            return False
        if work.sample != here.work.sample or not work.author or alias_key(work.title) == alias_key(here.work.title):
            return False
        if not here.author:
            return alias_key(work.author) == alias_key(here.work.author or "")
        return self._authors[work.author] == here.author and not (
            here.book and book_of(work, here.author, graph) == here.book
        )

    def _choose(self, motif: Motif, rank: int, lexicon: Lexicon) -> list[Hit]:
        """The best uses, one to a unit. A lesser motif brings only one, and only for its opposite charge."""
        if not motif.is_family or weight_of(motif.name) == 1:
            return []
        stems = {_stem(self._here.unit.text[use.start : use.end]) for use in motif.uses}
        # Most uses are plain, and on a full shelf a plain one from another work never tells.
        plain_in = "" if self._is_small else self._here.work.id
        found = self._home.concordance.hits(motif.name, self.work_ids, lexicon, plain_in)
        units = {hit.unit for hit in found if hit.work == self._here.work.id}
        if len(units) >= max(self._here.work.units * _STAPLE, _FEW_UNITS):
            self._staples.add(motif.name)
        hits = [
            hit
            for hit in found
            if self._place(hit) and _is_kin(hit, stems) and self._is_telling(hit, motif, rank < LEADING)
        ]
        # One opposed use may be an accident, so on the chief motif the work that has the strongest is heard again.
        opposed = [hit for hit in hits if _opposed(hit, motif) and self._place(hit) == "other"]
        rival = max(opposed, key=lambda hit: hit.use.strength).work if opposed and rank == 0 else None

        def interest(hit: Hit) -> float:
            marks = min(hit.use.strength, 2) - hit.use.is_faint + hit.use.figurative + 0.5 * (_stem(hit.word) in stems)
            marks += 4 + self._puzzles(hit, motif) if _opposed(hit, motif) else 0
            return marks + _NEARNESS[self._place(hit) or ""] + 2.5 * (hit.work == rival)

        best: dict[tuple[str, int], Hit] = {}
        for hit in sorted(hits, key=interest, reverse=True):
            if sum(other.work == hit.work == rival for other in best.values()) < _PER_MOTIF - 1:
                best.setdefault((hit.work, hit.unit), hit)
        # However large the library, the chief motif's cued use next door is heard.
        next_door = [hit for hit in best.values() if rank == 0 and self._place(hit) == "next" and hit.use.stance][:1]
        chosen = list(dict.fromkeys([*next_door, *best.values()]))[: max(_PER_MOTIF - rank, 1)]
        return sorted(chosen, key=lambda hit: (-_NEARNESS[self._place(hit) or ""], hit.work, hit.unit))

    def _is_telling(self, hit: Hit, motif: Motif, leading: bool) -> bool:
        """Whether a use is worth a reader's minute."""
        strong, place = weight_of(motif.name) == 3, self._place(hit)
        if _opposed(hit, motif):
            return strong or self._puzzles(hit, motif)
        # An everyday image that the unit only touches would bring the same few passages to every poem.
        dwelt_on = motif.salience >= _DWELT_ON and (place != "other" or self._is_small)
        if not leading or not (strong or dwelt_on):
            return False
        if hit.use.strength > 1 or (strong and ((hit.use.strength and not hit.use.is_faint) or hit.use.figurative)):
            return True
        # To name an image says something of it in a book of epigrams, or on a shelf of a few poems.
        return strong and ((self._is_epigram and place != "other") or self._is_small)

    def _puzzles(self, hit: Hit, motif: Motif) -> bool:
        text, strength = self._here.unit.text, hit.use.strength
        # An image on every fifth page of a book will be praised on one and blamed on another by chance.
        same_work = hit.work == self._here.work.id and motif.name not in self._staples
        return any(
            is_puzzle(motif.name, (text[use.start : use.end], hit.word), min(use.strength, strength), same_work)
            for use in motif.uses
            if OPPOSITE.get(use.valence) == hit.use.valence and not use.is_faint
        )

    def _place(self, hit: Hit) -> str | None:
        section = f"{hit.work}:unit-{hit.unit}"
        if section in self.versions:  # its own translation is no second witness
            return None
        if hit.work != self._here.work.id:
            return "other"
        if self._here.hides(Span(section=section, start=hit.use.start, end=hit.use.end)):
            return None
        distance = abs(hit.unit - self._here.unit.number)
        return {0: self._order(hit) and "next", 1: "next"}.get(distance, "work")

    def _order(self, hit: Hit) -> Order | None:
        return self._here.order_of(hit.unit, hit.use.start) if hit.work == self._here.work.id else None

    def _reason(self, hit: Hit, opposed: bool) -> str:
        kind = self._here.work.unit_kind
        where = {
            "next": f"in the next {kind}" if hit.unit > self._here.unit.number else f"in the {kind} before",
            "work": "elsewhere in this work",
            "other": "in another of the author's works",
        }[self._place(hit) or ""]
        where = f"{order} in the {self._here.whole}" if (order := self._order(hit)) else where
        return f"The same motif {where}{', with the opposite charge' if opposed else ''}."

    def _cut(self, hit: Hit, opposed: bool, label: str) -> Comparison:
        if (hit.work, hit.unit) not in self._opened:
            work = self._works[hit.work]
            there = situate(work, self._home.library.unit(work, hit.unit), self._home.graph)
            self._opened[hit.work, hit.unit] = there, there.cutter(), Voices(there.unit)
        there, cutter, voices = self._opened[hit.work, hit.unit]
        observation = observe_uses([hit.use], cutter, voices, in_full=True)
        return Comparison(
            observation=observation.model_copy(
                update={"comparison": self._reason(hit, opposed), "order": self._order(hit)}
            ),
            line=line_of(observation.excerpts[0], label),
            book=there.book.id if there.book and there.book != self._here.book else None,
            opposed=opposed,
        )


def _opposed(hit: Hit, motif: Motif) -> bool:
    uses = (use for use in motif.uses if not use.is_faint)
    return not hit.use.is_faint and any(OPPOSITE.get(use.valence) == hit.use.valence for use in uses)


def _is_kin(hit: Hit, stems: set[str]) -> bool:
    """The unit's own word or the family's name; a cousin only if cued, and set against that name."""
    name = _stem(hit.use.motif)
    return _stem(hit.word) in {name, *stems} or (name in stems and hit.use.strength > 1)


def _stem(word: str) -> str:
    """A Bengali word stands for its family, which is all that it can share with an English one."""
    return ((motif_of(word) or word_key(word)) if has_bengali(word) else word).casefold().removesuffix("s")
