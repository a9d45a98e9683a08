"""The judging side of WiCE: the research graph's fact checker, on one sentence that cites one page."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from bhashya.errors import ServiceError
from bhashya.evaluation.costs import Cost, cost_of, outage
from bhashya.evaluation.journal import Entry, Setup
from bhashya.home import Home
from bhashya.log.port import Port
from bhashya.models.chain import Chain
from bhashya.reading.comparisons import line_of
from bhashya.reading.sources import Sources
from bhashya.reading.state import State, Visit
from bhashya.records.reading import Claim, Line
from bhashya.records.research import Research, Search, Support
from bhashya.records.texts import Section, Work
from bhashya.research import fact_checker
from bhashya.research.bench import Bench
from bhashya.research.drafts import REPORT
from bhashya.research.nodes import FACT_CHECKER, WRITER
from bhashya.research.passages import windows
from bhashya.research.retrieval import rank
from bhashya.runs.planning import research_plan
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from bhashya.texts.excerpts import Cutter

MOST_PASSAGES = 8
"""As many as one sentence may cite."""

_QUESTION = "What does the page say?"


class Cited(NamedTuple):
    """All that the judging side may see."""

    id: str
    claim: str
    page: str


class Checked(Cost, Entry):
    claim: str
    support: Support | None
    """None if the model gave no usable judgement."""
    reply: str
    """Its last, as it was sent."""


def passages(cited: Cited) -> list[Line]:
    """Cut and ranked as a web page is, the best first."""
    work = Work(id="page", title="The cited page", content_hash="page", units=1)
    cutter = Cutter(work, Section(id="page:page-1", work=work.id, kind="page", number=1, text=cited.page))
    parts = windows(cited.page, 0, len(cited.page), overlap=False)
    ranked = [at for at, _ in rank(cited.claim, [("", cited.page[start:end]) for start, end in parts])]
    best = list(dict.fromkeys([*ranked, *range(len(parts))]))[:MOST_PASSAGES]
    return [line_of(cutter.cut(*parts[at]), f"P{number}") for number, at in enumerate(best, 1)]


@dataclass
class Judge:
    home: Home
    settings: Settings
    setup: Setup
    give_up: Collection[str] = ()

    def __call__(self, cited: Cited) -> Checked:
        settings, runs, state = self.settings, self.home.runs, _drafted(cited)
        run, lock = runs.create(research_plan(settings, _QUESTION, Research(), built_in=False))
        try:
            sources = Sources(self.home, run.plan, Port(runs, run.id, Chain(settings)))
            bench = Bench(FACT_CHECKER, 2, sources, settings.max_calls // 2, settings=settings)
            sources.port.step(f"{bench.step}:{bench.node}", lambda: fact_checker.visit(bench, state).rows())
        finally:
            lock.release()
        reading = Reading(run, runs.events(run.id))
        if cited.id not in self.give_up and (cause := outage(reading)):
            raise ServiceError(cause)
        support = next((judgement.support for judgement in reading.state.judgements), None)
        reply, cost = reading.steps[0].calls[-1].attempt.reply, cost_of(reading)
        return Checked(setup=self.setup, id=cited.id, claim=cited.claim, support=support, reply=reply, **cost)


def _drafted(cited: Cited) -> State:
    """As a searcher and a writer would have left it."""
    lines = tuple(passages(cited))
    ids = tuple(line.id for line in lines)
    return State(
        lines=lines,
        searches=(Search(id="search", query=cited.claim, source="web", found=ids),),
        drafts=(Claim(id="claim", label="D1", step=1, text=cited.claim, cites=ids, heading=REPORT),),
        visits=(Visit(id="writing", step=1, node=WRITER),),
    )
