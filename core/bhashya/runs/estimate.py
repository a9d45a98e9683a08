"""How many calls to a model a reading will take, worked out from its text."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from bhashya.home import Home
from bhashya.models.budget import tokens
from bhashya.reading import brief
from bhashya.reading.situation import Situation
from bhashya.reading.translation.links import linked_units
from bhashya.reading.whole.parts import parts_for
from bhashya.reading.whole.scope import focus_of
from bhashya.reading.wording import count
from bhashya.records.runs import Budget
from bhashya.records.texts import Work
from bhashya.texts.parallel.aligning import is_too_long

_BEYOND_THE_WINDOWS = 4
"""A critique, its second look, the writing, and one more for a revision, a repair or a doubtful name."""
_TOKENS_A_CALL = 3000
"""Instructions, tables and the reply, without the passage."""
_TOKENS_A_PART = 4000
_GROQ_TOKENS_A_DAY = 200_000


class Estimate(NamedTuple):
    likely: int
    most: int
    """The budget of answered requests, which a run cannot pass."""
    tokens: int
    notes: int = 0
    """How many of the calls make notes on the work."""

    @property
    def in_words(self) -> str:
        once = f" Notes on the work take {self.notes:,} of them, and are kept for later readings." * bool(self.notes)
        return f"About {self.likely:,} calls to a model, and at most {self.most:,}.{once}"

    def against(self, budget: Budget) -> str:
        short = self.likely > budget.calls or self.tokens > budget.tokens
        warning = " That may not be enough: it will then halt until you raise it." * short
        return f"Its budget is {budget.calls:,} calls and {budget.tokens:,} tokens.{warning}"

    @property
    def free_days(self) -> int:
        return math.ceil(self.tokens / _GROQ_TOKENS_A_DAY)

    @property
    def on_groq(self) -> str:
        """Its limit of tokens a minute counts the output cap, which leaves room for about one call."""
        if self.free_days <= 1:
            return f"On Groq's free tier that takes about {count(self.likely, 'minute')}, within one day's quota."
        return (
            f"On Groq's free tier that takes about {self.free_days:,} days: a day's {_GROQ_TOKENS_A_DAY:,} tokens "
            f"cover about {_GROQ_TOKENS_A_DAY * self.likely // self.tokens} calls, at one a minute."
        )


def estimate(home: Home, readings: Iterable[Situation], max_calls: int) -> Estimate:
    """For readings of one work. Notes are counted once, and only if they are not yet made."""
    likely = most = size = 0
    notes: set[str] = set()
    compared = cache(partial(_compared, home))
    for here in readings:
        windows, length = _measure(here)
        focus, linked = focus_of(here), not here.passage and here.unit.number in compared(here.work)
        likely += min(windows + _BEYOND_THE_WINDOWS + linked, max_calls + windows - 1) + bool(focus)
        most += max_calls + windows - 1 + bool(focus)
        size += length
        if focus:
            notes |= {part.key for part in parts_for(focus, home.library)} - home.notes.made(here.work.id)
    spent = likely * _TOKENS_A_CALL + size + len(notes) * _TOKENS_A_PART
    return Estimate(likely + len(notes), most + len(notes), spent, len(notes))


def _compared(home: Home, work: Work) -> set[int]:
    """The units whose reading also asks a model about a linked text."""
    pairs = linked_units(home, work)
    return {here.unit.number for here, other in pairs if not is_too_long(here.unit.text, other.unit.text)}


@lru_cache(maxsize=2048)  # a page asks again at each redraw
def _measure(situation: Situation) -> tuple[int, int]:
    return len(brief.windows(brief.passage_lines(situation), situation)), tokens(situation.text)
