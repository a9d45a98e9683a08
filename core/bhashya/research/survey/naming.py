"""Finds the library's authors and titles in a question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from bhashya.counting.dating import Placed
from bhashya.knowledge.graph import Graph
from bhashya.reading.situation import book_of
from bhashya.records.knowledge import alias_key
from bhashya.texts.bengali.stems import bases
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.motifs import is_common, motif_of

_WORD = regex.compile(r"(?!(?<=\w['’])s\b)\w+")
_ARTICLE = regex.compile(r"^(?:the|an?) ", regex.I)
_SUBTITLE = regex.compile(r"[:;,]| [-–—] | and other ", regex.I)
_LONGEST_NAME = 14


class Name(NamedTuple):
    start: int
    end: int
    is_author: bool
    works: frozenset[str]


def names_in(question: str, shelf: Sequence[Placed], graph: Graph) -> list[Name]:
    """The longest first where they overlap. A book called after an author yields to the author."""
    known: dict[tuple[str, bool], set[str]] = defaultdict(set)
    for placed in shelf:
        for is_author, names in ((True, _authors(placed)), (False, _titles(placed, graph))):
            for name in names:
                known[alias_key(name), is_author].add(placed.work.id)
    words = list(_WORD.finditer(question))
    found: list[Name] = []
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST_NAME]) if not found or found[-1].end <= first.start() else ():
            typed = question[first.start() : last.end()]
            # A Bengali name carries its case ending.
            forms = [typed, *(base for base, _ in bases(typed))] if has_bengali(last[0]) else [typed]
            keys = [(alias_key(form), kind) for form in forms for kind in (True, False)]
            fitting = [(key[1], known[key]) for key in keys if key in known]
            # "The storm" is an image and "The Storm" a title.
            is_plain = last[0].islower() and all(is_common(word) or motif_of(word) for word in typed.split())
            if fitting and not is_plain:
                found.append(Name(first.start(), last.end(), fitting[0][0], frozenset(fitting[0][1])))
                break
    return found


def _authors(placed: Placed) -> Iterator[str]:
    yield from placed.person.names if placed.person else ()
    for name in (placed.work.author, placed.author) if placed.work.author else ():
        yield name
        yield from (word for word in _WORD.findall(name) if len(word) > 2 and not is_common(word))


def _titles(placed: Placed, graph: Graph) -> Iterator[str]:
    book = book_of(placed.work, placed.person, graph)
    for title in (placed.work.title, *(book.names if book else ())):
        for part in (title, *_SUBTITLE.split(title)[:1], *title.split(" - ")[1:]):
            yield from (part, _ARTICLE.sub("", part))
