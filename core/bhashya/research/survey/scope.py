"""The works that a survey counts, and its account of them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import regex

from bhashya.counting.census import Census
from bhashya.counting.dating import Placed, years
from bhashya.reading.wording import count, listed
from bhashya.records.texts import Work
from bhashya.research.survey.naming import Name, names_in
from bhashya.research.survey.request import Request, request_of
from bhashya.shelf import works_by
from bhashya.texts.normal import normalise

_WITH_MOTIFS = {"en", "bn", None}
_SOMEONES = regex.compile(r"\b(?:his|her|he|she)\b", regex.I)
_LONGEST_QUESTION = 1000
_MOST_LISTED = 12


class Scope(NamedTuple):
    works: list[Work]
    request: Request
    by_author: bool
    """The question sets authors, and not books, beside one another."""
    remarks: list[str]


def scope_of(census: Census, question: str, within: Collection[str]) -> Scope | None:
    home, question = census.home, normalise(question[:_LONGEST_QUESTION])
    shelf = census.dater.placed([work for work in home.library.works() if work.units])
    names = names_in(question, shelf, home.graph)
    request = request_of(question, names, home.families.lexicon())
    if request.strangers:
        return None
    titled, theirs = _chosen(question, names)
    works = [p.work for p in shelf if (not within or p.work.id in within)]
    others = {w.id for w in _of_kind([work for work in works if work.id in theirs or not names], request.kinds)}
    works = [work for work in works if work.id in titled or work.id in others]
    works = [work for work in works if not request.languages or work.language in request.languages]
    remarks = []
    if not names and not within and _SOMEONES.search(question) and shelf:
        author = Counter(placed.author for placed in shelf).most_common(1)[0][0]
        works = [placed.work for placed in shelf if placed.author == author and placed.work in works]
        remarks.append(f"The question names nobody, so it is taken to mean {author}, who has most books here.")
    if request.years:
        dated = works_by(home, first_year=request.years[0], last_year=request.years[1])
        works = [work for work in works if work in dated]
        remarks.append(f"Only books dated {_period(*request.years)} are counted, and none that is undated.")
    if request.kinds and not titled:
        kinds = listed(sorted({plural(work.unit_kind) for work in works}) or [""])
        remarks.append(f"Only books that the library divides into {kinds} are counted, whatever their genre.")
    real = [work for work in works if not work.sample] or works
    known = [work for work in real if work.language in _WITH_MOTIFS] or (real if request.motifs else [])
    for left, why in ((set(works) - set(real), "as no edition"), (set(real) - set(known), "for their language")):
        remarks += [f"Left out {why}: {few(sorted(work.label for work in left))}."] if left else []
    ids = {work.id for work in known}
    by_author = len({p.author for p in shelf if p.work.id in ids}) > 1 and sum(name.is_author for name in names) > 1
    return Scope(known, request, by_author and not titled, remarks) if known else None


def _chosen(question: str, names: Sequence[Name]) -> tuple[set[str], set[str]]:
    """The works named by title; and those of the authors who are not named merely to say whose a title is."""
    titled: set[str] = set()
    authors: list[frozenset[str]] = []
    for before, name in zip([None, *names], names, strict=False):
        works = name.works
        if before and before.is_author and question[before.end : name.start].strip() in {"", "'s", "’s", "'", "’"}:
            works &= authors.pop() if authors else before.works
        if name.is_author:
            authors.append(works)
        else:
            titled |= works
    return titled, {work for works in authors if works.isdisjoint(titled) for work in works}


def _of_kind(works: list[Work], kinds: set[str]) -> list[Work]:
    """A poet's "songs" are the poems, if nothing is filed as a song."""
    found = [work for work in works if not kinds or work.unit_kind in kinds]
    return found or [work for work in works if "song" in kinds and work.unit_kind == "poem"]


def _period(first: int, last: int) -> str:
    return f"up to {last}" if first == 1 else f"from {first}" if last == 9999 else years(first, last)


def plural(kind: str) -> str:
    return "stories" if kind == "story" else f"{kind}s"


def few(names: Sequence[str], most: int = _MOST_LISTED) -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} others"])


def described(works: Sequence[Placed]) -> str:
    """Such as "3 books by Ada Vale"."""
    authors = list(dict.fromkeys(placed.author for placed in works))
    by = f"by {listed(authors)}" if len(authors) < 3 else f"by {len(authors)} authors"
    return works[0].work.label if len(works) == 1 else f"{count(len(works), 'book')} {by}"
