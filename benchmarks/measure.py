"""What the benchmarks share: a stopwatch, a row of their tables, and the command in a process of its own."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from bhashya.settings import PREFIX, Settings, variable

HEAD = "| What | Median | p95 | Runs | Beside |\n|---|---|---|---|---|"


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def in_ms(time: float) -> str:
    return f"{time * 1000:,.{int(time < 0.01)}f} ms"


def row(name: str, times: list[float], beside: str = "") -> None:
    ordered = sorted(times)
    p95 = ordered[min(int(len(ordered) * 0.95), len(ordered) - 1)]
    cells = [name, in_ms(statistics.median(times)), in_ms(p95), str(len(times)), *filter(None, [beside])]
    print(f"| {' | '.join(cells)} |", flush=True)


def peer(name: str, times: list[float]) -> str:
    return f"{name}: {in_ms(statistics.median(times))}"


def environment(home: Path) -> dict[str, str]:
    """With none of your keys or servers. Python may keep its bytecode, as it does once Bhashya is installed."""
    dropped = {"PYTHONDONTWRITEBYTECODE", *map(variable, Settings.model_fields)}
    kept = {name: value for name, value in os.environ.items() if name not in dropped and not name.startswith(PREFIX)}
    return kept | {"BHASHYA_HOME": str(home.resolve())}


def python(home: Path, *arguments: object) -> float:
    """The seconds that a whole process takes. It starts beside the home, away from your `.env`."""
    command, began = [sys.executable, *map(str, arguments)], time.perf_counter()
    done = subprocess.run(command, env=environment(home), cwd=home.parent, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed: {done.stderr or done.stdout}")
    return time.perf_counter() - began


def bhashya(home: Path, *arguments: object) -> float:
    return python(home, "-m", "bhashya", *arguments)
