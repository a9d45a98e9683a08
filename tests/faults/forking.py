"""Real child processes, forked from a warm parent."""

import multiprocessing
import os
from pathlib import Path
from unittest.mock import patch

CONTEXT = multiprocessing.get_context("forkserver")
_ROOT = str(Path(__file__).resolve().parents[2])


def fork(target, *arguments):
    CONTEXT.set_forkserver_preload(["tests.faults.warm"])
    child = CONTEXT.Process(target=target, args=arguments, daemon=True)
    # The parent is a new interpreter, which is not given this one's path.
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(filter(None, [_ROOT, os.environ.get("PYTHONPATH")]))):
        child.start()
    return child


def kill(child):
    """`kill -9`. Says whether it was still alive, and fails if it had died of an error."""
    child.kill()
    child.join()
    assert child.exitcode in (0, -9), "a child failed: its traceback is above"
    return bool(child.exitcode)
