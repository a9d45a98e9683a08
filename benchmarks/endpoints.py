"""Times each endpoint of `bhashya serve`, with no model, on a home that `benchmarks.homes` has made. It adds runs.

python -m benchmarks.endpoints HOME
"""

import re
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import httpx

from benchmarks.commands import QUESTION, TWO_STEPS, some_poems
from benchmarks.measure import HEAD, environment, peer, row
from bhashya.home import Home
from bhashya.settings import Settings

_ROUNDS = 6
_SINGLE = "/research"


def time_endpoints(client: httpx.Client, work: str) -> None:
    times: dict[str, list[float]] = defaultdict(list)

    def ask(method: str, path: str, run: str = "", **body: Any) -> httpx.Response:
        began = time.perf_counter()
        reply = client.request(method, path.format(run=run), json=body or None).raise_for_status()
        times[f"{method} {path}"].append(time.perf_counter() - began)
        return reply

    for number in range(1, _ROUNDS + 2):
        ask("GET", "/works")
        run = ask("POST", "/readings", work=work, unit=number).json()["run"]
        for path in ("/runs/{run}/events", "/readings/{run}", "/runs/{run}"):  # the events last until it is done
            ask("GET", path, run)
        for path in (_SINGLE, "/research/graph", "/research/auto"):
            ask("POST", path, question=(QUESTION, TWO_STEPS)[number % 2], fresh=True)
    single = peer("the single pass", times[f"POST {_SINGLE}"][1:])
    for name, taken in times.items():  # the first round pays for imports
        row(f"`{name}`", taken[1:], single * (f"{_SINGLE}/" in name))


def main(folder: Path) -> None:
    work = some_poems(Home(Settings(home=folder)))
    command, began = [sys.executable, "-m", "bhashya", "serve", "--port", "0"], time.perf_counter()
    settings = environment(folder) | {"BHASHYA_API_RATE": "1000"}
    with subprocess.Popen(
        command, env=settings, cwd=folder.parent, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            said = server.stderr.readline() if server.stderr else ""
            if not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                sys.exit(f"The server did not start: {said}")
            with httpx.Client(base_url=address[0], timeout=120, trust_env=False) as client:
                client.get("/works").raise_for_status()
                print(HEAD)
                row("`bhashya serve`, to its first reply", [time.perf_counter() - began])
                time_endpoints(client, work.id)
        finally:
            server.terminate()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
