"""Workers of a team, as processes of their own."""

import os
import subprocess
import sys
import time


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Workers:
    """Each has a log in `folder`. Those still alive are killed when the `with` block ends."""

    def __init__(self, folder):
        self._folder, self.started = folder, []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.started:
            process.kill()
            process.wait()

    def start(self, environment, *options):
        """With a home of its own, as on another machine."""
        home = self._folder / f"worker-{len(self.started)}"
        home.mkdir(parents=True)
        with (home / "log").open("w") as log:
            command = [sys.executable, "-m", "bhashya", "worker", *options]
            settings = os.environ | {"BHASHYA_HOME": str(home)} | environment
            # Linux shares a busy processor among sessions, so workers in one session would get a single share.
            apart = {"cwd": home, "start_new_session": True}
            self.started.append(subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL, stderr=log, **apart))
        return self.started[-1]

    def log(self, process):
        return (self._folder / f"worker-{self.started.index(process)}" / "log").read_text()

    def await_ready(self):
        until(lambda: all("Ready" in self.log(process) for process in self.started))
