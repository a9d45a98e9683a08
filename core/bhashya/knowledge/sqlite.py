"""The embedded back end."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from bhashya.knowledge.store import FactRow, FindingRow, Link, Query, alias_rows
from bhashya.records.knowledge import USABLE, Entity, alias_key
from bhashya.storage.database import slots
from bhashya.storage.sqlite import SqliteDatabase

# An index holds every column that a query tests, so that a search among a hub's facts reads no row in vain.
_TESTED = "place, relation, standing, last_day, opens"
GRAPH_MIGRATIONS = (
    f"""
    CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE entities (id TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE aliases (alias TEXT, entity TEXT, PRIMARY KEY (alias, entity)) WITHOUT ROWID;
    CREATE TABLE facts ({", ".join(f"{column} TEXT NOT NULL" for column in FactRow._fields)}, UNIQUE (id));
    CREATE INDEX facts_by_subject ON facts (subject, {_TESTED});
    CREATE INDEX facts_by_object ON facts (object, {_TESTED}) WHERE object != '';
    CREATE INDEX facts_by_tag ON facts (tag, {_TESTED}) WHERE tag != '';
    CREATE INDEX facts_by_place ON facts (place);
    CREATE INDEX facts_of_packs ON facts (id) WHERE origin = 'pack';
    CREATE TABLE findings (item TEXT PRIMARY KEY, section TEXT, work TEXT, motif TEXT, body TEXT);
    CREATE INDEX findings_by_section ON findings (section);
    CREATE INDEX findings_by_motif ON findings (motif, work);
    CREATE TABLE verdicts (number INTEGER PRIMARY KEY, body TEXT NOT NULL)
    """,
)
_SIDES = {"subject": "object", "object": "subject"}
_CACHE_KIB = 400_000


def _usable(side: str) -> str:
    return f"FROM facts WHERE {side} = ? AND {side} != '' AND standing IN {USABLE}"


class SqliteStore:
    name = "the embedded graph"
    most_at_once = 260_000

    def __init__(self, path: Path, cache_kib: int = _CACHE_KIB) -> None:
        self._db = SqliteDatabase(path, GRAPH_MIGRATIONS)
        self._db.query(f"PRAGMA cache_size = -{cache_kib}")

    def transaction(self) -> AbstractContextManager[None]:
        return self._db.transaction()

    def close(self) -> None:
        self._db.close()

    def notes(self) -> dict[str, str]:
        return dict(self._db.query("SELECT name, value FROM notes"))

    def set_notes(self, notes: Mapping[str, str]) -> None:
        self._db.many("REPLACE INTO notes VALUES (?, ?)", notes.items())

    def put_entities(self, entities: Sequence[Entity]) -> None:
        old = self.entities([entity.id for entity in entities])
        self._db.many(
            "DELETE FROM aliases WHERE alias = ? AND entity = ?", [(row, e.id) for e in old for row in alias_rows(e)]
        )
        self._db.many(
            "REPLACE INTO entities VALUES (?, ?)", [(e.id, e.model_dump_json(exclude_defaults=True)) for e in entities]
        )
        self._db.many("INSERT INTO aliases VALUES (?, ?)", [(row, e.id) for e in entities for row in alias_rows(e)])

    def entities(self, ids: Collection[str]) -> list[Entity]:
        rows = self._db.query_in("SELECT body FROM entities WHERE id IN ({}) ORDER BY id", ids)
        return [Entity.model_validate_json(body) for (body,) in rows]

    def entities_after(self, last_id: str, most: int) -> list[Entity]:
        rows = self._db.query("SELECT body FROM entities WHERE id > ? ORDER BY id LIMIT ?", last_id, most)
        return [Entity.model_validate_json(body) for (body,) in rows]

    def aliased(self, rows: Collection[str], most: int) -> list[tuple[str, str]]:
        first = "SELECT entity FROM aliases WHERE alias = value ORDER BY entity LIMIT ?"
        sql = f"SELECT alias, entity FROM json_each(?) CROSS JOIN aliases ON alias = value AND entity IN ({first})"
        return [(alias, entity) for alias, entity in self._db.query(sql, json.dumps(list(rows)), most)]

    def aliased_from(self, prefix: str, most: int) -> list[tuple[str, str]]:
        sql = "SELECT alias, entity FROM aliases WHERE alias >= ? AND alias < ? ORDER BY alias, entity LIMIT ?"
        return [(alias, entity) for alias, entity in self._db.query(sql, prefix, f"{prefix}\U0010ffff", most)]

    def create_facts(self, rows: Sequence[FactRow]) -> None:
        self._db.many(f"INSERT INTO facts VALUES ({slots(FactRow._fields)})", rows)

    def remove_facts(self, ids: Collection[str]) -> None:
        self._db.query_in("DELETE FROM facts WHERE id IN ({})", ids)

    def rows(self, ids: Collection[str]) -> list[FactRow]:
        return [FactRow(*row) for row in self._db.query_in("SELECT * FROM facts WHERE id IN ({})", ids)]

    def rows_after(self, last_place: str, most: int) -> list[FactRow]:
        sql = "SELECT * FROM facts WHERE place > ? ORDER BY place LIMIT ?"
        return [FactRow(*row) for row in self._db.query(sql, last_place, most)]

    def pack_rows(self) -> list[FactRow]:
        return [FactRow(*row) for row in self._db.query("SELECT * FROM facts WHERE origin = 'pack'")]

    def facts(self, query: Query, entities: Sequence[str]) -> list[str]:
        tests: list[tuple[str, Sequence[object]]] = [(f"standing IN ({slots(query.standings)})", query.standings)]
        if query.relations:
            tests.append((f"relation IN ({slots(query.relations)})", query.relations))
        if query.since:
            tests.append(("last_day >= ?", [query.since]))
        if query.opening:
            tests.append(("opens != '' AND opens = substr(?, 1, length(opens))", [alias_key(query.opening)]))
        elif query.opening == "":
            tests.append(("opens = ''", ()))
        where, values = " AND ".join(test for test, _ in tests), [value for _, some in tests for value in some]
        keys = [(side, entity) for side in _SIDES for entity in entities] or [("tag", query.tag or "")]
        found = set()
        for column, key in keys:
            seek, sought = (f"{column} = ? AND {column} != '' AND", [key]) if key else ("", [])
            sql = f"SELECT place, body FROM facts WHERE {seek} place >= ? AND place < ? AND {where} ORDER BY place"
            for bounds in query.ranges:
                found.update(self._db.query(f"{sql} LIMIT ?", *sought, *bounds, *values, query.limit))
        return [body for _, body in sorted(found)[: query.limit]]

    def links(self, ids: Collection[str], most: int, among: Collection[str] | None = None) -> list[Link]:
        wanted, found = None if among is None else set(among), []
        for side, far in _SIDES.items():
            for entity in ids:
                rows = self._db.query(f"SELECT id, {far} {_usable(side)} ORDER BY place LIMIT ?", entity, most)
                found += [Link(key, entity, other) for key, other in rows if wanted is None or other in wanted]
        return [link for link in found if link.other]

    def degrees(self, ids: Collection[str], most: int) -> dict[str, int]:
        counts = [f"(SELECT count(*) FROM (SELECT 1 {_usable(side)} AND opens = '' LIMIT ?))" for side in _SIDES]
        return {entity: self._db.query(f"SELECT {' + '.join(counts)}", *[entity, most] * 2)[0][0] for entity in ids}

    def replace_findings(self, items: Collection[str], rows: Sequence[FindingRow]) -> int:
        removed = self._db.query_in("DELETE FROM findings WHERE item IN ({}) RETURNING item", items)
        return len(removed) + self._db.many("INSERT INTO findings VALUES (?, ?, ?, ?, ?)", rows)

    def findings(self, sections: Collection[str], motifs: Sequence[str], works: Sequence[str], most: int) -> list[str]:
        rows = self._db.query_in("SELECT item, body FROM findings WHERE section IN ({})", sections)
        sql = f"SELECT item, body FROM findings WHERE motif = ? AND work IN ({slots(works)}) ORDER BY item LIMIT ?"
        rows += [row for motif in motifs for row in self._db.query(sql, motif, *works, most)]
        return [body for _, body in sorted(set(rows))]

    def add_verdicts(self, numbered: Sequence[tuple[int, str]]) -> None:
        self._db.many("INSERT INTO verdicts VALUES (?, ?)", numbered)

    def verdicts_after(self, number: int) -> list[str]:
        return [body for (body,) in self._db.query("SELECT body FROM verdicts WHERE number > ?", number)]
