"""Decides whether a model's sentence may be shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import regex

from bhashya.check.evidence import support_of
from bhashya.check.names import unsupported_bengali, unsupported_names, words_of
from bhashya.check.years import unsupported_years, years
from bhashya.knowledge.names import Mention
from bhashya.records.reading import Item
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.motifs import word_key, word_spans
from bhashya.texts.normal import normal_line
from bhashya.texts.quotations import has_stray_mark, locate, quoted, unquoted

LABEL = regex.compile(r"\b[A-Z]\d+\b")
_BRACKETED_LABELS = regex.compile(r"\s*[\[(](?:[A-Z]\d+(?:\s*[,;–-]\s*|\s+)?)+[\])]")
_ADDRESS = regex.compile(r"\w+://|\bwww\.", regex.IGNORECASE)


class Rejected(Exception):
    """The message says why an item is withheld."""


class Checked(NamedTuple):
    text: str
    cites: tuple[str, ...]
    entities: tuple[str, ...]


class Checker:
    def __init__(
        self,
        items: Iterable[Item],
        metadata: Sequence[str],
        mentions: Callable[[str], list[Mention]],
        voices: Mapping[str, str] | None = None,
    ) -> None:
        """`metadata` holds the work's titles, names and dates, which any sentence may use.

        `voices` names, by id, who narrates and speaks a line from elsewhere.
        """
        items = list(items)
        self.items = {item.id: item for item in items}
        # One line can have two labels: it may be compared for two motifs.
        self._labelled = {item.label: item for item in items if item.label}
        self._metadata = metadata
        self._mentions = mentions
        self._voices = voices or {}

    def item(self, label: str) -> Item:
        if found := self._labelled.get(_tidy(label)):
            return found
        raise Rejected(f"It cites {label[:40]!r}, which is not in the evidence.")

    def check(self, text: str, labels: Sequence[str]) -> Checked:
        """The sentence, with the ids that it rests on. Labels in its prose count as citations."""
        text = normal_line(text)
        cites = tuple(dict.fromkeys(self.item(label).id for label in [*labels, *LABEL.findall(unquoted(text))]))
        text = _BRACKETED_LABELS.sub("", text).strip()
        support = support_of(cites, self.items)
        if not (support.excerpts or support.facts or support.entities):
            raise Rejected("It cites nothing.")
        if not words_of(text):
            raise Rejected("It says nothing.")
        self._check_quotations(text, support.quotable())
        evidence = " ".join([support.words(), *self._metadata, *(self._voices.get(item, "") for item in cites)])
        if unknown := unsupported_years(text, evidence):
            raise Rejected(f"Its evidence does not give the year {unknown[0]}.")
        prose, known = LABEL.sub("_", unquoted(text)), words_of(evidence)
        named = self._mentions(text)
        for mention in named:
            if mention.entity.id in support.entities:
                known |= words_of(mention.words)
        names = [m.words for m in named if not words_of(m.words) <= known] + unsupported_names(prose, known)
        if names:
            raise Rejected(f"Its evidence does not name {names[0]}.")
        if strangers := unsupported_bengali(prose, evidence):
            raise Rejected(f"Its evidence does not have the word {strangers[0]}.")
        if _ADDRESS.search(prose):
            raise Rejected("It gives a web address of its own.")
        return Checked(text, cites, tuple(dict.fromkeys(mention.entity.id for mention in named)))

    def grounding(self, text: str, labels: Sequence[str]) -> bool | None:
        """Whether a historical claim is backed by the facts it cites; None if it holds no year and cites no fact."""
        cited = [_tidy(label) for label in [*labels, *LABEL.findall(text)]]
        support = support_of([self._labelled[label].id for label in cited if label in self._labelled], self.items)
        if not (years(text) or any(label.startswith("F") for label in cited)):
            return None
        return bool(support.facts) and not unsupported_years(text, support.fact_words())

    def _check_quotations(self, text: str, quotable: list[str]) -> None:
        if has_stray_mark(text):
            raise Rejected("It has a quotation mark without its pair.")
        for quotation in quoted(text):
            if not any(_holds(source, quotation) for source in [*quotable, *self._metadata]):
                raise Rejected(f"The words “{quotation}” are not in the text that it cites.")


def _holds(source: str, quotation: str) -> bool:
    """A member of a Bengali compound is a word, as "rain" is in "rain-drop"; so is ঝড় in ঝড়ের, as in "storm's"."""
    if locate(quotation, source):
        return True
    words = (source[start:end] for start, end in word_spans(source)) if has_bengali(quotation) else ()
    return any(word.startswith(quotation) and quotation in (word, word_key(word)) for word in words)


def _tidy(label: str) -> str:
    return label.strip("[]() ").upper()
