"""Why two runs differ, as far as their plans, their logs and the ledger show."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

from bhashya.home import Home
from bhashya.ledger.standing import in_force
from bhashya.reading.gate import DIMENSIONS
from bhashya.reading.whole.scope import extent
from bhashya.reading.wording import count, listed, quote
from bhashya.records.base import Record
from bhashya.records.research import Research
from bhashya.records.verdicts import Verdict
from bhashya.runs.reading import Reading
from bhashya.runs.review import judged_items

_READERS = {"built-in": "the built-in reader", "model": "a model"}
_MODES = {"auto": "the router’s choice", "single": "a single pass", "graph": "the research graph"}
_SOURCES = {"library": "the library", "web": "the web", "both": "the library and the web"}
# The first words of the keys of a log's reads.
_OF_VERDICTS = {"findings", "ruled"}
_OF_SEARCHES = {"passages", "themes", "holdings", "uncovered"}


class Cause(Record):
    kind: Literal["text", "reader", "model", "question", "setting", "correction", "library", "graph", "web", "reply"]
    text: str


def causes(before: Reading, after: Reading, corrections: Counter[str], parted: bool) -> list[Cause]:
    found = list(_in_plans(before, after))
    if said := [f"{count(number, 'item')} {why}" for why, number in corrections.items()]:
        found.append(Cause(kind="correction", text=f"A correction: {'; '.join(said)}."))
    # The web changes by itself, so nothing else accounts for that.
    logged = _in_logs(before, after) if parted else ()
    return found + [cause for cause in logged if cause.kind == "web" or not found]


def _in_plans(before: Reading, after: Reading) -> Iterator[Cause]:
    old, new = before.run.plan, after.run.plan
    if (old.work, old.unit) != (new.work, new.unit):
        yield Cause(kind="text", text=f"Another text: {old.title}, then {new.title}.")
    elif old.passage != new.passage:
        was, now = (extent(s) if s and s.passage else "the whole" for s in (before.situation, after.situation))
        yield Cause(kind="text", text=f"Another passage: {was}, then {now}.")
    if old.reader != new.reader:
        yield Cause(kind="reader", text=f"Another reader: {_READERS[old.reader]}, then {_READERS[new.reader]}.")
    if before.models and after.models and set(before.models) != set(after.models):
        yield Cause(kind="model", text=f"Another model: {listed(before.models)}, then {listed(after.models)}.")
    if old.question != new.question:
        was, now = (quote(plan.question) if plan.question else "none" for plan in (old, new))
        yield Cause(kind="question", text=f"Another question: {was}, then {now}.")
    for (name, was), now in zip(_settings(before).items(), _settings(after).values(), strict=True):
        if was != now:
            yield Cause(kind="setting", text=f"Another setting: {name} {was}, then {now}.")


def _settings(reading: Reading) -> dict[str, str]:
    plan, rules = reading.run.plan, reading.run.plan.rules
    if asked := plan.research:
        return {"route": _MODES[asked.mode], "sources": _sources(asked), "budget of requests": str(rules.max_calls)}
    return {
        "threshold": f"{rules.threshold:g}",
        "limit of revisions": str(rules.max_revisions),
        "budget of requests": str(rules.max_calls),
        "first reading": "on" if plan.first_reading else "off",
        "pause for audit": "on" if plan.pause else "off",
    } | {f"weight of {d.title.lower()}": f"{rules.weights.get(name, 0):g}" for name, d in DIMENSIONS.items()}


def _sources(asked: Research) -> str:
    return _SOURCES[asked.source] + (f" (only {listed(sorted(asked.works))})" if asked.works else "")


def _in_logs(before: Reading, after: Reading) -> Iterator[Cause]:
    """The same thing was asked of the world outside, and another answer came."""
    old, new = _answers(before), _answers(after)
    changed = {key.split(":")[0].split()[0] for key in old.keys() & new.keys() if old[key] != new[key]}
    if changed & _OF_VERDICTS:
        yield Cause(kind="correction", text="A correction: the scholars’ verdicts were not the same.")
    if "survey" in changed and old["survey"].get("families") != new["survey"].get("families"):
        yield Cause(kind="setting", text="The motif families had been edited.")
    elif "survey" in changed:
        yield Cause(kind="library", text="The library offered other passages to compare.")
    if "notes" in changed:
        yield Cause(kind="library", text="The notes on the work were made in one run, and not in the other.")
    if changed & _OF_SEARCHES:
        yield Cause(kind="library", text="The library gave other results.")
    if "web" in changed:
        yield Cause(kind="web", text="The web gave other pages for the same search.")
    if changed - _OF_VERDICTS - _OF_SEARCHES - {"web", "survey", "notes", "echoes", "reply", "version"}:
        yield Cause(kind="graph", text="The knowledge graph had changed.")
    if "reply" in changed:
        yield Cause(kind="reply", text="The model gave another reply to the same prompt.")


def _answers(reading: Reading) -> dict[str, Any]:
    calls = (call for step in reading.steps for call in step.calls if call.attempt.outcome == "accepted")
    reads = {event.key: event.data["value"] for event in reading.events if event.type == "read"}
    for key in (key for key in reads if key.startswith("web:")):  # whenever they were fetched, and cached or not
        reads[key] = [[page | {"fetched": ""} for page in found.get("pages", ())] for found in reads[key]]
    return reads | {f"reply:{call.step}:{call.prompt_hash}": call.attempt.reply for call in calls}


class Corrections:
    """The verdicts that bound one of two runs and not the other, even if they have been undone since."""

    def __init__(self, home: Home, before: Reading, after: Reading) -> None:
        self._ledger, self._readings = home.ledger, (before, after)
        self._moments = [_last_read(home, reading) for reading in self._readings]
        self._units = [reading.subject or "" for reading in self._readings]
        self._keys = [
            {item.id: judged.key for item, judged in judged_items(reading.logged, unit)}
            for reading, unit in zip(self._readings, self._units, strict=True)
        ]

    def explain(self, item: str) -> str | None:
        """Such as "rejected by Ana"."""
        keys = dict.fromkeys(held[item] for held in self._keys if item in held)
        said = [
            f"{verdict.done} by {verdict.reviewer}" + ", for the first run only" * (side == 0)
            for key in keys
            for side, verdict in self._one_sided(key)
            if _accounts_for(verdict, key, held=self._keys[side].get(item) == key)
        ]
        return ", ".join(dict.fromkeys(said)) or self._overlap(item)

    def _one_sided(self, key: str) -> Iterator[tuple[int, Verdict]]:
        verdicts = self._ledger.on(key)
        bound = [in_force([v for v in verdicts if v.time.timestamp() <= moment]) for moment in self._moments]
        for side, unit in enumerate(self._units):
            for v in bound[side]:
                if v not in bound[1 - side] and not v.practice and (v.reason != "irrelevant_here" or v.unit == unit):
                    yield side, v

    def _overlap(self, item: str) -> str | None:
        """A rejected observation also bars its neighbours, which have no verdict of their own."""
        review = self._readings[0].review
        barred = item in review.faults and item not in review.rulings and item not in self._keys[1]
        return "barred by a verdict on overlapping words" if barred else None


def _accounts_for(verdict: Verdict, key: str, held: bool) -> bool:
    """Whether the verdict tells why the run that it bound holds this item, or lacks it."""
    if verdict.item.key != key:  # the item is the amended version
        return held
    return verdict.decision in (("accept", "add", "contest", "reject") if held else ("reject", "amend"))


def _last_read(home: Home, reading: Reading) -> float:
    """When the run last looked outside. A replay sees the world as its original did."""
    events, original = reading.events, reading.run.plan.replay_of
    while original and (recorded := home.runs.events(original)):
        events, original = recorded, home.runs.get(original).plan.replay_of
    return max((event.time for event in events if event.type == "read"), default=0)
