"""What readings and scholars have said of a motif, read from the footprints and never from a run's log."""

from collections.abc import Collection
from typing import NamedTuple

from bhashya.records.knowledge import Standing
from bhashya.records.reading import Author, Valence
from bhashya.storage.database import Database

_HELD = "FROM holdings h WHERE h.item = f.item AND h.inbox = 1"


class Saying(NamedTuple):
    """One span of one observation, however many runs made it."""

    item: str
    section: str
    start: int
    end: int
    motif: str
    valence: Valence
    by: Author
    word: str
    """The word that it is about, if code found that in this span."""
    only_counts: bool
    """It notes that the word is there, and weighs no cue."""
    reading: str
    standing: Standing


class Sayings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def motifs(self) -> list[str]:
        return [motif for (motif,) in self._db.query("SELECT DISTINCT motif FROM footprints ORDER BY motif")]

    def on(self, motifs: Collection[str]) -> list[Saying]:
        """Those under a verdict, and a machine's that a run other than a replay holds."""
        sql = f"""SELECT f.item, f.section, start, stop, motif, valence, author, word, says = 'count', reading,
                coalesce(r.standing, 'unreviewed')
            FROM footprints f LEFT JOIN rulings r ON r.item = f.item
            WHERE motif IN ({{}}) AND says != 'form'
                AND (r.standing != 'unreviewed' OR (author != 'scholar' AND EXISTS (SELECT 1 {_HELD})))"""
        return sorted(Saying(*row) for row in self._db.query_in(sql, motifs))

    def run_of(self, saying: Saying) -> str | None:
        """The newest reading of that very unit that holds it, else any other, else one in which it was judged."""
        sql = """SELECT id FROM runs JOIN (
                SELECT run, CASE WHEN unit = ? THEN 0 ELSE 1 END AS rank FROM holdings WHERE item = ? AND inbox = 1
                UNION SELECT run, 2 FROM verdicts WHERE item = ? OR replacement = ?
            ) found ON found.run = id ORDER BY rank, created DESC LIMIT 1"""
        return next((str(run) for (run,) in self._db.query(sql, saying.section, *[saying.item] * 3)), None)

    def is_read(self, unit: str) -> bool:
        return bool(self._db.query("SELECT 1 FROM holdings WHERE unit = ? AND inbox = 1 LIMIT 1", unit))
