"""The Neo4j back end. Every value is a parameter, and every node that it touches has a label that begins Bhashya.

A fact is a typed relationship, for people to read, and a node, for us to search: Neo4j cannot index relationships
across their types. A fact with no object is a relationship from its subject to its own node.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from bhashya.errors import ServiceError
from bhashya.knowledge.bolt import Bolt
from bhashya.knowledge.citing import with_address
from bhashya.knowledge.store import FactRow, FindingRow, Link, Query, alias_rows
from bhashya.records.knowledge import USABLE, Entity, alias_key
from bhashya.settings import Settings

_FORMAT = "1"
# An index holds every property that a query tests, so that a search among a hub's facts reads no node in vain.
_TESTED = "place, relation, standing, last_day, opens"
_UNIQUE = {"Graph": "id", "Entity": "id", "Fact": "id", "Finding": "item", "Verdict": "number"}
_INDEXES = (
    *(("Fact", f"{key}, {_TESTED}") for key in ("subject", "object", "tag")),
    ("Fact", "place"),
    ("Fact", "in_pack"),
    ("Alias", "alias, entity"),
    ("Finding", "section"),
    ("Finding", "motif"),
)
_SIDES = {"subject": "object", "object": "subject"}
_ROW = ", ".join(f"coalesce(f.{field}, '')" for field in FactRow._fields)
_ANYWHERE = "MATCH (f:BhashyaFact) USING INDEX f:BhashyaFact(place) WHERE f.standing IN $standings"

_PUT_ENTITIES = """
UNWIND $rows AS row
MERGE (e:BhashyaEntity {id: row.entity.id})
SET e += row.entity, e:$(row.label)
FOREACH (alias IN row.aliases | CREATE (:BhashyaAlias {alias: alias, entity: row.entity.id}))"""
_FORGET_ENTITIES = """
UNWIND $rows AS row
MATCH (e:BhashyaEntity {id: row.entity.id}) REMOVE e:$(row.label)
WITH row UNWIND row.aliases AS alias
MATCH (a:BhashyaAlias {alias: alias, entity: row.entity.id}) DETACH DELETE a"""
_CREATE_FACTS = """
UNWIND $rows AS row
MATCH (subject:BhashyaEntity {id: row[0].subject})
OPTIONAL MATCH (object:BhashyaEntity {id: row[0].object})
CREATE (f:BhashyaFact) SET f = row[0]
WITH row, subject, coalesce(object, f) AS target
CREATE (subject)-[r:$(row[0].relation)]->(target) SET r = row[1]"""
_REMOVE_FACTS = """
MATCH (f:BhashyaFact) WHERE f.id IN $ids
CALL (f) {
  MATCH (subject:BhashyaEntity {id: f.subject}), (object:BhashyaEntity {id: f.object})
  WITH subject, object MATCH (subject)-[r {fact: f.id}]->(object) DELETE r
}
DETACH DELETE f"""


def _seek(key: str, value: str, place: str = "f.place >= ''") -> str:
    """Neo4j uses an index only where each of its properties is tested, and its order only if told by the key too."""
    tests = "f.standing IN $standings AND f.relation IS NOT NULL AND f.last_day IS NOT NULL AND f.opens IS NOT NULL"
    index = f"USING INDEX f:BhashyaFact({key}, {_TESTED})"
    return f"MATCH (f:BhashyaFact) {index} WHERE f.{key} = {value} AND {place} AND {tests}"


class Neo4jStore:
    most_at_once = 10_000

    def __init__(self, settings: Settings, only_looking: bool = False) -> None:
        self._bolt = Bolt(settings)
        self._run, self.name, self.close = self._bolt.run, self._bolt.name, self._bolt.close
        try:
            if self._is_new() and not only_looking:
                self._prepare()
        except ServiceError:
            self.close()
            raise

    def _is_new(self) -> bool:
        if (found := self.notes().get("format")) and found != _FORMAT:
            raise ServiceError(f"The graph in {self.name} was written by a newer Bhashya: upgrade to open it.")
        return not found

    def _prepare(self) -> None:
        for label, key in _UNIQUE.items():
            self._bolt.define(
                f"CREATE CONSTRAINT Bhashya{label} IF NOT EXISTS FOR (n:Bhashya{label}) REQUIRE n.{key} IS UNIQUE"
            )
        for label, keys in _INDEXES:
            name, properties = f"Bhashya{label}_{keys.partition(',')[0]}", f"n.{keys.replace(', ', ', n.')}"
            self._bolt.define(f"CREATE INDEX {name} IF NOT EXISTS FOR (n:Bhashya{label}) ON ({properties})")
            self._run("CALL db.awaitIndex($name)", name=name)
        self.set_notes({"format": _FORMAT})

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._bolt.in_transaction:
            yield
            return
        with self._bolt.transaction():
            self.set_notes({"format": _FORMAT})  # to write to this node is to lock it
            yield

    def empty(self) -> None:
        """Removes all that Bhashya has stored here, a little at a time."""
        self._run("MERGE (g:BhashyaGraph {id: 'graph'}) SET g = {id: 'graph', format: $format}", format=_FORMAT)
        for kind in ("Verdict", "Finding", "Alias", "Fact"):
            self._remove_all(f"MATCH (n:Bhashya{kind})", "DETACH DELETE")
        self._remove_all("MATCH (:BhashyaEntity)-[n]->(:BhashyaEntity)", "DELETE")
        self._remove_all("MATCH (n:BhashyaEntity)", "DETACH DELETE")

    def _remove_all(self, match: str, delete: str) -> None:
        while self._run(f"{match} WITH n LIMIT $most {delete} n RETURN count(*)", most=self.most_at_once)[0][0]:
            pass

    def notes(self) -> dict[str, str]:
        rows = self._run("MATCH (g:BhashyaGraph {id: 'graph'}) RETURN properties(g)")
        return dict(rows[0][0]) if rows else {}

    def set_notes(self, notes: Mapping[str, str]) -> None:
        self._run("MERGE (g:BhashyaGraph {id: 'graph'}) SET g += $notes", notes=dict(notes))

    def put_entities(self, entities: Sequence[Entity]) -> None:
        for cypher, some in ((_FORGET_ENTITIES, self.entities([e.id for e in entities])), (_PUT_ENTITIES, entities)):
            rows = [{"entity": e.model_dump(), "label": e.kind.title(), "aliases": [*alias_rows(e)]} for e in some]
            if rows:
                self._run(cypher, rows=rows)

    def entities(self, ids: Collection[str]) -> list[Entity]:
        return self._entities("WHERE e.id IN $ids WITH e ORDER BY e.id", ids=list(ids)) if ids else []

    def entities_after(self, last_id: str, most: int) -> list[Entity]:
        return self._entities("WHERE e.id > $last WITH e ORDER BY e.id LIMIT $most", last=last_id, most=most)

    def _entities(self, which: str, **parameters: object) -> list[Entity]:
        fields = ", ".join(f".{field}" for field in Entity.model_fields)
        rows = self._run(f"MATCH (e:BhashyaEntity) {which} RETURN collect(e {{{fields}}})", **parameters)
        return [Entity.model_validate(entity) for entity in rows[0][0]]

    def aliased(self, rows: Collection[str], most: int) -> list[tuple[str, str]]:
        found = self._run(
            """UNWIND $rows AS alias CALL (alias) {
                 MATCH (a:BhashyaAlias) USING INDEX a:BhashyaAlias(alias, entity)
                 WHERE a.alias = alias AND a.entity >= ''
                 RETURN a.entity AS entity ORDER BY a.alias, a.entity LIMIT $most
               } RETURN alias, entity""",
            rows=list(rows),
            most=most,
        )
        return [(alias, entity) for alias, entity in found]

    def aliased_from(self, prefix: str, most: int) -> list[tuple[str, str]]:
        found = self._run(
            """MATCH (a:BhashyaAlias) USING INDEX a:BhashyaAlias(alias, entity)
               WHERE a.alias STARTS WITH $prefix AND a.entity IS NOT NULL
               RETURN a.alias, a.entity ORDER BY a.alias, a.entity LIMIT $most""",
            prefix=prefix,
            most=most,
        )
        return [(alias, entity) for alias, entity in found]

    def create_facts(self, rows: Sequence[FactRow]) -> None:
        if rows:
            self._run(_CREATE_FACTS, rows=[[_node(row), _relationship(row)] for row in rows])

    def remove_facts(self, ids: Collection[str]) -> None:
        if ids:
            self._run(_REMOVE_FACTS, ids=list(ids))

    def rows(self, ids: Collection[str]) -> list[FactRow]:
        return self._rows("WHERE f.id IN $ids", ids=list(ids)) if ids else []

    def rows_after(self, last_place: str, most: int) -> list[FactRow]:
        return self._rows("WHERE f.place > $last WITH f ORDER BY f.place LIMIT $most", last=last_place, most=most)

    def pack_rows(self) -> list[FactRow]:
        return self._rows("WHERE f.in_pack = true")

    def _rows(self, which: str, **parameters: object) -> list[FactRow]:
        # One list is unpacked much faster than many records.
        found = self._run(f"MATCH (f:BhashyaFact) {which} RETURN collect([{_ROW}])", **parameters)
        return [FactRow(*row) for row in found[0][0]]

    def facts(self, query: Query, entities: Sequence[str]) -> list[str]:
        tests = " AND f.relation IN $relations" * bool(query.relations)
        tests += " AND f.last_day >= $since" * bool(query.since)
        if query.opening is not None:
            tests += " AND f.opens <> '' AND $opening STARTS WITH f.opens" if query.opening else " AND f.opens = ''"
        place = "f.place >= bounds[0] AND f.place < bounds[1]"
        searches = [
            f"{_seek(key, 'key', place)}{tests} RETURN f ORDER BY f.{key}, f.place LIMIT $limit"
            for key in (_SIDES if entities else ["tag"] if query.tag else [])
        ] or [f"{_ANYWHERE} AND {place}{tests} RETURN f ORDER BY f.place LIMIT $limit"]
        found = self._run(
            f"""UNWIND $keys AS key UNWIND $ranges AS bounds CALL (key, bounds) {{ {" UNION ".join(searches)} }}
                WITH DISTINCT f ORDER BY f.place LIMIT $limit RETURN collect(f.body)""",
            **query.model_dump(include={"standings", "relations", "since", "limit"}),
            keys=list(entities) or [query.tag],
            ranges=query.ranges,
            opening=alias_key(query.opening or ""),
        )
        return list(found[0][0])

    def links(self, ids: Collection[str], most: int, among: Collection[str] | None = None) -> list[Link]:
        searches = [
            f"{_seek(side, 'id')} WITH f ORDER BY f.{side}, f.place LIMIT $most RETURN f, f.{far} AS other"
            for side, far in _SIDES.items()
        ]
        found = self._run(
            f"""UNWIND $ids AS id CALL (id) {{ {" UNION ALL ".join(searches)} }}
                WITH f, id, other WHERE other {"IS NOT NULL" if among is None else "IN $among"}
                RETURN collect([f.id, id, other])""",
            ids=list(ids),
            among=list(among or ()),
            most=most,
            standings=USABLE,
        )
        return [Link(*link) for link in found[0][0]]

    def degrees(self, ids: Collection[str], most: int) -> dict[str, int]:
        counts = [f"COUNT {{ {_seek(side, 'id')} AND f.opens = '' RETURN 1 LIMIT $most }}" for side in _SIDES]
        cypher = f"UNWIND $ids AS id RETURN id, {' + '.join(counts)}"
        return {key: int(count) for key, count in self._run(cypher, ids=list(ids), most=most, standings=USABLE)}

    def replace_findings(self, items: Collection[str], rows: Sequence[FindingRow]) -> int:
        found = self._run(
            """OPTIONAL MATCH (old:BhashyaFinding) WHERE old.item IN $items DETACH DELETE old WITH count(old) AS removed
               FOREACH (row IN $rows | CREATE (new:BhashyaFinding) SET new = row) RETURN removed""",
            items=list(items),
            rows=[row._asdict() for row in rows],
        )
        return int(found[0][0]) + len(rows)

    def findings(self, sections: Collection[str], motifs: Sequence[str], works: Sequence[str], most: int) -> list[str]:
        found = self._run(
            """CALL () {
                 MATCH (f:BhashyaFinding) WHERE f.section IN $sections RETURN f
                 UNION UNWIND $motifs AS motif CALL (motif) {
                   MATCH (f:BhashyaFinding {motif: motif}) WHERE f.work IN $works RETURN f ORDER BY f.item LIMIT $most
                 } RETURN f
               } RETURN f.body ORDER BY f.item""",
            sections=list(sections),
            motifs=list(motifs),
            works=list(works),
            most=most,
        )
        return [body for (body,) in found]

    def add_verdicts(self, numbered: Sequence[tuple[int, str]]) -> None:
        self._run("UNWIND $rows AS row CREATE (:BhashyaVerdict {number: row[0], body: row[1]})", rows=list(numbered))

    def verdicts_after(self, number: int) -> list[str]:
        found = self._run("MATCH (v:BhashyaVerdict) WHERE v.number > $number RETURN v.body", number=number)
        return [body for (body,) in found]


def _node(row: FactRow) -> dict[str, object]:
    """A property that is null stays out of its index."""
    return row._asdict() | {
        "object": row.object or None,
        "tag": row.tag or None,
        "in_pack": row.origin == "pack" or None,
    }


def _relationship(row: FactRow) -> dict[str, object]:
    fact = row.fact
    sources = list(map(with_address, fact.sources))
    said = {"fact": row.id, "claim": fact.claim, "date": fact.date, "sources": sources, "standing": fact.standing}
    return said | {"view_of": fact.view_of, "fiction": fact.fiction or None, "reviewers": fact.reviewers or None}
