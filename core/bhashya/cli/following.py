"""Draws a run's log on the terminal as it grows."""

import time
from collections.abc import Callable

from bhashya.cli.shared import leave_now, say, show
from bhashya.errors import ServiceError
from bhashya.home import Home
from bhashya.runs import answers, printing, progress
from bhashya.runs.inquiry import answer_json
from bhashya.runs.output import reading_json
from bhashya.runs.reading import Reading
from bhashya.runs.runner import Started
from bhashya.runs.watching import Queued
from bhashya.settings import Settings, load_settings

_POLL_SECONDS = 0.1


def follow(begin: Callable[[Home, Settings], Started], as_json: bool) -> None:
    settings = load_settings()
    home = Home(settings)
    started = begin(home, settings)
    say(f"Run {started.run}", err=True)
    try:
        reading = _watch(home, started)
    except KeyboardInterrupt:
        if isinstance(started.thread, Queued):
            home.runs.request_stop(started.run)
        else:
            home.runs.set_status(started.run, "stopped")
        say(f"Stopped: `bhashya runs resume {started.run}` goes on from here.", err=True)
        leave_now()
    run, resuming = reading.run, f"`bhashya runs resume {started.run}` goes on from here."
    if reading.spending and not run.plan.replay_of:
        say(reading.spending, err=True)
    if run.status in ("done", "paused") or as_json:
        print_reading(reading, as_json)
    if run.status == "paused":
        say(f"Paused for your audit: {resuming}", err=True)
    elif run.status == "failed" and run.plan.replay_of:
        raise ServiceError(run.error)
    elif run.status == "interrupted" and not home.team:  # its owner is this process, which could not even say why
        raise ServiceError(f"The run could not be stored, so check that the disk has room; {resuming}")
    elif run.status != "done":
        raise ServiceError(f"{run.error.removesuffix('.') or f'The run was {run.status}'}; {resuming}")


def _watch(home: Home, started: Started) -> Reading:
    said: set[object] = set()
    reading = Reading.load(home, started.run)
    while True:
        alive = started.thread.is_alive()
        reading = reading.refreshed(home)
        if (waiting := reading.run.waiting) and waiting not in said:
            said.add(waiting)
            say(waiting, err=True)
        for step in reading.steps:
            title = progress.title_of(step.node)
            if step.finished and step.update.decisions:
                line = f"  coverage {step.update.decisions[0].confidence:.2f}. {progress.summary(step)}"
            elif step.finished and step.update.turns:
                line = f"  {progress.summary(step)}"
            elif step.finished:
                line = "\n    ".join(
                    [f"✓ {title}: {progress.summary(step)}, {step.seconds:.1f} s", *progress.remarks(step)]
                )
            elif step.wait and step.wait.until > time.time():
                line = f"… {title}: {progress.summary(step)}"
            else:
                continue
            if (key := (step.key, step.finished, step.wait)) not in said:
                said.add(key)
                say(line, err=True)
        if not alive:
            return reading
        started.thread.join(_POLL_SECONDS)


def print_reading(reading: Reading, as_json: bool) -> None:
    if as_json:
        show(as_json, (answer_json if reading.run.plan.research else reading_json)(reading), "")
        return
    say("\n" + printing.write(reading, markdown=False))
    if reading.run.error:
        say(f"\n{reading.run.error}")
    if withheld := answers.withheld(reading.state) if reading.run.plan.research else reading.state.withheld:
        say("\nWITHHELD: the model wrote these, and they failed the check\n")
        say("\n".join(f"- {' '.join(item.text.split())}\n    {item.reason}" for item in withheld))
