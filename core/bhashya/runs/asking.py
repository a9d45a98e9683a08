"""Starts research runs. They go through the same runner as a reading."""

from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.runs.planning import check_reader, research_plan, tidy_question
from bhashya.runs.reading import Reading
from bhashya.runs.runner import Started, launch
from bhashya.settings import Settings
from bhashya.texts.normal import WORD
from bhashya.web.tavily import require_key


def ask(home: Home, settings: Settings, question: str, research: Research, built_in: bool = False) -> Started:
    """`research.works` may be titles."""
    if not WORD.search(question := tidy_question(question)):
        raise InputError("The question is empty.")
    if research.source != "library":
        require_key(settings)
    if research.works and research.source == "web":
        raise InputError("A search of the web alone cannot be limited to works of the library.")
    works = tuple(dict.fromkeys(home.library.find(name).id for name in research.works))
    plan = research_plan(settings, question, research.model_copy(update={"works": works}), built_in)
    return launch(home, settings, *home.runs.create(plan))


def ask_beside(home: Home, settings: Settings, run_id: str) -> Started:
    """The same question and sources by the other route, with nothing from the cache, so that its time is true."""
    reading = Reading.load(home, run_id)
    plan, answers = reading.run.plan, reading.state.answers
    if not (plan.research and answers):
        raise InputError(f"Run {run_id} is not a finished answer, so nothing can be set beside it.")
    check_reader(settings, plan, "To compare the two routes")
    other = {"mode": "graph" if answers[0].route == "single" else "single", "fresh": True, "beside": run_id}
    return ask(home, settings, plan.question, plan.research.model_copy(update=other), plan.reader == "built-in")
