"""Whatever happens, and in whatever order, the graph says what the ledger implies."""

import os
import random
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, nullcontext, suppress

import pytest

from bhashya.audit import authoring, judging
from bhashya.audit.exchange import import_graph
from bhashya.audit.queues import Entry, Reviewer, as_item, entries
from bhashya.errors import InputError, ServiceError
from bhashya.home import Home
from bhashya.knowledge import packs
from bhashya.knowledge.changes import Change
from bhashya.knowledge.sqlite import SqliteStore
from bhashya.records.dates import Source
from bhashya.records.verdicts import EVERY_UNIT
from bhashya.settings import Settings
from tests.audit.desk import all_facts, unit_of
from tests.audit.graphs import export_graph, read_graph

SIDES = {"accept": "accepted", "add": "accepted", "reject": "rejected", "amend": "superseded", "contest": "contested"}


class Crash(BaseException):
    pass


def implied(verdicts):
    """Each item's standing and reviewers, by the rules as a scholar is told them."""
    undone = {v.undoes for v in verdicts}
    binding = [
        v
        for v in sorted(verdicts, key=lambda v: (v.time, v.id))
        if v.decision in SIDES and not (v.id in undone or v.practice or v.reason == "irrelevant_here")
    ]

    def views(key):
        held = {}
        for v in binding:
            if v.item.key == key:
                held = {} if v.adjudicates else held
                held[v.reviewer] = SIDES[v.decision], v.replacement and v.replacement.key, v.id
            elif v.replacement and v.replacement.key == key:
                original = views(v.item.key)
                if v.reviewer in original and original[v.reviewer][2] == v.id:
                    held[v.reviewer] = "accepted" if standing(original) == "superseded" else "contested", None, v.id
        return held

    def standing(held):
        said = {view[:2] for view in held.values()}
        return said.pop()[0] if len(said) == 1 else "contested"

    items = {item.key: item for v in binding for item in (v.item, v.replacement) if item}
    return {key: (items[key], standing(held), tuple(sorted(held))) for key in items if (held := views(key))}


def graph_of(home, sections):
    facts = {key: (fact.standing, fact.reviewers) for key, fact in all_facts(home).items()}
    return facts | {r.item.key: (r.standing, r.reviewers) for r in home.graph.findings(sections=sections)}


class Site:
    """One home, with what the test knows that it must hold."""

    def __init__(self, settings, pack):
        self.settings, self.verdicts, self.imported = settings, set(), set()
        self.open(pack)

    def open(self, pack):
        self.home, self.pack = Home(self.settings), pack
        self.home.write_back()

    def take(self, other):
        file = read_graph(export_graph(other.home).model_dump_json(exclude_defaults=True).encode(), "graph.json")
        self.imported |= {fact.id for fact in file.facts if fact.compiled_by != "scholar"} - self.pack
        self.verdicts |= other.verdicts
        return file

    def expected(self):
        graph = dict.fromkeys(self.pack | self.imported, ("unreviewed", ()))
        for key, (item, standing, reviewers) in implied(self.home.ledger.all()).items():
            asked = item.kind == "contradiction" and item.by_scholar and standing == "superseded"
            if item.fact or asked or standing in ("accepted", "contested"):
                graph[key] = standing, reviewers
        return graph

    def check(self, sections):
        assert {verdict.id for verdict in self.home.ledger.all()} == self.verdicts
        assert graph_of(self.home, sections) == self.expected()


@contextmanager
def failing(error, writes):
    """Write-back makes this many writes, and fails just after the next."""
    left = iter(range(writes))

    def fragile(write):
        def guarded(*arguments, **options):
            write(*arguments, **options)
            if next(left, None) is None:
                raise error

        return guarded

    with pytest.MonkeyPatch.context() as patch, suppress(Crash, ServiceError):
        for name in ("set_findings", "set_rows"):
            patch.setattr(Change, name, fragile(getattr(Change, name)))
        yield


def amendment(reading, item, depth, rng):
    """Few enough wordings that two reviewers may choose the same; the depth keeps a chain from closing."""
    words = f"Wording {depth}, {rng.choice('ab')}."
    if item.fact:
        return authoring.amended_fact(item, f"{item.fact.claim} {words}", item.fact.date or "", None)
    if item.observation:
        return authoring.amended_observation(reading, item, words, rng.choice(["ambiguous", "liberatory"]))
    return authoring.settlement(reading, item, rng.choice(["a", "both"]), words)


def act(site, reading, pool, rng):
    home, name, given = site.home, rng.choice(["Ada", "Ben", "Chitra"]), site.home.ledger.all()
    roll = rng.random()
    with suppress(InputError):  # undone already, or not a practice verdict
        if given and roll < 0.25:
            verdict = rng.choice(given)
            judging.undo(home, verdict.reviewer, verdict.id)
        elif roll < 0.32 and (practice := home.ledger.unadopted_practice(5)):
            judging.adopt(home, name, rng.choice(practice).id)
        else:
            item, depth = rng.choice(list(pool.values()))
            decision = rng.choice(["accept", "reject", "reject", "amend", "amend", "contest", "defer", "note", "add"])
            new = amendment(reading, item, depth + 1, rng) if decision == "amend" else None
            if new and depth < 2:
                pool[new.key] = new, depth + 1
            judging.judge(
                home,
                Reviewer(name, practice=rng.random() < 0.15),
                Entry(item, as_item(item), reading.run.id, unit_of(reading)),
                decision,
                reason=rng.choice([None, "wrong", "wrong_speaker", "literal_use", "irrelevant_here"]),
                note="A note.",
                replacement=new,
                adjudicates=rng.random() < 0.12,
            )


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "4"))))
def test_the_graph_is_always_what_the_ledger_implies(desk, backend, tmp_path, monkeypatch, seed):
    rng, reading = random.Random(seed), desk.read()
    facts = [entry.judged for entry in entries(desk.home, reading) if entry.judged.fact]
    items = [
        *facts[:2],
        desk.storm(reading).judged,
        desk.dispute(reading).judged,
        authoring.new_fact(desk.home, reading, "unit", "It was sung.", "1911", Source(title="A letter")),
        authoring.new_observation(reading, 0, 4, "summons", "It calls.", "unmarked"),
        authoring.new_contradiction(reading, desk.fact(reading).item, desk.storm(reading).item, "Can both hold?"),
    ]
    pool, sections = {item.key: (item, 0) for item in items}, {unit_of(reading), EVERY_UNIT}

    # Each version of the pack ships some of the run's facts.
    entities, shipped = list({e.id: e for item in facts for e in item.entities}.values()), [item.fact for item in facts]
    (tmp_path / "pack").mkdir()
    monkeypatch.setattr(packs, "pack_folders", lambda: [tmp_path / "pack"])

    def ship(chosen):
        (tmp_path / "pack" / "entities.toml").write_text(str(rng.random()))
        monkeypatch.setattr(packs, "read_pack", lambda folder: (entities, chosen))
        return {fact.id for fact in chosen}

    pack = ship(shipped)
    sites = [Site(backend.model_copy(update={"home": tmp_path / "a"}), pack), Site(Settings(home=tmp_path / "b"), pack)]
    for _ in range(70):
        site, other = rng.sample(sites, 2)
        roll, trouble = rng.random(), rng.choice([None, None, None, Crash(), ServiceError("The graph is away.")])
        if roll < 0.08:
            site.open(pack := ship(rng.sample(shipped, rng.randint(1, len(shipped)))))
            site.check(sections)
            continue
        file, before = site.take(other) if roll < 0.2 else None, site.home.ledger.size()
        with failing(trouble, rng.randrange(2)) if trouble else nullcontext():
            import_graph(site.home, file) if file else act(site, reading, pool, rng)
        if not file:
            new = {verdict.id for verdict in site.home.ledger.all()} - site.verdicts
            assert len(new) == site.home.ledger.size() - before <= 1
            site.verdicts |= new
        if isinstance(trouble, Crash):
            site.open(pack)
        site.check(sections)
    for site, other in (sites, sites[::-1]):
        import_graph(site.home, site.take(other))
        site.check(sections)
    assert export_graph(sites[0].home) == export_graph(sites[1].home)
    assert sites[0].home.graph.findings(sections) == sites[1].home.graph.findings(sections)


def test_a_verdict_given_during_an_outage_is_written_later_and_once(desk, monkeypatch):
    entry = desk.fact(desk.read())
    with failing(ServiceError("The graph is away."), 0):
        verdict = desk.judge(entry, "reject")
    assert desk.home.ledger.all() == [verdict]
    assert all_facts(desk.home)[entry.item.id].standing == "rejected"
    with failing(AssertionError("written twice"), 0):
        desk.home.write_back()


@pytest.mark.sqlite
def test_a_home_that_is_moved_writes_nothing_back_again(desk, tmp_path):
    desk.judge(desk.fact(desk.read()), "reject")
    moved = Home(Settings(home=shutil.copytree(desk.home.folder, tmp_path / "moved")))
    with failing(AssertionError("written twice"), 0):
        assert all_facts(moved) == all_facts(desk.home)


JUDGE = """
import os, signal, sys
from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, find_entry
from bhashya.cli.shared import open_home
from bhashya.knowledge.sqlite import SqliteStore
from bhashya.runs.reading import Reading

run, item, name, decision, times = sys.argv[1:]
home = open_home()
entry = find_entry(home, Reading.load(home, run), item)
if name == "Doomed":
    SqliteStore.create_facts = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
print(flush=True)
sys.stdin.read()
for _ in range(int(times)):
    judge(home, Reviewer(name), entry, decision)
"""


def written(desk, entry):
    """What the graph's file holds, before any reader has caught it up."""
    return SqliteStore(desk.home.graph_file).rows([entry.item.id])[0].standing


def judges(entry, *orders):
    """Processes that all begin to judge at the same moment. Gives their exit codes."""
    command = [sys.executable, "-c", JUDGE, entry.run, entry.item.id]
    started = [subprocess.Popen([*command, *order], stdin=subprocess.PIPE, stdout=subprocess.PIPE) for order in orders]
    for process in started:
        with process.stdout:
            process.stdout.readline()
    for process in started:
        process.stdin.close()
    return [process.wait(60) for process in started]


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_kill_between_the_verdict_and_the_write_back_loses_nothing(desk):
    entry = desk.fact(desk.read())
    assert judges(entry, ("Doomed", "reject", "1")) == [-signal.SIGKILL]
    home = Home(desk.settings)
    assert written(desk, entry) == "unreviewed"
    assert all_facts(home)[entry.item.id].standing == "rejected"


@pytest.mark.slow
def test_two_processes_judging_one_item_lose_no_verdict(desk):
    entry = desk.fact(desk.read())
    assert judges(entry, ("Ada", "accept", "20"), ("Ben", "reject", "20")) == [0, 0]
    assert sorted(verdict.reviewer for verdict in desk.home.ledger.all()) == ["Ada"] * 20 + ["Ben"] * 20
    assert written(desk, entry) == "contested"
    fact = all_facts(desk.home)[entry.item.id]
    assert (fact.standing, fact.reviewers) == ("contested", ("Ada", "Ben"))


def test_an_amendment_can_be_amended_back_to_an_earlier_wording(desk):
    reading = desk.read()
    entry, keys = desk.storm(reading), []
    for words in ("It calls.", "It begs.", "It calls."):
        new = authoring.amended_observation(reading, entry.judged, words, "ambiguous")
        desk.judge(entry, "amend", replacement=new)
        entry, keys = entry._replace(judged=new), [*keys, new.key]
    assert [desk.home.ledger.rulings(keys)[key].standing for key in keys] == ["accepted", "superseded", "accepted"]


def test_no_shipped_fact_passes_for_a_rewording_of_another():
    """Or rejecting one would take the other out too."""
    facts = [fact for folder in packs.pack_folders() for fact in packs.read_pack(folder)[1]]
    assert [one.claim for one in facts for other in facts if one is not other and packs.reworded(one, other)] == []
