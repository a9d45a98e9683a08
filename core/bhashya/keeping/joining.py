"""What a move does with each table, and with the graph."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bhashya.home import Home
from bhashya.keeping.tables import PAGE, tables_of
from bhashya.knowledge import bulk
from bhashya.reading.wording import count, listed
from bhashya.records.base import Record
from bhashya.records.knowledge import Entity, Fact
from bhashya.records.runs import Run
from bhashya.records.verdicts import Verdict
from bhashya.storage.migrations import MIGRATIONS
from bhashya.texts.motifs.families import Edit

_OF_A_RUN = ("events", "summaries", "holdings")
_PAID_FOR = "proposing:"
"""Drafts whose names begin so are a model's replies and the order of proposals. The rest are private typing."""


class Joint(NamedTuple):
    own: Home
    team: Home
    added: Counter[str]
    conflicts: list[str]
    verdicts: list[Verdict]
    """Under the names that they are to have in the team."""

    def copy(self, name: str, column: str = "", value: object = None) -> int:
        """The rows of a table that the team lacks: all, or those with this value."""
        table, own = tables_of(MIGRATIONS)[name], self.own.database
        pages = [table.where(own, column, value)] if column else table.pages(own)
        return sum(table.add(self.team.database, rows) for rows in pages)

    def differ(self, what: str, own: Record, teams: Record) -> None:
        fields = [
            f"{name.replace('_', ' ')} (yours {_shown(value)}, the team's {_shown(other)})"
            for (name, value), (_, other) in zip(own, teams, strict=True)
            if value != other and name != "provisional"
        ]
        if fields:
            self.conflicts.append(f"{what} keeps the team's {listed(fields)}.")


def _shown(value: object) -> str:
    if isinstance(value, Record):
        return value.model_dump_json(exclude_defaults=True)
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value)) or "none"
    return "none" if value is None else f"“{value}”"


def _works(joint: Joint) -> None:
    own, team = joint.own.library, joint.team.library
    for work in own.works(with_removed=True):
        with joint.team.transaction():
            if not (theirs := team.stored(work.id)):
                joint.added["works"] += joint.copy("works", "id", work.id)
                joint.copy("sections", "work", work.id)
                continue
        joint.differ(work.label, work, theirs)
        if team.is_removed(work.id) and not own.is_removed(work.id):
            joint.conflicts.append(f"The team has removed {work.label}: add its file again to restore it.")
        if other := sum(a != b for a, b in zip(own.sections(work.id), team.sections(work.id), strict=True)):
            joint.conflicts.append(f"{work.label} keeps the team's markup and datelines in {count(other, 'part')}.")


def _runs(joint: Joint) -> None:
    """A run that went on at home since an earlier move is brought up to date, unless it went on in the team too."""
    own, team = joint.own.database, joint.team.database
    for run in reversed(joint.own.runs.recent()):
        with team.transaction():
            if not joint.copy("runs", "id", run.id):
                if not _is_ahead(joint, run):
                    continue
                ending = own.query("SELECT status, note FROM runs WHERE id = ?", run.id)[0]
                team.query("UPDATE runs SET status = ?, note = ? WHERE id = ?", *ending, run.id)
                for name in _OF_A_RUN[1:]:
                    team.query(f"DELETE FROM {name} WHERE run = ?", run.id)
            for name in _OF_A_RUN:
                joint.copy(name, "run", run.id)
        joint.added["runs"] += 1


def _is_ahead(joint: Joint, run: Run) -> bool:
    own, team = joint.own.database, joint.team.database
    mine, theirs = (db.query("SELECT count(*) FROM events WHERE run = ?", run.id)[0][0] for db in (own, team))
    shared = "SELECT time, data FROM events WHERE run = ? AND seq = ?", run.id, min(mine, theirs)
    if own.query(*shared) != team.query(*shared) or (mine > theirs and joint.team.runs.get(run.id).status == "running"):
        joint.conflicts.append(f"Run {run.id} ({run.plan.title}) went on in both homes, and keeps the team's steps.")
        return False
    return bool(mine > theirs)


def _batches(joint: Joint) -> None:
    with joint.team.transaction():
        joint.added["batches"] += joint.copy("batches")
        joint.copy("batch_units")
        begun = joint.own.database.query("SELECT run, batch, unit FROM batch_units WHERE run IS NOT NULL")
        joint.team.database.many("UPDATE batch_units SET run = ? WHERE batch = ? AND unit = ? AND run IS NULL", begun)


def _families(joint: Joint) -> None:
    """A word has one family, so none is taken from a family that the team has given it to."""
    own, families = joint.own.families.lexicon(), joint.team.families
    with joint.team.transaction():
        theirs = families.lexicon().edits
        claimed, edited = {word for edit in theirs for word in edit.added}, {edit.name for edit in theirs}
        for edit in own.edits:
            added = tuple(word for word in edit.added if word not in claimed)
            if edit.name not in edited and (added or edit.dropped):
                families.put(Edit(name=edit.name, added=added, dropped=edit.dropped))
                joint.added["families"] += 1
    now = families.lexicon().families
    for edit in own.edits:
        mine, words = own.families[edit.name], now.get(edit.name, frozenset())
        unmade = {"lacks": (mine - words) & {*edit.added}, "still has": (words - mine) & {*edit.dropped}}
        if said := [f"{verb} {listed(sorted(some))}" for verb, some in unmade.items() if some]:
            joint.conflicts.append(f"The team's own edits stand, so the motif family “{edit.name}” {listed(said)}.")


def _kept_as_they_are(joint: Joint) -> None:
    joint.copy("notes")
    joint.copy("footprints")


def _drafts(joint: Joint) -> None:
    private = len(joint.own.library.previews.waiting())
    for name, body in joint.own.database.query("SELECT name, body FROM drafts"):
        if name.startswith(_PAID_FOR):
            joint.copy("drafts", "name", name)
        else:
            private += body not in ("null", '""', "[]", "false")
    if private:
        joint.conflicts.append("Unsaved previews, essays and handout notes are private, and stay in your own home.")


def _facts(joint: Joint, ends: set[str]) -> Iterator[Fact]:
    for rows in bulk.batches(row for row in bulk.all_rows(joint.own.store) if row.origin == "import"):
        theirs = {row.id: row for row in joint.team.store.rows([row.id for row in rows])}
        for row in rows:
            ends.update((row.subject, row.object))
            if (other := theirs.get(row.id)) != row:
                yield (fact := row.fact.unjudged())
                if other:
                    joint.differ(f"The fact “{fact.claim}”", fact, other.fact.unjudged())


def _entities(joint: Joint, left_out: set[str]) -> Iterator[Entity]:
    for some in bulk.batches(entity for entity in bulk.all_entities(joint.own.store) if entity.id not in left_out):
        theirs = {entity.id: entity for entity in joint.team.store.entities([entity.id for entity in some])}
        for entity in some:
            if (other := theirs.get(entity.id)) and (entity.provisional or not other.provisional):
                joint.differ(f"The entity “{entity.name}”", entity, other)
            yield entity


def _graph(joint: Joint) -> None:
    """The team's packs are its own choice, so an entity of a pack comes along only with another fact about it."""
    store, packed, needed = joint.team.graph.store, joint.own.store.pack_rows(), set[str]()
    of_packs = {end for row in packed for end in (row.subject, row.object)}
    joint.added["facts"] += bulk.add(store, _facts(joint, needed), lambda: _entities(joint, of_packs - needed)).facts
    if absent := len(packed) - len(store.rows([row.id for row in packed])):
        joint.conflicts.append(
            f"The team's packs lack {count(absent, 'fact')} of yours: add your packs to the team's BHASHYA_PACKS."
        )


def _verdicts(joint: Joint) -> None:
    """Oldest first, so that an undo follows what it undoes. The ledger works out each ruling again."""
    for start in range(0, len(joint.verdicts), PAGE):
        joint.added["verdicts"] += joint.team.ledger.append(joint.verdicts[start : start + PAGE])
    joint.team.write_back()


STEPS: dict[Callable[[Joint], None], tuple[str, ...]] = {
    _works: ("works", "sections"),
    _kept_as_they_are: ("notes", "footprints"),
    _drafts: ("drafts", "previews"),
    _families: ("families",),
    _graph: (),
    _runs: ("runs", *_OF_A_RUN),
    _batches: ("batches", "batch_units"),
    _verdicts: ("verdicts", "rulings", "irrelevant"),
}
"""In order, each with the tables that it answers for."""


def join(joint: Joint) -> None:
    for step in STEPS:
        step(joint)
