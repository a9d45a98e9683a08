"""Requests to a model, and what came of each try."""

from typing import Literal

from bhashya.records.base import Record


class Prompt(Record):
    tier: Literal["large", "small"]
    system: str
    user: str


class Attempt(Record):
    """One request to one provider.

    `accepted` fits the schema. `invalid` was answered but does not fit, or was cut off. `refused` brought no
    answer: an HTTP error, a timeout, a safety block.
    """

    provider: str
    model: str
    outcome: Literal["accepted", "invalid", "refused"]
    repair: str = ""
    """What was added to the prompt after an invalid reply."""
    reply: str = ""
    error: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0
    cached: bool = False
    """The reply to an earlier request in the same words: nothing was sent."""

    @property
    def answered(self) -> bool:
        return self.outcome != "refused"
