"""The state of a run, and how writes to it merge."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, Any, Literal, TypedDict, TypeVar

from bhashya.records.base import Record
from bhashya.records.dates import period
from bhashya.records.reading import (
    Challenge,
    Claim,
    Contradiction,
    Item,
    Line,
    Observation,
    PlacedFact,
    Subject,
    Withheld,
)
from bhashya.records.research import Answer, Judgement, Search, Site, Task, Turn

ExitReason = Literal["quality_gate", "revision_bound", "call_budget", "no_progress", "withheld"]
Rows = list[dict[str, Any]]
ItemT = TypeVar("ItemT", bound=Item)


class Frame(Item):
    """What the gate must know of the passage to measure how much of it has been read."""

    section: str
    words: int
    parts: tuple[int, ...]
    """Where each of up to five equal runs of segments starts."""
    motifs: dict[str, tuple[int, ...]]
    """The salient motifs, with where each use starts."""


class Visit(Item):
    node: str
    read: tuple[str, ...] = ()
    """The ids that the specialist had before it."""
    calls: int = 0
    extra_windows: int = 0
    notes: tuple[str, ...] = ()
    grounding: tuple[bool, ...] = ()
    """For each historical claim written, withheld or not, whether a cited fact backs it."""


class Score(Record):
    value: float
    why: str


class Decision(Item):
    scores: dict[str, Score]
    confidence: float
    route: tuple[str, ...]
    why: str
    exit_reason: ExitReason | None = None


class State(Record):
    """The whole state, or a node's update to it."""

    frames: tuple[Frame, ...] = ()
    lines: tuple[Line, ...] = ()
    observations: tuple[Observation, ...] = ()
    drafts: tuple[Claim, ...] = ()
    facts: tuple[PlacedFact, ...] = ()
    subjects: tuple[Subject, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    claims: tuple[Claim, ...] = ()
    withheld: tuple[Withheld, ...] = ()
    visits: tuple[Visit, ...] = ()
    decisions: tuple[Decision, ...] = ()
    dropped: tuple[Item, ...] = ()
    """What a scholar's audit took out during a pause. Reducers cannot remove a row."""
    # Only research fills these.
    turns: tuple[Turn, ...] = ()
    tasks: tuple[Task, ...] = ()
    searches: tuple[Search, ...] = ()
    sites: tuple[Site, ...] = ()
    judgements: tuple[Judgement, ...] = ()
    answers: tuple[Answer, ...] = ()

    @classmethod
    def of(cls, tables: dict[str, Rows]) -> "State":
        dropped = {row["id"] for row in tables.get("dropped", ())}
        return cls.model_validate(
            {
                name: [row for row in rows if name == "dropped" or row["id"] not in dropped]
                for name, rows in tables.items()
            }
        )

    @property
    def draft(self) -> list[Claim]:
        """The latest sentences for each window. Earlier ones stay in `drafts`, since attacks cite them."""
        latest = {claim.window: claim.step for claim in sorted(self.drafts, key=lambda claim: claim.step)}
        return sorted((c for c in self.drafts if c.step == latest[c.window]), key=lambda claim: claim.window)

    @property
    def open_contradictions(self) -> list[Contradiction]:
        return [contradiction for contradiction in self.contradictions if contradiction.status == "open"]

    def evidence(self) -> Iterator[Item]:
        """Everything that can be cited."""
        for table in (
            self.lines,
            self.observations,
            self.drafts,
            self.facts,
            self.subjects,
            self.contradictions,
        ):
            yield from table

    def visits_of(self, node: str) -> list[Visit]:
        return [visit for visit in self.visits if visit.node == node]

    def rows(self) -> dict[str, Rows]:
        """As plain data, which is all that checkpoints and the log hold."""
        return self.model_dump(mode="json", exclude_defaults=True)


def merge(left: Rows, right: Rows) -> Rows:
    """Merges by id. The result is the same in any order of writes."""
    rows: dict[str, dict[str, Any]] = {}
    for row in [*left, *right]:
        other = rows.get(row["id"])
        rows[row["id"]] = max(row, other, key=_precedence) if other else row
    return sorted(rows.values(), key=lambda row: (_number(row.get("label", "")), row.get("step", 0), row["id"]))


def merge_facts(left: Rows, right: Rows) -> Rows:
    def when(row: dict[str, Any]) -> tuple[bool, str]:
        date = row["fact"].get("date")
        return not date, period(date).first.isoformat() if date else ""

    return sorted(merge(left, right), key=when)


def _precedence(row: dict[str, Any]) -> tuple[bool, bool, bool, int, str]:
    rank = bool(row.get("audited")), row.get("by") == "scholar", bool(row.get("resolution"))
    return *rank, row.get("step", 0), json.dumps(row, sort_keys=True)


def _number(label: str) -> int:
    return int(label[1:] or 0)


REDUCERS = {table: merge_facts if table == "facts" else merge for table in State.model_fields}
Channels = TypedDict("Channels", {table: Annotated[list, reducer] for table, reducer in REDUCERS.items()})  # type: ignore[misc]


def fold(updates: Iterable[dict[str, Rows]]) -> State:
    """The state after these updates."""
    tables: dict[str, Rows] = {}
    for update in updates:
        for table, rows in update.items():
            tables[table] = REDUCERS[table](tables.get(table, []), rows)
    return State.of(tables)


def labelled(new: Iterable[ItemT], existing: Sequence[Item], letter: str, step: int) -> tuple[ItemT, ...]:
    """Numbers new items after the existing ones. One that is there already keeps its label."""
    labels = {item.id: item.label for item in existing}
    numbers = count(1 + max(map(_number, labels.values()), default=0))
    items: dict[str, ItemT] = {}
    for item in new:
        if item.id not in labels:
            labels[item.id] = f"{letter}{next(numbers)}"
        items.setdefault(item.id, item.model_copy(update={"label": labels[item.id], "step": step}))
    return tuple(items.values())


def by_label(items: Iterable[ItemT]) -> list[ItemT]:
    """Specialists that run side by side each have a letter of their own. The close reading's comes first."""
    return sorted(items, key=lambda item: (item.label[:1] != "O", item.label[:1], _number(item.label)))
