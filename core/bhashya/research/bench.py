"""What a research node is handed for one visit."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import regex

from bhashya.check.checker import Checked, Checker, Rejected
from bhashya.check.evidence import support_of
from bhashya.reading.specialist import Desk
from bhashya.records.reading import Item, Line, Observation
from bhashya.records.research import Research
from bhashya.settings import Settings
from bhashya.texts.motifs import is_common

_NAME = regex.compile(r"\b\p{Lu}\w*")
_NUMBER = regex.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")
_LAST_WORD = regex.compile(r"(\w+)$")
# Only a server's limit on the length of a string, at 500, ends so long a sentence without a stop.
_NEAR_THE_LIMIT = 480


@dataclass(kw_only=True)
class Bench(Desk):
    settings: Settings
    reviewed: list[str] = field(default_factory=list)

    @property
    def question(self) -> str:
        return self.sources.plan.question

    @property
    def research(self) -> Research:
        return self.sources.plan.research or Research()

    def checker(self, items: Iterable[Item]) -> Checker:
        """A sentence may use the question's names, but not its dates or quotations: they may be wrong."""
        items = list(items)
        titles = [item.excerpt.title for item in items if isinstance(item, Line)]
        titles += [e.title for item in items if isinstance(item, Observation) for e in item.excerpts]
        about = {item.id: item.about for item in items if isinstance(item, Line)}
        about |= {item.id: item.reading for item in items if isinstance(item, Observation)}
        # A title is only ever a name here, so a year in the title of an uncited page supports nothing.
        names = [*_NAME.findall(self.question), *(title for title in titles if not _NUMBER.search(title))]
        return _Strict(items, names, self.sources.mentions, about)


class _Strict(Checker):
    """An answer also stands or falls by its figures."""

    def check(self, text: str, labels: Iterable[str]) -> Checked:
        checked = super().check(text, list(labels))
        support = support_of(checked.cites, self.items)
        places = (excerpt.place for excerpt in support.excerpts)
        known = _numbers(" ".join([support.words(), *places, *(self._voices.get(i, "") for i in checked.cites)]))
        # The check has already dealt with years, in their shortened forms too.
        prose = regex.sub(r"\b\d{4}(?:[\p{Pd}/]\d\d?\b|['’]?s\b)?", "", checked.text)
        if unknown := sorted(_numbers(prose) - known):
            raise Rejected(f"Its evidence does not give the figure {unknown[0]}.")
        last = _LAST_WORD.search(checked.text)
        dangles = last and len(checked.text.split()) > 8 and last[1].islower() and is_common(last[1])
        if checked.text.endswith((",", ";", ":", "–", "—")) or dangles or (last and len(text) > _NEAR_THE_LIMIT):
            raise Rejected("It breaks off.")
        return checked


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in _NUMBER.findall(text)}
