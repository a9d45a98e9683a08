"""Editing the graph. Every edit is a verdict, so it is attributed, can be undone, and outlasts a newer pack."""

from typing import NamedTuple

from bhashya.audit.authoring import amended_fact, checked_date, checked_words
from bhashya.audit.judging import LONGEST_NAME, judge, undo
from bhashya.audit.queues import Reviewer, fact_entry
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.knowledge.names import named
from bhashya.knowledge.relations import typed_relation
from bhashya.ledger.standing import opinions
from bhashya.records.base import stable_id
from bhashya.records.dates import Source
from bhashya.records.knowledge import SAME_AS, Entity, EntityKind, Fact, alias_key, new_entity
from bhashya.records.verdicts import Decision, Verdict

_OWN_JUDGEMENT = Source(title="A scholar's judgement")

Edge = tuple[Entity | None, str, Entity | None]
"""A subject, a relation as it was typed, and an object."""


class Draft(NamedTuple):
    """A fact as a scholar types it."""

    subject: Entity | None
    relation: str
    object: Entity | None
    claim: str
    date: str = ""
    source: Source | None = None


def newcomer(name: str, kind: EntityKind) -> Entity:
    """An entity that joins the graph with its first fact, and leaves with its last."""
    return new_entity(_name(name), kind, provisional=True)


def add_fact(home: Home, reviewer: Reviewer, draft: Draft, view_of: str = "", fiction: bool = False) -> Verdict:
    fact = drafted(draft, view_of, fiction)
    check_new(home, fact)
    return judge(home, reviewer, fact_entry(home, fact, draft.subject, draft.object), "add")


def check_new(home: Home, fact: Fact) -> None:
    if held := home.graph.facts_by_id([fact.id]):
        raise InputError(f"The graph already holds that fact, and it stands {held[0].standing}.")


def drafted(draft: Draft, view_of: str, fiction: bool) -> Fact:
    subject, relation, other = _edge(draft)
    claim, date = checked_words(draft.claim, "claim"), checked_date(draft.date)
    if not draft.source:
        raise InputError("A fact needs a source.")
    return Fact(
        subject=subject,
        relation=relation,
        object=other,
        claim=claim,
        date=date,
        sources=(draft.source,),
        view_of=_name(view_of) if view_of.strip() else None,
        fiction=fiction,
        compiled_by="scholar",
    )


def correct(home: Home, reviewer: Reviewer, fact: Fact, draft: Draft, note: str = "") -> Verdict:
    """With no source in the draft, the old ones stay."""
    graph, stated = home.graph, fact.unjudged()
    subject, relation, other = _edge(draft, fact)
    # An end that the scholar left alone stays as it was stated, so that unmerging gives it back.
    as_stated: dict[str | None, str] = {graph.kept(end): end for end in stated.ends}
    if (subject, other) == (fact.subject, fact.object):
        subject, other = stated.subject, stated.object
    else:
        subject, other = as_stated.get(subject, subject), as_stated.get(other, other)
    old, edge = fact_entry(home, fact), {"subject": subject, "relation": relation, "object": other}
    new = amended_fact(old.judged, draft.claim, draft.date, draft.source, **edge)
    assert new.fact
    replacement = fact_entry(home, new.fact, draft.subject, draft.object).judged
    return judge(home, reviewer, old, "amend", note=note, replacement=replacement)


def decide(home: Home, reviewer: Reviewer, fact: Fact, decision: Decision, note: str = "") -> Verdict:
    return judge(home, reviewer, fact_entry(home, fact), decision, note=note)


def merge(
    home: Home, reviewer: Reviewer, merged: Entity, kept: Entity, note: str = "", across_kinds: bool = False
) -> Verdict:
    """From now on the two are one, under the name and kind of the one that is kept."""
    if home.graph.kept(merged.id) == home.graph.kept(kept.id):
        raise InputError(f"{kept.name} cannot be merged with itself: choose another entity.")
    if merged.kind != kept.kind and not across_kinds:
        raise InputError(
            f"{merged.name} ({merged.kind}) and {kept.name} ({kept.kind}) are of different kinds: "
            "confirm that they are the same before merging them."
        )
    return _same(home, reviewer, merged, kept, f"“{merged.name}” is merged into “{kept.name}”.", note)


def add_name(home: Home, reviewer: Reviewer, entity: Entity, name: str, rename: bool = False) -> Verdict:
    """Another name for the entity or, with `rename`, the one that it is shown by. Its old names still find it."""
    name = _name(name)
    bearers = named(home.graph, name)
    if name == entity.name or (entity in bearers and not rename):
        raise InputError(f"{entity.name} already answers to “{name}”.")
    if bearers and entity not in bearers:
        raise InputError(
            f"“{name}” already names {bearers[0].name} ({bearers[0].kind}): merge the two if they are the same."
        )
    key = stable_id("name", entity.id, name, rename)
    bearer = Entity(id=key, name=name, kind=entity.kind, wikidata=entity.wikidata, provisional=True)
    if rename:
        return _same(home, reviewer, entity, bearer, f"“{entity.name}” is renamed “{name}”.")
    return _same(home, reviewer, bearer, entity, f"“{name}” is another name for “{entity.name}”.")


def merges_of(home: Home, entity: Entity) -> list[Fact]:
    """The merges and added names that make up an entity."""
    graph = home.graph
    return [fact for fact in graph.merges if graph.kept(fact.subject) == entity.id]


def unmerge(home: Home, reviewer: Reviewer, merge_id: str, note: str = "") -> Verdict:
    """One's own merge is undone. Anyone else's is overruled."""
    if not (fact := next((fact for fact in home.graph.merges if fact.id == merge_id), None)):
        raise InputError("That merge is no longer in force.")
    held = opinions(merge_id, home.ledger.on)
    if len(held) == 1 and reviewer.gave(held[0]):
        return undo(home, reviewer.name, held[0].id)
    return judge(home, reviewer, fact_entry(home, fact), "reject", note=note, adjudicates=True)


def _same(home: Home, reviewer: Reviewer, merged: Entity, kept: Entity, claim: str, note: str = "") -> Verdict:
    edge = {"subject": merged.id, "relation": SAME_AS, "object": kept.id}
    fact = Fact.model_validate(edge | {"claim": claim, "sources": (_OWN_JUDGEMENT,), "compiled_by": "scholar"})
    # Beside an earlier unmerging it would stand contested, and so not be in force.
    overruling = bool(opinions(fact.id, home.ledger.on))
    return judge(home, reviewer, fact_entry(home, fact, merged, kept), "add", note=note, adjudicates=overruling)


def _edge(draft: Draft, old: Fact | None = None) -> tuple[str, str, str | None]:
    if not draft.subject:
        raise InputError("Choose whom or what the fact is about.")
    subject, other = draft.subject.id, draft.object.id if draft.object else None
    if subject == other and not (old and old.subject == old.object):
        raise InputError("Both ends are the same: for a fact about one entity, leave the second empty.")
    try:
        return subject, typed_relation(draft.relation), other
    except ValueError as error:
        raise InputError(f"The relation {error}.") from None


def _name(text: str) -> str:
    name = checked_words(text, "name", LONGEST_NAME)
    if not alias_key(name):
        raise InputError("A name needs at least one letter or digit.")
    return name
