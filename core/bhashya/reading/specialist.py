"""What a specialist is, and what it is handed for one visit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from bhashya.check.checker import Checker, Rejected
from bhashya.log.port import OutOfRequests
from bhashya.models.schema import bounds
from bhashya.reading.sources import Sources
from bhashya.reading.state import State
from bhashya.records.base import stable_id
from bhashya.records.calls import Prompt
from bhashya.records.reading import Claim, Item, Withheld


class Reply(BaseModel):
    """The shape of a model's reply. Every field is required, as strict schemas demand."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


Label = Annotated[str, bounds(pattern="^[A-Z][0-9]{1,4}$")]
Labels = Annotated[list[Label], bounds(maxItems=8)]
Prose = Annotated[str, bounds(maxLength=500)]
Phrase = Annotated[str, bounds(maxLength=120)]


class Sentence(Reply):
    text: Prose
    cites: Labels


ReplyT = TypeVar("ReplyT", bound=Reply)

AT_ONCE = 4
"""How many of one visit's requests may be in flight."""


@dataclass
class Desk:
    """One visit's means of work, and its account of what it spent and withheld."""

    node: str
    step: int
    sources: Sources
    allowance: int
    calls: int = 0
    extra_windows: int = 0
    notes: list[str] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    grounding: list[bool] = field(default_factory=list)

    @property
    def has_model(self) -> bool:
        return self.sources.plan.reader == "model"

    def ask(self, prompt: Prompt, schema: type[ReplyT]) -> ReplyT:
        left = self.allowance + self.extra_windows - self.calls
        reply, calls = self.sources.port.ask(self._key, prompt, schema, left)
        self.calls += calls
        return reply

    def send_ahead(self, prompts: Sequence[Prompt], schema: type[Reply]) -> None:
        """Sends side by side some requests that `ask` will make, each with an extra window of its own.

        `ask` finds their replies in the log. Repairs are left to it, so the budget goes the same way in any order.
        """

        def send(prompt: Prompt) -> None:
            with suppress(OutOfRequests):
                self.sources.port.ask(self._key, prompt, schema, 1)

        # A scholar's own server may answer one at a time, and those in its line would time out.
        if len(prompts) > 1 and self.allowance > 0 and not self.sources.plan.local_only:
            with ThreadPoolExecutor(AT_ONCE) as pool:
                list(pool.map(send, dict.fromkeys(prompts)))

    @property
    def _key(self) -> str:
        return f"{self.step}:{self.node}"

    def ask_within_budget(self, prompt: Prompt, schema: type[ReplyT], task: str) -> ReplyT | None:
        """None if repairs use up the visit's share. Resuming would bring no more, so the run goes on without."""
        try:
            return self.ask(prompt, schema)
        except OutOfRequests as error:
            self.calls += error.calls
            self.notes.append(f"{task} was left undone: the budget of requests ran out before a usable reply came.")
            return None

    def checker(self, items: Iterable[Item]) -> Checker:
        sources = self.sources
        voices = {
            c.line.id: f"{c.observation.narrator or ''} {c.observation.speaker or ''}"
            for c in sources.survey().comparisons
        }
        return Checker(items, sources.situation().metadata, lambda text: sources.mentions(text, any_case=True), voices)

    @contextmanager
    def withholding(self, text: str) -> Iterator[None]:
        """Sets aside the item being built if the check rejects any part of it."""
        try:
            yield
        except Rejected as reason:
            item_id = stable_id("withheld", self.node, text, str(reason))
            self.withheld.append(
                Withheld(id=item_id, step=self.step, by="model", node=self.node, text=text, reason=str(reason))
            )

    def claims(self, sentences: Sequence[Sentence], checker: Checker, heading: str = "") -> list[Claim]:
        """The sentences that pass the check."""
        claims = []
        for sentence in sentences:
            with self.withholding(sentence.text):
                checked = checker.check(sentence.text, sentence.cites)
                claims.append(
                    Claim(id=stable_id("claim", checked.text), by="model", heading=heading, **checked._asdict())
                )
        return claims


class Specialist(NamedTuple):
    title: str
    visit: Callable[[Desk, State], State]
    """Returns only the specialist's own slice of the state."""
    reads: Callable[[State], set[str]]
    """The ids of what it would work on. It is eligible when one of them is new to it."""
    name: str
    opens: bool = False
    revisit_calls_model: bool = True
    calls_model: bool = True
    """If not, it takes no share of the budget from those that run beside it."""
    applies: Callable[[Sources], bool] = lambda _: True
    """Whether it has anything to say of this unit. It may read only through the sources, so that a replay agrees."""

    def is_eligible(self, state: State) -> bool:
        return bool(self.reads(state) - {item for visit in state.visits_of(self.name) for item in visit.read})
