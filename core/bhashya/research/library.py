"""Searches the library and the knowledge graph."""

from collections.abc import Collection

import regex

from bhashya.home import Home
from bhashya.knowledge import templates
from bhashya.knowledge.graph import Graph
from bhashya.knowledge.names import mentions
from bhashya.records.knowledge import LINKS, Fact, alias_key
from bhashya.records.reading import Line
from bhashya.research.passages import library_line
from bhashya.research.retrieval import Fit, rank, retrieve
from bhashya.texts.motifs import is_common

_CAPITALISED = regex.compile(r"\b\p{Lu}\w{2,}")
_MOST_ENTITIES = 6
_FACTS_OF_EACH = 400


def passages(home: Home, query: str, most: int, works: Collection[str]) -> list[Line]:
    index = home.index
    hits = retrieve(home, query, most, works)
    fit = Fit(home, query, works)
    return [library_line(index.cutter(section), start, end, fit) for (section, start, end), _ in hits]


def facts(home: Home, query: str, most: int, topic: str) -> list[Fact]:
    """About what the query names, leaving out those that a scholar has ruled irrelevant to the topic."""
    graph, barred = home.graph, set(home.ledger.irrelevant_in(topic))
    about = (
        fact
        for entity in _named(graph, query)
        for fact in graph.facts(templates.neighbours(entity, None, limit=_FACTS_OF_EACH))
    )
    found = [fact for fact in dict.fromkeys(about) if fact.relation not in LINKS and fact.id not in barred]
    names = {entity.id: entity.name for entity in graph.entities({end for fact in found for end in fact.ends})}
    texts = [(names.get(fact.subject, ""), f"{fact.claim} {fact.relation.replace('_', ' ').lower()}") for fact in found]
    return [found[at] for at, _ in rank(query, texts, alone=True)[:most]]


def _named(graph: Graph, query: str) -> list[str]:
    """By a whole alias or else, as with a bare surname, by one word of one: the best known first."""
    whole = mentions(graph, query, any_case=True)
    spoken_for = " ".join(mention.words for mention in whole)
    words = [word for word in _CAPITALISED.findall(query) if word not in spoken_for and not is_common(word.lower())]
    degrees = graph.degrees([entity.id for _, entity in graph.aliased(set(map(alias_key, words)), whole=False)])
    partly = sorted(degrees, key=lambda entity: -degrees[entity])
    return list(dict.fromkeys([*(mention.entity.id for mention in whole), *partly]))[:_MOST_ENTITIES]
