"""The works as a shelf shows them: by author, with what the graph knows of each."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bhashya.knowledge.graph import Graph
from bhashya.reading.wording import when
from bhashya.records.dates import Dates, SourcedDate
from bhashya.records.knowledge import Entity, alias_key
from bhashya.records.texts import Work
from bhashya.shelf import completed, in_graph
from bhashya.texts.details import language_name, year_of

_DATES = {"composed": "written", "published": "first published", "translated": "translated", "edition": "this edition"}


class Placed(NamedTuple):
    work: Work
    author: Entity | None
    book: Entity | None
    graph_dates: Dates

    @property
    def language(self) -> str:
        return language_name(self.work)

    @property
    def writer(self) -> str:
        return self.author.name if self.author else self.work.author or ""

    @property
    def date(self) -> str:
        """The one date for a shelf. It says so if it is not that of first publication."""
        kind, known = self.chief_date
        remark = {"composed": "written ", "translated": "tr. ", "edition": "ed. "}.get(kind, "")
        return remark + "–".join(dict.fromkeys(end[:4].lstrip("0") for end in known.date.split("/"))) if known else ""

    @property
    def chief_date(self) -> tuple[str, SourcedDate | None]:
        dates = completed(self.work, self.graph_dates)
        for kind in ("published", "composed", "translated", "edition"):
            if known := getattr(dates, kind):
                return kind, known
        return "", None


class Group(NamedTuple):
    name: str
    author: Entity | None
    works: list[Placed]

    def remark(self, work: Work) -> str:
        """Its translator and, beside another work of the same title, what tells them apart."""
        translator = "the author" if work.translator == work.author else work.translator
        remarks = [work.translator and f"tr. {translator}"]
        if twins := [each.work for each in self.works if each.work.title == work.title and each.work != work]:
            year = year_of(work.dates.edition)
            is_own = year and all(year_of(twin.dates.edition) != year for twin in twins)
            alike = any(twin.extent == work.extent for twin in twins)  # else the shelf's last column tells them apart
            remarks.append(f"edition of {year}" if is_own else f"id {work.id[:6]}" * alike)
        return ", ".join(filter(None, remarks))


def titles_of(works: Iterable[Work]) -> dict[str, str]:
    """By id, for a list to choose from. Where two share a title, each says what tells it apart."""
    titles, twins = dict[str, str](), defaultdict(list)
    for work in works:
        titles[work.id] = work.label
        twins[work.label].append(work)
    for alike in (alike for alike in twins.values() if alike[1:]):
        marks = [mark for work in alike for mark in _marks(work)]
        for work in alike:
            titles[work.id] += f" ({next((m for m in _marks(work) if marks.count(m) == 1), f'id {work.id[:6]}')})"
    return titles


def titles_with_extents(works: Collection[Work]) -> dict[str, str]:
    """The extent is given once, even where it is also what tells two works apart."""
    titles = titles_of(works)
    return {work.id: f"{titles[work.id].removesuffix(f' ({work.extent})')} ({work.extent})" for work in works}


def _marks(work: Work) -> list[str]:
    year = year_of(work.dates.edition)
    marks = [work.author, work.translator and f"tr. {work.translator}", year and f"edition of {year}", work.extent]
    return [mark for mark in marks if mark]


def dates_in_words(dates: Dates) -> str:
    return "; ".join(f"{_DATES[kind]} {when(known.date)}" for kind, known in dates if known)


def placed(work: Work, graph: Graph | None) -> Placed:
    """Without a graph, as when it is out of reach, a work has only what its file says."""
    if graph is None:
        return Placed(work, None, None, Dates())
    found = in_graph(work, graph)
    return Placed(work, found.author, found.book, found.dates)


def shelf(works: list[Work], graph: Graph | None, words: str = "") -> list[Group]:
    """Authors by surname and their works by date, the unknown last. Only works that have all of the words."""
    wanted, groups = [alias_key(word) for word in words.split()], dict[str, Group]()
    every = (placed(work, graph) for work in works)
    for each in sorted(every, key=lambda each: year_of(each.chief_date[1]) or 10_000):
        said = [each.work.title, each.writer, each.work.author, each.work.translator, each.language, each.date]
        text = " ".join(map(alias_key, filter(None, said)))
        if all(word in text for word in wanted):
            groups.setdefault(alias_key(each.writer), Group(each.writer, each.author, [])).works.append(each)
    return sorted(groups.values(), key=lambda group: (not group.name, _surname(group.name), group.name))


def _surname(name: str) -> str:
    return alias_key(name.partition(",")[0].rpartition(" ")[2])
