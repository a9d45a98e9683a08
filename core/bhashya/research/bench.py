"""What a research node is handed for one visit."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import regex

from bhashya.check.checker import Checked, Checker, Rejected
from bhashya.check.evidence import support_of
from bhashya.check.names import words_of
from bhashya.reading.specialist import Desk, ReplyT
from bhashya.records.calls import Prompt
from bhashya.records.reading import Item, Line, Observation
from bhashya.records.research import Research
from bhashya.research.cache import Cache, reply_key
from bhashya.research.figures import spelt_figures, unsupported_figures
from bhashya.settings import Settings
from bhashya.texts.bengali.words import has_bengali, is_bengali
from bhashya.texts.motifs import is_common
from bhashya.texts.quotations import unquoted

_NAME = regex.compile(r"\b\p{Lu}\w*")
_CASELESS = regex.compile(r"\p{Lo}\w*")
_COUNTED_WORD = regex.compile(r"\b\p{L}\w*(?= \d+[,.](?!\d))")
_BARE_NAME = regex.compile(r"(\p{Lu}\w*)(?: \p{Lu}\w*)*\.?")
_LAST_WORD = regex.compile(r"(\w+)$")
# Only a server's limit on the length of a string, at 500, ends so long a sentence without a stop.
_NEAR_THE_LIMIT = 480


@dataclass(kw_only=True)
class Bench(Desk):
    settings: Settings
    reviewed: list[str] = field(default_factory=list)
    _last_request: str = ""

    @property
    def question(self) -> str:
        return self.sources.plan.question

    @property
    def research(self) -> Research:
        return self.sources.plan.research or Research()

    def ask(self, prompt: Prompt, schema: type[ReplyT]) -> ReplyT:
        self._last_request = reply_key(self.settings, self.sources.plan.local_only, prompt, schema)
        return super().ask(prompt, schema)

    def forget_reply(self) -> None:
        """It was of no use, so asking again must reach the model and not the cache."""
        Cache(self.settings.home, self.sources.plan).forget(self._last_request)

    def checker(self, items: Iterable[Item], counted: Iterable[str] = ()) -> Checker:
        """A sentence may use the question's names, but not its dates or quotations: they may be wrong.

        `counted` is a survey's scope, which goes with each of its themes.
        """
        items = list(items)
        titles = [item.excerpt.title for item in items if isinstance(item, Line)]
        titles += [e.title for item in items if isinstance(item, Observation) for e in item.excerpts]
        about = {item.id: item.about for item in items if isinstance(item, Line)}
        themes, scope = [item for item in items if isinstance(item, Observation)], " ".join(counted)
        about |= {theme.id: f"{theme.reading} {scope}" for theme in themes}
        # A title is only ever a name here, so a year in the title of an uncited page supports nothing.
        names = [*_NAME.findall(self.question), *(title for title in titles if not regex.search(r"\d", title))]
        names += [*_CASELESS.findall(self.question), *(w for t in themes for w in _COUNTED_WORD.findall(t.reading))]
        return _Strict(items, names, self.sources.mentions, about)


class _Strict(Checker):
    """An answer also stands or falls by its figures, and by names that no capital marks."""

    def check(self, text: str, labels: Iterable[str]) -> Checked:
        checked = super().check(text, list(labels))
        support = support_of(checked.cites, self.items)
        evidence = " ".join([support.words(), *(self._voices.get(item, "") for item in checked.cites)])
        if unknown := unsupported_figures(checked.text, evidence, " ".join(e.place for e in support.excerpts)):
            raise Rejected(f"Its evidence does not give the figure {unknown[0]}.")
        known = words_of(" ".join([evidence, *self._metadata]))
        if strangers := [word for word in _unmarked(unquoted(checked.text)) if not words_of(word) <= known]:
            raise Rejected(f"Its evidence does not have the word {strangers[0]}.")
        last = _LAST_WORD.search(checked.text)
        dangles = last and len(checked.text.split()) > 8 and last[1].islower() and is_common(last[1])
        if checked.text.endswith((",", ";", ":", "–", "—")) or dangles or (last and len(text) > _NEAR_THE_LIMIT):
            raise Rejected("It breaks off.")
        return checked


def _unmarked(prose: str) -> list[str]:
    """Words that may be names: any in a script with no capitals, and a bare answer such as "Baker"."""
    # The check has dealt with the Bengali words of an English sentence.
    words = [word for word in _CASELESS.findall(prose) if is_bengali(prose) or not has_bengali(word)]
    if (bare := _BARE_NAME.fullmatch(prose)) and not (is_common(bare[1].lower()) or spelt_figures(bare[1])):
        words.append(bare[1])
    return words
