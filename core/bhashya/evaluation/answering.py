"""The answering side of HotpotQA. It is handed a question and a library, and never a label."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bhashya.errors import InputError, ServiceError, StorageError
from bhashya.evaluation.costs import Cost, cost_of, outage
from bhashya.evaluation.journal import Entry, Setup
from bhashya.evaluation.pool import Question
from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.research.retrieval import retrieve
from bhashya.runs.answers import answer_of, withheld
from bhashya.runs.asking import ask
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from bhashya.web import tavily

MOST_TITLES = 10
# A long paragraph is several passages.
_PASSAGES = 15


class Outcome(Cost):
    """Of one route. `answer` is empty unless it answered."""

    status: Literal["answered", "refused", "failed"]
    answer: str = ""
    reason: str = ""
    reviewed: bool = False
    withheld: tuple[str, ...] = ()


class Answered(Entry):
    question: str
    retrieved: tuple[str, ...]
    retrieval_ms: float
    answer: str | None
    """The graph's. None without a model."""
    routes: dict[str, Outcome]


@dataclass
class Answerer:
    home: Home
    settings: Settings
    setup: Setup
    give_up: Collection[str] = ()
    """Questions on which a provider's refusal is a failure, and no outage."""

    def __call__(self, question: Question) -> Answered:
        began = time.perf_counter()
        titles = tuple(dict.fromkeys(self._retrieved(question)))[:MOST_TITLES]
        took = round(1000 * (time.perf_counter() - began), 2)
        # A server may be quicker on a prompt that it has just seen, so no route is always first.
        order = self.setup.routes[:: 1 if len(question.text) % 2 else -1]
        outcomes = {route: self._outcome(question, route) for route in order}
        return Answered(
            setup=self.setup,
            id=question.id,
            question=question.text,
            retrieved=titles,
            retrieval_ms=took,
            answer=outcomes["graph"].answer if outcomes else None,
            routes={route: outcomes[route] for route in self.setup.routes},
        )

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {work.id: work.title for work in self.home.library.works()}

    def _retrieved(self, question: Question) -> list[str]:
        if self.setup.source == "library":
            hits = retrieve(self.home, question.text, _PASSAGES)
            return [self._titles[hit.passage.section.partition(":")[0]] for hit in hits]
        try:
            pages = tavily.search(self.settings, question.text, self.settings.search_timeout)
        except ServiceError:
            if question.id not in self.give_up:
                raise
            return []
        # The gold paragraphs are known by the titles of their articles.
        return [page.title.removesuffix(" - Wikipedia") for page in pages]

    def _outcome(self, question: Question, route: str) -> Outcome:
        research = Research.model_validate({"source": self.setup.source, "mode": route, "fresh": True})
        began = time.perf_counter()
        try:
            started = ask(self.home, self.settings, question.text, research)
        except InputError as error:
            return Outcome(status="failed", reason=str(error), models=(), calls=0, tokens=0, seconds=0)
        started.thread.join()
        took, reading = time.perf_counter() - began, Reading.load(self.home, started.run)
        if reading.run.status == "interrupted":
            raise StorageError("A run could not be stored in the temporary folder, so check that the disk has room.")
        if question.id not in self.give_up and (cause := outage(reading) or _failed_search(reading)):
            raise ServiceError(cause)
        if not (answer := answer_of(reading)):
            return Outcome(status="failed", reason=reading.run.error or reading.headline, **cost_of(reading, took))
        lost = tuple(f"{item.text} ({item.reason})" for item in withheld(reading.state))
        if answer.kind == "refusal":
            return Outcome(status="refused", reason=answer.text, withheld=lost, **cost_of(reading))
        reviewed = answer.review == "reviewed"
        return Outcome(status="answered", answer=answer.text, reviewed=reviewed, withheld=lost, **cost_of(reading))


def _failed_search(reading: Reading) -> str | None:
    """A service failed the run, at a step that asked no model."""
    by_service = any(event.type == "status" and event.data.get("cause") == "service" for event in reading.events)
    return reading.run.error if by_service and not reading.steps[-1].calls else None
