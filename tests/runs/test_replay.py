"""A replay rests on the record alone."""

import json

import pytest

from bhashya.home import Home
from bhashya.runs import runner
from bhashya.runs.diff import diff
from bhashya.runs.output import reading_json
from bhashya.settings import Settings
from tests.fake_reader import honest
from tests.readings import SONG, command, finish, read, resume
from tests.runs.correcting import judge
from tests.servers import ModelServer, wrong_key


def sql(folder, statement, *parameters):
    return Home(Settings(home=folder)).database.query(statement, *parameters)


def assert_replays(folder, original):
    """With no key."""
    home = Home(Settings(home=folder))
    replay = finish(home, runner.replay(home, Settings(home=folder), original.run.id))
    assert replay.run.status == "done", replay.run.error
    assert reading_json(replay)["analysis"] == reading_json(original)["analysis"] != ""
    assert diff(home, original, replay).same
    return replay


@pytest.mark.parametrize("providers", [(), ("groq",)], ids=["built-in", "model"])
def test_a_replay_needs_no_key_library_or_graph(home, capsys, monkeypatch, providers):
    original, _ = read(home, providers=providers)
    analysis = command(capsys, "runs", "show", original.run.id, "--json").json["analysis"]
    judge(Home(Settings(home=home)), original, original.state.facts[0], "reject")
    for table in ("sections", "works"):
        sql(home, f"DELETE FROM {table}")
    monkeypatch.setenv("BHASHYA_PACKS", "none")
    replay = command(capsys, "runs", "replay", original.run.id, "--json").json
    assert (replay["analysis"], replay["replay_of"]) == (analysis, original.run.id)
    assert command(capsys, "runs", "diff", original.run.id, replay["run"]).out == "There are no differences.\n"


def test_a_replay_adds_nothing_to_the_inbox_and_can_be_replayed(home):
    original, _ = read(home)
    reliance = Home(Settings(home=home)).reliance
    inbox = reliance.inbox("Ana", only_own=False, limit=1000)
    assert_replays(home, assert_replays(home, original))
    assert reliance.inbox("Ana", only_own=False, limit=1000) == inbox != ([], 0)


def test_a_tampered_record_names_the_first_step_that_differs(home, capsys):
    original, _ = read(home)
    call = next(event for event in original.events if event.type == "call" and event.key.startswith("2:critique"))
    tampered = json.dumps(call.data).replace("among public events", "among other things")
    sql(home, "UPDATE events SET data = ? WHERE seq = ?", tampered, call.seq)
    result = command(capsys, "runs", "replay", original.run.id)
    assert result.code == 1
    assert result.err.splitlines()[-1].startswith("The replay first differs at step 2 (critique), ")


def test_a_run_that_paused_for_a_correction_replays_without_pausing(home, capsys):
    command(capsys, "library", "get", "sample")
    stored = Home(settings := Settings(home=home))
    paused = finish(stored, runner.start(stored, settings, SONG, 1, pause=True))
    assert "only a finished run" in command(capsys, "runs", "replay", paused.run.id).error
    judge(stored, paused, paused.state.facts[0], "reject")
    resumed = resume(settings, paused.run.id)
    assert paused.state.facts[0].id not in resumed.items
    assert_replays(home, resumed)


@pytest.mark.parametrize("fault", ["not JSON", wrong_key()], ids=["unusable", "refused"])
def test_a_run_that_once_failed_replays(home, fault):
    failed, _ = read(home, lambda request: fault if request.schema_name == "Critique" else honest(request))
    assert failed.run.status == "failed"
    with ModelServer(honest) as server:
        resumed = resume(server.settings(home, "groq"), failed.run.id)
    assert_replays(home, resumed)
