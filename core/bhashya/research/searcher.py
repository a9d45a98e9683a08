"""Searches for all the sub-questions at once, and then for the names that they found."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bhashya.reading.conflicts import disagreements
from bhashya.reading.state import State, labelled
from bhashya.records.base import digest, stable_id
from bhashya.records.knowledge import Fact
from bhashya.records.reading import Line, PlacedFact, Subject
from bhashya.records.research import Page, Search, Task
from bhashya.research import library, web
from bhashya.research.bench import Bench
from bhashya.research.cache import Cache
from bhashya.research.hops import names_found
from bhashya.research.nodes import PLANNER
from bhashya.research.questions import clauses
from bhashya.web.quality import domain_of

_MOST_QUERIES = 6
_NAMES_FOLLOWED = 2
_TO_SIFT = 14
"""With no model there is no request to fit them into, and only the best are shown."""


class Query(NamedTuple):
    text: str
    most: int = 3
    following: str = ""


def visit(bench: Bench, state: State) -> State:
    whole = Query(bench.question, most=8 if bench.has_model else _TO_SIFT)
    parts = [Query(task.text) for task in _tasks(state) if not task.follows]
    if not bench.has_model and bench.research.mode != "single":
        parts = [Query(clauses(bench.question)[0], most=8)]
    return _search(bench, state, [whole, *parts] if len(state.visits_of(PLANNER)) < 2 else parts or [whole])


def second_hop(bench: Bench, state: State) -> State:
    asked = [task.text for task in _tasks(state) if task.follows] or clauses(bench.question)[-1:]
    names = bench.sources.from_home(
        f"passages:names-{bench.step}", list[str], lambda home: names_found(home, bench.question, state)
    )[:_NAMES_FOLLOWED]
    return _search(bench, state, [Query(f"{name} {text}", following=name) for name in names for text in asked])


def _tasks(state: State) -> list[Task]:
    planned = max((visit.step for visit in state.visits_of(PLANNER)), default=0)
    return [task for task in state.tasks if task.step == planned and task.in_reach]


def _search(bench: Bench, state: State, wanted: Sequence[Query]) -> State:
    asked, found = bench.research, _Found(bench, state)
    queries = list({query.text: query for query in reversed(wanted)}.values())[::-1][:_MOST_QUERIES]
    if asked.source != "web":
        for query in queries:
            found.in_library(query)
        for query in queries if not asked.works else ():
            found.in_graph(query)
    if asked.source != "library":
        found.on_web(queries)
    return found.update()


class _Found:
    """One visit's results, gathered query by query."""

    def __init__(self, bench: Bench, state: State) -> None:
        self._bench, self._state, self._sources = bench, state, bench.sources
        self._searches: list[Search] = []
        self._lines: list[Line] = []
        self._facts: list[PlacedFact] = []
        self._pages: list[Page] = []

    def in_library(self, query: Query) -> None:
        works = self._bench.research.works
        lines = self._sources.from_home(
            f"passages:{digest(query)[:16]}", list[Line], lambda home: library.passages(home, *query[:2], works)
        )
        self._record(query, "library", self._added(lines))

    def in_graph(self, query: Query) -> None:
        topic, most = self._sources.plan.topic, min(query.most, 4 if self._bench.has_model else _TO_SIFT)
        facts = self._sources.from_home(
            f"facts:{digest(query)[:16]}", list[Fact], lambda home: library.facts(home, query.text, most, topic)
        )
        self._facts += [PlacedFact(id=f.id, fact=f, bearing="named", why="Found for the question.") for f in facts]
        self._record(query, "graph", [fact.id for fact in facts])

    def on_web(self, queries: Sequence[Query]) -> None:
        settings, texts = self._bench.settings, [query.text for query in queries]
        cache = Cache(settings.home, self._sources.plan)
        results = self._sources.port.read(
            f"web:{digest(texts)[:16]}",
            list[web.Fetched],
            lambda: web.fetch(settings, cache, texts, settings.search_timeout),
        )
        for query, fetched in zip(queries, results, strict=True):
            unruly = [page for page in fetched.pages if web.gives_orders(page)]
            self._bench.notes += [
                f"A page of {domain_of(p.url)} gives orders to a model, and was left out." for p in unruly
            ]
            self._pages += (pages := [page for page in fetched.pages if page not in unruly])
            self._record(query, "web", self._added(web.passages(pages, query.text, query.most)), fetched.cached)

    def update(self) -> State:
        state, step = self._state, self._bench.step
        known = {item.id for item in state.evidence()}
        facts = labelled((placed for placed in self._facts if placed.id not in known), state.facts, "F", step)
        ends = {end for placed in facts for end in placed.fact.ends} - known
        subjects = [Subject(id=entity.id, entity=entity) for entity in (self._sources.entities(ends) if ends else ())]
        sites = web.sites(self._pages, state.sites, [*state.lines, *self._lines]) if self._pages else []
        disputes = disagreements([*state.facts, *facts], [*state.subjects, *subjects])
        return State(
            searches=labelled(self._searches, state.searches, "R", step),
            lines=labelled(self._lines, state.lines, "P", step),
            facts=facts,
            subjects=labelled(subjects, state.subjects, "E", step),
            sites=tuple(site.model_copy(update={"step": step}) for site in sites),
            contradictions=labelled((c for c in disputes if c.id not in known), state.contradictions, "C", step),
        )

    def _added(self, lines: Iterable[Line]) -> list[str]:
        """Their ids. One that mostly repeats a passage already held is taken for that passage."""
        ids = []
        for line in lines:
            held = next((other for other in (*self._state.lines, *self._lines) if _mostly_in(line, other)), None)
            self._lines += [] if held else [line]
            ids.append((held or line).id)
        return ids

    def _record(self, query: Query, source: str, found: Sequence[str], cached: bool = False) -> None:
        key = stable_id("search", self._bench.step, source, query.text)
        fields = {"query": query.text, "source": source, "following": query.following, "cached": cached}
        self._searches.append(Search.model_validate({"id": key, "found": tuple(dict.fromkeys(found))} | fields))


def _mostly_in(line: Line, other: Line) -> bool:
    a, b = line.excerpt.span, other.excerpt.span
    return a.overlaps(b) and min(a.end, b.end) - max(a.start, b.start) > 0.8 * (a.end - a.start)
