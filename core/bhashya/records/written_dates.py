"""Reads dates as people and spreadsheets write them, and never guesses."""

import re
from collections.abc import Iterable
from typing import Literal

from bhashya.records.dates import period

Order = Literal["day-first", "month-first"]

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "জানুয়ারি ফেব্রুয়ারি মার্চ এপ্রিল মে জুন জুলাই আগস্ট সেপ্টেম্বর অক্টোবর নভেম্বর ডিসেম্বর",
)
_MONTHS = {
    name[:length]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_UNDATED = {"", "-", "–", "—", "?", "n.d.", "n.d", "nd", "n/a", "na", "none", "null", "nan", "unknown", "undated"}
_ROUGHLY = re.compile(r"^(?:circa|about|around|approx|ca|c|~|আনুমানিক)\.? ?(?=\d|\w{3})")
_NOISE = re.compile(
    r"^(?:in|on|from|between|(?:mon|tues|wednes|thurs|fri|satur|sun)day,?) |[t ]\d\d?:\d\d[\d:.+z -]*(?:[ap]m|utc)?$"
    r"|(?<=\d)(?:st|nd|rd|th)\b|(?<=^\d{4})[.,]0+$| of\b|[\[\]]"
)
_ERA = re.compile(r"(\d{1,4}) ?(?:ce|ad)\b")
_BETWEEN = re.compile(r" (?:to|and|until) | ?[-–—/] ?")
_NUMERIC = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4})")
_ISO_DAY = re.compile(r"\d{4}(?:-\d\d-\d\d)?", re.ASCII)
_DIGITS = str.maketrans("০১২৩৪৫৬৭৮৯‐‑−", "0123456789---")
_LATEST_YEAR = "2100"
_LONGEST = 60
_NO_DATE = "is not a date such as 1905, c. 1907, 1905–1907, October 1905 or 16 October 1905"


class DateError(ValueError):
    """Its words follow the date in a message."""


def order_of(texts: Iterable[str]) -> Order | None:
    """The order of day and month, if some of these dates show it and none shows the other."""
    pairs = [(int(a), int(b)) for text in texts for a, b, _ in _NUMERIC.findall(text[:_LONGEST].translate(_DIGITS))]
    day_first, month_first = any(b <= 12 < a for a, b in pairs), any(a <= 12 < b for a, b in pairs)
    return None if day_first == month_first else "day-first" if day_first else "month-first"


def edtf(text: str, order: Order | None = None) -> str | None:
    if len(text) > _LONGEST:
        raise DateError(_NO_DATE)
    if (text := text.casefold().translate(_DIGITS)) in _UNDATED:
        return None
    if re.fullmatch(r"\d\d:\d\d:\d\d", text):
        raise DateError("is a time of day, or a date too early for an .xls file: save the file as .xlsx")
    text = _ERA.sub(lambda found: found[1].zfill(4), _NOISE.sub("", text)).strip()
    if decade := re.fullmatch(r"(?:the )?(\d\d[1-9])0['’]?s", text):
        return f"{decade[1]}0/{decade[1]}9"
    if re.fullmatch(r"\d{3}", text):
        raise DateError(f"needs a year of four digits, or else write {text} CE")
    if not (found := text if _ISO_DAY.fullmatch(text) else _point(text, order) or _interval(text, order)):
        raise DateError(_NO_DATE)
    if found[:4] > _LATEST_YEAR:
        raise DateError("lies in the future: if it is a spreadsheet's number for a day, format the cell as a date")
    try:
        period(found)
    except ValueError as error:
        raise DateError("ends before it begins" if "begins" in str(error) else "is not in the calendar") from None
    return found


def might_be_years(text: str) -> bool:
    """1905-07 is a month, though its writer may have meant 1905 to 1907."""
    return bool(re.fullmatch(r"\d\d(\d\d)-(0\d|1[012])", text)) and text[5:] > text[2:4]


def is_rewriting(text: str, exported: str) -> bool:
    """Whether this is an exported date, as it was or as a spreadsheet saves a month: Oct-05, or its first day."""
    try:
        day = period(exported).first
        if text == exported or len(exported) != len("1905-10"):
            return text == exported
        return text == f"{day:%b-%y}" or day.isoformat() in (edtf(text, "day-first"), edtf(text, "month-first"))
    except ValueError:
        return False


def _point(text: str, order: Order | None) -> str | None:
    bare = _ROUGHLY.sub("", text)
    mark = bare[-1] if bare.endswith(("~", "?", "%")) else "~" * (bare != text)
    parts = _parts(bare.rstrip("~?%. "), order)
    return "-".join([f"{parts[0]:04}", *(f"{part:02}" for part in parts[1:])]) + mark if parts else None


def _parts(text: str, order: Order | None) -> tuple[int, ...]:
    """The year, then the month and the day if it has them."""
    if numeric := _NUMERIC.fullmatch(text):
        a, b, year = map(int, numeric.groups())
        if a != b and max(a, b) <= 12 and not order:
            raise DateError("could have the day or the month first: name the month, or say which comes first")
        return (year, a, b) if b > 12 or (a <= 12 and order == "month-first") else (year, b, a)
    words = re.split(r"[-/., ]+", text)
    shape = "".join(map(_shape, words))
    if shape in ("nM", "Mn", "nMn", "Mnn", "nnn") and all(len(w) == 2 or w in _MONTHS for w in words[-1:]):
        raise DateError("needs a year of four digits")
    if shape == "Yn":
        return _month_or_years(text, *words)
    places = {"Y": "0", "YM": "01", "MY": "10", "nY": "10", "Ynn": "012", "YMn": "012", "nMY": "210", "MnY": "201"}
    return tuple(_MONTHS.get(word := words[int(at)]) or int(word) for at in places.get(shape, ""))


def _shape(word: str) -> str:
    return "M" if word in _MONTHS else {1: "n", 2: "n", 4: "Y"}.get(len(word), "?") if word.isdecimal() else "?"


def _month_or_years(text: str, year: str, rest: str) -> tuple[int, ...]:
    """Empty if it can only be a stretch of years."""
    later = int(year[: -len(rest)] + rest) > int(year)
    if later and (int(rest) > 12 or " " in text):
        return ()
    if later and (text[4] != "-" or len(rest) == 1):
        raise DateError("could be a month or a stretch of years: name the month, or write both years in full")
    return int(year), int(rest)


def _interval(text: str, order: Order | None) -> str | None:
    # The plainest signs first, since hyphens and slashes also occur within a date.
    for cut in sorted(_BETWEEN.finditer(text), key=lambda cut: (cut[0] == "-", cut[0] == "/")):
        left, right = text[: cut.start()], text[cut.end() :]
        if (short := re.fullmatch(r"(\d\d?)[~?]?", right)) and (year := re.fullmatch(r"[^-/\d]*(\d{4})[~?]?", left)):
            right = year[1][: -len(short[1])] + right
        if last := _point(right, order):
            # "June–July 1892" and "16–20 October 1905" say once what both ends share.
            if left in _MONTHS or re.fullmatch(r"\d\d? \D+|\D+ \d\d?", left):
                left += f" {last[:4]}"
            elif left.isdecimal() and len(left) <= 2 and len(last) >= 10:
                left = f"{last[:7]}-{left}"
            if first := _point(left, order):
                return f"{first}/{last}"
    return None
