"""The stored works."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from bhashya.errors import InputError
from bhashya.records.base import digest
from bhashya.records.knowledge import alias_key
from bhashya.records.texts import Book, Description, Part, Section, Work
from bhashya.storage.database import Database
from bhashya.texts.details import LONGEST_NAME, Details, corrected, year_of
from bhashya.texts.normal import normalise
from bhashya.texts.previews import Previews

_OPENING = 60


def as_work(book: Book, name: str = "") -> Work:
    """What a book is once stored. It is called `name` if it has no title."""
    content_hash = digest(book.sample, [(part.kind, part.title, part.text) for part in book.parts])
    return Work(
        **book.model_dump(exclude={"parts", "title"}),
        title=(book.title or normalise(name))[:LONGEST_NAME],
        id=content_hash[:12],
        content_hash=content_hash,
        units=sum(part.kind == "unit" for part in book.parts),
    )


def as_book(about: Description, parts: Iterable[Part]) -> Book:
    return Book(**about.model_dump(include=set(Description.model_fields)), parts=tuple(parts))


def as_sections(work_id: str, parts: Iterable[Part]) -> list[Section]:
    seen: Counter[str] = Counter()
    sections = []
    for part in parts:
        seen[part.kind] += 1
        number = seen[part.kind]
        sections.append(Section(**dict(part), id=f"{work_id}:{part.kind}-{number}", work=work_id, number=number))
    return sections


def opening(text: str, length: int = _OPENING) -> str:
    line = " ".join(text[: length + 1].split("\n"))
    return line if len(text) <= length else line.rsplit(" ", 1)[0] + " …"


class Library:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._stamped: tuple[object, int] = None, 0
        self.previews = Previews(database)
        # A stored text never changes, so a work that was read once need not be read again.
        self.sections = lru_cache(maxsize=16)(self._sections)

    def with_previews_of(self, owner: str) -> "Library":
        own = copy(self)
        own.previews = self.previews.of(owner)
        return own

    def add(self, book: Book, name: str, title: str = "", author: str = "", year: int | None = None) -> Work:
        """Stores a book, called `name` if it has no title. Adding it again only corrects what is given."""
        found, details = as_work(book, name), Details.given(title=title, author=author, published=year)
        with self._db.transaction():
            return self.put(corrected(self.stored(found.id) or found, details), book.parts, found.id)

    def put(self, work: Work, parts: Iterable[Part], origin: str) -> Work:
        """Stores a work, or restores it, with these details. `origin` is its id as its file was first divided."""
        with self._db.transaction():
            if self.stored(work.id):
                self.correct(work)
                self._db.query("UPDATE works SET removed = 0 WHERE id = ?", work.id)
                return work
            self._db.query("INSERT INTO works VALUES (?, ?, ?, 0)", work.id, work.model_dump_json(), origin)
            rows = [
                (s.id, work.id, position, s.kind, opening(s.title or s.text), s.model_dump_json())
                for position, s in enumerate(as_sections(work.id, parts))
            ]
            self._db.many("INSERT INTO sections VALUES (?, ?, ?, ?, ?, ?)", rows)
        self.sections.cache_clear()
        return work

    def correct(self, work: Work) -> None:
        before = self.work(work.id)
        if work.unit_kind != before.unit_kind and any(self.citing(work.id)):
            raise InputError(f"Readings already cite {before.label} by {before.unit_kind}, so that word must stay.")
        self._db.query("UPDATE works SET body = ? WHERE id = ?", work.model_dump_json(), work.id)

    def remove(self, work_id: str, keep_text: bool) -> None:
        with self._db.transaction():
            if keep_text:
                self._db.query("UPDATE works SET removed = 1 WHERE id = ?", work_id)
            else:
                self._db.query("DELETE FROM notes WHERE work = ?", work_id)
                self._db.query("DELETE FROM sections WHERE work = ?", work_id)
                self._db.query("DELETE FROM works WHERE id = ?", work_id)
        self.sections.cache_clear()

    def citing(self, work_id: str) -> tuple[int, int]:
        """How many runs, and how many verdicts, read the work or point to one of its sections."""
        section = f'%"{work_id}:%'
        runs = "SELECT id FROM runs WHERE plan LIKE ? UNION SELECT run FROM events WHERE data LIKE ?"
        verdicts = "SELECT id FROM verdicts WHERE body LIKE ?"
        return len(self._db.query(runs, f'%"work":"{work_id}"%', section)), len(self._db.query(verdicts, section))

    def book(self, work: Work) -> Book:
        """What `add` needs to store the same work in another library."""
        return as_book(work, (Part(**s.model_dump(include=set(Part.model_fields))) for s in self.sections(work.id)))

    def works(self, with_removed: bool = False) -> list[Work]:
        """A removed work is kept only for what already cites it."""
        works = self._works("removed <= ?", int(with_removed))
        return sorted(works, key=lambda work: (work.sample, work.title.casefold(), work.id))

    def stamp(self) -> int:
        """It changes whenever `works` would, and is far quicker."""
        revision, last = self._db.revision(), self._stamped
        if revision != last[0]:
            bodies = self._db.query("SELECT body FROM works WHERE removed = 0")
            last = self._stamped = revision, hash(frozenset(bodies))
        return last[1]

    def stored(self, work_id: str) -> Work | None:
        """Even if it was removed."""
        return next(iter(self._works("id = ?", work_id)), None)

    def work(self, work_id: str) -> Work:
        """Even if it was removed."""
        if work := self.stored(work_id):
            return work
        raise InputError("That work is not in the library.")

    def is_removed(self, work_id: str) -> bool:
        return bool(self._db.query("SELECT 1 FROM works WHERE id = ? AND removed = 1", work_id))

    def origin(self, work_id: str) -> str:
        return str(self._db.query("SELECT origin FROM works WHERE id = ?", work_id)[0][0])

    def made_from(self, origin: str) -> Work | None:
        """The work that a file became, however it was then divided. One on the shelf comes before one removed."""
        found = self._works("? IN (id, origin) ORDER BY removed, id != ?, id", origin, origin)
        return next(iter(found), None)

    def find(self, name: str) -> Work:
        """The work with this id or title, or the only one whose title holds these words."""
        if not (found := _called(name, self.works())):
            if gone := _called(name, self._works("removed = 1")):
                raise InputError(f"{gone[0].label} was removed from the library: add its file again to restore it.")
            raise InputError(f"There is no work {name!r} in the library: `bhashya library list` shows what is.")
        if len(found) > 1:
            choices = ", ".join(f"{work.id} ({_told_apart(work)})" for work in found[:8])
            raise InputError(f"{name!r} fits {len(found)} works, so give an id: {choices}.")
        return found[0]

    def unit(self, work: Work, number: int) -> Section:
        if not 1 <= number <= work.units:
            raise InputError(f"{work.label} has no {work.unit_kind} {number}: its numbers run from 1 to {work.units}.")
        return self.section(f"{work.id}:unit-{number}")

    def section(self, section_id: str) -> Section:
        if not (rows := self._db.query("SELECT body FROM sections WHERE id = ?", section_id)):
            raise InputError("That passage is not in the library.")
        return Section.model_validate_json(rows[0][0])

    def units(self, work_id: str) -> list[Section]:
        return [section for section in self.sections(work_id) if section.kind == "unit"]

    def may_date_units(self, work_id: str) -> bool:
        """False if no section has dates of its own. It spares reading them all."""
        return bool(self._db.query("SELECT 1 FROM sections WHERE work = ? AND body LIKE ?", work_id, '%"dates"%'))

    def contents(self, work_id: str) -> list[str]:
        """Each unit's title or first words."""
        sql = "SELECT opening FROM sections WHERE work = ? AND kind = 'unit' ORDER BY position"
        return [words for (words,) in self._db.query(sql, work_id)]

    def _works(self, where: str, *parameters: object) -> list[Work]:
        rows = self._db.query(f"SELECT body FROM works WHERE {where}", *parameters)
        return [_work(body) for (body,) in rows]

    def _sections(self, work_id: str) -> tuple[Section, ...]:
        rows = self._db.query("SELECT body FROM sections WHERE work = ? ORDER BY position", work_id)
        if not rows:  # an empty answer would be kept, here and in the indexes, after the work came back
            raise InputError("That work is not in the library.")
        return tuple(Section.model_validate_json(body) for (body,) in rows)


@lru_cache(maxsize=8192)
def _work(body: str) -> Work:
    return Work.model_validate_json(body)


def _told_apart(work: Work) -> str:
    year, ebook = year_of(work.dates.edition), work.gutenberg
    remarks = (
        work.label,
        work.author,
        work.extent,
        f"edition of {year}" * bool(year),
        f"Gutenberg {ebook}" * bool(ebook),
    )
    return ", ".join(filter(None, remarks))


def _called(name: str, works: list[Work]) -> list[Work]:
    key = alias_key(name)
    return (
        [work for work in works if work.id == name]
        or [work for work in works if alias_key(work.title) == key]
        or [work for work in works if key and key in alias_key(work.title)]
    )
