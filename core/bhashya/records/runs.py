"""Runs, and the events of their logs."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import Field

from bhashya.records.base import Record, stable_id
from bhashya.records.dates import moment_in_words
from bhashya.records.reading import Valence
from bhashya.records.research import Research

Status = Literal["running", "paused", "stopped", "interrupted", "failed", "done"]
Reader = Literal["built-in", "model"]
EventType = Literal["status", "started", "finished", "read", "call", "waiting"]
Outcome = Literal["pending", "dossier", "passed", "unfinished"]
PUT_OFF = "Put off"


class Budget(Record):
    """Of a model's answers and their tokens: what may be spent, or what has been."""

    calls: int = 0
    tokens: int = 0

    def reaches(self, limit: "Budget") -> str:
        """Which of the two is used up, if either."""
        return "calls" if self.calls >= limit.calls else "tokens" if self.tokens >= limit.tokens else ""

    def out_of(self, limit: "Budget") -> str:
        return f"{self.calls:,} of {limit.calls:,} calls and {self.tokens:,} of {limit.tokens:,} tokens"


class Rules(Record):
    """The gate's settings. A run keeps the ones it began with."""

    weights: dict[str, float]
    threshold: float
    max_revisions: int
    max_calls: int
    run_budget: Budget = Budget(calls=500, tokens=2_000_000)
    batch_budget: Budget = Budget(calls=5000, tokens=20_000_000)
    """Unlike `max_calls`, which a reading plans around, these stop the work until they are raised."""


class Plan(Record):
    """What a run was asked to do."""

    work: str
    unit: int
    title: str
    passage: tuple[int, int] | None = None
    """Its start and end in the unit, if only a part is read."""
    first_reading: bool = False
    """Nothing from later in the work may be known."""
    question: str = ""
    reader: Reader
    local_only: bool = False
    rules: Rules
    version: str = ""
    """Of Bhashya. Another version may word its prompts otherwise, and so not replay the run."""
    pause: bool = False
    """Wait for the scholar's audit before synthesis."""
    replay_of: str | None = None
    again_of: str | None = None
    """The run that this one repeats with corrections."""
    research: Research | None = None
    """Set if the run answers `question` and reads no unit. It then has no work, and the question is its title."""

    @property
    def topic(self) -> str:
        """For research, it stands where a reading has its unit: "irrelevant here" binds the same question."""
        return stable_id("question", self.question.casefold())


class Job(Record):
    """Work that goes on in the background, with one owner at a time."""

    id: str
    created: str
    plan: Plan
    status: Status
    note: str = ""
    stop_requested: bool = False

    @property
    def begun(self) -> str:
        return moment_in_words(datetime.fromisoformat(self.created))

    @property
    def local_time(self) -> str:
        """Of one width, for the command's columns."""
        return datetime.fromisoformat(self.created).astimezone().strftime("%Y-%m-%d %H:%M")

    @property
    def local_day(self) -> date:
        return datetime.fromisoformat(self.created).astimezone().date()


class Run(Job):
    """Its note says why it failed or, once it is done, how it ended."""

    put_off: bool = Field(default=False, exclude=True)
    """It failed only for a quota or a budget, as its log tells."""

    @property
    def error(self) -> str:
        return self.note if self.status == "failed" else ""

    @property
    def waiting(self) -> str:
        """What to say if it is in a team's queue."""
        return self.note if self.status == "running" else ""

    @property
    def headline(self) -> str:
        if self.waiting:
            return "Waiting for a worker"
        return self.note if self.status == "done" else PUT_OFF if self.put_off else self.status.capitalize()


class Batch(Job):
    """A run for each of some units of a work, all by one plan. Its own plan has the work's title, and unit 0."""

    units: int
    read: int
    failed: int
    put_off: int = 0
    """Those of the failed that only a quota or a budget stopped."""
    spent: Budget = Budget()

    @property
    def headline(self) -> str:
        ended = "Ended" if self.failed else "Finished"
        state = {"running": "Reading", "done": ended, "failed": "Halted"}.get(self.status, self.status.capitalize())
        rest = {"failed": self.failed - self.put_off, PUT_OFF.lower(): self.put_off}
        return f"{state}: {self.read} of {self.units} read" + "".join(f", {n} {how}" for how, n in rest.items() if n)

    @property
    def spending(self) -> str:
        return f"Spent {self.spent.out_of(self.plan.rules.batch_budget)}." * (self.plan.reader == "model")

    @property
    def can_resume(self) -> bool:
        return self.status != "running" and self.read < self.units


class Failure(Record):
    """Why a run failed, as its last event has it."""

    note: str
    cause: str = ""
    scope: str = ""
    """See `NoAnswer`, as for the next two. It is "budget" if one was spent."""
    until: float = 0
    limit: str = ""

    @property
    def is_a_limit(self) -> bool:
        return self.scope in ("quota", "budget")


class Summary(Record):
    """What a table of many readings shows of one, so that no log need be loaded."""

    unit: int
    question: str
    outcome: Outcome
    coverage: float
    motifs: tuple[tuple[str, Valence], ...]
    """The chief ones first. A motif that is read in two ways is here twice."""
    questions: tuple[str, ...]
    """The ledger's keys of the contradictions left open."""
    calls: int


class Event(Record):
    seq: int
    type: EventType
    key: str
    time: float
    data: dict[str, Any]
