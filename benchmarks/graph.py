"""Imports generated facts, hubs included, and times each query template on them.

python -m benchmarks.graph FOLDER [--neo4j] [--facts N]

FOLDER becomes a home. With --neo4j, the tests' server is started in it, with 2 GB each of heap and page cache.
"""

import argparse
import csv
import os
import random
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path

from benchmarks.measure import HEAD, bhashya, row, seconds
from bhashya.home import Home
from bhashya.knowledge import exploring, names, templates
from bhashya.records.dates import period
from bhashya.records.knowledge import EntityKind, new_entity
from bhashya.settings import load_settings

HUBS = 5
_KINDS: tuple[EntityKind, ...] = ("person", "movement", "work", "person", "place", "organization", "person", "event")
_RELATIONS = ("WROTE", "TOOK_PART_IN", "LED", "INFLUENCED", "VISITED", "DEPICTS", "OPPOSED", "MET", "DESCRIBED_AS")
_TRIALS = 100


def entity(number: int) -> tuple[str, EntityKind]:
    kind = _KINDS[number % len(_KINDS)]
    return f"{kind.title()} {number}", kind


def generate(path: Path, facts: int) -> None:
    """A tenth as many entities as facts. Each hub is in 5% of the facts, and the other entities have a long tail."""
    rng, entities = random.Random(1), facts // 10

    def pick() -> tuple[str, EntityKind]:
        return entity(rng.randrange(HUBS) if rng.random() < 0.125 else int(entities * rng.random() ** 2))

    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["subject", "subject type", "relation", "object", "object type", "claim", "date", "source"])
        for number in range(facts):
            subject, relation, year = pick(), rng.choice(_RELATIONS), rng.randrange(1750, 1950)
            other = ("", "") if relation == "DESCRIBED_AS" else pick()
            day, years = f"{year}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}", f"{year}/{year + rng.randint(1, 9)}"
            date = rng.choices([str(year), day, years, ""], [5, 3, 1, 1])[0]
            claim = (
                f"{subject[0]} is said, in the generated record numbered {number}, to have had to do with {other[0]}."
            )
            writer.writerow([*subject, relation, *other, claim, date, f"Chronicle {rng.randrange(2000)}"])


def time_import(path: Path, facts: int) -> None:
    command = [sys.executable, "-m", "bhashya", "kg", "import", str(path)]
    took = seconds(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    row("`bhashya kg import`", [took], f"{facts / took:,.0f} facts a second, {peak:,.0f} MB at most")


def time_commands(folder: Path) -> None:
    asked = {"facts": (), "events": (1900, 1910), "people": ("Movement 1",), "paths": ("Person 0", "Person 6")}
    for name, arguments in asked.items():
        row(f"`bhashya kg {name}`", [bhashya(folder, "kg", name, *arguments) for _ in range(3)])


def time_templates(home: Home, entities: int) -> None:
    rng = random.Random(2)

    def anyone() -> str:
        return new_entity(*entity(rng.randrange(entities))).id

    def hub() -> str:
        return new_entity(*entity(rng.randrange(HUBS))).id

    def year() -> int:
        return rng.randrange(1750, 1960)

    asked: dict[str, Callable[[str], object]] = {
        "An author's life up to a year": lambda e: home.graph.facts(templates.up_to_year(e, year(), 200)),
        "An author's years before a date": lambda e: home.graph.facts(
            templates.years_before(e, period(f"{year()}"), 7)
        ),
        "A movement and its people": lambda e: exploring.people_of(home.graph, e),
        "A work's history": lambda e: home.graph.facts(templates.about(e)),
        "The facts on one poem": lambda e: home.graph.facts(templates.about_unit(e, "The first words")),
        "An entity's neighbours": lambda e: home.graph.facts(templates.neighbours(e, None)),
        "Paths to another entity": lambda e: exploring.paths(home.graph, e, rng.choice([anyone, hub])()),
    }
    trials = {
        f"{name}, {which}": partial(lambda ask, pick: ask(pick()), ask, pick)
        for name, ask in asked.items()
        for which, pick in (("any entity", anyone), ("a hub", hub))
    }
    trials["Events in a period"] = partial(lambda: exploring.events(home.graph, (first := year()), first + 3))
    trials["A search by name"] = partial(lambda: names.search(home.graph, entity(rng.randrange(entities))[0][:-1]))
    for name, trial in trials.items():
        # The first trials let Neo4j plan the query and Java compile it.
        row(name, [seconds(trial) for _ in range(2 * _TRIALS)][_TRIALS:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--neo4j", action="store_true")
    parser.add_argument("--facts", type=int, default=1_000_000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True)
    os.environ["BHASHYA_HOME"] = str(options.folder)
    os.environ.pop("NEO4J_URI", None)
    with ExitStack() as stack:
        if options.neo4j:
            server = import_module("tests.neo4j.server").Neo4jServer(options.folder, memory="2g")
            os.environ |= stack.enter_context(server).environment
        (home := Home(load_settings())).write_back()
        generate(path := options.folder / "facts.csv", options.facts)
        print(HEAD)
        time_import(path, options.facts)
        if not options.neo4j:
            time_commands(options.folder)
        time_templates(home, options.facts // 10)
        print(f"\nQueries: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB at most.")


if __name__ == "__main__":
    main()
