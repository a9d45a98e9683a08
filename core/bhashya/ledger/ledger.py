"""The stored verdicts. They are only ever added to; each item's ruling is kept beside them, ready to look up."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from functools import cache, lru_cache

from bhashya.errors import InputError
from bhashya.ledger.standing import reviewer_key, ruling
from bhashya.records.verdicts import EVERY_UNIT, Judged, Ruling, Verdict
from bhashya.storage.database import Database, Row
from bhashya.texts.normal import WORD

ADD_FOOTPRINTS = "INSERT INTO footprints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
OUT = "r.standing IN ('rejected', 'superseded')"
IN_FORCE = "v.undoes IS NULL AND NOT EXISTS (SELECT 1 FROM verdicts u WHERE u.undoes = v.id)"


@lru_cache(maxsize=4096)
def verdict_from(body: str) -> Verdict:
    """A much-used fact gathers hundreds of verdicts, and each new one reads them all again."""
    return Verdict.model_validate_json(body)


def footprint_rows(item: Judged) -> Iterator[Row]:
    """Where an observation lies. A rejection bars its motif and valence on anything that overlaps."""
    if o := item.observation:
        says = "form" if o.kind != "motif" else "count" if o.by == "code" and not o.stance else "valence"
        for excerpt in o.excerpts:
            span, word = excerpt.span, o.word if o.word in WORD.findall(excerpt.quote) else ""
            said = o.family or o.motif, o.valence, o.by, word, says, o.reading
            yield item.key, span.section, span.start, span.end, *said


class Ledger:
    def __init__(self, database: Database) -> None:
        self._db = database

    def transaction(self) -> AbstractContextManager[None]:
        """While it lasts, no other verdict can be stored."""
        return self._db.transaction()

    def append(self, verdicts: Iterable[Verdict]) -> int:
        """Stores those that are new, all or none, and says how many they were."""
        with self._db.transaction():
            new = [verdict for verdict in verdicts if self._store(verdict)]
            for verdict in new:
                self._check_undoing(verdict)
            self._rule({verdict.item.key for verdict in new})
        return len(new)

    def get(self, verdict_id: str) -> Verdict:
        if found := self._verdicts("id = ?", verdict_id):
            return found[0]
        raise InputError(f"There is no verdict {verdict_id!r}.")

    def on(self, key: str, latest: int = 2**62) -> list[Verdict]:
        """The verdicts on an item, and the amendments that produced it, with any undoing of those."""
        undoing = "undoes IN (SELECT id FROM verdicts WHERE replacement = ?)"
        found = f"SELECT seq FROM verdicts WHERE item = ? OR replacement = ? OR {undoing} ORDER BY time DESC LIMIT ?"
        return self._verdicts(f"seq IN ({found})", key, key, key, latest)

    def on_each(self, keys: Collection[str], reviewer: str | None = None) -> list[Verdict]:
        """Everyone's verdicts on these items, or one reviewer's."""
        if reviewer is None:
            rows = self._db.query_in("SELECT body FROM verdicts WHERE item IN ({})", keys)
        else:
            sql = "SELECT body FROM verdicts WHERE item = ? AND reviewer = ?"
            rows = [row for key in set(keys) for row in self._db.query(sql, key, reviewer_key(reviewer))]
        return sorted((verdict_from(body) for (body,) in rows), key=lambda v: (v.time, v.id))

    def amendments_of(self, keys: Collection[str]) -> set[str]:
        """The keys of all that was ever put in these items' place, however many amendments later."""
        found: set[str] = set()
        while keys := {v.replacement.key for v in self.on_each(keys) if v.replacement} - found:
            found.update(keys)
        return found

    def stands(self, verdict_id: str) -> bool:
        """Whether the verdict is neither undone nor itself an undo."""
        return bool(self._db.query(f"SELECT 1 FROM verdicts v WHERE id = ? AND {IN_FORCE}", verdict_id))

    def last_touched(self, key: str) -> datetime:
        """The time of the latest verdict on an item, or of an amendment that produced it."""
        sql = "SELECT coalesce(max(time), 0) FROM verdicts WHERE item = ? OR replacement = ?"
        return datetime.fromtimestamp(self._db.query(sql, key, key)[0][0], UTC)

    def of_run(self, run_id: str) -> list[Verdict]:
        return self._verdicts("run = ?", run_id)

    def making(self, run_id: str, keys: Collection[str]) -> list[Verdict]:
        """What scholars added while auditing a run, their amendments to these items, and any undoing of either."""
        made = "(decision IN ('add', 'undo') OR replacement IS NOT NULL)"
        rows = self._db.query(f"SELECT body FROM verdicts WHERE run = ? AND {made}", run_id)
        rows += self._db.query_in(f"SELECT body FROM verdicts WHERE item IN ({{}}) AND {made}", keys)
        return [verdict_from(body) for (body,) in set(rows)]

    def all(self) -> list[Verdict]:
        return self._verdicts("TRUE")

    def last_by(self, reviewer: str, practice: bool) -> Verdict | None:
        """The reviewer's latest verdict that could be undone."""
        rows = self._db.query(
            f"SELECT body FROM verdicts v WHERE reviewer = ? AND practice = ? AND {IN_FORCE} "
            "ORDER BY time DESC LIMIT 1",
            *(reviewer_key(reviewer), practice),
        )
        return verdict_from(rows[0][0]) if rows else None

    def unadopted_practice(self, limit: int) -> list[Verdict]:
        adopted = f"SELECT adopts FROM verdicts v WHERE adopts IS NOT NULL AND {IN_FORCE}"
        sql = f"SELECT body FROM verdicts v WHERE practice = 1 AND {IN_FORCE} AND id NOT IN ({adopted})"
        rows = self._db.query(f"{sql} AND decision NOT IN ('defer', 'note') ORDER BY time DESC LIMIT ?", limit)
        return [verdict_from(body) for (body,) in rows]

    def decisions(self) -> list[Row]:
        """(reviewer, item, decision) for each binding verdict that takes a side, oldest first."""
        sides = "decision IN ('accept', 'reject', 'amend', 'contest') AND local = 0"
        sql = f"SELECT reviewer, item, decision FROM verdicts v WHERE practice = 0 AND adjudicates = 0 AND {sides}"
        return self._db.query(f"{sql} AND {IN_FORCE} ORDER BY time, id")

    def size(self) -> int:
        """It changes whenever anything that follows from the ledger may have."""
        return int(self._db.query("SELECT coalesce(max(seq), 0) FROM verdicts")[0][0])

    def rulings(self, keys: Collection[str]) -> dict[str, Ruling]:
        rows = self._db.query_in("SELECT item, body FROM rulings WHERE item IN ({})", keys)
        return {key: Ruling.model_validate_json(body) for key, body in rows}

    def contested(self, limit: int) -> list[Ruling]:
        return self._rulings("standing = 'contested' ORDER BY item LIMIT ?", limit)

    def on_contradictions(self, section: str) -> list[Ruling]:
        where = "section IN (?, ?) AND kind IN ('resolution', 'contradiction') ORDER BY item"
        return self._rulings(where, section, EVERY_UNIT)

    def is_out(self, item_id: str) -> bool:
        """Whether any version of an observation or a contradiction has been rejected or superseded."""
        # Its keys are the id, "@" and a hash, and "A" sorts next after "@".
        sql = f"SELECT 1 FROM rulings r WHERE item > ? AND item < ? AND {OUT}"
        return bool(self._db.query(sql, f"{item_id}@", f"{item_id}A"))

    def ruled_out(self, keys: Collection[str], section: str) -> list[str]:
        """Those of these items that are rejected, superseded, or irrelevant there."""
        rows = self._db.query_in(f"SELECT item FROM rulings r WHERE {OUT} AND item IN ({{}})", keys)
        return sorted({key for (key,) in rows} | set(keys).intersection(self.irrelevant_in(section)))

    def irrelevant_in(self, section: str) -> list[str]:
        return [key for (key,) in self._db.query("SELECT item FROM irrelevant WHERE unit = ? ORDER BY item", section)]

    def barred(self, sections: Collection[str]) -> list[Row]:
        """(section, start, end, motif, valence) of each observation rejected or superseded there."""
        sql = "SELECT f.section, start, stop, motif, valence FROM footprints f JOIN rulings r ON r.item = f.item"
        return sorted(self._db.query_in(f"{sql} WHERE {OUT} AND f.section IN ({{}})", sections))

    def id_at(self, seq: int) -> str:
        """The id of the verdict stored in this place, or "" if there is none."""
        return next((str(found) for (found,) in self._db.query("SELECT id FROM verdicts WHERE seq = ?", seq)), "")

    def after(self, seq: int) -> list[Verdict]:
        rows = self._db.query("SELECT body FROM verdicts WHERE seq > ? ORDER BY seq", seq)
        return [verdict_from(body) for (body,) in rows]

    def ruled_after(self, seq: int, or_on_facts: bool = False) -> list[Ruling]:
        return self._rulings("seq > ?" + " OR kind = 'fact'" * or_on_facts, seq)

    def _store(self, v: Verdict) -> bool:
        stored = self._db.query(
            "INSERT INTO verdicts SELECT coalesce(max(seq), 0) + 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? "
            "FROM verdicts WHERE TRUE ON CONFLICT (id) DO NOTHING RETURNING id",
            *(v.id, v.time.timestamp(), reviewer_key(v.reviewer), v.item.key, v.decision, v.run),
            *(v.replacement and v.replacement.key, v.undoes, v.adopts),
            *(v.practice, v.adjudicates, v.reason == "irrelevant_here", v.model_dump_json(exclude_defaults=True)),
        )
        if not stored and self.get(v.id) != v:
            raise InputError(f"Verdict {v.id!r} differs from the one already stored under that id.")
        return bool(stored)

    def _check_undoing(self, v: Verdict) -> None:
        """A file may say anything, but an undo is always its reviewer's later word on the same item."""
        if v.undoes and not any(
            (old.item.key, reviewer_key(old.reviewer)) == (v.item.key, reviewer_key(v.reviewer)) and old.time < v.time
            for old in self._verdicts("id = ? AND undoes IS NULL", v.undoes)
        ):
            raise InputError(f"Verdict {v.id!r} undoes no earlier verdict by the same reviewer on the same item.")

    def _rule(self, keys: set[str]) -> None:
        """Works out these items' rulings again, and those of the amendments that descend from them."""
        verdicts_on, waiting, done, seq = cache(self.on), list(keys), set(), self.size()
        while waiting:
            if (key := waiting.pop()) in done:
                continue
            done.add(key)
            waiting += [v.replacement.key for v in verdicts_on(key) if v.replacement]
            found = ruling(key, verdicts_on)
            self._db.query("DELETE FROM rulings WHERE item = ?", key)
            self._db.query("DELETE FROM irrelevant WHERE item = ?", key)
            self._db.query(
                "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, ?)",
                *(key, found.item.kind, found.item.section, found.standing, seq, found.model_dump_json()),
            )
            self._db.many("INSERT INTO irrelevant VALUES (?, ?)", [(key, unit) for unit in found.irrelevant_in])
            self._db.many(ADD_FOOTPRINTS, footprint_rows(found.item))

    def _verdicts(self, where: str, *parameters: object) -> list[Verdict]:
        rows = self._db.query(f"SELECT body FROM verdicts WHERE {where} ORDER BY time, id", *parameters)
        return [verdict_from(body) for (body,) in rows]

    def _rulings(self, where: str, *parameters: object) -> list[Ruling]:
        rows = self._db.query(f"SELECT body FROM rulings WHERE {where}", *parameters)
        return [Ruling.model_validate_json(body) for (body,) in rows]
