"""A run's log, read back as a reading. Pages and commands draw only this."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from bhashya.check.evidence import beneath
from bhashya.home import Home
from bhashya.ledger.reliance import Fault
from bhashya.log.spending import spent_on
from bhashya.reading.situation import Situation
from bhashya.reading.sources import GRAPH_VERSION, SITUATION
from bhashya.reading.state import Decision, ExitReason, State, fold
from bhashya.reading.supervisor import SYNTHESIS
from bhashya.reading.wording import count
from bhashya.records.base import Record
from bhashya.records.calls import Attempt, Prompt
from bhashya.records.reading import Item
from bhashya.records.runs import Event, Run
from bhashya.runs.review import Review, review

_UNFINISHED = {
    "revision_bound": "the limit of revisions was reached",
    "call_budget": "the budget of model requests ran out",
    "no_progress": "the evidence fell short of the gate",
    "withheld": "most of what the model wrote failed the check",
}
_ANSWERS = {"answer": "Answered", "evidence": "Evidence only", "survey": "Counts only", "refusal": "No answer"}


class Call(Record):
    step: str
    prompt_hash: str
    prompt: Prompt
    attempt: Attempt


class Wait(Record):
    until: float
    reason: str


class Step(Record):
    key: str
    started: float
    finished: float | None = None
    update: State = State()
    calls: tuple[Call, ...] = ()
    wait: Wait | None = None

    @property
    def node(self) -> str:
        return self.key.partition(":")[2]

    @property
    def round(self) -> int:
        """Steps of one round ran in parallel, after its supervisor's."""
        return int(self.key.partition(":")[0])

    @property
    def seconds(self) -> float | None:
        return self.finished - self.started if self.finished else None


class Reading:
    def __init__(self, run: Run, events: Sequence[Event]) -> None:
        """As the log alone tells it. `load` adds the verdicts given since."""
        self.run, self.events, self.review = run, events, Review()

    @classmethod
    def load(cls, home: Home, run_id: str) -> "Reading":
        # The status first: a run seen as done then has all of its events.
        run = home.runs.get(run_id)
        return cls(run, home.runs.events(run_id))._reviewed(home)

    def refreshed(self, home: Home) -> "Reading":
        """With whatever the log and the ledger have gained since."""
        run = home.runs.get(self.run.id)
        if new := home.runs.events(run.id, after=len(self.events)):
            return Reading(run, [*self.events, *new])._reviewed(home)
        return self if run == self.run and self.review.version == home.ledger.size() else self._reviewed(home, run)

    def unreviewed(self, run: Run | None = None) -> "Reading":
        """Without the verdicts given since it was made."""
        reading = Reading(run or self.run, self.events)
        reading.logged, reading.situation = self.logged, self.situation
        return reading

    def _reviewed(self, home: Home, run: Run | None = None) -> "Reading":
        reading = self.unreviewed(run)
        if self.subject:
            reading.review = review(home, self.run.id, self.logged, self.subject)
        return reading

    @property
    def subject(self) -> str | None:
        """What its verdicts are about: the unit's id or, for research, the question's. None until that is known."""
        return self.run.plan.topic if self.run.plan.research else self.situation.unit.id if self.situation else None

    @cached_property
    def situation(self) -> Situation | None:
        found = (event for event in reversed(self.events) if event.type == "read" and event.key.startswith(SITUATION))
        return next((Situation.model_validate(event.data["value"]) for event in found), None)

    @property
    def graph_version(self) -> int | None:
        """As the run began or, if it paused for an audit, as it went on."""
        found = (e for e in reversed(self.events) if e.type == "read" and e.key.startswith(GRAPH_VERSION))
        return next((int(event.data["value"]) for event in found), None)

    @cached_property
    def logged(self) -> State:
        return fold(event.data["update"] for event in self.events if event.type == "finished")

    @cached_property
    def state(self) -> State:
        return self.review.applied(self.logged)

    @property
    def stale(self) -> bool:
        return bool(self.review.faults)

    def faults_under(self, cites: Sequence[str]) -> dict[str, Fault]:
        """The items, by label, that make a sentence with these citations stale."""
        items = {item.id: item for item in self.logged.evidence()} if self.stale else {}
        return {
            items[item].label: self.review.faults[item]
            for item in sorted(beneath(cites, items))
            if item in self.review.faults
        }

    @cached_property
    def items(self) -> dict[str, Item]:
        return {item.id: item for item in self.state.evidence()}

    @cached_property
    def steps(self) -> list[Step]:
        steps: dict[str, Step] = {}
        for event in self.events:
            key, change = event.data.get("step", event.key), dict[str, object]()
            if event.type == "started":
                steps[key] = Step(key=key, started=event.time, calls=steps[key].calls if key in steps else ())
            elif event.type == "finished":
                change = {
                    "finished": event.time,
                    "update": State.model_validate(event.data["update"]),
                    "wait": None,
                }
            elif event.type == "call":
                change = {"calls": (*steps[key].calls, Call.model_validate(event.data)), "wait": None}
            elif event.type == "waiting":
                change = {"wait": Wait.model_validate(event.data)}
            if change:
                steps[key] = steps[key].model_copy(update=change)
        # Parallel steps start in either order, but are always listed in the same one.
        routes = {decision.step: ("supervisor", *decision.route) for decision in self.state.decisions}
        routes |= {turn.step: ("router", *turn.route) for turn in self.state.turns}
        return sorted(
            steps.values(),
            key=lambda step: (step.round, routes.get(step.round, (step.node,)).index(step.node)),
        )

    @property
    def model_calls(self) -> int:
        return spent_on(call.attempt for step in self.steps for call in step.calls).calls

    @property
    def spending(self) -> str:
        spent = spent_on(call.attempt for step in self.steps for call in step.calls)
        return f"Spent {spent.out_of(self.run.plan.rules.run_budget)}." * (self.run.plan.reader == "model")

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(c.attempt.model for step in self.steps for c in step.calls if c.attempt.answered))

    @property
    def decision(self) -> Decision | None:
        return self.state.decisions[-1] if self.state.decisions else None

    @property
    def exit_reason(self) -> ExitReason | None:
        if not (self.decision and self.state.visits_of(SYNTHESIS)):
            return None
        withheld = sum(item.node == SYNTHESIS for item in self.state.withheld)
        if self.run.plan.reader == "model" and (withheld > len(self.state.claims) or not self.state.claims):
            return "withheld"
        return self.decision.exit_reason

    @property
    def outcome(self) -> Literal["pending", "dossier", "passed", "unfinished"]:
        if not self.exit_reason:
            return "pending"
        if self.run.plan.reader == "built-in":
            return "dossier"
        return "passed" if self.exit_reason == "quality_gate" else "unfinished"

    @property
    def headline(self) -> str:
        return f"Stale. {self.ending}" if self.stale else self.ending

    @property
    def ending(self) -> str:
        if answer := next(iter(self.state.answers), None):
            return _ANSWERS[answer.kind] + ", not reviewed" * (answer.kind == "answer" and answer.review != "reviewed")
        match self.outcome:
            case "dossier":
                questions = len(self.state.open_contradictions)
                return f"Dossier: {count(questions, 'question')} for you" if questions else "Dossier"
            case "passed":
                return "Finished: passed the gate"
            case "unfinished" if self.exit_reason == "no_progress" and (left := len(self.logged.open_contradictions)):
                return f"Unfinished: {count(left, 'contradiction')} left open"
            case "unfinished":
                return f"Unfinished: {_UNFINISHED[self.exit_reason or '']}"
        return self.run.headline
