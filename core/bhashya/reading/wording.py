"""Small helpers for the sentences that code writes."""

from collections.abc import Iterable

from bhashya.records.dates import in_words


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def quote(words: str) -> str:
    """In marks, with verse breaks as slashes and any inner double marks made single."""
    inner = words.replace("\n\n", " ").replace("\n", " / ").translate(str.maketrans('"“”', "'‘’"))
    return f"“{inner}”"


def opening(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def times(number: int) -> str:
    return "twice" if number == 2 else f"{number} times"


def when(edtf: str) -> str:
    """A date in words, with the year said once: "June–July 1892"."""
    first, _, last = in_words(edtf).partition(" to ")
    if not last or first == last:
        return first
    return f"{first.removesuffix(' ' + last.split()[-1])}–{last}"
