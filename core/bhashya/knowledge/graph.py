"""The graph as readers see it, on either back end: merged entities are one, and unaccepted ones have no name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from bhashya.knowledge import templates
from bhashya.knowledge.store import Link, Query, Store
from bhashya.records.knowledge import SAME_AS, Entity, Fact
from bhashya.records.verdicts import Ruling

MOST_COUNTED = 500
"""Of an entity's facts as subject, and as object. Past that, it is simply a hub."""
_MOST_NAMESAKES = 50
_MOST_FINDINGS = 200


@lru_cache(maxsize=2048)  # each reading asks for much the same facts on its author
def _fact(body: str) -> Fact:
    return Fact.model_validate_json(body)


class Graph:
    """Its merges are those of one version."""

    def __init__(self, store: Store, version: int) -> None:
        self.store, self.version = store, version

    @cached_property
    def merges(self) -> list[Fact]:
        """The merges in force, as they were stated."""
        return [Fact.model_validate_json(body) for body in self.store.facts(templates.merges(), ())]

    @cached_property
    def _merged_into(self) -> dict[str, str]:
        into: dict[str, str] = {}

        def last(entity: str) -> str:
            while entity in into:
                entity = into[entity]
            return entity

        for merge in self.merges:
            if (merged := last(merge.subject)) != (kept := last(merge.object or merge.subject)):
                into[merged] = kept
        return {entity: last(entity) for entity in into}

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for merged, kept in sorted(self._merged_into.items()):
            members[kept].append(merged)
        return dict(members)

    def kept(self, entity: str) -> str:
        """The entity that this one has been merged into, or itself."""
        return self._merged_into.get(entity, entity)

    def members(self, *entities: str) -> list[str]:
        """Each entity that is kept, followed by those merged into it."""
        kept = dict.fromkeys(map(self.kept, entities))
        return [member for entity in kept for member in (entity, *self._members.get(entity, ()))]

    def entities(self, ids: Collection[str]) -> list[Entity]:
        stored = {entity.id: entity for entity in self.store.entities(self.members(*ids))}
        return [self._with_members(entity, stored) for key, entity in stored.items() if self.kept(key) == key]

    def aliased(self, keys: Collection[str], whole: bool = True) -> list[tuple[str, Entity]]:
        """The entities for which a key is an alias or, if not `whole`, one word of an alias."""
        return self._named(self.store.aliased({("=" if whole else "+") + key for key in keys if key}, _MOST_NAMESAKES))

    def aliased_from(self, key: str) -> list[Entity]:
        """Some of the entities with an alias, or else a word of one, that begins with the key."""
        found = (self._named(self.store.aliased_from(sign + key, _MOST_NAMESAKES)) for sign in "=+")
        return list(dict.fromkeys(entity for some in found for _, entity in some))

    def facts(self, query: Query) -> list[Fact]:
        """Merges are not among them."""
        members, extra = self.members(query.entity, *query.others) if query.entity else (), 0
        while True:
            bodies = self.store.facts(query.model_copy(update={"limit": query.limit + extra}), members)
            facts = [fact for fact in map(_fact, bodies) if fact.relation != SAME_AS]
            if len(facts) >= query.limit or len(bodies) < query.limit + extra:
                return [self._moved(fact) for fact in facts[: query.limit]]
            extra = 2 * (len(bodies) - len(facts))

    def facts_by_id(self, ids: Collection[str]) -> list[Fact]:
        """Of any standing, in date order."""
        return [self._moved(row.fact) for row in sorted(self.store.rows(ids), key=lambda row: row.place)]

    def links(self, ids: Collection[str], most: int, among: Collection[str] | None = None) -> list[Link]:
        found = self.store.links(self.members(*ids), most, None if among is None else self.members(*among))
        links = (Link(link.fact, self.kept(link.entity), self.kept(link.other)) for link in found)
        return sorted(link for link in links if link.entity != link.other)

    def degrees(self, ids: Collection[str]) -> dict[str, int]:
        """How many usable facts touch each entity, leaving out those about single units."""
        counts = self.store.degrees(self.members(*ids), MOST_COUNTED) if ids else {}
        return {entity: sum(counts[member] for member in self.members(entity)) for entity in sorted(ids)}

    def findings(
        self, sections: Collection[str] = (), motifs: Sequence[str] = (), works: Sequence[str] = ()
    ) -> list[Ruling]:
        """Scholars' findings on these sections, and those on these motifs within these works."""
        bodies = self.store.findings(sections, motifs, works, _MOST_FINDINGS)
        return [Ruling.model_validate_json(body) for body in bodies]

    def _named(self, rows: Iterable[tuple[str, str]]) -> list[tuple[str, Entity]]:
        pairs = sorted({(alias[1:], self.kept(entity)) for alias, entity in rows})
        entities = {entity.id: entity for entity in self.entities({entity for _, entity in pairs})}
        degrees = self.degrees([key for key, entity in entities.items() if entity.provisional])
        return [(key, entities[entity]) for key, entity in pairs if degrees.get(entity, 1)]

    def _with_members(self, entity: Entity, stored: dict[str, Entity]) -> Entity:
        if entity.id not in self._members:
            return entity
        names = dict.fromkeys(name for key in self.members(entity.id) for name in stored[key].names)
        return entity.model_copy(update={"aliases": tuple(names)[1:]})

    def _moved(self, fact: Fact) -> Fact:
        if not (self._merged_into and any(end in self._merged_into for end in fact.ends)):
            return fact
        ends = {"subject": self.kept(fact.subject), "object": fact.object and self.kept(fact.object)}
        return fact.model_copy(update=ends | {"stated": (fact.subject, fact.object)})
