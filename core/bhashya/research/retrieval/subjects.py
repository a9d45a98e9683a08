"""Whom and what a question is about, by the library's catalogue and the knowledge graph."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from bhashya.knowledge.graph import Graph
from bhashya.knowledge.names import mentions, named
from bhashya.records.knowledge import Entity
from bhashya.research.retrieval.wording import Asked, Text, rarity, runs
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.search.index import Index
from bhashya.texts.search.terms import name_of, stems_of
from bhashya.texts.voices import speeches

_SAMPLED = 5
_SPEECHES = 1 / 1000
"""To a character of text. Novels and plays have several times as many; essays, letters and memoirs under half."""


class Known(NamedTuple):
    """An entity that some words name."""

    id: str
    said: frozenset[str]
    """The stems of those words."""
    aliases: tuple[str, ...]
    """Each as `name_of` gives it."""
    is_title: bool

    def is_in(self, text: Text) -> bool:
        return any(map(text.calls, self.aliases))


class Catalogue:
    """What is worth working out once for a library and a graph."""

    def __init__(self, index: Index, graph: Graph) -> None:
        self.index, self._graph, self._searcher = index, graph, index.searcher
        self.passages = max(self._searcher.num_docs - len(index.works), 0)
        self.rarity = lru_cache(maxsize=2**16)(lambda term: rarity(self.holding(term), self.passages))
        self.known = lru_cache(maxsize=1024)(self._known)
        self.is_imaginative = cache(self._is_imaginative)
        self._titles: dict[str, list[str]] = defaultdict(list)
        self._authors: dict[str, list[str]] = defaultdict(list)
        self._has_entities = bool(graph.store.entities_after("", 1))
        for work in index.works.values():
            self._titles[name_of(work.title)].append(work.id)
            if work.author:
                self._authors[work.author].append(work.id)
        self._entities = {author: named(graph, author) for author in self._authors}

    def holding(self, term: str) -> int:
        return max(self._searcher.doc_freq(field, term) for field in ("stems", "heading"))

    def called(self, names: Iterable[str]) -> list[str]:
        """The works with these titles, each as `name_of` gives it."""
        return [work for name in names for work in self._titles.get(name, ())]

    def titled(self, asked: Asked) -> dict[str, frozenset[str]]:
        """The works that the question names, each with the stems that do so."""
        given = {run: frozenset(run.split()) for run in runs(asked.stems, range(len(asked.stems)))}
        given |= {alias: each.said for each in self.known(asked.text, True) if each.is_title for alias in each.aliases}
        return {
            work: given[name]
            for name in sorted(given.keys() & self._titles.keys())
            if not given[name].isdisjoint(asked.typed)
            for work in self._titles[name]
        }

    def authored(self, asked: Asked) -> dict[str, frozenset[str]]:
        """Likewise the works whose author it names. A surname within another person's name does not count."""
        known = self.known(asked.text, True)
        found: dict[str, frozenset[str]] = {}
        for author, works in self._authors.items():
            entities = self._entities[author]
            own = {entity.id for entity in entities}
            said = {term for each in known if each.id in own for term in each.said}
            names = [stems_of(name.partition(",")[0]) for name in (author, *(e.name for e in entities))]
            taken = {term for each in known if each.id not in own for term in each.said}
            # In Bengali an author goes by the given name.
            if {name[0 if has_bengali(name[0]) else -1] for name in names if name} & asked.typed.keys() - taken:
                said |= {term for name in names for term in name} & asked.typed.keys()
            found |= dict.fromkeys(works if said else (), frozenset(said))
        return found

    def _is_imaginative(self, work_id: str) -> bool:
        """Verse, or prose that is full of dialogue. The library records no genre."""
        work = self.index.works[work_id]
        if work.is_poetry:
            return True
        numbers = range(1, work.units + 1, max(work.units // _SAMPLED, 1))
        texts = [self.index.section(f"{work_id}:unit-{number}").text for number in numbers]
        return sum(len(speeches(text)) for text in texts) > _SPEECHES * sum(map(len, texts))

    def _known(self, words: str, any_case: bool = False) -> list[Known]:
        found = mentions(self._graph, words, any_case) if self._has_entities else []
        return list(dict.fromkeys(_as_known(each.entity, each.words) for each in found))


def _as_known(entity: Entity, words: str) -> Known:
    aliases = tuple(filter(None, dict.fromkeys(map(name_of, entity.names))))
    return Known(entity.id, frozenset(name_of(words).split()), aliases, entity.kind == "work")


def with_aliases(text: Text, known: Iterable[Known]) -> Text:
    """A text that calls an entity by another name is taken to use these words for it too."""
    said = {term for each in known if each.is_in(text) for term in each.said}
    return text.including(said, said) if said else text
