"""Finds the figures in a sentence, in digits of any script or in English words."""

import regex

from bhashya.texts.numerals import VALUES

_DIGITS = regex.compile(r"(?<!\w)\d+(?:[.,]\d+)*")
_YEAR = regex.compile(r"(?<![\w]|\d[.,])\d{4}(?![.,]?\d)(?:[\p{Pd}/]\d\d?\b|['’]?s\b)?")
_SCALES = {"hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9}
_WORD = rf"(?:{'|'.join([*VALUES, *_SCALES])})\b"
_SPELT = regex.compile(rf"\b{_WORD}(?:(?:[ -]|(?<=hundred|thousand) and ){_WORD})*")
# "The two brothers" is a reader's own count, not a figure from a source.
_COUNTED_BY_EYE = 10


def unsupported_figures(text: str, evidence: str, places: str) -> list[str]:
    """Years apart, which have their own check. The number of a chapter or a page supports only that place."""
    cited = {(kind.lower(), number) for kind, number in regex.findall(r"(\p{L}{1,4})\p{L}*\.? (\d+)\b", places)}

    def unless_cited(found: regex.Match[str]) -> str:
        return "" if (found[1][:4].lower(), found[2]) in cited else found[0]

    prose = _YEAR.sub("", regex.sub(r"(\p{L}+)\.? (\d+)\b(?![.,]\d)", unless_cited, text))
    stated = _in_digits(prose) | {str(n) for n in spelt_figures(prose) if n > _COUNTED_BY_EYE}
    return sorted(stated - _in_digits(evidence) - set(map(str, spelt_figures(evidence))))


def _in_digits(text: str) -> set[str]:
    return {"".join(c if c == "." else str(int(c)) for c in found if c != ",") for found in _DIGITS.findall(text)}


def spelt_figures(text: str) -> set[int]:
    values = set()
    for phrase in _SPELT.findall(text.lower()):
        total = part = 0
        for word in regex.findall(_WORD, phrase):
            if word in VALUES:
                part += VALUES[word]
            elif word == "hundred":
                part = (part or 1) * 100
            else:
                total, part = total + (part or 1) * _SCALES[word], 0
        values.add(total + part)
    return values
