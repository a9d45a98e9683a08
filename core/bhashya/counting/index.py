"""Every word of every unit, as numbers. It knows nothing of families, and is a cache: deleting it loses nothing."""

import threading
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bhashya.home import Home
from bhashya.storage.sqlite import SqliteDatabase
from bhashya.texts.motifs import VERSION, motif_of, word_key, word_spans
from bhashya.texts.segments import sentences

Array = NDArray[Any]
Progress = Callable[[int, int], object]
"""Told how many works are done, and of how many."""

BREAK = 0
"""It stands in a stream before each sentence, and after the last."""

_SCHEMA = """
    CREATE TABLE vocabulary (id INTEGER PRIMARY KEY, word TEXT UNIQUE);
    INSERT INTO vocabulary VALUES (0, '');
    CREATE TABLE streams (work TEXT PRIMARY KEY, firsts BLOB, stream BLOB);
    CREATE TABLE postings (word, work, places BLOB);
    CREATE UNIQUE INDEX postings_by_work ON postings (work, word)
"""
_KEPT = "CREATE TABLE kept (key TEXT UNIQUE, numbers BLOB)"
_MOST_KEPT = 50
_indexing = threading.Lock()  # so that those who ask together do the work once


class Stream(NamedTuple):
    words: Array
    firsts: Array
    """Where each unit begins."""


class Postings(NamedTuple):
    works: list[str]
    counts: list[int]
    """How many of the rows belong to each of `works`, in turn."""
    rows: Array
    """Its place in the work's stream, its offset in the unit's text, and 1 if it has another sense there."""


class WordIndex:
    def __init__(self, home: Home) -> None:
        self._db = SqliteDatabase(home.folder / "cache" / f"words-2-{VERSION[:12]}.db", [_SCHEMA, _KEPT])
        self._home = home

    def update(self, works: Sequence[str], progress: Progress | None = None) -> None:
        known = {work for (work,) in self._db.query("SELECT work FROM streams")}
        missing = [work for work in works if work not in known]
        for done, work in enumerate(missing):
            if progress:
                progress(done, len(missing))
            with _indexing:
                if not self._has(work):
                    self._add(work)

    def vocabulary(self) -> tuple[str, ...]:
        return tuple(word for (word,) in self._db.query("SELECT word FROM vocabulary ORDER BY id"))

    def numbers(self, words: Collection[str]) -> dict[str, int]:
        return dict(self._db.query_in("SELECT word, id FROM vocabulary WHERE word IN ({})", words))

    def stream(self, work: str) -> Stream:
        row = self._db.query("SELECT stream, firsts FROM streams WHERE work = ?", work)[0]
        return Stream(*(np.frombuffer(blob, np.int32) for blob in row))

    def postings(self, words: Sequence[int], works: Collection[str]) -> Postings:
        sql = f"SELECT work, places FROM postings WHERE work IN ({{}}) AND word IN ({', '.join(map(str, words))})"
        found = self._db.query_in(sql, works)
        rows = np.frombuffer(b"".join(blob for _, blob in found), np.int32).reshape(-1, 3)
        return Postings([work for work, _ in found], [len(blob) // 12 for _, blob in found], rows)

    def kept(self, key: str, work_out: Callable[[], Array]) -> Array:
        """Floats that are slow to work out from the streams. Only the latest few are kept."""
        if rows := self._db.query("SELECT numbers FROM kept WHERE key = ?", key):
            return np.frombuffer(rows[0][0])
        numbers = work_out().astype(float).ravel()
        with self._db.transaction():
            self._db.query("REPLACE INTO kept VALUES (?, ?)", key, numbers.tobytes())
            self._db.query("DELETE FROM kept WHERE rowid <= last_insert_rowid() - ?", _MOST_KEPT)
        return numbers

    def _has(self, work: str) -> bool:
        return bool(self._db.query("SELECT 1 FROM streams WHERE work = ?", work))

    def _add(self, work: str) -> None:
        uses = self._home.concordance.starts(work)
        own: dict[str, int] = {"": BREAK}
        stream: list[int] = []
        firsts, offsets, other_sense = [], [], []
        for unit in self._home.library.units(work):
            firsts.append(len(stream))
            for start, end in sentences(unit.text):
                found = list(word_spans(unit.text, start, end))
                keys = [word_key(unit.text[first:last]) for first, last in found]
                stream += [BREAK, *[own.setdefault(key, len(own)) for key in keys]]
                offsets += [start, *[first for first, _ in found]]
            stream.append(BREAK)
            offsets.append(0)
        words = np.array(stream, np.int32)
        listed = np.flatnonzero(np.array([bool(motif_of(word)) for word in own])[words])
        for place, number in zip(listed.tolist(), np.searchsorted(firsts, listed, "right").tolist(), strict=True):
            if (number, offsets[place]) not in uses:
                other_sense.append(place)
        rows = np.column_stack([np.arange(len(words)), offsets, np.zeros_like(words)]).astype(np.int32)
        rows[other_sense, 2] = 1
        self._store(work, list(own), Stream(words, np.array(firsts, np.int32)), rows)

    def _store(self, work: str, own: list[str], stream: Stream, rows: Array) -> None:
        """The work's own numbers for its words become the library's."""
        ends = np.cumsum(np.bincount(stream.words, minlength=len(own))).tolist()
        rows = rows[np.argsort(stream.words, kind="stable")]
        with self._db.transaction():
            if self._has(work):
                return  # another process got there first
            self._db.many("INSERT OR IGNORE INTO vocabulary (word) VALUES (?)", [(word,) for word in own])
            shared = list(map(self.numbers(own).__getitem__, own))
            words = np.array(shared, np.int32)[stream.words]
            self._db.query("INSERT INTO streams VALUES (?, ?, ?)", work, stream.firsts.tobytes(), words.tobytes())
            places = ((shared[n], work, rows[ends[n - 1] : ends[n]].tobytes()) for n in range(1, len(own)))
            self._db.many("INSERT INTO postings VALUES (?, ?, ?)", places)
