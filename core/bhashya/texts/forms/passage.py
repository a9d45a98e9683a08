"""What every finder reads, and what it returns."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from bhashya.records.texts import Part
from bhashya.texts.forms.wording import DETERMINERS, JOINTS, SMALL, SUBJECTS
from bhashya.texts.normal import WORD
from bhashya.texts.segments import paragraphs, sentences
from bhashya.texts.voices import speeches_with_tags

Range = tuple[int, int]

BRIEF = 40
"""Words below which a text is too short for statistics."""
LONG = 700
"""Words above which any figure will turn up somewhere by chance."""
FEWEST_UNITS = 10
"""A smaller work has no base rates."""

TOKEN = regex.compile(r"\w+(?:['’-]\w+)*")
CLAUSE = regex.compile(rf"{TOKEN.pattern}(?:(?:(?<=s|thro|tho)['’])? {TOKEN.pattern}){{0,60}}")
"""A run of words that no punctuation or line break interrupts, and so is safe to quote."""
CLAUSES = regex.compile(rf"{TOKEN.pattern}(?:(?:,|(?<=s|thro|tho)['’])? {TOKEN.pattern}){{0,60}}")
"""The same, but running on over commas."""
_OPENERS = (JOINTS - {"and", "or", "nor", "that", "which", "who", "whose", "than"}, DETERMINERS | SUBJECTS)
_MEMBER = regex.compile(r"\w[^;\n]*")
_LINE = regex.compile(r"\w[^\n]*")
_STOP = regex.compile(r"""[.!?।॥]|(?<=[.!?।॥]["'”’)]?\s*["'“‘(]?)|(?<=^\W{0,2})""")


class Finding(NamedTuple):
    """`weight` is how telling the form is, from 1 (true of almost anything) to 10 (it builds the text).

    The description may quote only from the sentences that the first twelve spans touch.
    """

    name: str
    weight: float
    spans: Sequence[Range]
    description: str


class Passage:
    """A unit, cut up once for all the finders. A member is a sentence, cut again at semicolons and lines."""

    def __init__(self, part: Part, siblings: Sequence[Part], unit_kind: str) -> None:
        self.text = text = part.text
        self.part = part
        self.kind = unit_kind
        self.book = tuple(sibling.text for sibling in siblings)
        self.words: list[str] = WORD.findall(text)
        spoken = [(s, tag) for s, tag in speeches_with_tags(text) if WORD.search(text, s.start, s.end)]
        self.speeches = [speech for speech, _ in spoken]
        self.turns = {tag: speech for speech, tag in spoken if tag}
        # A play's labels look like sentences of one word.
        labels = {tag[0]: tag[1] for tag, speech in self.turns.items() if not speech.verb}
        self.sentences = [
            (start, end)
            for start, end in sentences(text)
            if WORD.search(text, start, end) and end > labels.get(start, -1) + 1
        ]
        self.members = [m.span() for span in self.sentences for m in _MEMBER.finditer(text, *span)]
        self.stanzas = [span for span in paragraphs(text) if WORD.search(text, *span)]
        self.verse = 2 * sum("\n" in self[stanza] for stanza in self.stanzas) >= len(self.stanzas)
        self.lines = [m.span() for m in _LINE.finditer(text)] if self.verse else []
        self.long = len(self.words) > LONG
        self.has_rates = len(self.book) >= FEWEST_UNITS and BRIEF <= len(self.words) <= LONG

    def __getitem__(self, span: Range) -> str:
        return self.text[span[0] : span[1]]

    def quote(self, span: Range) -> str:
        return f"“{self[span]}”"

    def stops(self, offset: int) -> bool:
        """Whether an offset lies between sentences."""
        return bool(_STOP.match(self.text, offset))

    def phrase(self, start: int, most: int = 9, commas: bool = False) -> Range:
        """The words from `start` to the next punctuation; past `most`, to a joint in the grammar."""
        clause = (CLAUSES if commas else CLAUSE).search(self.text, start)
        if not clause:
            return start, start
        words = clause[0].split(" ")
        # To lose only a word or two would garble more than it saved.
        if len(words) > most + 3:
            cuts = [n for n in range(min(most, 3), most + 1) if words[n - 1].lower() not in SMALL]
            joints = [n for n in cuts if words[n] in JOINTS or words[n - 1].endswith(",")]
            words = words[: max(joints or cuts, default=most)]
        return clause.start(), clause.start() + len(" ".join(words).rstrip("'’,"))

    def tail(self, clause: Range, most: int = 6) -> Range:
        """A clause's last words, from where a phrase begins if it is much longer than `most`."""
        words = self[clause].split(" ")
        if len(words) > most + 2:
            # In "passes by like a dream" the first joint belongs to the verb.
            cuts = [n for n in range(2, min(len(words), 2 * most)) if words[1 - n] not in JOINTS]
            cuts.sort(key=lambda n: (n > most, abs(n - most)))
            starts = [n for openers in _OPENERS for n in cuts if words[-n].lower() in openers]
            words = words[-(starts[0] if starts else 2 * most) :]
        return clause[1] - len(" ".join(words)), clause[1]

    def rate(self, has: Callable[[str], object]) -> tuple[float, str]:
        """What a feature's rarity adds to its weight, and where the book has it; empty if unremarkable."""
        count = _count(has, self.book) if self.has_rates else 0
        units = f"the book's {len(self.book):,} {'stories' if self.kind == 'story' else self.kind + 's'}"
        if count == 1:
            return 3, f"no other of {units}"
        if 0 < count <= len(self.book) / 10:
            return 2, f"only {count:,} of {units}"
        if count >= len(self.book) / 4 > 0:
            return -2, f"{count:,} of {units}"
        return 0, ""


@lru_cache(maxsize=32)
def _count(has: Callable[[str], object], book: tuple[str, ...]) -> int:
    return sum(bool(has(text)) for text in book)
