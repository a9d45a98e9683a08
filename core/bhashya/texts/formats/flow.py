"""The stream of blocks that every format is turned into."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import regex

from bhashya.records.knowledge import alias_key
from bhashya.records.texts import Mark
from bhashya.texts.plain.blocks import LINE_END, PLACEHOLDER, UNSEEN, Block, Matter, split_blocks
from bhashya.texts.plain.headings import WIDE, plain
from bhashya.texts.plain.notes import Note

GUESSED = 1000
"""The level of a line that is a heading only by its looks."""

_SPACES = regex.compile(r"\s+")
_TRAILING = regex.compile(r"(?<![^\S\n])[^\S\n]++(?=\n|\Z)")


@dataclass
class Flow:
    blocks: list[Block] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    places: list[Mark] = field(default_factory=list)
    """Pages and ids. The text holds a placeholder for each."""
    matter: Matter | None = None
    italic: bool = False
    _pieces: list[str] = field(default_factory=list)
    _waiting: list[str] = field(default_factory=list)
    """Placeholders that belong to whatever words come next."""
    _gap: int = 1
    _announced: str = ""

    def write(self, text: str | None, preformatted: bool = False) -> None:
        if not text:
            return
        text = UNSEEN.sub("", LINE_END.sub("\n", text).expandtabs(4) if preformatted else _SPACES.sub(" ", text))
        if words := text.strip():
            before, _, after = text.partition(words)
            if self.italic:
                words = "\x0e" + words.replace("\n\n", "\x0f\n\n\x0e") + "\x0f"
            text = "".join([before, *self._waiting, words, after])
            self._waiting.clear()
        self._pieces.append(text)

    def line_break(self) -> None:
        self._pieces.append("\n")

    def new_line(self) -> None:
        """Starts a line, unless one has just been started."""
        self.join()
        if self._pieces and self._pieces[-1] != "\n":
            self.line_break()

    def join(self) -> None:
        """Takes back the spaces that were last written."""
        while self._pieces and not self._pieces[-1].strip(" "):
            self._pieces.pop()
        if self._pieces:
            self._pieces[-1] = self._pieces[-1].rstrip(" ")

    def end(self, preformatted: bool = False, margin: int = 0) -> None:
        """Ends the paragraph or stanza. Blank lines inside it part it into several. `margin` is a typed indent."""
        if not self._pieces:
            return
        text = self._take()
        if not preformatted:
            text = "\n".join(line.strip() and " " * margin + line.strip() for line in text.split("\n"))
        if not PLACEHOLDER.sub("", text).strip():
            self._waiting += PLACEHOLDER.findall(text)
            self._gap += text.count("\n")
            return
        blocks = split_blocks(text)
        blocks[0].gap = max(self._gap, len(text) - len(text.lstrip("\n")))
        self._gap = max(1, len(text) - len(text.rstrip("\n")) - 1)
        for block in blocks:
            block.matter, block.settled = self.matter, not preformatted
            if not self._repeats_bookmark(block):
                self.blocks.append(block)

    def skip(self, lines: int = 1) -> None:
        self._gap += lines

    def rule(self) -> None:
        self.end()
        self.blocks.append(Block(1, ["* * *"], matter=self.matter))

    def heading(self, level: int, kind: str = "") -> None:
        """Makes a heading of what was written since the last block. It may have no words."""
        lines = [line.strip() for line in ("".join([self._take(), *self._waiting])).split("\n")]
        heading = Block(self._gap, [*filter(None, lines)] or [""], settled=True, level=level, kind=kind)
        if level < GUESSED:
            heading.gap, heading.titled = WIDE, bool(plain(heading.text))
        heading.matter, self._gap = self.matter, 1
        self._waiting.clear()
        if not self._repeats_bookmark(heading):
            self.blocks.append(heading)

    def bookmark(self, title: str, level: int) -> None:
        """A heading from a table of contents. The text may go on to print it."""
        self.end()
        self._announced = ""
        self.write(title)
        self.heading(level)
        self._announced = alias_key(title)

    def page(self, label: str) -> None:
        if label := plain(UNSEEN.sub("", label).replace("\n", " "))[:20]:
            self._waiting.append(self._place(Mark(kind="page", start=0, end=0, value=label)))

    @contextmanager
    def identified(self, id: str | None, element: str) -> Iterator[None]:
        """Marks the words written meanwhile. An element with none is a point."""
        if not id:
            yield
            return
        placeholder = self._place(Mark(kind="tei_id", start=0, end=0, value=id, element=element))
        self._waiting.append(placeholder)
        at = len(self._waiting) - 1
        yield
        if self._waiting[at : at + 1] == [placeholder]:
            return
        if "".join(self._pieces[-50:]).strip():
            self._pieces.append(placeholder)
        elif self.blocks and self.blocks[-1].lines != ["* * *"]:
            self.blocks[-1].lines[-1] += placeholder

    def anchor(self, label: str) -> Note:
        """Calls a new note here."""
        self.notes.append(Note(plain(UNSEEN.sub("", label)) or str(len(self.notes) + 1)))
        self._pieces.append(f"\x01{len(self.notes)}\x02")
        return self.notes[-1]

    def inside(self, note: Note) -> "Flow":
        """The flow of a note's own text."""
        return Flow(note.blocks, self.notes, self.places)

    def _place(self, mark: Mark) -> str:
        self.places.append(mark)
        return f"\x05{len(self.places) - 1}\x06"

    def _take(self) -> str:
        text = "".join(self._pieces).replace("\x0f\x0e", "").replace("\x0f \x0e", " ")
        self._pieces.clear()
        return _TRAILING.sub("", unicodedata.normalize("NFC", text))

    def _repeats_bookmark(self, block: Block) -> bool:
        """A bookmark may also be a poem's first line, so only a block of its own is taken for the heading."""
        announced, self._announced = self._announced, ""
        if not announced or (block.lines[1:] and not block.level) or block.size > 200:
            return False
        key, heading = alias_key(plain(block.text)), self.blocks[-1]
        if key and key in announced:
            self._announced = announced.partition(key)[2]
            heading.lines[-1] += "".join(PLACEHOLDER.findall(block.text))
        elif block.level and announced in key:
            heading.lines = ["".join(PLACEHOLDER.findall(heading.text)) + block.lines[0], *block.lines[1:]]
        else:
            return False
        return True
