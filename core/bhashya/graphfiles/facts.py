"""Turns a table into facts. A name or a date may be settled by a later row, so the rows are gone through twice."""

import marshal
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from sys import intern
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from bhashya.errors import StorageError
from bhashya.graphfiles import fields, kinds
from bhashya.graphfiles.cells import clean, shown
from bhashya.graphfiles.columns import Row
from bhashya.graphfiles.naming import Name, Names
from bhashya.graphfiles.table import Table
from bhashya.knowledge.graph import Graph
from bhashya.records import written_dates
from bhashya.records.knowledge import Entity, Fact, alias_key

EXAMPLE = "(example)"
"""The template's rows begin so, and are never imported."""
MOST_PROBLEMS = 100
MOST_NAMES = 1_000_000

_LEFT_OUT = {
    "example": "Rows of the template's examples",
    "rejected": "Rows marked as rejected",
    "superseded": "Rows marked as superseded",
}
_NO_OBJECT = -1


class Options(NamedTuple):
    source: str = ""
    """The title for rows that name no source."""
    order: written_dates.Order | None = None


class TableFacts:
    """All but `facts` is complete only once that has ended."""

    def __init__(self, graph: Graph, file: IO[bytes], name: str, options: Options) -> None:
        self._graph, self._name, self._options = graph, name, options
        self._table = Table(file, name)
        self._names: list[Name] = []
        self._waiting: set[int] = set()
        """The places of the names in rows marked as proposed."""
        self._dates: set[str] = set()
        self._left_out: Counter[str] = Counter()
        self._remarks: dict[str, str] = {}
        self._relation, self._end, self._date = (
            cache(self._read_relation),
            cache(self._read_end),
            cache(self._read_date),
        )
        self.names = Names(graph, ())
        self._meanings: list[Entity | str] = []
        """For each name, its entity or why it has none."""
        self.rows = self.bad_rows = 0
        self.problems: list[str] = []

    def facts(self) -> Iterator[tuple[Fact, bool]]:
        """Each with whether its row says that a scholar has judged it. None follows a bad row."""
        try:
            with TemporaryFile() as spool:
                sizes = [spool.write(marshal.dumps(part)) for part in self._first_pass()]
                self._settle()
                spool.seek(0)
                for size in sizes:
                    yield from self._second_pass(*marshal.loads(spool.read(size)))
        except OSError as error:
            raise StorageError(f"Cannot keep the rows in a temporary file: {error.strerror}.") from None

    @property
    def notes(self) -> list[str]:
        left_out = [f"{_LEFT_OUT[why]}, left out: {number:,}." for why, number in self._left_out.items()]
        return list(dict.fromkeys([*self._table.notes, *self._remarks.values(), *left_out]))

    @property
    def meanings(self) -> list[tuple[str, Entity]]:
        pairs = zip(self._names, self._meanings, strict=True)
        return [(name.text, entity) for name, entity in pairs if isinstance(entity, Entity)]

    def new_entities(self) -> Iterable[Entity]:
        """One that only proposals name answers to no name until one of them is accepted."""
        new = self.names.new.values()
        if not self._waiting:
            return new
        firm = {e.id for at, e in enumerate(self._meanings) if isinstance(e, Entity) and at not in self._waiting}
        return (entity if entity.id in firm else entity.model_copy(update={"provisional": True}) for entity in new)

    def _first_pass(self) -> Iterator[tuple[str, list[tuple[int, Any]]]]:
        for sheet, header, rows in self._table.parts():
            source = clean(self._options.source)
            if not (source or header.places.keys() & {"source", "url"}):
                source = clean(self._name)
                self._remarks["source"] = f"The table has no column of sources, so its facts cite {shown(source)}."
            part = []
            for number, row in rows:
                try:
                    part.append((number, row if isinstance(row, str) else self._draft(row, source)))
                except ValueError as error:
                    part.append((number, str(error)))
            yield sheet, part

    def _draft(self, row: Row, source: str) -> tuple[object, ...] | None:
        """The arguments of `_fact`, as plain values that can be set aside on disk."""
        standing = "example" if row.subject.startswith(EXAMPLE) and not row.subject_id else row.standing.casefold()
        if standing in _LEFT_OUT:
            self._left_out[standing] += 1
            return None
        wikidata = other_wikidata = None
        if row.details:
            row, details = fields.restored(row), fields.details(row.details)
            wikidata, other_wikidata = details.subject_wikidata, details.object_wikidata
        if not row.subject:
            raise ValueError("it has no subject")
        has_object = bool(row.object and (row.object_id or row.object not in fields.BLANK))
        relation, likely, other_likely = self._relation(row.relation, has_object)
        # A stated type makes the likely ones needless, and each difference would be another name to settle.
        likely, other_likely = () if row.subject_type else likely, () if row.object_type else other_likely
        waits = standing == "proposed"
        subject = self._end(row.subject, row.subject_type, likely, row.subject_aliases, row.subject_id, wikidata, waits)
        other = _NO_OBJECT
        if has_object:
            described = row.object_type, other_likely, row.object_aliases, row.object_id, other_wikidata, waits
            other = self._end(row.object, *described)
        date = f"{row.date} to {row.end_date}" if row.end_date and row.end_date != row.date else row.date
        self._dates.add(date)
        title, url = row.source or ("" if row.url else source), row.url
        if title.startswith(("https://", "http://")) and not (url or row.subject_id or " " in title):
            url = title
        cited = title, url, row.author, row.source_year, row.locator, row.details
        return subject, relation, other, row.claim, date, cited, row.view_of, row.fiction, row.unit, standing

    def _read_relation(self, text: str, has_object: bool) -> tuple[str, kinds.Kinds, kinds.Kinds]:
        return (relation := fields.relation(text)), *kinds.implied(relation, text, has_object)

    def _read_end(
        self, text: str, kind: str, likely: kinds.Kinds, aliases: str, key: str, wikidata: str | None, waits: bool
    ) -> int:
        if not (key or text.isalnum() or alias_key(text)):
            raise ValueError(f"the name {shown(text)} has no letters: if it had, save the file as CSV in UTF-8")
        if len(self._names) >= MOST_NAMES:
            raise ValueError(f"the table has passed its limit of {MOST_NAMES:,} different names")
        self._names.append(Name(intern(text), kinds.stated(kind), likely, fields.aliases(aliases), key, wikidata))
        if waits:
            self._waiting.add(len(self._names) - 1)
        return len(self._names) - 1

    def _settle(self) -> None:
        self._end.cache_clear()
        self._options = self._options._replace(order=self._options.order or written_dates.order_of(self._dates))
        self.names = Names(self._graph, self._names)
        for name in self._names:
            try:
                self._meanings.append(self.names.entity(name))
            except ValueError as error:
                self._meanings.append(str(error))

    def _second_pass(self, sheet: str, part: list[tuple[int, Any]]) -> Iterator[tuple[Fact, bool]]:
        for number, draft in part:
            if draft is None:
                continue
            self.rows += 1
            try:
                if isinstance(draft, str):
                    raise ValueError(draft)
                fact = self._fact(*draft)
            except ValueError as error:
                self.bad_rows += 1
                if self.bad_rows <= MOST_PROBLEMS:
                    where = f" of {shown(sheet)}" * (len(self._table.sheets) > 1)
                    self.problems.append(f"row {number}{where}: {error}")
            else:
                if not self.bad_rows:
                    yield fact, draft[-1] in ("accepted", "contested")

    def _fact(
        self,
        subject_at: int,
        relation: str,
        other_at: int,
        claim: str,
        when: str,
        cited: tuple[str, ...],
        view_of: str,
        fiction: str,
        unit: str,
        standing: str,
    ) -> Fact:
        subject, other = self._meanings[subject_at], None if other_at == _NO_OBJECT else self._meanings[other_at]
        if isinstance(subject, str) or isinstance(other, str):
            raise ValueError(subject if isinstance(subject, str) else other)
        date = self._date(when, cited[-1] and fields.details(cited[-1]).exact.get("date", ""))
        fact = Fact(
            subject=subject.id,
            relation=relation,
            object=other.id if other else None,
            claim=claim or fields.plain_claim(subject, relation, other, date),
            date=date,
            sources=fields.sources(*cited),
            unit=fields.unit(unit) if unit else None,
            view_of=view_of or None,
            fiction=bool(fiction) and fields.is_fiction(fiction),
            compiled_by="import",
        )
        return fact.model_copy(update={"proposal": True}).unjudged() if standing == "proposed" else fact

    def _read_date(self, text: str, exported: str) -> str | None:
        if exported and written_dates.is_rewriting(text, exported):
            return exported
        if written_dates.might_be_years(text):
            self._remarks.setdefault("months", f"A date such as {text} is a month. Write years in full: 1905–1907.")
        try:
            return written_dates.edtf(text, self._options.order)
        except written_dates.DateError as error:
            raise ValueError(f"the date {shown(text)} {error}") from None
