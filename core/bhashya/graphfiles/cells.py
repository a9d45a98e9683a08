"""The text of a cell: cleaned on its way in, and kept from a spreadsheet's cleverness on its way out."""

import re

from bhashya.export.document import printable
from bhashya.texts.normal import normal_line

ERRORS = frozenset(("#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!"))
# What a spreadsheet would run as a formula, or might take for an error, a number or a date.
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_ACTIVE = (
    r"[=+\-@]|#[A-Z/0]+[!?]?$|(?i:true|false)$"
    rf"|(?![1-9]\d{{0,9}}$)(?:[(.$]|{_MONTH}[ .-]*)?\d(?:[\d ,.:/%eE()+-]|{_MONTH}|[AaPp][Mm]){{0,30}}$"
)
_NEEDS_GUARD = re.compile(_ACTIVE)
_GUARD = re.compile(f"^'+(?={_ACTIVE})")


def clean(text: str) -> str:
    """One line of stored text, without the apostrophe of `guarded`."""
    is_plain = text.isascii() and text.isprintable()
    text = " ".join(text.split()) if is_plain else printable(normal_line(text))
    return _GUARD.sub("", text) if text[:1] == "'" else text


def clean_all(texts: list[str]) -> list[str]:
    """Most columns need no cleaning, which one look at all of their cells can show."""
    whole = f" {' '.join(filter(None, texts))} "
    if whole.isascii() and whole.isprintable() and "  " not in whole and " '" not in whole:
        return texts
    return [text and clean(text) for text in texts]


def guarded(text: str) -> str:
    """Clean text, so marked that a spreadsheet leaves it alone when it opens a CSV file."""
    return "'" + text if _NEEDS_GUARD.match(text) else text


def shown(text: str) -> str:
    """For a message."""
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"
