"""Changes to the shelf that reach the graph or the ledger: linking a work by name, replacing or removing one."""

from typing import NamedTuple

from bhashya.audit import curating, proposals
from bhashya.audit.queues import Reviewer
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.knowledge import templates
from bhashya.knowledge.graph import Graph
from bhashya.knowledge.names import named
from bhashya.reading.wording import count, listed
from bhashya.records.knowledge import Entity
from bhashya.records.texts import Work
from bhashya.texts import intake
from bhashya.texts.library import Library
from bhashya.texts.previews import Preview


class Citations(NamedTuple):
    runs: int
    verdicts: int
    proposed_facts: int

    @property
    def in_words(self) -> str:
        nouns = ("run", "verdict", "proposed fact")
        citing = [count(number, noun) for number, noun in zip(self, nouns, strict=True) if number]
        return listed(citing) if citing else ""

    def warning(self, work: Work) -> str:
        if not any(self):
            return f"Nothing cites {work.label}, so its text will be deleted."
        return (
            f"{work.label} is cited by {self.in_words}. It will leave the library, "
            "but its text is kept so that whatever cites it still opens."
        )


def citations(home: Home, work: Work) -> Citations:
    return Citations(*home.library.citing(work.id), sum(row.work == work.id for row in proposals.waiting(home)))


def remove(home: Home, work: Work) -> Citations:
    home.write_back()
    with home.transaction():  # so that nothing comes to cite it between the count and the deletion
        cited = citations(home, work)
        home.library.remove(work.id, keep_text=any(cited))
    return cited


def earlier_division(library: Library, preview: Preview) -> Work | None:
    """The work on the shelf that the preview divides otherwise."""
    return None if preview.work.id == preview.id or library.is_removed(preview.id) else library.stored(preview.id)


def save(home: Home, library: Library, preview_id: str) -> intake.Added:
    """Saves one of `library`'s previews. It replaces an earlier division, unless something cites that."""
    earlier = earlier_division(library, library.previews.get(preview_id))
    with home.transaction():
        added = intake.save(library, preview_id)
        if not earlier or any(citations(home, earlier)):
            return added
        library.remove(earlier.id, keep_text=False)
    return added._replace(outcome="replaced")


def link(home: Home, reviewer: Reviewer, entity: Entity, name: str) -> None:
    """Gives the entity a work's title or author as a name, unless that name is taken."""
    if (bearers := named(home.graph, name)) and entity not in bearers:
        field = "title" if entity.kind == "work" else "author"
        raise InputError(
            f"In the graph “{name}” already names another {bearers[0].kind}, so it cannot also name {entity.name}: "
            f"under Correct the details, change the {field} to “{entity.name}”."
        )
    curating.add_name(home, reviewer, entity, name)


def books_by(author: Entity, graph: Graph) -> list[Entity]:
    """The entities that a work of this author's can be linked to, by giving one the work's title as a name."""
    written = [fact.object for fact in graph.facts(templates.authorship(author.id)) if fact.subject == author.id]
    return sorted(graph.entities(set(filter(None, written))), key=lambda entity: entity.name.casefold())
