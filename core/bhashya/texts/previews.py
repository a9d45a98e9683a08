"""Books that wait to be saved, with the scholar's edits. They are stored, so that a refresh loses nothing."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from bhashya.errors import InputError
from bhashya.records.base import Record
from bhashya.records.texts import Book, Part, Work
from bhashya.storage.database import Database
from bhashya.texts.dividing import Edit, edited


class Preview(Record):
    id: str
    """The id that the work had before any edit."""
    name: str
    """Of its file."""
    origin: str
    work: Work
    """What saving would store."""
    edits: tuple[Edit, ...] = ()


class Previews:
    def __init__(self, database: Database) -> None:
        self._db, self._prefix = database, ""
        self._unedited = lru_cache(maxsize=4)(self._read_parts)

    def of(self, owner: str) -> "Previews":
        """One person's, whose rows' ids begin with their address."""
        own = copy(self)
        own._prefix = owner and f"{owner} "
        return own

    def add(self, preview: Preview, parts: Sequence[Part]) -> None:
        """One that is already waiting keeps its edits."""
        key = self._prefix + preview.id
        row = key, preview.model_dump_json(), Book(parts=tuple(parts)).model_dump_json(exclude_defaults=True)
        self._db.query("INSERT INTO previews VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *row)

    def update(self, preview: Preview) -> None:
        self._db.query(
            "UPDATE previews SET body = ? WHERE id = ?", preview.model_dump_json(), self._prefix + preview.id
        )

    def discard(self, preview_id: str) -> None:
        self._db.query("DELETE FROM previews WHERE id = ?", self._prefix + preview_id)
        self._unedited.cache_clear()

    def waiting(self) -> list[Preview]:
        every = (
            (key, Preview.model_validate_json(body)) for key, body in self._db.query("SELECT id, body FROM previews")
        )
        found = [preview for key, preview in every if key == self._prefix + preview.id]
        return sorted(found, key=lambda preview: preview.name.casefold())

    def get(self, preview_id: str) -> Preview:
        return Preview.model_validate_json(self._column("body", self._prefix + preview_id))

    def parts(self, preview: Preview) -> list[Part]:
        return edited(self._unedited(self._prefix + preview.id), preview.edits)

    def _read_parts(self, key: str) -> tuple[Part, ...]:
        return Book.model_validate_json(self._column("parts", key)).parts

    def _column(self, column: str, key: str) -> str:
        if not (rows := self._db.query(f"SELECT {column} FROM previews WHERE id = ?", key)):
            raise InputError("That preview has been saved or discarded.")
        return str(rows[0][0])
