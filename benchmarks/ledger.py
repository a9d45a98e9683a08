"""Fills a home with 1,000 built-in runs and 50,000 verdicts, and times what the Audit page does with them.

python -m benchmarks.ledger FOLDER [BOOK.txt ...]

With no books it reads the sample and generated poems. A folder that is full already is only timed.
"""

import random
import sys
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import row, seconds
from bhashya.audit.agreement import agreement
from bhashya.audit.judging import judge, undo
from bhashya.audit.queues import Entry, Reviewer, entries, own_verdicts
from bhashya.home import Home
from bhashya.records.texts import Book, Part
from bhashya.records.verdicts import Decision, Verdict
from bhashya.runs.reading import Reading
from bhashya.runs.runner import start
from bhashya.settings import Settings
from bhashya.texts.files import book_from_path
from bhashya.texts.sample import sample_books

RUNS = 1000
VERDICTS = 50_000
REVIEWERS = ("Anjali Sen", "Ben Okafor", "Chitra Rao", "Dora Weiss", "Emil Novak")
SAMPLES = 60

_IMAGES = ("storm", "rain", "lamp", "dust", "river", "night", "flower", "bird", "fire", "boat", "road", "door")
_LINES = (
    "Come with thy {} and thy {}.",
    "The {} blinds me, and the {} is far.",
    "Take away the {}, and leave me the {}.",
    "I wait by the {} like a {}.",
    "It is not the {} that I long for, but the {}.",
)


def generated_book(rng: random.Random) -> Book:
    poems = ("\n".join(rng.choice(_LINES).format(*rng.sample(_IMAGES, 2)) for _ in range(8)) for _ in range(500))
    parts = tuple(Part(kind="unit", text=poem) for poem in poems)
    return Book(title="Generated poems", author="A generator", language="en", unit_kind="poem", parts=parts)


def read(home: Home, settings: Settings, work: str, number: int, built_in: bool = True) -> str:
    started = start(home, settings, work, number, built_in=built_in)
    started.thread.join()
    if (run := home.runs.get(started.run)).status != "done":
        sys.exit(f"{run.plan.title} failed: {run.error}")
    return run.id


def verdicts(found: Sequence[Entry], count: int, rng: random.Random) -> list[Verdict]:
    """Reviewers mostly agree, and reject one item in ten. A fifth of the items are left for the inbox."""
    keys = sorted({entry.judged.key for entry in found})
    usual: dict[str, Decision] = {key: "reject" if rng.random() < 0.1 else "accept" for key in keys}
    left = set(rng.sample(keys, len(keys) // 5))
    began = datetime.now(UTC) - timedelta(seconds=count)
    return [
        Verdict(
            id=rng.randbytes(8).hex(),
            time=began + timedelta(seconds=n),
            reviewer=rng.choice(REVIEWERS),
            item=entry.judged,
            decision=usual[entry.judged.key] if rng.random() < 0.95 else rng.choice(["reject", "contest", "defer"]),
            run=entry.run,
            unit=entry.unit,
        )
        for n, entry in enumerate(rng.choices([e for e in found if e.judged.key not in left], k=count))
    ]


def fill(home: Home, settings: Settings, paths: Sequence[Path], rng: random.Random) -> None:
    books = [*sample_books(), *(map(book_from_path, paths) if paths else [generated_book(rng)])]
    works = [home.library.add(book, "Untitled") for book in books]
    units = [(work.id, number) for work in works for number in range(1, work.units + 1)]
    read_and_judge(home, settings, units, RUNS, VERDICTS, rng)


def read_and_judge(
    home: Home, settings: Settings, units: Sequence[tuple[str, int]], runs: int, judged: int, rng: random.Random
) -> None:
    for work, number in islice(cycle(units), len(home.runs.recent()), runs):
        read(home, settings, work, number)
    if (wanted := judged - home.ledger.size()) > 0:
        found = [entry for run in home.runs.recent() for entry in entries(home, Reading.load(home, run.id))]
        home.ledger.append(verdicts(found, wanted, rng))
        home.write_back()


def report(home: Home, settings: Settings, rng: random.Random) -> None:
    runs, timer = home.runs.recent(), Reviewer("The benchmark")
    times: dict[str, list[float]] = {}

    def time(name: str, action: Callable[[], object]) -> None:
        times.setdefault(name, []).append(seconds(action))

    # These pay for imports and the index.
    read(home, settings, runs[0].plan.work, runs[0].plan.unit)
    agreement(home)
    for number, run in enumerate(rng.sample(runs, SAMPLES)):
        reading = Reading.load(home, run.id)
        if not (found := entries(home, reading)):
            continue
        entry = rng.choice(found) if number % 2 else found[0]  # facts come first, and have the most verdicts
        time("judge()", partial(judge, home, timer, entry, "reject"))
        time("Reading.refreshed", partial(reading.refreshed, home))
        time("The run's queues", partial(entries, home, reading, timer))
        time("A reviewer's verdicts on a run", partial(own_verdicts, home, found, Reviewer(REVIEWERS[0])))
        time("The inbox", partial(home.reliance.inbox, REVIEWERS[0], bool(number % 2), 20))
        time("Faults of 12 runs", partial(home.reliance.faults, [each.id for each in rng.sample(runs, 12)]))
        time("runs_holding", partial(home.reliance.runs_holding, entry.judged.key))
        if given := home.ledger.last_by(timer.name, practice=False):
            time("undo()", partial(undo, home, timer.name, given.id))
        if number % 4 == 0:
            time("agreement", partial(agreement, home))
            time("A new reading", partial(read, home, settings, run.plan.work, run.plan.unit))
    print(
        f"{len(runs):,} runs and {home.ledger.size():,} verdicts.\n\n| What | Median | p95 | Runs |\n|---|---|---|---|"
    )
    for name, taken in times.items():
        row(name, taken)


def main(folder: Path, paths: Sequence[Path]) -> None:
    settings = Settings(home=folder)
    home = Home(settings)
    fill(home, settings, paths, random.Random(home.ledger.size()))
    report(home, settings, random.Random(0))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
