"""What scholars' verdicts mean for a reading: the findings it draws on, and what it may not say again."""

from collections.abc import Collection, Iterable, Iterator

from bhashya.home import Home
from bhashya.knowledge.packs import reworded
from bhashya.reading.comparisons import Shelf
from bhashya.reading.situation import Situation
from bhashya.reading.survey import Survey
from bhashya.reading.whole.scope import focus_of, has_hindsight
from bhashya.records.base import Record, Span
from bhashya.records.knowledge import Fact
from bhashya.records.reading import OF_RESEARCH, Contradiction, Item, Observation, Side, Valence
from bhashya.records.verdicts import EVERY_UNIT, Judged, Ruling

_MOST_COMPARED = 3
_SPECIALISED = ("prosody", "translation")


class Bar(Record):
    span: Span
    motif: str
    valence: Valence


class Findings(Record):
    observations: tuple[Observation, ...] = ()
    in_the_whole: tuple[Observation, ...] = ()
    """On the rest of the book or story, or made with it in view. Each stands in for the machine's own version."""
    specialised: tuple[Observation, ...] = ()
    """On its sound, or on how it differs from a linked text. Each joins a reading only with its specialist."""
    partial: bool = False
    """The reading is of a passage or a first one, so a dispute is in it only with all that it rests on."""
    contradictions: tuple[Contradiction, ...] = ()
    """Raised or settled by a scholar."""
    bars: tuple[Bar, ...] = ()
    refused: tuple[tuple[str, str], ...] = ()
    """For each rejected resolution, its contradiction and the side it chose; no side for a rejected contradiction."""
    irrelevant: tuple[str, ...] = ()
    irrelevant_facts: tuple[Fact, ...] = ()
    discredited: tuple[str, ...] = ()
    """What the scholars' contradictions cite that has since been rejected."""

    @property
    def by_id(self) -> dict[str, Observation]:
        return {o.id: o for o in (*self.in_the_whole, *self.specialised, *self.observations)}

    def bars_out(self, o: Observation) -> bool:
        return Judged.of_observation(o).key in self.irrelevant or any(
            (bar.motif, bar.valence) == (o.family or o.motif, o.valence) and bar.span.overlaps(excerpt.span)
            for bar in self.bars
            for excerpt in o.excerpts
        )

    def allows(self, fact: Fact) -> bool:
        if fact.compiled_by == "scholar":
            return fact.id not in self.irrelevant
        return not any(reworded(fact, other) for other in self.irrelevant_facts if other.compiled_by != "scholar")

    def refuses(self, c: Contradiction) -> bool:
        return bool(c.resolution and (c.id, c.resolution.stands) in self.refused)

    def dismisses(self, c: Contradiction) -> bool:
        return (c.id, "") in self.refused

    def applied(self, observations: Iterable[Observation]) -> list[Observation]:
        """Without what is barred, and with the scholars' version of anything that they have found too."""
        theirs = self.by_id
        kept = [o for o in observations if o.id in theirs or not self.bars_out(o)]
        return [in_place_of(o, theirs[o.id]) if o.id in theirs else o for o in kept]

    def disputes(self, evidence: Iterable[Item]) -> Iterator[Contradiction]:
        """The scholars' contradictions, citing only what this reading holds. One whose ground has gone goes too."""
        held = {item.id for item in evidence}
        for c in self.contradictions:
            # A contrast is nothing without its two uses; other disputes stand on the scholar's word.
            strict = self.partial or c.kind in ("contrast", "reversal")
            needed = [i for i in _cited(c) if strict or i.startswith("fact-") or i in self.discredited]
            if held.issuperset(needed) and not self.dismisses(c):
                yield citing_only(c, held)


def in_place_of(ours: Observation, theirs: Observation, *also: str) -> Observation:
    """A scholar's version, placed as this reading has it. A comparison may have been judged from its other side."""
    kept = ("comparison", "order", *also, *("excerpts", "cites") * (ours.kind == "translation"))
    return theirs.model_copy(update={name: getattr(ours, name) for name in kept})


def _cited(c: Contradiction) -> list[str]:
    return [*c.a.cites, *c.b.cites, *(c.resolution.cites if c.resolution else ())]


def citing_only(c: Contradiction, held: Collection[str]) -> Contradiction:
    def within(side: Side) -> Side:
        return side.model_copy(update={"cites": tuple(item for item in side.cites if item in held)})

    return c.model_copy(
        update={"a": within(c.a), "b": within(c.b), "resolution": c.resolution and within(c.resolution)}
    )


def findings(situation: Situation, survey: Survey, home: Home) -> Findings:
    unit, ledger = situation.unit.id, home.ledger
    if not ledger.size():
        return Findings()
    irrelevant = ledger.irrelevant_in(unit)
    compared = [comparison.observation for comparison in survey.comparisons]
    shelf = Shelf(situation, home)
    sections = {unit, *shelf.versions, *(o.excerpts[0].span.section for o in compared)}
    sections |= {each.id for each in home.library.units(situation.work.id)} if situation.is_chapter else set()

    def may_join(r: Ruling) -> bool:
        o = r.item.observation
        return r.item.key not in irrelevant and not (o and (o.kind in OF_RESEARCH or has_hindsight(o, situation)))

    def is_own(o: Observation) -> bool:
        return situation.holds(o.excerpts[0].span) and o.kind not in ("narrative", *_SPECIALISED)

    near = list(filter(may_join, home.graph.findings(sections={*sections, EVERY_UNIT})))
    afar = [
        r
        for motif in survey.frame.motifs
        for r in home.graph.findings(motifs=[motif], works=shelf.work_ids)
        if r.item.section != unit and r.standing == "accepted" and may_join(r)
    ]
    chosen = [r for r in near if (o := r.item.observation) and (is_own(o) or _is_among(o, compared))]
    chosen += [r for r in afar if r not in chosen][:_MOST_COMPARED]
    theirs = tuple(settled(r for r in near if r.item.section in (unit, EVERY_UNIT)))
    specialised = [r for r in near if (o := r.item.observation) and o.kind in _SPECIALISED]
    others = [r for r in near if r not in chosen and r not in specialised] if focus_of(situation) else []
    return Findings(
        observations=tuple(_observations(chosen, situation)),
        in_the_whole=tuple(_observations(others, situation)),
        specialised=tuple(
            o.model_copy(update={"comparison": None})
            for o in _observations(specialised, situation)
            if any(excerpt.span.section == unit for excerpt in o.excerpts)
        ),
        partial=bool(situation.passage or situation.first_reading),
        contradictions=theirs,
        bars=tuple(
            Bar(span=Span(section=section, start=start, end=end), motif=motif, valence=valence)
            for section, start, end, motif, valence in ledger.barred(sections)
        ),
        refused=tuple(
            (c.id, c.resolution.stands if c.resolution else "")
            for r in ledger.on_contradictions(unit)
            if (c := r.item.contradiction)
            and (r.standing == "rejected" or (c.resolution and r.standing == "superseded") or r.item.key in irrelevant)
        ),
        irrelevant=tuple(irrelevant),
        irrelevant_facts=tuple(r.item.fact for _, r in sorted(ledger.rulings(irrelevant).items()) if r.item.fact),
        discredited=tuple(sorted(filter(ledger.is_out, {item for c in theirs for item in _cited(c)}))),
    )


def _is_among(o: Observation, others: Iterable[Observation]) -> bool:
    return any(
        (o.family or o.motif) == (other.family or other.motif) and o.excerpts[0].span.overlaps(other.excerpts[0].span)
        for other in others
    )


def _observations(rulings: Iterable[Ruling], here: Situation) -> Iterator[Observation]:
    """Where one place has several findings, an accepted one comes before a contested one."""
    seen = set()
    for ruling in sorted(rulings, key=lambda ruling: ruling.standing != "accepted"):
        if (o := ruling.item.observation) and o.id not in seen:
            seen.add(o.id)
            first = o.excerpts[0]
            why = None if here.holds(first.span) else "A scholar's finding on the same motif."
            order = here.order_of(first.unit, first.span.start) if first.work == here.work.id else None
            marks = {"standing": ruling.standing, "reviewers": ruling.reviewers}
            yield o.model_copy(update=marks | {"comparison": why, "order": order})


def settled(rulings: Iterable[Ruling]) -> Iterator[Contradiction]:
    """Each contradiction as scholars have left it. It is open unless the accepted resolutions agree."""
    versions: dict[str, list[Contradiction]] = {}
    for ruling in rulings:
        if (c := ruling.item.contradiction) and ruling.is_finding:
            standing = "contested" if ruling.standing == "contested" else "accepted"
            versions.setdefault(c.id, []).append(
                c.model_copy(update={"standing": standing, "reviewers": ruling.reviewers})
            )
    for found in versions.values():
        agreed = {c.resolution.stands: c for c in found if c.resolution and c.standing == "accepted"}
        if len(agreed) == 1:
            yield from agreed.values()
        else:
            standing = "contested" if any(c.resolution for c in found) else found[0].standing
            yield found[0].model_copy(update={"resolution": None, "standing": standing})
