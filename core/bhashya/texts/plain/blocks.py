"""Cuts a text at its blank lines, keeping the layout that the later steps read."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

import regex

Matter = Literal["front", "back"]

LINE_END = regex.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Later steps use control characters as placeholders, so none may come in.
UNSEEN = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\u2060\u00ad]")
PLACEHOLDER = regex.compile(r"\x01\d+\x02|\x05\d+\x06|[\x0e\x0f]")
"""A note's anchor; a page or an id, by its place among the book's marks; the start or end of italics."""
_BLOCK = regex.compile(r"(\n*+)(.++(?:\n.++)*+)")
VERSE_FENCES = {"/*", "/**", "*/", "**/"}


@dataclass(slots=True)
class Block:
    """A paragraph, stanza or heading, and the number of blank lines above it. The rest is what markup may add."""

    gap: int
    lines: list[str]
    titled: bool = False
    settled: bool = False
    """None of its line breaks was made by a margin."""
    level: int = 0
    """A heading's depth, from 1."""
    kind: str = ""
    """What the file says that a heading heads: "poem", "chapter", "part" and so on."""
    matter: Matter | None = None

    @property
    def text(self) -> str:
        return " ".join(line.lstrip() for line in self.lines)

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))


def tidy(text: str) -> str:
    """One kind of line end, indentation as spaces, and nothing at the ends of lines."""
    text = unicodedata.normalize("NFC", UNSEEN.sub("", LINE_END.sub("\n", text)))
    lines = []
    for line in text.replace("\xa0", " ").split("\n"):
        words = line.strip()
        if words not in VERSE_FENCES:
            margin = line[: indent(line)].expandtabs(4) if words else ""
            lines.append(" " * len(margin) + words.replace("\t", " "))
    return "\n".join(lines)


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def split_blocks(text: str) -> list[Block]:
    """The first block counts as standing under a wide gap."""
    found = _BLOCK.findall("\n" * 5 + text.strip("\n"))
    return [Block(len(above) - 1, lines.split("\n")) for above, lines in found]
