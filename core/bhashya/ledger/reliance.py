"""Which runs hold which items: what makes a run stale, and what is most worth a scholar's review."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from bhashya.ledger.ledger import ADD_FOOTPRINTS, IN_FORCE, OUT, footprint_rows
from bhashya.ledger.standing import reviewer_key
from bhashya.records.knowledge import Standing
from bhashya.records.verdicts import Judged
from bhashya.storage.database import Database

Fault = Literal["rejected", "superseded", "contested", "withdrawn", "irrelevant"]

_OVERLAPS = """JOIN footprints f ON f.item = h.item
    JOIN footprints g ON (g.section, g.motif, g.valence) = (f.section, f.motif, f.valence)
        AND g.start < f.stop AND f.start < g.stop"""
# An observation with a standing of its own is not touched by a rejection nearby.
_UNJUDGED = "NOT EXISTS (SELECT 1 FROM rulings own WHERE own.item = h.item AND own.standing != 'unreviewed')"
# From the weakest cause to the strongest, since a later row replaces an earlier one.
_FAULTS = (
    f"""SELECT h.run, h.item, r.standing FROM holdings h {_OVERLAPS} JOIN rulings r ON r.item = g.item
    WHERE r.standing = 'rejected' AND h.run IN ({{}}) AND {_UNJUDGED}""",
    """SELECT h.run, h.item, 'irrelevant' FROM holdings h JOIN irrelevant i ON (i.item, i.unit) = (h.item, h.unit)
    WHERE h.run IN ({})""",
    # To supersede an open contradiction is to settle it, which corrects nothing that the run said.
    """SELECT h.run, h.item, coalesce(r.standing, 'withdrawn') FROM holdings h JOIN rulings r ON r.item = h.item
    WHERE h.run IN ({}) AND (
        r.standing IS NULL OR r.standing = 'rejected' OR (r.standing = 'superseded' AND r.kind != 'contradiction')
        OR (r.standing = 'contested' AND h.seen != 'contested'))""",
)


class Holding(NamedTuple):
    item: Judged
    seen: Standing
    """The item's standing when the run took it."""
    sentences: int
    """How many of the run's sentences rest on it."""


class Reliance:
    def __init__(self, database: Database) -> None:
        self._db = database

    def record(self, run_id: str, unit: str, holdings: Iterable[Holding], in_inbox: bool) -> None:
        held = {holding.item.key: holding for holding in holdings}
        with self._db.transaction():
            self._db.query("DELETE FROM holdings WHERE run = ?", run_id)
            self._db.many(
                "INSERT INTO holdings VALUES (?, ?, ?, ?, ?, ?)",
                [
                    (run_id, key, unit, h.seen, h.sentences, in_inbox and h.item.kind != "contradiction")
                    for key, h in held.items()
                ],
            )
            self._db.many(ADD_FOOTPRINTS, [row for h in held.values() for row in footprint_rows(h.item)])

    def faults(self, run_ids: Collection[str]) -> dict[str, dict[str, Fault]]:
        """For each of these runs that is stale, the keys of the items that make it so."""
        found: dict[str, dict[str, Fault]] = defaultdict(dict)
        for sql in _FAULTS:
            for run_id, key, fault in self._db.query_in(sql, run_ids):
                found[run_id][key] = fault
        return dict(found)

    def ruled_out(self, unit: str) -> list[str]:
        """What earlier readings of a unit held, and verdicts now keep out of later ones."""
        sql = f"SELECT DISTINCT h.item FROM holdings h JOIN rulings r ON r.item = h.item WHERE h.unit = ? AND {OUT}"
        return sorted(key for (key,) in self._db.query(sql, unit))

    def runs_holding(self, key: str) -> list[str]:
        """The runs that a rejection of the item would mark, newest first."""
        overlapping = f"SELECT h.run FROM holdings h {_OVERLAPS} WHERE g.item = ? AND {_UNJUDGED}"
        held = f"SELECT run FROM holdings WHERE item = ? UNION {overlapping}"
        return [
            run
            for (run,) in self._db.query(f"SELECT id FROM runs WHERE id IN ({held}) ORDER BY created DESC", key, key)
        ]

    def inbox(
        self, reviewer: str, only_own: bool, limit: int, practice: bool = False
    ) -> tuple[list[tuple[str, str]], int]:
        """(item, a run that holds it) for what is unreviewed, the most relied-on first; and how many there are.

        With `only_own`, an item counts as unreviewed whatever others have said of it. The reviewer's practice
        verdicts count only with `practice`.
        """
        mine = f"SELECT v.item FROM verdicts v WHERE v.reviewer = ? AND {IN_FORCE}"
        mine += "" if practice else " AND v.practice = 0"
        ruled = "SELECT 1 FROM rulings r WHERE r.item = h.item AND coalesce(r.standing, '') != 'unreviewed'"
        rows = self._db.query(
            f"""SELECT item, run, count(*) OVER () FROM (
                SELECT item, max(run) AS run, sum(sentences) AS sentences, count(*) AS runs
                FROM holdings WHERE inbox = 1 GROUP BY item
            ) h WHERE item NOT IN ({mine} AND v.decision NOT IN ('defer', 'note')) AND (? = 1 OR NOT EXISTS ({ruled}))
            ORDER BY item IN ({mine} AND v.decision = 'defer'), sentences DESC, runs DESC, item LIMIT ?""",
            *(reviewer_key(reviewer), only_own, reviewer_key(reviewer), limit),
        )
        return [(key, run) for key, run, _ in rows], rows[0][2] if rows else 0
