"""What a batch would read, and what that would cost."""

import re
from typing import NamedTuple

from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.reading.situation import Situation
from bhashya.records.runs import Plan
from bhashya.records.texts import Section, Work
from bhashya.runs import planning
from bhashya.runs.batch.limits import with_budget
from bhashya.runs.estimate import Estimate, estimate
from bhashya.settings import Settings

_RANGE = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?")


class Choice(NamedTuple):
    home: Home
    work: Work
    plan: Plan
    units: list[Section]
    skipped: int
    """Those left out because they have a current reading."""

    @property
    def extent(self) -> str:
        return self.work.model_copy(update={"units": len(self.units)}).extent

    def within(self, calls: int | None, tokens: int | None) -> "Choice":
        """With another budget than that of the settings."""
        return self._replace(plan=with_budget(self.plan, calls, tokens))

    @property
    def estimate(self) -> Estimate:
        """For a model, whichever reader the plan names."""
        readings = (Situation(work=self.work, unit=unit) for unit in self.units)
        return estimate(self.home, readings, self.plan.rules.max_calls)


def choose(
    home: Home,
    settings: Settings,
    work_name: str,
    numbers: str = "",
    unread: bool = False,
    question: str = "",
    built_in: bool = False,
) -> Choice:
    """`numbers` is such as "1-20, 35", or empty for all."""
    work = home.library.find(work_name)
    plan, wanted = planning.plan_for(settings, work, question, built_in), _numbers(home, work, numbers)
    left = wanted - _current(home, plan) if unread else wanted
    units = [unit for unit in home.library.units(work.id) if unit.number in left]
    for unit in units:
        planning.check_length(work, unit)
    return Choice(home, work, plan, units, len(wanted) - len(left))


def _numbers(home: Home, work: Work, given: str) -> set[int]:
    parts = re.sub(r" ?([-–]) ?", r"\1", " ".join(given.replace(",", " ").split())).split()
    numbers = set() if parts else set(range(1, work.units + 1))
    for part in parts:
        if not (found := _RANGE.fullmatch(part)) or (first := int(found[1])) > (last := int(found[2] or first)):
            raise InputError(f"{part[:40]!r} is not a number or a rising range: write them as in 1-20, 35.")
        for end in (first, last):
            home.library.unit(work, end)  # refuses a number that the work lacks
        numbers.update(range(first, last + 1))
    return numbers


def _current(home: Home, plan: Plan) -> set[int]:
    """Finished and not stale. A dossier does not stand for a model's reading, nor one question for another."""
    summaries = {
        run: summary
        for run, summary in home.runs.summaries(plan.work).items()
        if plan.question in ("", summary.question) and (plan.reader == "built-in" or summary.outcome != "dossier")
    }
    stale = home.reliance.faults(summaries)
    return {summary.unit for run, summary in summaries.items() if run not in stale}
