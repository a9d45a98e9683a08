"""Times import, search and the check of quotations on your own books, and on ten copies of them.

python -m benchmarks.library BOOK… [--seed N]
python -m benchmarks.library --home HOME

If LangExtract is installed, its aligner is timed too, on one book of about 100 units.
"""

import argparse
import random
import resource
import tempfile
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import HEAD, row, seconds
from bhashya.home import Home
from bhashya.records.texts import Book
from bhashya.settings import Settings
from bhashya.texts.files import book_from_path
from bhashya.texts.normal import WORD
from bhashya.texts.search.finding import search
from bhashya.texts.search.matching import check

misquoting = import_module("tests.misquoting")


def copy_of(book: Book, number: int) -> Book:
    """Every passage again, which is the worst case for an index."""
    parts = tuple(part.model_copy(update={"text": f"{part.text} {number}"}) for part in book.parts)
    return book.model_copy(update={"title": f"{book.title} {number}", "parts": parts})


def time_library(home: Home, seed: int) -> None:
    works = home.library.works()
    units = [unit for work in works for unit in home.library.units(work.id)]
    index = home.index
    took = seconds(lambda: index.searcher)
    size = sum(len(section.text) for work in works for section in home.library.sections(work.id)) / 1e6
    print(f"\n{len(works)} works, {size:.0f} million characters, indexed in {took:.1f} s.\n")
    print(HEAD)
    trials, rng = (
        misquoting.trials(random.Random(seed).sample(units, min(len(units), 2500)), 1000, seed),
        random.Random(seed),
    )
    for name, wanted in (("An exact quotation", False), ("An altered quotation", True)):
        row(name, [seconds(partial(check, index, t.quote)) for t in trials if misquoting.is_false(t) == wanted])
    words = [WORD.findall(trial.true) for trial in trials[:100]]
    queries = {
        "one word": [rng.choice(some) for some in words],
        "three words": [" ".join(rng.sample(some, 3)) for some in words],
        "a phrase": [f'"{" ".join(some[:3])}"' for some in words],
    }
    for name, some in queries.items():
        row(f"Search, {name}", [seconds(partial(lambda query: search(home.index, query), query)) for query in some])
    passed, flagged, astray = map(len, misquoting.outcomes(index, trials))
    print(f"\nOf 500 each: {passed} false passed, {flagged} true flagged, {astray} false not beside their passage.")
    print(f"Memory, with the benchmark's own: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB.")
    if find_spec("langextract"):
        time_peer(home, min(works, key=lambda work: abs(work.units - 100)).id, seed)


def time_peer(home: Home, work: str, seed: int) -> None:
    resolver, data = import_module("langextract.resolver").Resolver(), import_module("langextract.data")
    units = home.library.units(work)
    text, trials = "\n\n".join(unit.text for unit in units), misquoting.trials(units, 40, seed)

    def align(quote: str) -> None:
        list(resolver.align([data.Extraction(extraction_class="quotation", extraction_text=quote)], text, 0, 0))

    print()
    for name, wanted in (("exact", False), ("altered", True)):
        times = [seconds(partial(align, t.quote)) for t in trials if misquoting.is_false(t) == wanted]
        row(f"LangExtract, {name}, in {len(text) // 1000} KB", times)


def main(paths: list[Path], seed: int, folder: Path) -> None:
    home, books = Home(Settings(home=folder)), {}

    def add(path: Path) -> None:
        book = book_from_path(path)
        books[home.library.add(book, path.stem).id] = book

    plain = [(seconds(partial(add, path)), path) for path in paths]
    took, size = map(sum, zip(*((t, p.stat().st_size) for t, p in plain if p.suffix == ".txt"), strict=True))
    print(f"Plain text imports at {size / took / 1e6:.1f} MB a second.")
    time_library(home, seed)
    for number in range(2, 11):
        for book in books.values():
            home.library.add(copy_of(book, number), "copy")
    time_library(home, seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("books", nargs="*", type=Path, default=[])
    source.add_argument("--home", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.home:
        time_library(Home(Settings(home=options.home)), options.seed)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(options.books, options.seed, Path(scratch))
