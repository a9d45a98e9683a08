"""Texts, and ways to read them, that many tests share."""

import json
from typing import NamedTuple

from bhashya.cli import main
from bhashya.home import Home
from bhashya.runs import runner
from bhashya.runs.reading import Reading
from bhashya.texts.files import book_from_bytes
from bhashya.texts.sample import sample_books
from tests.fake_reader import honest
from tests.packed import packed
from tests.servers import ModelServer

SONG = "Puja"
"""Its first unit is a dated lyric by an author whom the shipped pack knows."""

LYRIC = b"""\
The storm comes down on the harbour wall,
and I ask the storm for rain.
My lamp is out, and the night is long;
come, rain, to my door again.
"""

# Bankim is an alias of one word, so only a model can say whether it means the novelist.
NAMING_LYRIC = LYRIC + b"I read by the lamp what Bankim wrote.\n"


def chapter(sentences):
    """Prose in which no two sentences are the same."""
    rows = [f"On day {n} the storm broke over the river, and I kept the lamp by the door." for n in range(sentences)]
    return "\n\n".join(" ".join(rows[at : at + 5]) for at in range(0, sentences, 5)).encode()


def begin(settings, text=None, question="", **about):
    """Starts a reading of a text or, with none, of the sample's song."""
    home = Home(packed(settings))
    books = [book_from_bytes(text, "text.txt")] if text else sample_books()
    works = [home.library.add(book, "text", **about) for book in books]
    return home, runner.start(home, settings, works[0].id if text else SONG, 1, question)


def finish(home, started):
    started.thread.join(60)
    assert not started.thread.is_alive()
    return Reading.load(home, started.run)


def read(folder, answer=honest, text=None, question="", providers=("groq",), about=None, **settings):
    """A whole reading, and the requests that it made."""
    with ModelServer(answer) as server:
        begun = begin(server.settings(folder, *providers, **settings), text, question, **about or {})
        return finish(*begun), server.requests


def resume(settings, run_id):
    home = Home(settings)
    return finish(home, runner.resume(home, settings, run_id))


def nodes(reading):
    return [step.node for step in reading.steps if step.node != "supervisor"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one sentence of a command that failed."""
        assert self.code != 0
        assert self.out == ""
        assert len(self.err.splitlines()) == 1, self.err
        assert self.err.endswith((".\n", "?\n"))
        return self.err


def command(capsys, *arguments):
    capsys.readouterr()
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as end:
        return Result(end.code, *capsys.readouterr())
    return Result(0, *capsys.readouterr())
