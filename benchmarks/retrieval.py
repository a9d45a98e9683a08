"""Scores retrieval and the keyless refusal rule, on a HotpotQA file or on your own books.

python -m benchmarks.retrieval HOTPOT.json [--fit] [--held-out]
python -m benchmarks.retrieval --books BOOK… [--questions FILE.jsonl]
python -m benchmarks.retrieval --home HOME [--questions FILE.jsonl]

A seed sets 30% of the questions aside. Only --held-out scores them, and --fit never sees them.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import bm25s
import regex
import Stemmer

from benchmarks.library import copy_of
from benchmarks.measure import peer, row, seconds
from benchmarks.retrieval_fit import fit
from bhashya.evaluation.pool import Row, pooled, read_questions
from bhashya.home import Home
from bhashya.research.retrieval import retrieve, uncovered
from bhashya.research.retrieval.wording import read
from bhashya.settings import Settings
from bhashya.texts.files import book_from_path

_SEED = 7
_EVIDENCE = 8

Finder = Callable[[str], list[str]]


def gold(each: Row) -> set[str]:
    return set(each.labels.titles if each.labels else ())


def titles_found(home: Home, question: str) -> list[str]:
    return [home.library.section(hit.passage.section).title for hit in retrieve(home, question, 10)]


def plain_bm25(texts: dict[str, str]) -> Finder:
    tokens = partial(bm25s.tokenize, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False)
    model, titles = bm25s.BM25(), list(texts)
    model.index(tokens([f"{title} {text}" for title, text in texts.items()]), show_progress=False)
    return lambda question: [titles[at] for at in model.retrieve(tokens(question), k=10, show_progress=False)[0][0]]


def score(name: str, find: Finder, rows: Sequence[Row]) -> None:
    read.cache_clear()
    began = time.perf_counter()
    found = [find(each.question.text) for each in rows]
    took = (time.perf_counter() - began) / len(rows)
    two, five, ten = (
        [len(gold(each).intersection(titles[:k])) / len(gold(each)) for each, titles in zip(rows, found, strict=True)]
        for k in (2, 5, 10)
    )
    figures = " | ".join(f"{100 * statistics.mean(some):.1f}" for some in (two, five, ten, [r == 1 for r in five]))
    margin = 196 * statistics.stdev(five) / len(five) ** 0.5
    print(f"| {name} | {len(rows)} | {figures} | ±{margin:.1f} | {took * 1000:.1f} ms |", flush=True)


def evidence(home: Home, question: str) -> list[tuple[str, str]]:
    index, found = home.index, []
    for (section_id, start, end), _ in retrieve(home, question, _EVIDENCE):
        section = index.section(section_id)
        work = index.works[section.work]
        title = ", ".join(filter(None, dict.fromkeys((work.title, section.title, work.author))))
        found.append((title, section.text[start:end]))
    return found


def refusals(name: str, home: Home, rows: Sequence[Row]) -> None:
    refused = [bool(uncovered(home, each.question.text, evidence(home, each.question.text))) for each in rows]
    print(f"Refused, {name}: {statistics.mean(refused):.1%} of {len(rows)}.", flush=True)


def hotpot(path: Path, fitting: bool, held_out: bool) -> None:
    rows = read_questions(path)
    shuffled, cut = random.Random(_SEED).sample(rows, len(rows)), len(rows) * 3 // 10
    parts = {"tuning": shuffled[cut:]} | ({"held out": shuffled[:cut]} if held_out else {})
    texts = dict(paragraph for each in rows for paragraph in each.paragraphs)
    with pooled(rows, Settings()) as (home, _):
        if fitting:
            fit(home, parts["tuning"])
            return
        print("| Search | Questions | Recall@2 | @5 | @10 | Both@5 | 95% on @5 | Mean time |\n" + "|---" * 8 + "|")
        for name, find in (("Bhashya", partial(titles_found, home)), ("bm25s", plain_bm25(texts))):
            for part, some in parts.items():
                score(f"{name}, {part}", find, some)
        for part, some in parts.items():
            refusals(f"gold present, {part}", home, some)
    gone = set[str]().union(*map(gold, rows))
    left = [each._replace(paragraphs=tuple(p for p in each.paragraphs if p[0] not in gone)) for each in rows]
    with pooled(left, Settings()) as (home, _):
        for part, some in parts.items():
            refusals(f"gold removed, {part}", home, some)


def questions_in(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def time_questions(home: Home, asked: Sequence[dict[str, str]]) -> None:
    """bm25s is given the same library, by paragraphs, and keeps its index in memory."""
    units = (unit for work in home.library.works() for unit in home.library.units(work.id))
    plain = plain_bm25({f"{u.id}:{n}": text for u in units for n, text in enumerate(u.text.split("\n\n"))})
    retrieve(home, "first", 1)
    read.cache_clear()
    ours = [seconds(partial(retrieve, home, each["question"], _EVIDENCE)) for each in asked]
    row("Retrieval for a question", ours, peer("bm25s", [seconds(partial(plain, each["question"])) for each in asked]))


def library(paths: Sequence[Path], questions: Path, folder: Path) -> None:
    """Each question has a pattern that a useful passage matches, or none if it should be refused."""
    asked = questions_in(questions)
    home, books = Home(Settings(home=folder)), [book_from_path(path) for path in paths]
    for copies in (range(1), range(1, 10)):
        for path, book in zip(paths, books, strict=True):
            for number in copies:
                home.library.add(copy_of(book, number) if number else book, path.stem)
        print(f"{len(home.library.works())} works, indexed in {seconds(partial(retrieve, home, 'first', 1)):.1f} s.")
        time_questions(home, asked)
        for each in asked if copies == range(1) else ():
            found, wanted = evidence(home, each["question"]), each["evidence"]
            if bool(lacking := uncovered(home, each["question"], found)) == bool(wanted):
                print(f"Wrongly {f'refused {lacking}' if lacking else 'let through'}: {each['question']}")
            if wanted and not any(regex.search(wanted, text) for _, text in found[:5]):
                print(f"Not in the first five: {each['question']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__.replace("%", "%%"))
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("hotpot", type=Path, nargs="?")
    source.add_argument("--books", type=Path, nargs="+")
    source.add_argument("--home", type=Path)
    parser.add_argument("--questions", type=Path, default=Path(__file__).with_name("retrieval-questions.jsonl"))
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--held-out", action="store_true")
    given = parser.parse_args()
    if given.hotpot:
        hotpot(given.hotpot, given.fit, given.held_out)
    elif given.home:
        time_questions(Home(Settings(home=given.home)), questions_in(given.questions))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            library(given.books, given.questions, Path(scratch))
