"""The file of rows: one JSON line for each item, written as soon as it is done, so that a killed run can go on."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

from filelock import FileLock, Timeout
from pydantic import ConfigDict, Field

from bhashya import __version__
from bhashya.errors import InputError, ServiceError
from bhashya.models.chain import Chain
from bhashya.records.base import Record, digest
from bhashya.settings import Settings

Progress = Callable[[int, int], None]
"""Told how many items are done, and of how many."""

_OPENING = b'{"setup":{"benchmark":'
_LONGEST_ROW = 10**6
_OTHER = {
    "benchmark": "another benchmark",
    "file": "another file",
    "models": "another model",
    "source": "another source",
    "routes": "other routes",
    "max_calls": "another BHASHYA_MAX_CALLS",
    "version": "another version of Bhashya",
}


class Setup(Record):
    """What rows must share to be scored together."""

    benchmark: str
    file: str
    """A hash of its content."""
    models: tuple[str, ...]
    source: str
    routes: tuple[str, ...]
    max_calls: int
    version: str


class Entry(Record):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    setup: Setup
    """First, so that even a torn row shows whose it is."""
    id: str = Field(validation_alias="_id", serialization_alias="_id")


E = TypeVar("E", bound=Entry)
T = TypeVar("T")


def setup_of(benchmark: str, content: object, settings: Settings, source: str, routes: tuple[str, ...] = ()) -> Setup:
    models = tuple(each.model for each in Chain(settings).destinations)
    how = {"source": source, "routes": routes, "max_calls": settings.max_calls, "version": __version__}
    return Setup.model_validate({"benchmark": benchmark, "file": digest(content)[:16], "models": models} | how)


class Journal:
    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._path, self._file = path, file

    def read(self, setup: Setup, shape: type[E]) -> dict[str, E]:
        """The rows so far. The file is changed only once all of it is known to be ours."""
        rows: dict[str, E] = {}
        self._file.seek(0)
        while line := self._file.readline(_LONGEST_ROW):
            if not line.strip():
                continue
            try:
                data = json.loads(line)
                self._refuse_another(setup, Setup.model_validate(data["setup"]))
                row = shape.model_validate(data)
            except (ValueError, LookupError, TypeError, RecursionError):
                if line.endswith(b"\n") or self._file.read(1) or not _OPENING.startswith(line[: len(_OPENING)]):
                    raise InputError(
                        f"{self._path} holds something other than this command's rows, so give --out a new file."
                    ) from None
                self._file.truncate(self._file.tell() - len(line))
                break
            rows[row.id] = row
            if not line.endswith(b"\n"):
                self._write(b"\n")
        return rows

    def fill(self, rows: dict[str, E], wanted: Mapping[str, T], make: Callable[[T], E], progress: Progress) -> None:
        """Makes the wanted rows that are missing."""
        missing = [key for key in wanted if key not in rows]
        for done, key in enumerate(missing, len(wanted) - len(missing)):
            progress(done, len(wanted))
            try:
                rows[key] = make(wanted[key])
            except ServiceError as error:
                raise ServiceError(
                    f"Stopped at {key}, with {done} of {len(wanted)} done: {str(error).removesuffix('.')}; "
                    "the same command goes on from here."
                ) from None
            self._write(rows[key].model_dump_json().encode() + b"\n")

    def _refuse_another(self, ours: Setup, theirs: Setup) -> None:
        for field, other in _OTHER.items():
            if getattr(ours, field) != getattr(theirs, field):
                raise InputError(f"{self._path} holds rows from {other}, so give --out a new file.")

    def _write(self, data: bytes) -> None:
        with _writing(self._path):
            self._file.write(data)
            self._file.flush()


@contextmanager
def opened(path: Path) -> Iterator[Journal]:
    with _writing(path):
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file, so rows cannot be kept in it.")
    # Not beside the rows, where the name might be that of someone's file.
    lock = FileLock(Path(tempfile.gettempdir(), f"bhashya-rows-{digest(os.path.realpath(path))[:16]}.lock"))
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another evaluation is still writing to {path}.") from None
    with held:
        with _writing(path):
            file = path.open("a+b")
        try:
            yield Journal(path, file)
        finally:
            with _writing(path):
                file.close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
