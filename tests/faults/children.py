"""What the processes of a trial do until they are killed."""

import random
import time
from contextlib import suppress

from bhashya.audit import authoring, judging
from bhashya.audit.queues import Reviewer, entries
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.models import clock
from bhashya.records.research import Research
from bhashya.runs import asking, runner
from bhashya.runs.reading import Reading
from bhashya.runs.workers.process import Worker

_SPEED = 200


def _hurry():
    """A rate limit's minute passes in a moment."""
    clock.now, clock.sleep = lambda: time.time() * _SPEED, lambda seconds: time.sleep(seconds / _SPEED)


def question(number):
    return f"What does the storm come down on in harbour {number}?"


def make_runs(settings, work, numbers, most_failures, at_once):
    """Starts or resumes each run, until it is done or has failed that often. Every third is research."""
    _hurry()
    home, waiting = Home(settings), list(numbers)
    runs = {run.plan.question: run.id for run in home.runs.recent()}
    while waiting:
        for number in waiting[:at_once]:
            if question(number) not in runs:
                runs[question(number)] = _start(home, settings, work, number).run
            elif (run := home.runs.get(runs[question(number)])).status == "running":
                time.sleep(0.03)
            elif run.status == "done" or _failures(home, run.id) >= most_failures:
                waiting.remove(number)
            else:
                with suppress(InputError):  # its last owner has yet to let go of it
                    runner.resume(home, settings, run.id)


def serve(settings):
    _hurry()
    Worker(settings, readings=2, units=1, say=lambda line: None).run()


def _start(home, settings, work, number):
    if number % 3:
        return runner.start(home, settings, work, number, question(number))
    return asking.ask(home, settings, question(number), Research(mode="graph" if number % 2 else "single"))


def _failures(home, run_id):
    return sum((event.type, event.key) == ("status", "failed") for event in home.runs.events(run_id))


def give_verdicts(settings, seed, acknowledge):
    """Without a pause, so that a kill falls inside one. Each is sent up the pipe once it has been acknowledged."""
    home, chance = Home(settings), random.Random(seed)
    reading = Reading.load(
        home, chance.choice([r for r in home.runs.recent() if r.status == "done" and r.plan.work]).id
    )
    found = entries(home, reading)
    while True:
        with suppress(InputError):  # such as an amendment that changes nothing
            acknowledge.send(_verdict(home, chance, reading, chance.choice(found)))


def _verdict(home, chance, reading, entry):
    who, judged = Reviewer(chance.choice(("Ada", "Ben", "Chitra"))), entry.judged
    decision = chance.choice(("accept", "accept", "reject", "contest", "amend", "undo"))
    words = f"A scholar's wording, number {chance.randrange(1000)}."
    if decision == "undo" and (last := home.ledger.last_by(who.name, practice=False)):
        return judging.undo(home, who.name, last.id)
    if decision == "amend" and judged.fact:
        return judging.judge(home, who, entry, "amend", replacement=authoring.amended_fact(judged, words, "", None))
    if decision == "amend" and judged.observation:
        new = authoring.amended_observation(reading, judged, words, "unmarked")
        return judging.judge(home, who, entry, "amend", replacement=new)
    return judging.judge(home, who, entry, "accept" if decision in ("amend", "undo") else decision)
