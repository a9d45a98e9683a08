"""Where each motif is used in the library. It is a local cache: deleting its file loses nothing.

Uses are kept by word and not by family, so that an edit to a family leaves them good.
"""

import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bhashya.storage.database import slots
from bhashya.storage.sqlite import SqliteDatabase
from bhashya.texts.library import Library
from bhashya.texts.motifs import SHIPPED, VERSION, Lexicon, Use, word_key
from bhashya.texts.motifs.uses import names_in, shipped_uses, uses_of_new_words

_FIELDS = Use._fields[1:]
_COLUMNS = ", ".join(f'"{field}"' for field in _FIELDS)
_SCHEMA = f"""
    CREATE TABLE indexed (work, word, PRIMARY KEY (work, word));
    CREATE TABLE uses (work, unit, word, is_name, {_COLUMNS});
    CREATE INDEX uses_by_word ON uses (work, word)
"""
_SHIPPED_WORDS = ""
# A class that begins together would otherwise index every book once for each of its members.
_indexing = threading.Lock()


class Hit(NamedTuple):
    work: str
    unit: int
    word: str
    use: Use


class Concordance:
    def __init__(self, folder: Path, library: Library) -> None:
        self._db = SqliteDatabase(folder / f"motifs-{VERSION[:12]}.db", [_SCHEMA])
        self._library = library

    def hits(self, motif: str, works: Sequence[str], lexicon: Lexicon = SHIPPED, plain_in: str = "") -> list[Hit]:
        """The motif's uses in the units of these works. Notes and front matter are never counted.

        With `plain_in`, a use in any other work must have a charge or be figurative.
        """
        words = sorted(lexicon.families.get(motif, ()))
        new_words = lexicon.new_words.intersection(words)
        for work in works:
            self._index(work, new_words)
        sql = f"SELECT * FROM uses WHERE work IN ({slots(works)}) AND word IN ({slots(words)}) AND NOT is_name"
        sql += " AND (? IN ('', work) OR strength OR figurative OR valence != 'unmarked')"
        rows = self._db.query(f"{sql} ORDER BY work, unit, start", *works, *words, plain_in)
        return [Hit(row[0], row[1], row[2], Use(motif, *row[4:])) for row in rows]

    def starts(self, work: str) -> set[tuple[int, ...]]:
        """(unit, start) of every use, capitalised or not. A shipped word that is not among them has another sense."""
        self._index(work, frozenset())
        return set(self._db.query("SELECT unit, start FROM uses WHERE work = ?", work))

    def _index(self, work: str, new_words: frozenset[str]) -> None:
        if wanted := (new_words | {_SHIPPED_WORDS}) - self._indexed(work):
            with _indexing:
                if wanted := wanted - self._indexed(work):
                    self._add(work, wanted)

    def _add(self, work: str, wanted: frozenset[str]) -> None:
        rows = defaultdict(list)
        for unit in self._library.units(work):
            names = names_in(unit.text)
            shipped = shipped_uses(unit.text) if _SHIPPED_WORDS in wanted else []
            for use in (*shipped, *uses_of_new_words(unit.text, wanted - {_SHIPPED_WORDS})):
                key = word_key(word := unit.text[use.start : use.end])
                is_name = bool(use.motif) and word in names
                rows[_SHIPPED_WORDS if use.motif else key].append((work, unit.number, key, is_name, *use[1:]))
        with self._db.transaction():
            for word in wanted - self._indexed(work):  # another process may have got there first
                self._db.query("INSERT INTO indexed VALUES (?, ?)", work, word)
                self._db.many(f"INSERT INTO uses VALUES (?, ?, ?, ?, {slots(_FIELDS)})", rows[word])

    def _indexed(self, work: str) -> set[str]:
        return {word for (word,) in self._db.query("SELECT word FROM indexed WHERE work = ?", work)}
