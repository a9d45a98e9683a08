"""Times readings of poems and chapters drawn at random from a home, in a warm process. It adds runs to the home.

python -m benchmarks.readings HOME [SEED]
"""

import random
import statistics
import sys
import time
from importlib import import_module
from pathlib import Path

from benchmarks.ledger import read
from benchmarks.measure import HEAD, in_ms, row, seconds
from bhashya.home import Home
from bhashya.runs.reading import Reading
from bhashya.settings import Settings

_DRAWN = {"poem": 20, "chapter": 12}
_LATENCY = 1.0


def time_readings(name: str, home: Home, settings: Settings, units: list[tuple[str, int]]) -> None:
    times, runs = [], []
    for work, number in units:
        began = time.perf_counter()
        runs.append(read(home, settings, work, number, built_in=False))
        times.append(time.perf_counter() - began)
    words = statistics.median(len(home.library.unit(home.library.find(w), n).text.split()) for w, n in units[1:])
    calls = statistics.median(Reading.load(home, run).model_calls for run in runs[1:])
    row(name, times[1:], f"{words:,.0f} words" + f", {calls:g} requests" * bool(calls))  # the first pays for imports


def time_waiting(home: Home, folder: Path) -> None:
    """The first chapter of the novel with most chapters, with its notes still to make."""
    honest = import_module("tests.fake_reader").honest

    def slowly(request: object) -> object:
        time.sleep(_LATENCY)
        return honest(request)

    work = max((work for work in home.library.works() if work.unit_kind == "chapter"), key=lambda work: work.units)
    home.notes.discard(work.id)
    with import_module("tests.servers").ModelServer(slowly) as server:
        took = seconds(lambda: read(home, server.settings(folder, "groq"), work.id, 1, built_in=False))
    in_turn = f"its {len(server.requests)} requests in turn: {in_ms(len(server.requests) * _LATENCY)}"
    row(f"A model's first reading in a novel, at {_LATENCY:g} s a request", [took], in_turn)


def main(folder: Path, seed: int) -> None:
    home, rng = Home(settings := Settings(home=folder)), random.Random(seed)
    print(HEAD)
    # The tests' stand-in for a model answers at once, so what is left is our own time.
    with import_module("tests.servers").ModelServer(import_module("tests.fake_reader").honest) as server:
        for kind, count in _DRAWN.items():
            units = [(w.id, n + 1) for w in home.library.works() if w.unit_kind == kind for n in range(w.units)]
            if len(units) < 2:
                continue
            for name, chosen in (("A built-in", settings), ("Own time in a model's", server.settings(folder, "groq"))):
                drawn = rng.choices(units, k=count + 1)
                time_readings(f"{name} reading of a {kind}", home, chosen, drawn)
                if kind == "chapter":  # the first of a book also pays for going through all of it
                    following = [(work, number % home.library.work(work).units + 1) for work, number in drawn]
                    time_readings(f"{name} reading of the next chapter", home, chosen, following)
    if any(work.unit_kind == "chapter" for work in home.library.works()):
        time_waiting(home, folder)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1)
