"""Address, petition and simile in Bengali."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from bhashya.texts.bengali import words as bengali
from bhashya.texts.bengali.clauses import asks, clauses
from bhashya.texts.bengali.stems import stem
from bhashya.texts.bengali.verbs import conjugated
from bhashya.texts.forms.passage import Finding, Passage, Range
from bhashya.texts.forms.wording import listed

_CALLS = frozenset(bengali.listed("হে ওহে ওগো ওরে অয়ি"))
_MY = frozenset(bengali.listed("আমার মোর মম"))
_LIKE = frozenset(bengali.listed("মতো মতন"))
# "To my liking", "for today" and "like you" draw no image.
_NO_LIKENESS = frozenset(bengali.listed("মনের দিনের জনমের জন্মের চিরদিনের চিরকালের"))
_YOU = {"তুই": "intimate", "তুমি": "familiar"}
_LONGEST_NAME = 2
_LONGEST_QUOTED = 8


def _pronoun(word: str) -> regex.Pattern[str]:
    return regex.compile(r"\b\L<forms>[ইও]?\b", forms=[word, *bengali.WORDS["pronouns"][word].split()])


_PRONOUNS = {word: _pronoun(word) for word in _YOU}


def vocatives(text: str) -> list[Range]:
    """A word of calling, and a name that ends its clause: হে উদার নাথ."""
    found = []
    for words in clauses(text) if bengali.has_bengali(text) else ():
        at = max((at for at, word in enumerate(words) if word[0] in _CALLS), default=len(words))
        name = [word[0] for word in words[at + 1 :] if word[0] not in _MY]
        # In এসো হে আনন্দময় a name follows; in এসো হে ঘরে, a place.
        if 0 < len(name) <= _LONGEST_NAME and all(map(_may_be_name, name)):
            found.append((words[at].start(), words[-1].end()))
    return found


def _may_be_name(word: str) -> bool:
    return stem(word) == word and word not in bengali.COMMON and word not in conjugated()


def address(p: Passage) -> Iterator[Finding]:
    if p.long:
        return
    calls = vocatives(p.text)
    names = sorted({p[call]: call for call in reversed(calls)}.values())[:4]
    told, spans, weight = [], list(names), 3.5 + 0.7 * len(names)
    if names:
        quotes = listed([p.quote(name) for name in names])
        told.append(f"the terms of address include {quotes}" if names[1:] else f"a listener is addressed as {quotes}")
    for word, pronoun in _PRONOUNS.items():
        if found := pronoun.search(p.text):
            rarity, rate = p.rate(pronoun.search)
            form, person = p.quote(found.span()), f"the {_YOU[word]} second person"
            manner = f"{form} is {person}" if told else f"a listener is addressed with {form}, {person}"
            told.append(manner + f", whose forms occur in {rate}" * bool(rate))
            spans.append(found.span())
            weight += max(rarity, 0) if names else rarity
    if told:
        yield Finding("address", weight, spans + calls, "; ".join(told))


def petition(p: Passage) -> Iterator[Finding]:
    asked = [
        (words[0].start(), words[-1].end())
        for words in ([] if p.long else clauses(p.text))
        if asks([word[0] for word in words]) and not p.text.startswith("?", words[-1].end())
    ]
    distinct = sorted({p[span]: span for span in asked if 0 < p[span].count(" ") < _LONGEST_QUOTED}.values())
    if distinct[1:]:
        told = f"its requests include {p.quote(distinct[0])} and {p.quote(distinct[-1])}"
        yield Finding("petition", 3.5 + min(len(asked), 5) / 2, [distinct[0], distinct[-1], *asked], told)
    elif distinct:
        yield Finding("petition", 4, [*distinct, *asked], f"the {p.kind} makes a request, {p.quote(distinct[0])}")


def simile(p: Passage) -> Iterator[Finding]:
    """A noun in the genitive, then মতো: "like"."""
    spans = {
        p.text[noun.start() : like.end()]: (noun.start(), like.end())
        for words in ([] if p.long else clauses(p.text))
        for noun, like in pairwise(words)
        if like[0] in _LIKE and noun[0].endswith("র") and noun[0] not in _NO_LIKENESS and _is_noun(noun[0])
    }
    if spans:
        quotes = listed([p.quote(span) for span in list(spans.values())[:2]])
        told = f"its similes include {quotes}" if len(spans) > 1 else f"the {p.kind} draws a comparison, {quotes}"
        yield Finding("simile", 4 + min(len(spans), 4) / 2, list(spans.values()), told)


def _is_noun(word: str) -> bool:
    return stem(word) not in bengali.COMMON and word not in conjugated()
