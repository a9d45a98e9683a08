"""Where in the library a question points: at whose works, which book, which poem, and whether at a life."""

from collections.abc import Collection
from itertools import pairwise

import regex

from bhashya.records.texts import Section, Work
from bhashya.research.retrieval.subjects import Catalogue
from bhashya.research.retrieval.wording import Asked, Text
from bhashya.texts.search.terms import name_of, stems_of

# These are set by judgement, on the scale of `pairs.WEIGHTS`: the benchmark has no authors and no apparatus.
_ASKED_FOR = 2.0
_THE_VERY_UNIT, _THE_END = 30.0, 10.0
_INVENTED, _IMPERSONAL, _A_CHARACTERS = -6.0, -4.0, -2.0
_APPARATUS = -1.0
_OTHER_LANGUAGE = -3.0
_MERE_LIST = -12.0
_LESS_CITABLE = -0.2
_ENTRY = regex.compile(r"—|--|\d+")
_LIST = regex.compile(r"(?i)^$|\b(?:contents|index|illustrations|licen[cs]e|copyright|colophon|imprint|transcriber)")

KINDS = {
    stem: kinds.split()
    for kinds, words in {"poem song": "poem poetry sonnet song কবিতা গান", "story": "story tale গল্প"}.items()
    for stem in stems_of(words)
}
_NUMBERED = frozenset([*KINDS, *stems_of("chapter letter no number")])
_OF_WRITING = _NUMBERED.union(stems_of("novel play character speaker narrator image symbol metaphor verse")) - {"no"}
_FIRST_PERSON = frozenset(stems_of("i me my আমি আমার"))
_OF_A_BOOK = frozenset(stems_of("translate publish edit review dedicate"))
_AT_THE_END = regex.compile(r"\b(?:at|by|in) the end\b|\bending\b|\bend\W*$", regex.I)
_LITERARY_PRESENT = frozenset(stems_of("do does"))


class Aim:
    def __init__(self, catalogue: Catalogue, asked: Asked, within: Collection[str] = ()) -> None:
        self._catalogue, self._asked, works = catalogue, asked, catalogue.index.works
        self.titled, self.authored = catalogue.titled(asked), catalogue.authored(asked)
        # With no capitals to tell, a title is known by the number after it, unless that is a year.
        names = asked.names | {before for before, after in pairwise(asked.stems) if after.isdecimal() and not after[3:]}
        self.books = {
            work: said for work, said in self.titled.items() if works[work].units > 1 and not said.isdisjoint(names)
        }
        self.scope = frozenset[str]().union(*self.authored.values(), *self.books.values())
        """The stems that say where to look, and not what to look for."""
        self.kinds = KINDS.keys() & asked.typed.keys() - self.scope
        self.endings = [f"{work}:unit-{works[work].units}" for work in self.books if _AT_THE_END.search(asked.text)]
        """The last section of each book whose end it asks about."""
        if self.endings:
            self.scope |= {"end"}
        self.units = self._units(self.books or self.authored or within)
        """The sections that it gives by number, each with the stems that do so."""
        self._of_person = bool(self.authored) and not self.books and _OF_WRITING.isdisjoint(asked.stems)
        self.of_life = self._of_person and not asked.is_of_views and _LITERARY_PRESENT.isdisjoint(asked.stems)
        """It asks what happened to an author, and not what that author wrote."""

    def rarity(self, stem: str) -> float:
        """An author's or a book's name is rare in the texts, but says little about which passage is wanted."""
        return self._catalogue.rarity(stem) * (0.3 if stem in self.scope or stem in self.kinds else 1)

    def is_met_by(self, text: Text, section: str) -> bool:
        """Whether it is in or about the unit asked for; or else is of the kind, and touches what is named."""
        if self.units:
            return section in self.units or any(f" {' '.join(said)} " in text.line for said in self.units.values())
        work = self._catalogue.index.works.get(section.partition(":")[0])
        is_of_kind = not (work and self.kinds) or any(work.unit_kind in KINDS[stem] for stem in self.kinds)
        names = {name for name in self._asked.names - self.scope if not name.isdecimal()}
        held = text.counts.keys()
        # One word is enough of an author's name, but not of a title.
        scopes = [not held.isdisjoint(said) for said in self.authored.values()]
        scopes += [held >= said.intersection(self._asked.typed) for said in self.books.values()]
        return is_of_kind and (not scopes or any(scopes)) and (not names or not held.isdisjoint(names))

    def _units(self, works: Collection[str]) -> dict[str, tuple[str, str]]:
        """As in "Sonnets 18" or "chapter 3 of Emma"."""
        stems, held = self._asked.stems, self._catalogue.index.works
        return {
            f"{work}:unit-{int(number)}": (before, number)
            for before, number in pairwise(stems)
            if number.isdecimal() and len(number) < 5
            for work in works
            if work in held and 0 < int(number) <= held[work].units
            if before in self.books.get(work, ())
            or (before in _NUMBERED and (work in self.books or held[work].unit_kind in KINDS.get(before, [before])))
        }

    def placed(self, text: Text, section: Section, start: int, end: int) -> tuple[Text, float]:
        """With the question's words that go without saying there; and how far its place speaks for it."""
        asked, work = self._asked, self._catalogue.index.works[section.work]
        is_unit, prior = section.kind == "unit", _standing(work, section, start, end)
        # "My mother" in a story is not the author's.
        is_imagined = self._of_person and is_unit and self._catalogue.is_imaginative(work.id)
        is_invented = is_imagined and self.of_life
        heading = frozenset(name_of(section.title).split() if work.units > 1 else ())
        is_called = (
            bool(heading) and heading <= asked.typed.keys() and not (is_unit and heading.isdisjoint(asked.names))
        )
        reasons = [
            self.authored.get(work.id, ()) if is_unit and not is_invented else (),
            # A novel does not tell who translated it.
            self.books.get(work.id, ()) if not is_unit or _OF_A_BOOK.isdisjoint(asked.typed) else (),
            [stem for stem in self.kinds if is_unit and work.unit_kind in KINDS[stem]],
            heading if is_called else (),
        ]
        prior += _ASKED_FOR * sum(map(bool, reasons)) + _INVENTED * is_invented
        prior += _A_CHARACTERS * (is_imagined and not work.is_poetry)
        if self.of_life and reasons[0] and (_FIRST_PERSON | self.scope).isdisjoint(text.counts):
            prior += _IMPERSONAL
        prior += _THE_END * (section.id in self.endings) * (end / len(section.text)) ** 4
        prior += _THE_VERY_UNIT * (section.id in self.units)
        prior += _OTHER_LANGUAGE * (asked.is_english and not (work.language or "en").startswith("en"))
        narrators = [mark.value for mark in section.marks if mark.kind == "narrator" and mark.start <= start < mark.end]
        unsaid = asked.names.intersection(stems_of(" ".join(narrators))).union(*reasons, self.units.get(section.id, ()))
        return text.including(unsaid) if unsaid else text, prior


def _standing(work: Work, section: Section, start: int, end: int) -> float:
    """Front or back matter with no heading is a title page, an advertisement or the like."""
    prior = _LESS_CITABLE * (work.sample + (not work.author))
    if section.kind in ("front", "back"):
        words = section.text[start:end]
        if _LIST.search(section.title) or len(_ENTRY.findall(words)) > words.count(" ") / 8:
            return prior + _MERE_LIST
    return prior + _APPARATUS * (section.kind not in ("unit", "page"))
