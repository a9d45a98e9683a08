"""The backup file: gzipped lines of JSON. A header comes first, and the SHA-256 of all other lines last."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any, Literal

from bhashya.errors import InputError
from bhashya.records.base import Record
from bhashya.storage.migrations import MIGRATIONS

FORMAT = 1
_OPENING = b'{"format":"bhashya-backup",'
_LONGEST_LINE = 500_000_000
_BROKEN = (EOFError, gzip.BadGzipFile, zlib.error)
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

Entry = Sequence[Any]
"""["row", table, values], ["fact", origin, body], ["entity", body] or ["pack", path, text]."""


class Header(Record):
    format: Literal["bhashya-backup"] = "bhashya-backup"
    version: int = FORMAT
    migrations: int = len(MIGRATIONS)
    """How many steps of the schema its rows have been through."""
    bhashya: str
    created: str
    graph: dict[str, str]
    """The graph's notes of its version and its packs."""


def write(file: IO[bytes], header: Header, entries: Iterable[Entry]) -> None:
    checksum = hashlib.sha256()
    with gzip.GzipFile("", "wb", 3, file) as out:
        for value in (value for part in ([header.model_dump()], entries) for value in part):
            checksum.update(line := f"{_encode(value)}\n".encode())
            out.write(line)
        out.write(_ending(checksum.hexdigest()))


def is_backup(file: IO[bytes]) -> bool:
    """By its first words alone."""
    file.seek(0)
    with suppress(*_BROKEN), gzip.open(file) as text:
        return text.read(len(_OPENING)) == _OPENING
    return False


def read(file: IO[bytes], name: str) -> tuple[Header, Iterator[Entry]]:
    """The whole file is checked before any of it is given."""
    if not is_backup(file):
        raise InputError(f"{name} is not a Bhashya backup, or its beginning is damaged.")
    try:
        header = json.loads(next(_lines(file)))
        if header["version"] > FORMAT or header["migrations"] > len(MIGRATIONS):
            raise InputError(f"{name} was written by a newer Bhashya: upgrade to restore it.")
        checksum, last = hashlib.sha256(), b""
        for line in _lines(file):
            checksum.update(last)
            last = line
        if last == _ending(checksum.hexdigest()):
            return Header.model_validate(header), (json.loads(line) for line in _lines(file) if line.startswith(b"["))
    except (*_BROKEN, ValueError, KeyError, TypeError, RecursionError):
        pass
    raise InputError(f"{name} does not match its checksum, so it was cut short, damaged or changed.")


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    with gzip.open(file) as text:
        yield from iter(partial(text.readline, _LONGEST_LINE), b"")


def _ending(checksum: str) -> bytes:
    return f"{_encode({'sha256': checksum})}\n".encode()
