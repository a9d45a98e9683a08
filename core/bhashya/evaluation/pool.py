"""Reads a HotpotQA file, and pools its paragraphs in a temporary library."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.records.texts import Book, Part
from bhashya.settings import Settings
from bhashya.storage.files import check_size, reading
from bhashya.texts.details import LONGEST_NAME
from bhashya.texts.normal import normal_line

MOST_BYTES = 100 * 10**6
"""HotpotQA's whole development set is under half of this."""

_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_Title = Annotated[str, StringConstraints(pattern=r"\S", max_length=LONGEST_NAME)]


class Question(NamedTuple):
    """All that the answering side may see."""

    id: str
    text: str


class Labels(NamedTuple):
    answer: str
    type: str
    titles: tuple[str, ...]
    """Of the gold paragraphs."""


class Row(NamedTuple):
    question: Question
    labels: Labels | None
    """None in a test file, which has no answers."""
    paragraphs: tuple[tuple[str, str], ...]
    """(title, text). A title is kept as the file spells it, and becomes a work's title."""


class _Given(BaseModel, coerce_numbers_to_str=True):
    id: _Words = Field(alias="_id")
    question: _Words
    context: list[tuple[_Title, list[str]]]
    answer: str | None = None
    type: str = ""
    supporting_facts: list[tuple[str, int]] = []

    def row(self) -> Row:
        titles = tuple(dict.fromkeys(title for title, _ in self.supporting_facts))
        labels = Labels(self.answer or "", self.type, titles) if titles or self.answer else None
        paragraphs = tuple((title, normal_line(" ".join(parts))) for title, parts in self.context)
        return Row(Question(self.id, self.question), labels, paragraphs)


def read_questions(path: Path) -> list[Row]:
    try:
        given = TypeAdapter(list[_Given]).validate_json(json_text(path))
    except ValidationError as error:
        raise InputError(f"{path.name} is not a HotpotQA file: {_fault(error)}.") from None
    if not given:
        raise InputError(f"{path.name} holds no questions.")
    if (commonest := Counter(each.id for each in given).most_common(1)[0])[1] > 1:
        raise InputError(f"{path.name} has more than one question with the _id {commonest[0]!r}.")
    return [each.row() for each in given]


def json_text(path: Path) -> str:
    with reading(path) as file:
        check_size(file, path.name, MOST_BYTES)
        data = file.read()
    # JSON is UTF-8, -16 or -32, with or without a byte order mark.
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError(f"{path.name} must be saved as UTF-8.") from None


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    if not (place := first["loc"]):
        return f"it must be one JSON list of questions ({first['msg']})"
    if len(place) == 1:
        return f"question {int(place[0]) + 1} is not a JSON object"
    if first["type"] == "missing" and len(place) == 2:
        return f"question {int(place[0]) + 1} has no {place[1]!r}"
    return f"the {place[1]!r} of question {int(place[0]) + 1} cannot be used ({first['msg']})"


@contextmanager
def pooled(rows: Sequence[Row], settings: Settings) -> Iterator[tuple[Home, Settings]]:
    """A home with one indexed work for each title, and the settings that open it. The user's own graph stays out."""
    texts = dict(reversed([(title, text) for row in rows for title, text in row.paragraphs if text]))
    with tempfile.TemporaryDirectory(prefix="bhashya-pool-", ignore_cleanup_errors=True) as folder:
        own = settings.model_copy(
            update={"home": Path(folder), "packs": "none", "neo4j_uri": None, "database_url": None}
        )
        home = Home(own)
        with home.transaction():
            for title, text in texts.items():
                # A work's id comes from its parts, so the title there keeps apart two paragraphs with one text.
                home.library.add(Book(title=title, parts=(Part(kind="unit", title=title, text=text),)), title)
        _ = home.index.searcher
        yield home, own
