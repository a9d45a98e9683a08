"""Verdicts, and the items that they are about."""

from datetime import UTC, datetime
from typing import Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from bhashya.records.base import Record, digest
from bhashya.records.dates import moment_in_words
from bhashya.records.knowledge import Entity, Fact, Standing
from bhashya.records.reading import Contradiction, Observation

Kind = Literal["fact", "observation", "resolution", "contradiction"]
Decision = Literal["accept", "reject", "amend", "contest", "add", "defer", "note", "undo"]
Reason = Literal["wrong", "wrong_speaker", "literal_use", "irrelevant_here"]

EVERY_UNIT = ""

_DONE = {
    "accept": "accepted",
    "reject": "rejected",
    "amend": "amended",
    "contest": "contested",
    "add": "added",
    "defer": "deferred",
    "note": "noted",
    "undo": "undid a verdict",
}
_OF_ONE_RUN = {"label": "", "step": 0, "standing": "unreviewed", "reviewers": ()}


class Judged(Record):
    """An item whole, without the marks of any one run, so that a verdict means the same in every home."""

    fact: Fact | None = None
    entities: tuple[Entity, ...] = ()
    """Those that the fact needs in a graph that lacks them."""
    observation: Observation | None = None
    contradiction: Contradiction | None = None
    section: str = ""
    """The unit that an observation lies in, or that a contradiction was raised on. Facts disagree in every unit."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if [self.fact, self.observation, self.contradiction].count(None) != 2:
            raise ValueError("an item is one fact, one observation or one contradiction")
        if self.observation and [e.span.section for e in self.observation.excerpts[:1]] != [self.section]:
            raise ValueError("an observation must quote words from its section")
        return self

    @classmethod
    def of_fact(cls, fact: Fact, entities: tuple[Entity, ...]) -> Self:
        return cls(fact=fact.unjudged(), entities=entities)

    @classmethod
    def of_observation(cls, observation: Observation) -> Self:
        bare = observation.model_copy(update=_OF_ONE_RUN | {"comparison": None, "order": None, "cites": ()})
        return cls(observation=bare, section=observation.excerpts[0].span.section)

    @classmethod
    def of_contradiction(cls, contradiction: Contradiction, section: str) -> Self:
        bare = contradiction.model_copy(update=_OF_ONE_RUN | {"audited": False})
        cited = {item.partition("-")[0] for item in (*bare.a.cites, *bare.b.cites)}
        return cls(contradiction=bare, section=EVERY_UNIT if (bare.kind, cited) == ("sources", {"fact"}) else section)

    @property
    def kind(self) -> Kind:
        if self.contradiction:
            return "resolution" if self.contradiction.resolution else "contradiction"
        return "fact" if self.fact else "observation"

    @property
    def key(self) -> str:
        """What a verdict is tied to: the item's id and, where two runs may say different things of it, its words."""
        if observation := self.observation:
            said = observation.valence, observation.reading, observation.by == "scholar"
            return f"{observation.id}@{digest(said)[:8]}"
        if c := self.contradiction:
            answer = c.resolution and (c.resolution.stands, c.resolution.text, c.resolution.by)
            return f"{c.id}@{digest(self.section, answer)[:8]}"
        return self.fact.id if self.fact else ""

    @property
    def text(self) -> str:
        """The one sentence that is being judged."""
        if c := self.contradiction:
            return c.resolution.text if c.resolution else c.question or f"{c.a.text} / {c.b.text}"
        return self.fact.claim if self.fact else self.observation.reading if self.observation else ""

    @property
    def by_scholar(self) -> bool:
        """Such an item exists only while a verdict holds it up."""
        if c := self.contradiction:
            return (c.resolution or c).by == "scholar"
        return (self.fact.compiled_by if self.fact else self.observation and self.observation.by) == "scholar"


class Verdict(Record):
    id: str = Field(min_length=1, max_length=64)
    time: AwareDatetime = Field(gt=datetime(1970, 1, 2, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
    reviewer: str = Field(min_length=1, max_length=200)
    item: Judged
    decision: Decision
    reason: Reason | None = None
    note: str = ""
    run: str = ""
    unit: str = ""
    """The section being read. "Irrelevant here" binds only this."""
    replacement: Judged | None = None
    undoes: str | None = None
    adopts: str | None = None
    practice: bool = False
    adjudicates: bool = False
    """It sets aside every earlier verdict on the item."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.decision == "amend") != bool(self.replacement) or (self.decision == "undo") != bool(self.undoes):
            raise ValueError("only an amendment has a replacement, only an undo names a verdict, and both must")
        if (new := self.replacement) and (new.key == self.item.key or not new.by_scholar):
            raise ValueError("an amendment must put a scholar's own words in the item's place")
        if new and (bool(new.fact), bool(new.observation)) != (bool(self.item.fact), bool(self.item.observation)):
            raise ValueError("an amendment must be the same kind of item")
        if self.reason and self.decision != "reject":
            raise ValueError("only a rejection has a reason")
        if self.reason == "irrelevant_here" and not self.unit:
            raise ValueError("'irrelevant here' needs the unit that it binds")
        return self

    @property
    def done(self) -> str:
        """Such as "rejected (literal use)"."""
        remarks = [
            self.reason and self.reason.replace("_", " "),
            self.practice and "practice",
            self.adjudicates and "adjudication",
        ]
        said = ", ".join(remark for remark in remarks if remark)
        return _DONE[self.decision] + (f" ({said})" if said else "")

    @property
    def summary(self) -> str:
        return f"{self.reviewer} {self.done}, {moment_in_words(self.time)}" + (f": {self.note}" if self.note else "")


class Ruling(Record):
    """What the ledger implies for one item."""

    item: Judged
    standing: Standing | None
    """None for a scholar's own item once no verdict holds it up."""
    reviewers: tuple[str, ...] = ()
    irrelevant_in: tuple[str, ...] = ()

    @property
    def is_finding(self) -> bool:
        """A scholar's question outlives its settlement, so that it is open again if that is rejected."""
        asked = self.item.kind == "contradiction" and self.item.by_scholar
        return self.standing in ("accepted", "contested") or (asked and self.standing == "superseded")
