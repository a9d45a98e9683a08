"""The `bhashya` command in a child process, with all that it writes."""

import os
import resource
import sys

from bhashya.cli import main
from tests.faults.forking import CONTEXT, fork
from tests.readings import Result


def _command(environment, arguments, largest_file, out, err):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    if largest_file is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    main(arguments)
    sys.exit(0)


def begin(*arguments, largest_file=None):
    """Gives a function that waits for the result."""
    pipes = [CONTEXT.Pipe(duplex=False) for _ in range(2)]
    child = fork(_command, dict(os.environ), [*map(str, arguments)], largest_file, *(end for _, end in pipes))
    for _, end in pipes:
        end.close()

    def result():
        child.join(60)  # what it writes fits in the pipes
        child.kill()
        return Result(child.exitcode, *(os.read(end.fileno(), 1 << 16).decode() for end, _ in pipes))

    return result


def last_words(result):
    """The one sentence with which a command failed, after any progress."""
    assert result.code == 1, result
    assert "Traceback" not in result.err, result.err
    sentence = result.err.splitlines()[-1]
    assert sentence.endswith("."), sentence
    assert ". " not in sentence, sentence
    assert "fault of its own" not in sentence, sentence
    return sentence
