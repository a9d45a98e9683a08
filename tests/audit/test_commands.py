"""The inbox, agreement, and the commands that judge and that carry the graph between homes."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import pytest

from bhashya.audit import authoring, judging
from bhashya.audit.agreement import agreement
from bhashya.audit.exchange import import_graph
from bhashya.audit.queues import Reviewer, entries, own_verdicts, sentences_on
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.records.dates import Source
from bhashya.records.verdicts import Verdict
from bhashya.settings import Settings
from tests.audit.desk import all_facts
from tests.audit.graphs import export_graph, read_graph
from tests.readings import command


@pytest.fixture
def bhashya(capsys):
    return partial(command, capsys)


def inbox(desk, name="Ada", only_own=False, **more):
    rows, count = desk.home.reliance.inbox(name, only_own, 1000, **more)
    assert count == len(rows)
    return [key for key, _ in rows]


def test_the_inbox_puts_the_most_relied_on_first_and_ignores_replays(desk):
    readings, resting = [desk.read(unit) for unit in (1, 2, 3)], Counter()
    for reading in readings:
        for entry in entries(desk.home, reading):
            if entry.judged.kind != "contradiction":
                resting[entry.judged.key] += len(sentences_on(reading, entry.item))
    order = inbox(desk)
    assert [resting[key] for key in order] == sorted(resting.values(), reverse=True)
    assert resting[order[0]] > resting[order[-1]]
    desk.replay(readings[2])
    assert inbox(desk) == order


def test_what_leaves_the_inbox(desk):
    reading = desk.read()
    order = inbox(desk)
    first, rest = desk.entry(reading, lambda judged: judged.key == order[0]), order[1:]
    desk.judge(first, "note", note="Hm.")
    practice = desk.judge(first, "accept", practice=True)
    assert (inbox(desk), inbox(desk, practice=True)) == (order, rest)
    desk.judge(first, "defer")
    assert (inbox(desk), inbox(desk, "Ben")) == ([*rest, order[0]], order)
    adopted = judging.adopt(desk.home, "Chitra", practice.id)
    assert (inbox(desk, "Ben"), inbox(desk, "Ben", only_own=True), inbox(desk, "chitra", True)) == (rest, order, rest)
    desk.undo(adopted)
    assert inbox(desk, "Ben") == order


def test_a_reviewer_is_shown_their_own_latest_word(desk):
    reading = desk.read()
    found, fact, storm = entries(desk.home, reading), desk.fact(reading), desk.storm(reading)
    kept = desk.judge(fact, "accept")
    desk.undo(desk.judge(fact, "reject"))
    desk.judge(storm, "reject", "Ben")
    assert own_verdicts(desk.home, found, Reviewer("ADA")) == {fact.judged.key: kept}


def test_a_verdict_comes_after_a_colleagues_whose_clock_ran_ahead(desk):
    entry = desk.fact(desk.read())
    ahead = {"id": "ahead", "reviewer": "Ben", "time": datetime.now(UTC) + timedelta(days=1)}
    desk.home.ledger.append([desk.judge(entry, "reject").model_copy(update=ahead)])
    desk.judge(entry, "accept", adjudicates=True)
    assert all_facts(desk.home)[entry.item.id].reviewers == ("Ada",)


def test_agreement_matches_a_published_example_with_missing_data(desk):
    """Three coders and fifteen units, from the Wikipedia article "Krippendorff's alpha": 0.691 on nominal data."""
    coded = {"A": "*****34121133*3", "B": "1*213343*******", "C": "**21344*21133*4"}
    decisions = {"1": "accept", "2": "reject", "3": "contest", "4": "amend"}
    reading = desk.read()
    assert agreement(desk.home).alpha is None
    for number in range(15):
        fact = authoring.new_fact(desk.home, reading, "author", f"Unit {number}.", "", Source(title="A life"))
        entry = desk.fact(reading)._replace(judged=fact)
        for name, values in coded.items():
            if decision := decisions.get(values[number]):
                new = authoring.amended_fact(fact, "Otherwise.", "", None) if decision == "amend" else None
                desk.judge(entry, "accept", name)
                desk.judge(entry, decision, name, replacement=new)
        desk.judge(entry, "reject", "A student", practice=True)
        desk.judge(entry, "accept", "The editor", adjudicates=True)
    assert agreement(desk.home) == (pytest.approx(0.691, abs=5e-4), 12, 3)


def test_accept_reject_and_undo(desk, bhashya):
    reading = desk.read()
    run, fact = reading.run.id, desk.fact(reading).item

    def state():
        standings = {row["id"]: row["standing"] for row in bhashya("kg", "facts", "--json").json}
        return standings.get(fact.id), bhashya("runs", "show", run, "--json").json["stale"]

    bhashya("audit", "accept", fact.label.lower(), "--run", run, "--by", "Ada")
    assert state() == ("accepted", False)
    rejected = bhashya("audit", "reject", fact.id, "--run", run, "--by", "ada", "--note", "No.", "--json").json
    assert state() == (None, True)
    assert rejected["stale_runs"] == [run]
    assert "Only ada" in bhashya("audit", "undo", rejected["verdict"], "--by", "Ben").error
    undoing = bhashya("audit", "undo", rejected["verdict"], "--by", "Ada", "--json").json["verdict"]
    assert state() == ("accepted", False)
    for words, arguments in {
        "undone already": ("undo", rejected["verdict"], "--by", "Ada"),
        "itself an undo": ("undo", undoing, "--by", "Ada"),
        "no verdict": ("undo", "nothing", "--by", "Ada"),
        "no run": ("accept", fact.id, "--run", "nothing", "--by", "Ada"),
        "has no fact": ("accept", "F99", "--run", run, "--by", "Ada"),
        "reviewer's name": ("accept", fact.id, "--run", run, "--by", " "),
    }.items():
        assert words in bhashya("audit", *arguments).error
    listed = bhashya("audit", "list", "--json").json
    assert [(row["decision"], row["note"], row["undone"]) for row in listed] == [
        ("accept", "", False),
        ("reject", "No.", True),
        ("undo", "", False),
    ]


@pytest.fixture
def exported(desk, bhashya):
    reading = desk.read()
    fact, storm, dispute = desk.fact(reading), desk.storm(reading), desk.dispute(reading)
    desk.undo(desk.judge(fact, "reject", note="ভুল"))
    desk.judge(fact, "amend", replacement=authoring.amended_fact(fact.judged, "He left.", "1907", None))
    desk.judge(storm, "accept", "Ben")
    desk.judge(dispute, "amend", replacement=authoring.settlement(reading, dispute.judged, "both", "Both."))
    desk.put(reading, authoring.new_fact(desk.home, reading, "unit", "It was sung.", "", Source(title="A letter")))
    assert bhashya("kg", "export", "graph.json", "--json").json["verdicts"] == 6
    return json.loads(Path("graph.json").read_text("utf-8"))


def test_a_round_trip_loses_nothing_and_a_second_import_adds_nothing(exported, bhashya, monkeypatch, tmp_path):
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "other"))
    assert bhashya("kg", "import", "graph.json", "--json").json["verdicts"] == 6
    assert bhashya("kg", "import", "graph.json").out == "Added nothing.\n"
    bhashya("kg", "export", "again.json")
    assert Path("again.json").read_bytes() == Path("graph.json").read_bytes()


def test_a_file_cannot_give_a_standing(exported, tmp_path):
    new = exported["facts"][0] | {"claim": "Forged.", "compiled_by": "scholar", "supersedes": ["fact-1"]}
    facts = [fact | {"standing": "accepted", "reviewers": ["Ada"]} for fact in (*exported["facts"], new)]
    home = Home(Settings(home=tmp_path / "other"))
    import_graph(home, read_graph(json.dumps(exported | {"facts": facts, "verdicts": []}).encode(), "forged.json"))
    held = all_facts(home).values()
    assert {(fact.standing, fact.reviewers, fact.supersedes) for fact in held} == {("unreviewed", (), ())}
    assert [fact.compiled_by for fact in held if fact.claim == "Forged."] == ["import"]


def test_a_bad_file_is_refused_in_a_sentence_and_changes_nothing(exported, bhashya, monkeypatch, tmp_path):
    verdicts, fact = exported["verdicts"], exported["facts"][0]
    rejection, undoing, amendment, observed = verdicts[:4]
    wordless = {"section": "x", "observation": observed["item"]["observation"] | {"excerpts": []}}
    bad = [
        ("not valid JSON", ""),
        ("not valid JSON", json.dumps(exported)[:-50]),
        ("not a Bhashya graph file", "[]"),
        ("version", {"version": 2}),
        ("facts 1 date", {"facts": [fact | {"date": "last spring"}]}),
        ("facts 1 sources", {"facts": [fact | {"sources": []}]}),
        ("odd key", {"odd\nkey": 1}),
        ("'nobody'", {"facts": [fact | {"subject": "nobody"}]}),
        ("Unicode", {"facts": [fact, fact | {"view_of": "\ud800"}]}),
        ("differs", {"verdicts": [*verdicts, rejection | {"note": "Changed."}]}),
        ("undoes no earlier", {"verdicts": [undoing]}),
        ("undoes no earlier", {"verdicts": [rejection, undoing | {"reviewer": "Ben"}]}),
        ("undoes no earlier", {"verdicts": [rejection, undoing | {"item": observed["item"]}]}),
        ("own words", {"verdicts": [amendment | {"replacement": amendment["item"]}]}),
        ("same kind", {"verdicts": [observed | {"decision": "amend", "replacement": amendment["replacement"]}]}),
        ("must quote", {"verdicts": [observed | {"item": wordless}]}),
        ("verdicts 1 time", {"verdicts": [observed | {"time": "9999-12-31T23:59:59.9999Z"}]}),
    ]
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "other"))
    home = Home(Settings(home=tmp_path / "other"))
    before = export_graph(home)
    for words, change in bad:
        Path("bad.json").write_text(change if isinstance(change, str) else json.dumps(exported | change))
        assert words in bhashya("kg", "import", "bad.json").error
    assert "Cannot read" in bhashya("kg", "import", "missing.json").error
    assert ".json" in bhashya("kg", "export", "graph.xml").error
    assert export_graph(home) == before


def test_a_refused_file_does_not_leave_a_new_home_without_its_pack(exported, tmp_path):
    home = Home(Settings(home=tmp_path / "other"))
    with pytest.raises(InputError):
        import_graph(home, read_graph(json.dumps(exported | {"verdicts": exported["verdicts"][1:]}).encode(), "a.json"))
    assert all_facts(home)


def test_a_verdicts_time_is_told_in_words(desk):
    item, time = entries(desk.home, desk.read())[0].judged, datetime(2027, 1, 4, 9, 5).astimezone()
    verdict = Verdict(id="v", time=time, reviewer="Ada", item=item, decision="accept")
    assert verdict.summary == "Ada accepted, 4 January 2027, 09:05"
