"""What a run is asked to do: its reader, its rules, and the limits on what it is given."""

from bhashya import __version__
from bhashya.errors import InputError
from bhashya.models.chain import Chain
from bhashya.records.research import Research
from bhashya.records.runs import Budget, Plan, Rules
from bhashya.records.texts import Section, Work
from bhashya.settings import Settings
from bhashya.texts.normal import normal_line
from bhashya.texts.selection import Range

LONGEST_QUESTION = 500
LONGEST_UNIT = 400_000


def check_length(work: Work, unit: Section, passage: Range | None = None) -> None:
    if (passage[1] - passage[0] if passage else len(unit.text)) > LONGEST_UNIT:
        name = f"{work.unit_kind.capitalize()} {unit.number}"
        raise InputError(f"{name} is longer than the {LONGEST_UNIT:,} characters that one reading covers.")


def check_reader(settings: Settings, plan: Plan, task: str) -> None:
    """What a model began is never given to the built-in reader, nor what was local to a hosted model."""
    if plan.reader == "model" and not Chain(settings, plan.local_only).destinations:
        needed = "BHASHYA_LLM_URL, as it began on your own server" if plan.local_only else "a model's key"
        raise InputError(f"{task} needs {needed}.")


def tidy_question(question: str) -> str:
    if len(question) > LONGEST_QUESTION:
        raise InputError(f"The question is longer than {LONGEST_QUESTION} characters.")
    return normal_line(question)


def _new_plan(settings: Settings, title: str, question: str, built_in: bool) -> Plan:
    """All but what it reads."""
    return Plan(
        work="",
        unit=0,
        title=title,
        question=question,
        reader="model" if Chain(settings).destinations and not built_in else "built-in",
        local_only=bool(settings.llm_url),
        rules=rules_of(settings),
        version=__version__,
    )


def plan_for(settings: Settings, work: Work, question: str, built_in: bool) -> Plan:
    """All but the unit."""
    return _new_plan(settings, work.label, tidy_question(question), built_in).model_copy(update={"work": work.id})


def research_plan(settings: Settings, question: str, research: Research, built_in: bool) -> Plan:
    return _new_plan(settings, question, question, built_in).model_copy(update={"research": research})


def rules_of(settings: Settings) -> Rules:
    weights = {
        "textual_evidence": settings.weight_textual,
        "historical_grounding": settings.weight_historical,
        "motif_coverage": settings.weight_motif,
        "counter_reading": settings.weight_counter,
    }
    return Rules(
        weights=weights,
        threshold=settings.threshold,
        max_revisions=settings.max_revisions,
        max_calls=settings.max_calls,
        run_budget=Budget(calls=settings.run_calls, tokens=settings.run_tokens),
        batch_budget=Budget(calls=settings.batch_calls, tokens=settings.batch_tokens),
    )
