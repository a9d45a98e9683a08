"""Runs the benchmarks of time, each in a process of its own, and prints one table.

python -m benchmarks CORPUS_FOLDER [--large] [--million] [--no-tests]
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.homes import books_in
from benchmarks.measure import environment, in_ms, seconds

_ROOT = Path(__file__).parents[1]
_TESTS = "The default test command"
_MEDIAN, _P95 = 0, 1
# The beginning of a row's name, the most that it may take in its row's unit, and the figure that is held to that.
_TARGETS = (
    ("`bhashya --help`$", "400 ms", _MEDIAN),
    ("`bhashya library list`$", "400 ms", _MEDIAN),
    ("`bhashya kg facts`$", "400 ms", _MEDIAN),
    ("`bhashya read`$", "2,000 ms", _MEDIAN),
    ("A built-in reading", "200 ms", _MEDIAN),
    ("Own time in a model's reading", "300 ms", _MEDIAN),
    ("Click to the first step", "300 ms", _MEDIAN),
    ("Redraw", "200 ms", _P95),
    ("Launch to a usable first page", "3,000 ms", _MEDIAN),
    ("The workbench's memory", "400 MB", _MEDIAN),
    (_TESTS, "120,000 ms", _MEDIAN),
)


class Figure(NamedTuple):
    median: str
    p95: str
    runs: str
    beside: str = ""

    def __str__(self) -> str:
        return self.median if self.runs == "1" else f"{self.median} / {self.p95}"


Column = dict[str, Figure]


def number(cell: str) -> float:
    return float(cell.split()[0].replace(",", ""))


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.failed = scratch, list[str]()

    def run(self, module: str, *arguments: object) -> Column:
        """The rows that a module prints. One that fails keeps those that it had printed."""
        print(f"Running {module}…", file=sys.stderr)
        command, settings = [sys.executable, "-m", module, *map(str, arguments)], environment(self.scratch / "unused")
        done = subprocess.run(command, env=settings, cwd=_ROOT, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            self.failed.append(module)
        lines = (line for line in done.stdout.splitlines() if re.match(r"\| [^|]+ \| [\d,.]+ (ms|MB) \|", line))
        rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
        return {name: Figure(*cells) for name, *cells in rows}

    def column(self, corpus: Path, large: bool) -> Column:
        home = self.scratch / ("large" if large else "small")
        found = self.run("benchmarks.homes", corpus, home, *["--large"] * large)
        for module in ("pages", "readings", "endpoints", "commands"):  # the last changes the home most
            found |= self.run(f"benchmarks.{module}", home)
        return found | self.run("benchmarks.library", "--home", home) | self.run("benchmarks.retrieval", "--home", home)

    def tests(self) -> Column:
        took = in_ms(seconds(lambda: self.run("pytest")))
        return {_TESTS: Figure(took, took, "1", "some tests failed" * ("pytest" in self.failed))}


def verdict(figure: Figure | None, most: str, held: int) -> str:
    if not figure:
        return "not measured"
    return f"{figure}, {'met' if number(figure[held]) <= number(most) else '**missed**'}"


def table(columns: dict[str, Column]) -> Iterator[list[str]]:
    def beside(name: str) -> str:
        peers = (column[name].beside for column in columns.values() if name in column)
        return "; ".join(dict.fromkeys(filter(None, peers)))

    names = list(dict.fromkeys(name for column in columns.values() for name in column))
    yield ["What (median / p95)", "Target", *columns, "Beside"]
    yield ["---"] * (len(columns) + 3)
    for pattern, most, held in _TARGETS:
        if not (fitting := [name for name in names if re.match(pattern, name)]):
            yield [pattern.rstrip("$"), most, "not measured", *[""] * len(columns)]
        for name in fitting:
            names.remove(name)
            cells = (verdict(column.get(name), most, held) for column in columns.values())
            yield [name, most + ", p95" * held, *cells, beside(name)]
    for name in names:
        yield [name, "", *(str(column.get(name, "")) for column in columns.values()), beside(name)]


def main(corpus: Path, large: bool, million: bool, no_tests: bool) -> None:
    if not books_in(corpus):
        sys.exit(f"There is no .txt or .md book in {corpus}.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        columns = {"Small": bench.column(corpus.resolve(), False) | bench.run("benchmarks.research", 0.2)}
        if not no_tests:
            columns["Small"] |= bench.tests()
        if large:
            columns["Large"] = bench.column(corpus.resolve(), True)
        if million:
            facts = bench.run("benchmarks.graph", bench.scratch / "million")
            columns.setdefault("Large", {}).update({f"A million facts: {name}": each for name, each in facts.items()})
    for cells in table(columns):
        print(f"| {' | '.join(cells)} |")
    if bench.failed:
        sys.exit(f"These failed: {', '.join(bench.failed)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="A folder of .txt and .md books, with some English poems.")
    parser.add_argument("--large", action="store_true", help="Also ten times the corpus, with 1,000 runs.")
    parser.add_argument("--million", action="store_true", help="Also a graph of 1,000,000 facts.")
    parser.add_argument("--no-tests", action="store_true", help="Do not time the test suite.")
    main(**vars(parser.parse_args()))
