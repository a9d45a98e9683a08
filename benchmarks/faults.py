"""Makes runs under random provider faults and `kill -9`s, and checks that nothing is lost or repeated.

python -m benchmarks.faults RUNS [--seed N] [--only sqlite|postgres]

It starts its own PostgreSQL, from the programs on the path.
"""

import argparse
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

_DATABASES = ("sqlite", "postgres")


def measure(database: str, runs: int, seed: int) -> dict[str, int]:
    # By name, as the tests have no type annotations.
    trial, postgres = import_module("tests.faults.trial"), import_module("tests.postgres.server")
    with ExitStack() as stack:
        folder, fields = Path(stack.enter_context(TemporaryDirectory())), {}
        if database == "postgres":
            server = stack.enter_context(postgres.PostgresServer(folder))
            fields = {"database_url": server.new_database(), "local_graph": True}
        began = time.monotonic()
        figures: dict[str, int] = trial.trial(folder / "home", runs, seed, **fields)
        return figures | {"seconds": round(time.monotonic() - began)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=_DATABASES)
    given = parser.parse_args()
    for database in [given.only] if given.only else _DATABASES:
        for name, figure in measure(database, given.runs, given.seed).items():
            print(f"{database:10}{name:55}{figure:7,}", flush=True)


if __name__ == "__main__":
    main()
