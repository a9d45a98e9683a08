"""Times each command as a whole process, on a home that `benchmarks.homes` has made. It changes the home.

python -m benchmarks.commands HOME

Left out are those that need the web, another server or a data set (`library get`, `kg copy`, `kg propose-claim`,
`team move`, `worker`, `eval`). `serve` is in `benchmarks.endpoints`.
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.graph import generate
from benchmarks.ledger import generated_book
from benchmarks.measure import HEAD, bhashya, peer, python, row
from bhashya.home import Home
from bhashya.records.texts import Work
from bhashya.settings import Settings

QUESTION = "What does the lamp stand for?"
TWO_STEPS = "Who led the Brahmo Samaj, and what did his son write?"
_REPEATS = 5
_BY = ("--by", "The benchmark")

Command = tuple[object, ...]
"""The name of its row, less any remark after a comma, is the command. Its arguments follow."""


def some_poems(home: Home) -> Work:
    """The book of English verse with the median number of poems."""
    books = [work for work in home.library.works() if work.unit_kind == "poem" and work.language == "en"]
    return sorted(books, key=lambda work: work.units)[len(books) // 2]


def library(home: Home, work: Work, scratch: Path) -> Iterator[Command]:
    poems = (f"{n}\n\n{part.text}" for n, part in enumerate(generated_book(random.Random()).parts, 1))
    (book := scratch / "book.txt").write_text("\n\n\n".join(poems), "utf-8")
    (poem := scratch / "poem.txt").write_text(text := home.library.unit(work, 1).text, "utf-8")
    quotations = (" ".join(unit.text.split()[:8]) for unit in home.library.units(work.id))
    (essay := scratch / "essay.txt").write_text("\n\n".join(f"It opens “{q}”." for q in quotations), "utf-8")
    yield "library add, 500 poems", book, "--title", "Generated poems"
    added = home.library.find("Generated poems")
    yield "library search, after an import", "lamp"
    yield "library search", *text.split()[:1]
    yield "library show", work.id, 1
    yield "library link", work.id, 1, added.id, 1, "--as", "version", *_BY
    yield "library links", work.id, 1, "--in", added.id
    yield "library unlink", work.id, 1, added.id, 1, *_BY
    yield "library discard-notes", added.id
    yield "library remove", added.id, "--yes"
    yield f"verify, {work.units} quotations", essay
    yield "scan", poem
    yield "motifs list", "storm"
    yield "motifs edit", "storm", "--add", "monsoon"
    yield "motifs restore", "storm"
    yield "atlas", "lamp"
    yield "ask, simple", QUESTION
    yield "ask, two steps", TWO_STEPS
    yield "ask, a survey", "Which motifs recur in these books?"


def runs(home: Home, work: Work, scratch: Path) -> Iterator[Command]:
    yield "read, with --pause", work.id, 2, "--pause"
    yield "runs resume", (run := home.runs.recent()[0].id)
    yield ("runs list",)
    yield "runs show", run
    yield "runs replay", run
    for decision in ("accept", "contest", "note", "reject"):
        yield f"audit {decision}", "O1", "--run", run, "--note", "A note.", *_BY
    yield "runs again", run
    yield "runs diff", run, home.runs.recent()[0].id
    yield "audit undo", home.ledger.of_run(run)[-1].id, *_BY
    bhashya(home.folder, "audit", "accept", "O2", "--run", run, "--practice", *_BY)
    yield "audit adopt", home.ledger.of_run(run)[-1].id, *_BY
    yield ("audit list",)
    for form in ("docx", "html", "bundle"):
        yield f"runs export, {form}", run, "--format", form, "--out", scratch / f"run.{form}"
    yield "runs import", scratch / "run.bundle"
    yield "handout", run, "--out", scratch / "handout.docx"
    yield "book read, 10 poems", work.id, "--units", "1-10"
    yield ("book list",)
    for name in ("show", "stop", "resume"):
        yield f"book {name}", home.runs.batches.recent(1)[0].id


def graph(home: Home, work: Work, scratch: Path) -> Iterator[Command]:
    generate(facts := scratch / "facts.csv", 1000)
    yield "kg template", scratch / "template.xlsx"
    yield "kg import, 1,000 facts", facts
    yield "kg history", "Work 2"
    yield "kg people", "Movement 1"
    yield "kg events", 1900, 1910
    yield "kg paths", "Person 0", "Person 6"
    yield "kg export", scratch / "graph.csv"
    yield "kg propose", work.id
    yield ("kg proposals",)


def keeping(home: Home, work: Work, scratch: Path) -> Iterator[Command]:
    yield ("doctor",)
    yield "backup", scratch / "backup.zip"


def main(folder: Path, scratch: Path) -> None:
    work = some_poems(home := Home(Settings(home=folder)))
    print(HEAD)
    bare, langgraph = (
        peer(f"`python -c '{code}'`", [python(folder, "-c", code) for _ in range(3)])
        for code in ("pass", "import langgraph.graph")
    )
    for name in ("--help", "library list", "kg facts"):
        row(f"`bhashya {name}`", [bhashya(folder, *name.split()) for _ in range(_REPEATS + 1)][1:], bare)
    numbers = random.Random(1).choices(range(1, work.units + 1), k=_REPEATS + 1)
    row("`bhashya read`", [bhashya(folder, "read", work.id, number) for number in numbers][1:], langgraph)
    for group in (library, runs, graph, keeping):
        for label, *arguments in group(home, work, scratch):
            command, comma, remark = str(label).partition(",")
            row(f"`bhashya {command}`{comma}{remark}", [bhashya(folder, *command.split(), *arguments)])
    row("`bhashya restore`", [bhashya(scratch / "restored", "restore", scratch / "backup.zip")])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
