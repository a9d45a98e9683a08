"""A text as lines of words."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from bhashya.texts.segments import numbered_paragraphs

Range = tuple[int, int]

LONGEST_LINE = 20
"""Words beyond which a line is a paragraph, or free verse."""

_LINE = regex.compile(r"\S(?:[^\n]*\S)?")
_WORD = regex.compile(r"\p{L}(?:[\p{L}\p{M}]|['’](?=\p{L})){0,60}|&(?!\w)")


class Word(NamedTuple):
    """A hyphen parts words. `key` is in lower case, with a plain apostrophe; `after` is what follows it."""

    key: str
    span: Range
    after: str

    @property
    def pauses(self) -> bool:
        return bool(self.after.strip(" '’") and self.after != "-")


class Line(NamedTuple):
    """`place` is as a citation gives it."""

    place: str
    stanza: int
    span: Range
    words: tuple[Word, ...]


def lines_of(text: str) -> list[Line]:
    """Every line that is not blank, even one without words."""
    return [
        Line(s._replace(line=s.line and s.line + count).place, s.paragraph, m.span(), _words(text, m.span()))
        for s in numbered_paragraphs(text)
        for count, m in enumerate(_LINE.finditer(text, s.start, s.end))
    ]


def worded(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.words]


def _words(text: str, line: Range) -> tuple[Word, ...]:
    found = list(_WORD.finditer(text, *line))
    starts = [*(m.start() for m in found[1:]), line[1]]
    return tuple(
        Word(m[0].lower().replace("’", "'").replace("&", "and"), m.span(), text[m.end() : following])
        for m, following in zip(found, starts, strict=False)
    )


def is_lineated(lines: Sequence[Line]) -> bool:
    """Whether most of the words stand in lines short enough for verse."""
    sizes = [len(line.words) for line in worded(lines)]
    return len(sizes) > 1 and sum(size for size in sizes if size <= LONGEST_LINE) >= 0.8 * sum(sizes)
