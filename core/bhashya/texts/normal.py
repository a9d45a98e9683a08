"""The one form in which text is stored and compared."""

import unicodedata

import regex

# Unicode normalisation leaves these old spellings of two Bengali letters apart from the new ones.
_OLD_BENGALI = {"\u09a4\u09cd\u200d": "\u09ce", "\u0985\u09be": "\u0986"}
_INVISIBLE = regex.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
_ELISION = regex.compile(r"(?<=\p{Bengali})'(?=\p{Bengali})")  # ক’রে is one word
_SPACES = regex.compile(r"[^\S\n]{2,}|[^\S\n ]")

DANDAS = "।॥|৷"
"""A bar, or a sign for a fraction that looks like one, is often typed for the danda."""

# `regex`, unlike `re`, counts vowel signs as part of a word.
WORD = regex.compile(r"\w+(?:['’]\w+)*")


def normalise(text: str) -> str:
    """NFC, one spelling of each Bengali letter, no invisible characters, single spaces. Line breaks stay."""
    text = text.encode(errors="replace").decode()  # a shell may hand over bytes that are not text
    for old, new in _OLD_BENGALI.items():
        text = text.replace(old, new)
    return _SPACES.sub(" ", unicodedata.normalize("NFC", _ELISION.sub("’", _INVISIBLE.sub("", text))))


def normal_line(text: str) -> str:
    """Normalised, with line breaks as spaces and none at either end."""
    return " ".join(normalise(text).split())
