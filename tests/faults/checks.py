"""What must hold, whatever has happened to a home."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from bhashya.knowledge.packs import Packs
from bhashya.knowledge.sqlite import SqliteStore
from bhashya.ledger.standing import ruling
from bhashya.ledger.writeback import write_back

_ALL = 10**6
_EXPECTED = ("No model gave a usable answer", "It was cut short")


def finished_or_resumable(home):
    for run in home.runs.recent():
        assert run.status in ("done", "failed", "interrupted"), run
        assert run.status != "failed" or run.error.startswith(_EXPECTED), run.error


def no_saved_call_is_repeated(home, asked, kills):
    """Sets the server's requests against the logs, and says how many were cut off before they could be saved.

    Only a kill may cut one off. With `kills=None`, an outage may have done so at any time.
    """
    saved = defaultdict(lambda: defaultdict(list))
    for run in home.runs.recent():
        events = home.runs.events(run.id)
        steps = [event.key for event in events if event.type == "finished"]
        assert len(steps) == len(set(steps)), f"run {run.id} finished a step twice"
        for event in events:
            if event.type == "call" and not event.data["attempt"].get("cached"):
                saved[event.data["prompt"]["system"], event.data["prompt"]["user"]][run.id, event.key].append(event)
    assert saved.keys() <= asked.keys()
    cut_off = 0
    for prompt, times in asked.items():
        calls = saved[prompt].values()
        accepted = [[event.data["attempt"]["outcome"] == "accepted" for event in call] for call in calls]
        assert not any(any(each[:-1]) for each in accepted), f"a saved call was made again: {list(saved[prompt])}"
        if calls and all(each[-1] for each in accepted):
            assert max(times) <= max(call[-1].time for call in calls), f"asked after saving: {list(saved[prompt])}"
        unsaved = len(times) - sum(map(len, calls))
        if kills is not None:
            assert unsaved <= sum(min(times) - 1 < at < max(times) for at in kills), "a reply was lost without a kill"
        cut_off += max(unsaved, 0)
    return cut_off


def no_verdict_is_lost(home, acknowledged):
    stored = {verdict.id: verdict for verdict in home.ledger.all()}
    assert [verdict.id for verdict in acknowledged if stored.get(verdict.id) != verdict] == []


def graph_agrees_with_ledger(home, settings):
    """Each ruling follows from the verdicts, and the graph is the one that they would make in a single go."""
    verdicts, store = home.ledger.all(), home.graph.store
    keys = {verdict.item.key for verdict in verdicts}
    rulings = home.ledger.rulings(keys)
    assert rulings == {key: ruling(key, home.ledger.on) for key in keys}
    for fact in home.graph.facts_by_id([key for key in keys if rulings[key].standing not in (None, "unreviewed")]):
        assert fact.standing == rulings[fact.id].standing
    assert len(store.verdicts_after(0)) == len(verdicts)
    sections = {verdict.item.section for verdict in verdicts}
    with TemporaryDirectory() as folder:
        Packs(settings.packs).install(fresh := SqliteStore(Path(folder, "graph.db")))
        write_back(home.ledger, fresh, "own")
        assert store.rows_after("", _ALL) == fresh.rows_after("", _ALL)
        assert sorted(store.findings(sections, [], [], _ALL)) == sorted(fresh.findings(sections, [], [], _ALL))
        fresh.close()
