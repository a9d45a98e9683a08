"""Times the built-in reading of a whole book, and reports how the scores spread over its units.

python -m benchmarks.book POEMS.txt [OTHER.txt ...]
"""

import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from benchmarks.measure import HEAD, bhashya, row, seconds
from bhashya.home import Home
from bhashya.reading.gate import DIMENSIONS
from bhashya.runs.batch.results import results
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from bhashya.texts.files import book_from_path


def spread(readings: list[Reading]) -> None:
    print("\n| Score | Least | Median | Most | Distinct values |\n|---|---|---|---|---|")
    decisions = [reading.decision for reading in readings if reading.decision]
    columns = {title: [d.scores[name].value for d in decisions] for name, (title, *_) in DIMENSIONS.items()}
    for title, values in (columns | {"Evidence coverage": [d.confidence for d in decisions]}).items():
        figures = " | ".join(f"{figure:.2f}" for figure in (min(values), statistics.median(values), max(values)))
        print(f"| {title} | {figures} | {len(set(values))} |")
    asking = sum(bool(reading.state.open_contradictions) for reading in readings)
    print(f"\n{asking} of {len(readings)} dossiers ask a question.")


def main(paths: list[Path], folder: Path) -> None:
    home = Home(Settings(home=folder))
    work, *_ = [home.library.add(book_from_path(path), path.stem) for path in paths]
    print(HEAD)
    row(f"`bhashya book read`, {work.extent}, with no index yet", [bhashya(folder, "book", "read", work.id)])
    batch = home.runs.batches.recent(1)[0]
    readings = [Reading.load(home, result.run) for result in results(home, batch.id) if result.run]
    ends = [home.runs.events(reading.run.id)[-1].time for reading in readings]
    if gaps := [later - earlier for earlier, later in pairwise(ends)]:
        quarter = max(len(gaps) // 4, 1)
        row("A unit in its first quarter", gaps[:quarter])
        row("A unit in its last quarter", gaps[-quarter:])
    row("Its table of results", [seconds(lambda: results(home, batch.id, "worth")) for _ in range(20)])
    spread(readings)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main([Path(name) for name in sys.argv[1:]], Path(scratch) / "home")
