"""What a scholar may correct about a book: everything but its text."""

from typing import TypeVar

from bhashya.errors import InputError
from bhashya.records.base import Record
from bhashya.records.dates import Source, SourcedDate, period
from bhashya.records.texts import Description, UnitKind
from bhashya.texts.normal import normal_line

LONGEST_NAME = 200
LANGUAGES = {
    "ar": "Arabic", "bn": "Bengali", "da": "Danish", "de": "German", "el": "Greek", "en": "English",
    "es": "Spanish", "fa": "Persian", "fi": "Finnish", "fr": "French", "hi": "Hindi", "hu": "Hungarian",
    "it": "Italian", "ja": "Japanese", "la": "Latin", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ru": "Russian", "sa": "Sanskrit", "sv": "Swedish", "ta": "Tamil", "ur": "Urdu", "zh": "Chinese",
}  # fmt: skip
_CODES = {spelling.casefold(): code for code, name in LANGUAGES.items() for spelling in (code, name)}

D = TypeVar("D", bound=Description)


class Details(Record):
    """Only the fields that are given count. One given as empty becomes unknown."""

    title: str = ""
    author: str = ""
    translator: str = ""
    language: str = ""
    published: int | None = None
    edition: int | None = None
    unit_kind: UnitKind = "text"

    @classmethod
    def given(cls, **fields: str | int | None) -> "Details":
        """From options or boxes, where an empty one means "as the text has it"."""
        return cls.model_validate({k: v for k, v in fields.items() if v is not None and str(v).strip()})

    @classmethod
    def of(cls, about: Description) -> "Details":
        return cls(
            title=about.title,
            author=about.author or "",
            translator=about.translator or "",
            language=language_name(about),
            published=year_of(about.dates.published),
            edition=year_of(about.dates.edition),
            unit_kind=about.unit_kind,
        )


def language_name(about: Description) -> str:
    return LANGUAGES.get(about.language or "", about.language or "")


def year_of(known: SourcedDate | None) -> int | None:
    return period(known.date).first.year if known else None


def corrected(about: D, details: Details) -> D:
    before, changes, dates = Details.of(about), dict[str, object](), dict[str, object]()
    for field, value in details.model_dump(exclude_unset=True).items():
        if value == getattr(before, field):  # a date that is left alone keeps its month and its source
            continue
        if field in ("published", "edition"):
            dates[field] = None if value is None else _date(value)
        else:
            words = one_line(value, field)
            changes[field] = (_CODES.get(words.casefold(), words) if field == "language" else words) or None
    if not changes.get("title", True):
        raise InputError("A work needs a title.")
    return about.model_copy(update=changes | {"dates": about.dates.model_copy(update=dates)})


def one_line(typed: str, what: str) -> str:
    if len(typed) > LONGEST_NAME:
        raise InputError(f"The {what} is longer than {LONGEST_NAME} characters.")
    return normal_line(typed)


def _date(year: int) -> SourcedDate:
    if not 1 <= year <= 9999:
        raise InputError(f"{year} is not a year from 1 to 9999.")
    return SourcedDate(date=f"{year:04}", source=Source(title="Given when the text was added"))
