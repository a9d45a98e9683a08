"""What is sent and what comes back. Replies are the command line's JSON, so they may gain fields."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bhashya.records.reading import Valence
from bhashya.records.research import Support, Where
from bhashya.records.runs import Reader, Status


class _Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    built_in: bool = False
    """Ask no model, even if one is set up."""


class ReadingRequest(_Asked):
    model_config = ConfigDict(json_schema_extra={"examples": [{"work": "A title or an id", "unit": 1}]})

    work: str = Field(min_length=1, max_length=500)
    """An id, a title, or a part of just one title."""
    unit: int
    """The number of the poem or chapter, from 1."""
    question: str = ""
    passage: str | None = None
    """Read only a part, given as "first words … last words"."""
    first_reading: bool = False
    """Know nothing that comes later in the work."""


class Question(_Asked):
    model_config = ConfigDict(json_schema_extra={"examples": [{"question": "Which motifs recur in these books?"}]})

    question: str
    source: Where = "library"
    works: list[str] = Field(default=[], max_length=200)
    """Search only these. With none, the whole library and the knowledge graph."""
    fresh: bool = False
    """Take no search or reply from the cache."""


class _Reply(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Work(_Reply):
    work: str
    title: str
    author: str | None
    translator: str | None
    language: str | None
    units: int
    unit_kind: str


class Accepted(_Reply):
    run: str
    url: str
    events: str


class Step(_Reply):
    node: str
    round: int
    summary: str
    seconds: float | None
    calls: list[dict[str, Any]]


class Quotation(_Reply):
    work: str
    unit: int
    start: int
    """In code points of the unit's text."""
    end: int
    quote: str
    citation: str


class Observation(Quotation):
    id: str
    label: str
    motif: str
    reading: str
    valence: Valence
    standing: str
    spans: list[Quotation]


class Fact(_Reply):
    id: str
    label: str
    claim: str
    date: str | None
    sources: list[dict[str, Any]]
    standing: str


class Contradiction(_Reply):
    id: str
    claim_a: str
    claim_b: str
    status: str
    resolution: str | None


class Claim(_Reply):
    text: str
    cites: list[str]


class Withheld(_Reply):
    text: str
    reason: str


class _Run(_Reply):
    run: str
    status: Status
    error: str | None


class ReadingReply(_Run):
    headline: str
    reader: Reader
    work: str
    unit: int
    exit_reason: str | None
    confidence: float | None
    scores: dict[str, float | None]
    stale: bool
    model_calls: int
    steps: list[Step]
    observations: list[Observation]
    facts: list[Fact]
    contradictions: list[Contradiction]
    claims: list[Claim]
    analysis: str
    """Markdown, once the run is done."""
    withheld: list[Withheld]


class Sentence(Claim):
    direct: bool
    """It belongs to the short answer."""
    support: Support | None
    """The fact checker's judgement, which is a model's."""


class Citation(_Reply):
    """A passage adds `work` and `unit`, a web page `url` and `quality`, and both `section`, `start` and `end`."""

    label: str
    kind: Literal["passage", "web", "fact"]
    citation: str
    quote: str | None


class AnswerReply(_Run):
    headline: str
    question: str
    reader: Reader
    kind: str | None
    """`answer` is a model's. `evidence`, `survey` and `refusal` may be code's. Null until the run is done."""
    answer: str
    refused: bool
    route: Literal["single", "graph"] | None
    review: Literal["reviewed", "not reviewed"] | None
    report: str
    """Markdown."""
    claims: list[Sentence]
    citations: list[Citation]
    contradictions: list[Contradiction]
    remarks: list[str]
    withheld: list[Withheld]
    models: list[str]
    model_calls: int
    tokens: int
    seconds: float
    steps: list[Step]
