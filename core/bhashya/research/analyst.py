"""Counts the themes of a survey. No model is asked: the writer interprets what code has counted."""

from bhashya.home import Home
from bhashya.reading.state import State, labelled
from bhashya.records.research import Themes
from bhashya.records.verdicts import Judged
from bhashya.research.bench import Bench
from bhashya.research.survey import survey


def themes(bench: Bench) -> Themes | None:
    """Leaving out any that a scholar has ruled out."""

    def count(home: Home) -> list[Themes]:
        if not (found := survey(home, bench.question, bench.research.works)):
            return []
        out = home.ledger.ruled_out([Judged.of_observation(o).key for o in found.themes], bench.sources.plan.topic)
        kept = tuple(o for o in found.themes if Judged.of_observation(o).key not in out)
        left_out = [f"The theme “{o.motif}” is left out by a scholar's verdict." for o in found.themes if o not in kept]
        return [found.model_copy(update={"themes": kept, "scope": (*found.scope, *left_out)})]

    return next(iter(bench.sources.from_home("themes", list[Themes], count)), None)


def scope(bench: Bench, state: State) -> list[str]:
    """What was counted, for the writer and the reviewers alike."""
    counted = themes(bench) if state.observations else None
    return [counted.headline, *counted.scope[:1]] if counted else []


def visit(bench: Bench, state: State) -> State:
    if not (found := themes(bench)):
        bench.notes.append("The library holds nothing that could be counted for this question.")
    return State(observations=labelled(found.themes if found else (), (), "T", bench.step))
