"""Reads one batch with one worker, with four, and with four of which one is killed midway. Linux only.

python -m benchmarks.workers [UNITS] [TRIAL ...]

Each trial (one, four, killed) has its own PostgreSQL and a model that answers in a second. All take half an hour.
"""

import json
import os
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any

from bhashya.home import Home
from bhashya.runs.batch import driving
from bhashya.runs.batch.choosing import choose

books, fake_reader, postgres, servers, working = (
    import_module(f"tests.{name}") for name in ("books", "fake_reader", "postgres.server", "servers", "working")
)

TRIALS = {"one": 1, "four": 4, "killed": 4}
LATENCY = 1
UNITS_AT_ONCE = 1


def answer(request: Any) -> object:
    time.sleep(LATENCY)
    return fake_reader.honest(request)


def usage(pid: int) -> tuple[float, float]:
    """Seconds of processor, with those of its ended children, and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK"), int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def server_seconds(server: Any) -> float:
    parent = int((server.data / "postmaster.pid").read_text().split()[0])
    live = server.execute("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()")
    return usage(parent)[0] + sum(usage(pid)[0] for (pid,) in live if Path(f"/proc/{pid}").exists())


def counters(server: Any, database: str) -> dict[str, float]:
    ((statements, waited),) = server.execute(
        f"""SELECT sum(calls), sum(total_exec_time) FILTER (WHERE query LIKE '%pg_advisory_xact_lock(%')
        FROM pg_stat_statements JOIN pg_database d ON d.oid = dbid WHERE datname = '{database}'"""
    )
    ((transactions, writes, log),) = server.execute(
        f"""SELECT xact_commit, pg_snapshot_xmax(pg_current_snapshot())::text::bigint, pg_current_wal_lsn() - '0/0'
        FROM pg_stat_database WHERE datname = '{database}'"""
    )
    found = {"statements": statements, "transactions": transactions, "writing transactions": writes}
    found |= {"kB of write-ahead log": log / 1024, "ms waiting for locks": waited or 0}
    return {name: float(value) for name, value in found.items()} | {"database CPU s": server_seconds(server)}


def trial(units: int, name: str) -> dict[str, object]:
    with (
        tempfile.TemporaryDirectory() as folder,
        postgres.PostgresServer(folder) as server,
        servers.ModelServer(answer) as model,
        working.Workers(Path(folder)) as workers,
    ):
        server.execute("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")
        server.stop()
        server.start()
        server.execute("CREATE EXTENSION pg_stat_statements")
        database = (url := server.new_database()).rpartition("/")[2]
        settings = model.settings(Path(folder) / "home", "openai", database_url=url, local_graph=True)
        home, work = books.shelve(settings, books.poems(units))
        team = {"BHASHYA_DATABASE_URL": url, "BHASHYA_LOCAL_GRAPH": "true"} | model.env("openai")
        alive = [workers.start(team, f"--units={UNITS_AT_ONCE}") for _ in range(TRIALS[name])]
        workers.await_ready()

        before, cpu = counters(server, database), -sum(usage(worker.pid)[0] for worker in alive)
        began, loads, connections = time.monotonic(), [], []
        batch = driving.start(home, settings, choose(home, settings, work.id)).batch
        while (now := home.runs.batches.get(batch)).status == "running":
            if name == "killed" and len(alive) == TRIALS[name] and now.read >= units // 2:
                cpu += usage(alive[-1].pid)[0]
                alive.pop().kill()
            loads.append(os.getloadavg()[0])
            connections += server.execute(f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{database}'")[0]
            time.sleep(1)
        seconds = time.monotonic() - began
        spent = {key: value - before[key] for key, value in counters(server, database).items()}
        spent |= {"worker CPU s": cpu + sum(usage(worker.pid)[0] for worker in alive), "calls": len(model.requests)}
        return {
            "trial": name,
            "ending": now.headline,
            "seconds": round(seconds, 1),
            "load, mean and most": [round(statistics.mean(loads), 1), round(max(loads), 1)],
            "cores": os.cpu_count(),
            "connections, most": max(connections),
            "MB a worker": round(max(usage(worker.pid)[1] for worker in alive)),
            "a unit": {key: round(value / units, 2) for key, value in spent.items()},
        } | once_each(home, batch, model.requests)


def once_each(home: Home, batch: str, requests: list[Any]) -> dict[str, int]:
    """As the model's server counted. A request in flight when its worker dies was never saved, and is sent again."""
    sent = Counter((request.system, request.user) for request in requests)
    seen = {found[1] for _, user in sent if (found := re.search(r", poem (\d+) of ", user))}
    runs = [home.runs.events(unit.run) for unit in home.runs.of_batch(batch) if unit.run]
    saved = Counter((n, event.key) for n, events in enumerate(runs) for event in events if event.type == "call")
    return {
        "runs": len(home.runs.recent()),
        "units that reached the model": len(seen),
        "requests": len(requests),
        "requests sent again": len(requests) - len(sent),
        "calls saved": saved.total(),
        "saved calls repeated": saved.total() - len(saved),
        "runs taken over": sum(any(event.key == "running" for event in events) for events in runs),
    }


def main(units: str = "200", *names: str) -> None:
    for name in names or TRIALS:  # side by side they would compete for the processor
        print(json.dumps(trial(int(units), name)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
