"""Runs HotpotQA, and then scores the rows against the labels."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bhashya.evaluation import journal, measures
from bhashya.evaluation.answering import Answered, Answerer, Outcome
from bhashya.evaluation.costs import models_of, summed_up
from bhashya.evaluation.measures import estimate
from bhashya.evaluation.pool import Labels, pooled, read_questions
from bhashya.models.chain import Chain
from bhashya.settings import Settings
from bhashya.web.tavily import require_key

DEPTHS = (2, 5, 10)
BASELINE = "single"
_SCORES = {"em": measures.exact_match, "f1": measures.f1}


class _Marked(NamedTuple):
    row: Answered
    labels: Labels


def evaluate(
    settings: Settings,
    file: Path,
    out: Path,
    progress: journal.Progress,
    limit: int | None = None,
    seed: int = 0,
    source: str = "library",
    auto: bool = False,
    give_up: Collection[str] = (),
) -> dict[str, Any]:
    if source == "web":
        require_key(settings)
    given = read_questions(file)
    routes = (BASELINE, "graph", *["auto"] * auto) if Chain(settings).destinations else ()
    setup = journal.setup_of("hotpot", [(row.question, row.paragraphs) for row in given], settings, source, routes)
    questions = measures.sample({row.question.id: row.question for row in given}, limit, seed)
    in_library = [row._replace(labels=None) for row in given if source == "library"]
    with journal.opened(out) as kept:
        rows = kept.read(setup, Answered)
        if questions.keys() - rows.keys():
            with pooled(in_library, settings) as (home, own):
                kept.fill(rows, questions, Answerer(home, own, setup, give_up), progress)
    labels = {row.question.id: row.labels or Labels("", "", ()) for row in given}
    marked = [_Marked(rows[key], labels[key]) for key in questions]
    types = sorted({each.labels.type for each in marked} - {""})
    return {
        "source": source,
        "seed": seed,
        "paragraphs": len({title for row in in_library for title, text in row.paragraphs if text}),
        "models": models_of([outcome for each in marked for outcome in each.row.routes.values()]),
        **_scores(marked, seed),
        "by_type": {kind: _scores([each for each in marked if each.labels.type == kind], seed) for kind in types},
    }


def _scores(marked: Sequence[_Marked], seed: int) -> dict[str, Any]:
    routes, with_gold = marked[0].row.setup.routes, [each for each in marked if each.labels.answer]
    scores = {
        route: {name: [_score(name, row.routes[route], gold) for row, gold in with_gold] for name in _SCORES}
        for route in routes
    }

    def gain(route: str, name: str) -> list[float]:
        return [ours - base for ours, base in zip(scores[route][name], scores[BASELINE][name], strict=True)]

    answers = {
        route: {name: estimate(values, seed=seed) for name, values in scores[route].items() if values}
        | _tally([each.row.routes[route] for each in marked])
        for route in routes
    }
    paired = {
        route: {name: estimate(gain(route, name), seed=seed) for name in _SCORES} for route in routes[1:] if with_gold
    }
    return {
        "questions": len(marked),
        "retrieval": _retrieval(marked, seed),
        "answers": answers or None,
        "over_single": paired or None,
    }


def _score(name: str, outcome: Outcome, gold: Labels) -> float:
    return _SCORES[name](outcome.answer, gold.answer) if outcome.status == "answered" else 0


def _retrieval(marked: Sequence[_Marked], seed: int) -> dict[str, Any]:
    with_gold, times = [each for each in marked if each.labels.titles], [each.row.retrieval_ms for each in marked]
    shares = {k: [measures.recall(row.retrieved[:k], gold.titles) for row, gold in with_gold] for k in DEPTHS}
    scores = {f"recall@{k}": found for k, found in shares.items()}
    scores |= {f"both@{k}": [float(share == 1) for share in found] for k, found in shares.items()}
    estimates = {name: estimate(values, seed=seed) for name, values in scores.items() if values}
    return estimates | {"mean_ms": measures.mean(times), "p95_ms": measures.p95(times)}


def _tally(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    return {
        "refusals": sum(each.status == "refused" for each in outcomes),
        "failures": sum(each.status == "failed" for each in outcomes),
        "reviewed": sum(each.reviewed for each in outcomes),
    } | summed_up(outcomes)
