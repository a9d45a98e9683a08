"""A model's cited notes on the parts of a work: made once, checked, kept, and used by every later reading."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated

from bhashya.check.checker import Checker, Rejected
from bhashya.home import Home
from bhashya.models.schema import bounds
from bhashya.reading.locator import Words, excerpt_at
from bhashya.reading.situation import Situation
from bhashya.reading.specialist import AT_ONCE, Desk, Prose, Reply
from bhashya.reading.whole.parts import Part, Request, request_for
from bhashya.reading.wording import count
from bhashya.records.base import Record
from bhashya.records.reading import Excerpt
from bhashya.records.texts import Section
from bhashya.texts.characters import names_in
from bhashya.texts.excerpts import Cutter
from bhashya.texts.voices import Voices

_LOCK_POLL_SECONDS = 0.2


class Jotted(Reply):
    text: Prose
    words: Annotated[list[Words], bounds(maxItems=2)]
    turn: bool


class Notes(Reply):
    notes: Annotated[list[Jotted], bounds(maxItems=5)]


class Kept(Record):
    """A note as it is stored. Its words are cut afresh for each reading."""

    text: str
    spans: tuple[tuple[int, int], ...]
    turn: bool
    rank: int


class Witness(Record):
    excerpt: Excerpt
    narrator: str | None = None
    speaker: str | None = None


class Note(Record):
    text: str
    witnesses: tuple[Witness, ...]
    turn: bool = False
    rank: int = 0
    """Its place among its part's notes, the weightiest first."""


def gather(desk: Desk, parts: Sequence[Part]) -> list[Note]:
    sources, notes, reused, missing = desk.sources, list[Note](), 0, 0
    for first in range(0, len(parts), AT_ONCE):
        # A second run waits here for the first one's notes, and so does not pay for them too.
        with sources.alone(f"notes-{sources.plan.work}", _LOCK_POLL_SECONDS):
            stored = {part: _stored(desk, part) for part in parts[first : first + AT_ONCE]}
            wanted = {part: _request(desk, part) for part, kept in stored.items() if kept is None}
            desk.send_ahead([request.prompt for request in wanted.values()], Notes)
            found = [_made(desk, part, wanted[part]) if kept is None else kept for part, kept in stored.items()]
        reused += len(stored) - len(wanted)
        missing += found.count([])
        notes += chain.from_iterable(found)
    if parts:
        made = f"Notes on {count(len(parts), 'part')} of the work: {reused} made before, {len(parts) - reused} now."
        desk.notes.append(made + f" No note stands for {missing} of them." * bool(missing))
    return notes


def _stored(desk: Desk, part: Part) -> list[Note] | None:
    here = desk.sources.situation()

    def fetch(home: Home) -> list[list[Note]]:
        if (kept := home.notes.get(here.work.id, part.key)) is None:
            return []
        return [_cut(here, home.library.unit(here.work, part.unit), [Kept.model_validate(each) for each in kept])]

    return next(iter(desk.sources.from_home(f"notes:{_name(part)}", list[list[Note]], fetch)), None)


def _unit(desk: Desk, part: Part) -> Section:
    work = desk.sources.situation().work
    return desk.sources.from_home(f"unit:{part.unit}", Section, lambda home: home.library.unit(work, part.unit))


def _request(desk: Desk, part: Part) -> Request:
    return request_for(desk.sources.situation().work, _unit(desk, part), part.start, part.end)


def _made(desk: Desk, part: Part, request: Request) -> list[Note]:
    sources, here, unit = desk.sources, desk.sources.situation(), _unit(desk, part)
    desk.extra_windows += 1
    task = f"The notes on {here.work.unit_kind} {part.unit}, from {request.lines[0].excerpt.within},"
    if not (reply := desk.ask_within_budget(request.prompt, Notes, task)):
        return []
    # A note may name only those whom its own part names, so that it can give nothing later away.
    narrators = [m.value for m in unit.marks if m.kind == "narrator" and m.start < part.end and part.start < m.end]
    known = [*names_in(unit.text[part.start : part.end]), *narrators]
    checker = Checker(request.lines, known, lambda text: sources.mentions(text, any_case=True))
    kept: list[Kept] = []
    for jotted in reply.notes:
        with desk.withholding(jotted.text):
            if not jotted.words:
                raise Rejected("It points to no words in the text.")
            spans = [excerpt_at(words, checker).span for words in jotted.words]
            text = checker.check(jotted.text, [words.line for words in jotted.words]).text
            kept.append(Kept(text=text, spans=tuple((s.start, s.end) for s in spans), turn=jotted.turn, rank=len(kept)))

    def keep(home: Home) -> bool:
        """As a recorded read, so that a replay stores nothing. A part whose notes all failed is asked for again."""
        if worth_keeping := bool(kept or not reply.notes):
            home.notes.put(here.work.id, part.key, [note.model_dump() for note in kept])
        return worth_keeping

    sources.from_home(f"notes:{_name(part)}:kept", bool, keep)
    return _cut(here, unit, kept)


def _name(part: Part) -> str:
    return f"{part.unit}:{part.start}:{part.key}"


def _cut(here: Situation, unit: Section, kept: Sequence[Kept]) -> list[Note]:
    cutter, voices = Cutter(here.work, unit, here.dated), Voices(unit)
    return [
        Note(
            **note.model_dump(exclude={"spans"}),
            witnesses=tuple(witness(cutter.cut(*span), voices) for span in dict.fromkeys(note.spans)),
        )
        for note in kept
    ]


def witness(excerpt: Excerpt, voices: Voices) -> Witness:
    narrator, speaker = voices.throughout(excerpt.span.start, excerpt.quote)
    return Witness(excerpt=excerpt, narrator=narrator, speaker=speaker)
