"""Many runs under provider faults and `kill -9`s, while verdicts are given and killed too.

The seed fixes the faults, the verdicts and the delays. Where a kill lands also depends on the machine.
"""

import random
import time
from collections import Counter
from contextlib import suppress

from bhashya.home import Home
from bhashya.records.texts import Book, Part
from bhashya.runs import planning, runner
from tests.audit.desk import POEMS
from tests.faults import checks, children
from tests.faults.forking import CONTEXT, fork, kill
from tests.faults.weather import Weather
from tests.servers import ModelServer

FAULT_RATE = 0.3
_MOST_FAILURES = 2
_PATIENCE = 120


def shelve(home, poems):
    """Each poem differs, so that a prompt belongs to one run. The author and date bring in the pack's facts."""
    dates = {"composed": {"date": "1910-04", "source": {"title": "A dateline"}}}
    texts = (f"In harbour {n} the storm comes down.\n{POEMS[n % len(POEMS)]}" for n in range(1, poems + 1))
    parts = tuple(Part(kind="unit", text=text, dates=dates) for text in texts)
    book = Book(title="Harbour Songs", author="Rabindranath Tagore", language="en", unit_kind="poem", parts=parts)
    return home.library.add(book, "text").id


def trial(folder, runs, seed, **fields):
    """Fails at the first broken promise. Otherwise it gives its figures."""
    weather = Weather(seed)
    with ModelServer(weather) as server:
        settings = server.settings(folder, "groq", "gemini", **fields)
        return _Trial(server, weather, settings, runs, random.Random(seed)).make()


class _Trial:
    def __init__(self, server, weather, settings, runs, chance):
        self.server, self.weather, self.settings, self.chance = server, weather, settings, chance
        self.home, self.runs = Home(settings), runs
        self.work = shelve(self.home, runs)
        self.kills, self.acknowledged, self.figures = [], [], Counter()

    def make(self):
        home = self.home
        # So that there is something to judge from the start.
        plan = planning.plan_for(self.settings, home.library.work(self.work), "", built_in=True)
        first, lock = home.runs.create(plan.model_copy(update={"unit": 1}))
        runner.conclude(home, first, *runner.execute(home, self.settings, first))
        lock.release()
        self.weather.rate = FAULT_RATE
        self._phase(self.settings.model_copy(update={"hosted_timeout": 2}), _MOST_FAILURES, killing=True)
        checks.finished_or_resumable(home)
        left = sum(run.status != "done" for run in home.runs.recent())
        self.weather.rate = 0
        self._phase(self.settings, _MOST_FAILURES + 1, killing=False)

        made = [run for run in home.runs.recent() if run.id != first.id]
        assert sorted(run.plan.question for run in made) == sorted(map(children.question, range(1, self.runs + 1)))
        assert [run for run in made if run.status != "done"] == []
        cut_off = checks.no_saved_call_is_repeated(home, self.weather.asked, self.kills)
        checks.no_verdict_is_lost(home, self.acknowledged)
        checks.graph_agrees_with_ledger(home, self.settings)
        logs = [Counter((event.type, event.key) for event in home.runs.events(run.id)) for run in made]
        return dict(self.figures) | {
            "runs finished": len(made),
            "of them research": sum(bool(run.plan.research) for run in made),
            "runs resumed": sum(log["status", "running"] > 0 for log in logs),
            "runs that failed at least once": sum(log["status", "failed"] > 0 for log in logs),
            "runs left until the faults stopped": left,
            "requests": len(self.server.requests),
            "provider faults": self.weather.faults.total(),
            "kinds of fault": len(self.weather.faults),
            "requests cut off by a kill": cut_off,
            "verdicts acknowledged": len(self.acknowledged),
            "verdicts stored, then killed before acknowledgement": len(home.ledger.all()) - len(self.acknowledged),
        }

    def _phase(self, settings, most_failures, killing):
        # A team's runs are only queued by the runner. Many wait, as a dead worker is not missed for 15 seconds.
        lanes, at_once, workers = (1, 40, 3) if self.home.team else (3, 1, 0)
        shares = [range(first + 1, self.runs + 1, lanes) for first in range(lanes)]
        jobs = [("runners", children.make_runs, settings, self.work, share, most_failures, at_once) for share in shares]
        jobs += [("workers", children.serve, settings)] * workers
        alive = [fork(*job[1:]) for job in jobs]
        try:
            while self._await_requests(alive[:lanes]):
                if killing:
                    time.sleep(self.chance.uniform(0, 0.3))
                    at = self.chance.randrange(len(jobs))
                    if kill(alive[at]):
                        self.kills.append(time.time())
                        self.figures[f"{jobs[at][0]} killed"] += 1
                        alive[at] = fork(*jobs[at][1:])
                    self._kill_a_reviewer()
        finally:
            for child in alive:
                child.kill()
        for child in alive:
            kill(child)

    def _await_requests(self, runners):
        """Kills keep step with the work, however busy the machine. False once the runners have ended."""
        wanted, deadline = len(self.server.requests) + self.chance.randint(1, 9), time.monotonic() + _PATIENCE
        while any(child.is_alive() for child in runners):
            if len(self.server.requests) >= wanted:
                return True
            assert time.monotonic() < deadline, [run for run in self.home.runs.recent() if run.status != "done"]
            time.sleep(0.01)
        return False

    def _kill_a_reviewer(self):
        heard, told = CONTEXT.Pipe(duplex=False)
        child = fork(children.give_verdicts, self.settings, self.chance.random(), told)
        told.close()
        try:
            # Timed by a verdict, so that the kill may fall anywhere in the next two.
            for _ in range(2):
                began = time.monotonic()
                assert heard.poll(_PATIENCE)
                self.acknowledged.append(heard.recv())
            time.sleep(self.chance.uniform(0, 2) * (time.monotonic() - began))
        finally:
            self.figures["reviewers killed"] += kill(child)
        with heard, suppress(EOFError, OSError):  # the last may be cut short
            while True:
                self.acknowledged.append(heard.recv())
