"""Makes the homes that the other benchmarks time.

python -m benchmarks.homes CORPUS_FOLDER HOME [--large]

A small home has the folder's books, 30 runs and 1,000 verdicts. A large one has ten times the text, 1,000 runs and
50,000 verdicts.
"""

import argparse
import random
from pathlib import Path

from benchmarks import ledger
from benchmarks.atlas import varied
from benchmarks.measure import HEAD, row, seconds
from bhashya.atlas.study import Atlas
from bhashya.home import Home
from bhashya.settings import Settings
from bhashya.texts.files import book_from_path


def books_in(corpus: Path) -> list[Path]:
    return sorted(path for path in corpus.rglob("*") if path.suffix in (".txt", ".md") and path.stem != "README")


def make(corpus: Path, folder: Path, large: bool) -> None:
    home = Home(settings := Settings(home=folder))
    copies, runs, verdicts = (10, ledger.RUNS, ledger.VERDICTS) if large else (1, 30, 1000)
    books = [(book_from_path(path), path.stem) for path in books_in(corpus)]
    works = [home.library.add(book, name) for book, name in books]
    for copy in range(1, copies):
        for book, name in books:
            home.library.add(varied(book, copy), name, year=1880 + 2 * copy)
    ids, atlas = [work.id for work in home.library.works()], Atlas(home)
    print(HEAD)
    row("Indexing for search, once", [seconds(lambda: home.index.searcher)])
    row("Indexing motifs, once", [seconds(lambda: home.concordance.hits("storm", ids))])
    row("Indexing words, once", [seconds(lambda: atlas.index.update(ids))])
    rng, units = random.Random(0), [(work.id, number + 1) for work in works for number in range(work.units)]
    rng.shuffle(units)
    ledger.read_and_judge(home, settings, units, runs, verdicts, rng)
    home.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--large", action="store_true")
    make(**vars(parser.parse_args()))
