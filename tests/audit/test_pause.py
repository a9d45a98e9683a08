"""A run that waits for the scholar before it writes."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bhashya.audit import authoring, curating
from bhashya.audit.queues import Reviewer, entries
from bhashya.records.dates import Source
from tests.audit.desk import WITHDRAWAL, own, text_of
from tests.readings import nodes


@pytest.mark.sqlite
def test_the_pause_is_an_interrupt_and_changes_nothing_by_itself(either, home):
    paused = either.read(pause=True)
    assert "synthesis" not in nodes(paused)
    with closing(sqlite3.connect(home / "checkpoints" / f"{paused.run.id}.db")) as db:
        assert ("__interrupt__",) in db.execute("SELECT channel FROM writes").fetchall()
    done = either.resume(paused)
    assert nodes(done)[-2:] == ["audit", "synthesis"]
    assert text_of(done) == text_of(either.read())


@pytest.mark.slow
@pytest.mark.parametrize("checkpoint", ["kept", "deleted"])
@pytest.mark.sqlite
def test_another_process_resumes_without_what_was_rejected(model_desk, home, monkeypatch, checkpoint):
    desk, paused = model_desk, model_desk.read(pause=True)
    desk.judge(desk.fact(paused), "reject")
    for path in (home / "checkpoints").iterdir() if checkpoint == "deleted" else []:
        path.unlink()
    for name, value in desk.server.env("groq").items():
        monkeypatch.setenv(name, value)
    asked = len(desk.server.requests)
    command = [sys.executable, "-m", "bhashya", "runs", "resume", paused.run.id, "--json"]
    done = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (done["status"], done["stale"], len(desk.server.requests)) == ("done", False, asked + 1)
    assert WITHDRAWAL not in desk.last_prompt() + json.dumps(done["facts"])


def test_what_is_rejected_and_what_rests_on_it_never_reach_the_writing(either):
    paused = either.read(pause=True)
    storm, dispute = either.storm(paused), either.dispute(paused)
    resting = [claim for claim in paused.state.draft if storm.item.id in claim.cites]
    rejected = [storm, *(entry for entry in entries(either.home, paused) if entry.judged.fact)]
    for entry in rejected:
        either.judge(entry, "reject")
    done = either.resume(paused)
    assert resting
    assert done.state.claims
    assert not {item.id for item in (*resting, dispute.item, *(entry.item for entry in rejected))} & set(done.items)
    said = text_of(done) + (either.last_prompt() if either.server else "")
    assert not [words for words in (*(e.judged.text for e in rejected), *(c.text for c in resting)) if words in said]
    assert text_of(either.replay(done)) == text_of(done)


def test_a_reading_with_everything_rejected_still_ends(either):
    paused = either.read(pause=True)
    for entry in entries(either.home, paused):
        either.judge(entry, "reject")
    done = either.resume(paused)
    assert (done.state.observations, done.state.facts, done.state.contradictions) == ((), (), ())
    assert done.outcome != "passed"


@pytest.mark.parametrize("whose", ["the model's", "a scholar's"])
def test_a_reopened_contradiction_never_passes_the_gate(model_desk, whose):
    desk = model_desk
    desk.settings = desk.settings.model_copy(update={"threshold": 0.65})
    first = desk.read()
    assert first.exit_reason == "quality_gate"
    if whose == "a scholar's":
        entry = desk.dispute(first)
        desk.judge(entry, "amend", replacement=authoring.settlement(first, entry.judged, "a", "It is private."))
    paused = desk.read(pause=True)
    entry = desk.dispute(paused)
    desk.judge(entry, "reject")
    done = desk.resume(paused)
    assert (done.logged.open_contradictions[0].id, done.outcome) == (entry.item.id, "unfinished")
    assert entry.item.resolution.text not in desk.last_prompt()


def test_what_the_scholar_adds_and_amends_reaches_the_writing(either):
    paused = either.read(pause=True)
    storm, fact = either.storm(paused), either.fact(paused)
    moved = authoring.amended_fact(fact.judged, "He withdrew in 1917.", "1917", None)
    dreaded = authoring.amended_observation(paused, storm.judged, "It is dreaded too.", "ambiguous")
    either.judge(fact, "amend", replacement=moved)
    either.judge(storm, "amend", replacement=dreaded)
    added = [
        authoring.new_fact(either.home, paused, "unit", "It was sung at sea.", "", Source(title="A letter")),
        authoring.new_observation(paused, 0, 4, "summons", "It begins by calling.", "unmarked"),
        authoring.new_contradiction(paused, *paused.state.observations[:2], "Can both hold?"),
    ]
    for judged in added:
        either.put(paused, judged)
    done = either.resume(paused)
    said = either.last_prompt() if either.server else text_of(done)
    assert [judged.text for judged in (moved, dreaded, *added) if judged.text not in said] == []
    assert WITHDRAWAL not in said
    assert not [claim for claim in done.state.draft if storm.item.id in claim.cites]
    assert (done.items[moved.key].bearing, done.items[moved.key].points) == ("later", 0)


def test_findings_undone_during_the_pause_are_taken_out(either):
    first = either.read()
    fact = either.fact(first)
    raised = authoring.new_contradiction(first, *first.state.observations[:2], "Can both hold?")
    verdicts = [
        either.judge(either.storm(first), "accept"),
        either.judge(either.dispute(first), "accept"),
        either.judge(fact, "amend", replacement=authoring.amended_fact(fact.judged, "He left.", "1907", None)),
        either.put(first, authoring.new_observation(first, 0, 4, "summons", "It begins by calling.", "unmarked")),
        either.judge(own(first, raised), "add"),
    ]
    paused = either.read(pause=True)
    for verdict in verdicts:
        either.undo(verdict)
    done = either.resume(paused)
    assert "Ada" not in done.logged.model_dump_json()
    assert fact.item.id in done.items


def test_a_finding_from_another_unit_can_be_rejected_during_the_pause(model_desk):
    desk = model_desk
    storm = desk.entry(desk.read(3), lambda judged: judged.observation and judged.observation.motif == "storm")
    desk.judge(storm, "accept")
    paused = desk.read(1, pause=True)
    assert storm.item.id in paused.items
    desk.judge(storm, "reject")
    assert storm.item.id not in desk.resume(paused).items


def test_a_correction_of_the_relation_takes_the_old_facts_place(either):
    paused = either.read(pause=True)
    old = either.fact(paused).judged.fact
    subject, other = (either.home.graph.entities([end])[0] for end in old.ends)
    draft = curating.Draft(subject, "left", other, "He left the movement.", old.date)
    new = curating.correct(either.home, Reviewer("Ada"), old, draft).replacement
    assert {old.id, new.key} & set(either.resume(paused).items) == {new.key}
