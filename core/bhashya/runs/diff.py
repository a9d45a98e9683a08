"""Where two runs part, and how their evidence and sentences differ. Labels belong to one run, so none is compared."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Literal

from bhashya.check.evidence import beneath
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.reading.state import by_label
from bhashya.reading.wording import listed
from bhashya.records.base import Record
from bhashya.records.reading import Claim, Contradiction, Item, Line, Observation, PlacedFact
from bhashya.records.research import Answer
from bhashya.runs import answers
from bhashya.runs.causes import Cause, Corrections, causes
from bhashya.runs.gist import gist, name_of
from bhashya.runs.progress import title_of
from bhashya.runs.reading import Reading, Step

_KINDS: dict[type, str] = {
    PlacedFact: "fact",
    Observation: "observation",
    Contradiction: "contradiction",
    Claim: "sentence",
    Line: "passage",
    Answer: "result",
}
_A = {"fact": "a fact", "observation": "an observation", "contradiction": "a contradiction"}
# A visit only counts requests, so it is no part of a step's result.
_RESULTS = {
    "frames": "motifs",
    "lines": "lines cited",
    "observations": "observations",
    "drafts": "draft",
    "facts": "facts",
    "subjects": "entities",
    "challenges": "challenges",
    "contradictions": "contradictions",
    "claims": "sentences",
    "withheld": "withheld items",
    "decisions": "scores or route",
    "dropped": "items taken out",
}
_OF_RESEARCH = _RESULTS | {
    "lines": "passages",
    "turns": "route",
    "tasks": "sub-questions",
    "searches": "searches",
    "sites": "web pages",
    "judgements": "judgements",
    "answers": "result",
}
# These differ between two runs that found the very same.
_INCIDENTAL = {"label", "cached", "fetched"}


class Parting(Record):
    round: int
    node: str
    text: str


class Aspect(Record):
    name: str
    before: str
    after: str


class Change(Record):
    id: str
    kind: str
    change: Literal["removed", "added", "changed"]
    text: str
    aspects: tuple[Aspect, ...] = ()
    """For a changed item, what about it differs."""
    why: str | None = None


class Diff(Record):
    before: str
    after: str
    same: bool
    first_step: Parting | None
    causes: tuple[Cause, ...]
    evidence: tuple[Change, ...]
    sentences: tuple[Change, ...]

    @property
    def summary(self) -> str:
        if self.first_step:
            return self.first_step.text
        return "There are no differences." if self.same else "Every step gave the same result."


def diff(home: Home, before: Reading, after: Reading) -> Diff:
    """It compares what the logs hold: a verdict given after both runs changes neither."""
    research = before.run.plan.research
    if bool(research) != bool(after.run.plan.research):
        answer, reading = (before, after) if research else (after, before)
        raise InputError(
            f"Run {answer.run.id} answers a question and run {reading.run.id} reads a text, so they cannot be compared."
        )
    corrections = Corrections(home, before, after)
    evidence = [
        change.model_copy(update={"why": corrections.explain(change.id)})
        for table in ("lines",) * bool(research) + ("facts", "observations", "contradictions")
        for change in _changes(before, after, table)
    ]
    corrected = [change for change in evidence if change.why]
    # A sentence's own entry in the audit would only repeat the sentence.
    own = {o.id for reading in (before, after) for o in reading.logged.observations if o.kind == "claim"}
    evidence = [change for change in evidence if change.why or change.id not in own]
    sentences = [*_changes(before, after, "answers"), *_changes(before, after, "claims")]
    parting = _parting(before, after)
    found = causes(before, after, _corrections(corrected), parted=bool(parting))
    return Diff(
        before=before.run.id,
        after=after.run.id,
        same=not (parting or found or evidence or sentences),
        first_step=parting,
        causes=tuple(found),
        evidence=_explained(evidence, before, after, corrected),
        sentences=_explained(sentences, before, after, corrected),
    )


def _corrections(corrected: Sequence[Change]) -> Counter[str]:
    """How many items each accounts for. An amendment removes one and adds another, and counts once."""
    removed = Counter(change.why or "" for change in corrected if change.change == "removed")
    others = Counter(change.why or "" for change in corrected if change.change != "removed")
    return removed | others


def _parting(before: Reading, after: Reading) -> Parting | None:
    results = _OF_RESEARCH if before.run.plan.research else _RESULTS
    for old, new in zip_longest(*([step for step in r.steps if step.finished] for r in (before, after))):
        step = min(filter(None, [old, new]), key=lambda step: step.round)
        if not (old and new and old.key == new.key):
            how = f"which only the {'first' if step is old else 'second'} run finished"
        elif tables := [words for table, words in results.items() if _rows(old, table) != _rows(new, table)]:
            how = f"in its {listed(tables)}"
        else:
            continue
        text = f"The runs part at step {step.round} ({title_of(step.node)}), {how}."
        return Parting(round=step.round, node=step.node, text=text)
    return None


def _rows(step: Step, table: str) -> dict[str, dict[str, Any]]:
    return {item.id: item.model_dump(exclude=_INCIDENTAL) for item in getattr(step.update, table)}


def _changes(before: Reading, after: Reading, table: str) -> Iterator[Change]:
    old, new = ({item.id: item for item in by_label(getattr(r.logged, table))} for r in (before, after))
    for key, item in (old | new).items():
        kind = _KINDS[type(item)]
        if key not in old or key not in new:
            yield Change(id=key, kind=kind, change="removed" if key in old else "added", text=gist(item))
            continue
        was, now = _aspects(old[key], before), _aspects(item, after)
        if aspects := [Aspect(name=name, before=was[name], after=now[name]) for name in now if was[name] != now[name]]:
            yield Change(id=key, kind=kind, change="changed", text=name_of(item), aspects=tuple(aspects))


def _aspects(item: Item, reading: Reading) -> dict[str, str]:
    """What may differ between two items with one id."""
    match item:
        case PlacedFact(fact=fact):
            return {"standing": fact.standing, "why it is here": item.why}
        case Observation():
            speaker = item.speaker or "not determined"
            return {"valence": item.valence, "reading": item.reading, "speaker": speaker, "standing": item.standing}
        case Contradiction(resolution=resolution):
            return {
                "first claim": item.a.text,
                "second claim": item.b.text,
                "resolution": resolution.text if resolution else "open",
                "which stands": resolution.stands if resolution else "undecided",
                "standing": item.standing,
            }
        case Claim():
            cited = (name_of(source) for source in sorted(answers.sources_of(reading, item), key=lambda s: s.id))
            judged = answers.support_of(reading.logged, item) or "none"
            return {"heading": item.heading, "evidence": "; ".join(cited), "a model’s judgement": judged}
        case Answer():
            return {
                "kind": item.kind,
                "words": item.text,
                "review": item.review or "none",
                "limits": " ".join(item.remarks) or "none",
            }
    return {}


def _explained(changes: list[Change], before: Reading, after: Reading, corrected: list[Change]) -> tuple[Change, ...]:
    """What came or went with a corrected item says so. Whatever has a reason comes first."""

    def explained(change: Change) -> Change:
        reading = after if change.change == "added" else before
        under = beneath([change.id], reading.items | {claim.id: claim for claim in reading.logged.claims})
        whys = (f"rests on {_A[c.kind]} {c.why}" for c in corrected if c.id in under and c.change == change.change)
        return change if change.why else change.model_copy(update={"why": "; ".join(dict.fromkeys(whys)) or None})

    return tuple(sorted(map(explained, changes), key=lambda change: not change.why))
