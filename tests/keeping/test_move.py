"""Moving a personal home into a team's."""

import shutil
from contextlib import closing

import pytest

from bhashya.audit import judging
from bhashya.audit.queues import Reviewer, entries
from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.keeping import joining
from bhashya.keeping.moving import move
from bhashya.keeping.tables import tables_of
from bhashya.runs import runner
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from bhashya.storage.migrations import MIGRATIONS
from tests.homes.living import load, settings_of, songs, write_pack
from tests.homes.showing import shown
from tests.keeping.places import alone_or_in_a_team
from tests.readings import command, finish

pytestmark = pytest.mark.sqlite  # each test chooses its own databases

PRIVATE = {"drafts": None, "previews": {}}


def rows(home):
    return [list(table.pages(home.database)) for table in tables_of(MIGRATIONS).values()], home.store.notes()


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_move_answers_for_every_table():
    assert sorted(name for names in joining.STEPS.values() for name in names) == sorted(tables_of(MIGRATIONS))


@alone_or_in_a_team
def test_all_arrives_once_and_the_personal_home_is_untouched(lived, anywhere, shows, kept_backup):
    before = files(lived.home)
    moved = move(lived.home, anywhere)
    assert files(lived.home) == before
    assert (moved.added["works"], moved.added["runs"], moved.added["verdicts"]) == (2, 5, len(shows["verdicts"]))
    assert ["private" in conflict for conflict in moved.conflicts] == [True]
    with closing(Home(anywhere)) as team:
        assert shown(team) == shows | PRIVATE
        once = rows(team)
        again = move(kept_backup, anywhere)
        assert (again.summary, again.conflicts) == ("There was nothing new to add.", moved.conflicts)
        assert rows(team) == once


@pytest.mark.slow
@alone_or_in_a_team
def test_a_name_becomes_the_address_that_its_owner_signs_in_with(lived, anywhere, shows):
    served = anywhere.model_copy(update={"oidc_issuer": "https://id.example.edu"})
    others = ["Ada=Ada", "Cy=cy@example.edu", "Eli=eli@example.edu"]
    for pairs, words in (([], "address of “Ben”"), (["Ben=b"], "must be"), (["Bob=b@example.edu"], "is by Bob")):
        with pytest.raises(InputError, match=words):
            move(lived.home, served, [*others, *pairs])
    assert move(lived.home, served, [*others, "ben = Ben@Example.edu"]).added["works"] == 2
    with closing(Home(lived)) as own:
        later = judging.undo(own, "Ben", own.ledger.last_by("Ben", False).id)
    with pytest.raises(InputError, match="cannot rename"):
        move(lived.home, served, ["Ada=ada@example.edu"])
    assert move(lived.home, served).summary == "Added 1 verdict."
    with closing(Home(anywhere)) as team:
        assert {v.reviewer for v in team.ledger.all()} == {
            "Ada",
            "ben@example.edu",
            "cy@example.edu",
            "eli@example.edu",
        }
        assert team.ledger.get(later.id).reviewer == "ben@example.edu"
        moved = team.ledger.last_by("ben@example.edu", False)
        assert judging.undo(team, "ben@example.edu", moved.id).undoes in shows["verdicts"]


@pytest.mark.slow
@alone_or_in_a_team
def test_two_scholars_join_and_their_differences_are_reported(lived, anywhere, shows, tmp_path):
    write_pack(tmp_path / "dee")
    with closing(Home(hers := settings_of(tmp_path / "dee"))) as dee:
        work = dee.library.add(songs(title="Songs of Tarn", language="en"), "songs")
        dee.families.change("storm", add=["squally"])
        dee.families.change("passage", add=["strait"])
        load(dee, "subject,relation,object,source,aliases\nOdo Marsh,knew,Meg,A Diary,Old Odo\n")
        reading = finish(dee, runner.start(dee, hers, work.id, 1))
        found = entries(dee, reading)
        left = next(entry for entry in found if "left Tarn" in entry.judged.text)
        judging.judge(dee, Reviewer("Dee"), left, "accept")
        assert not Reading.load(dee, reading.run.id).stale
    assert move(hers.home, anywhere).conflicts == []
    said = "\n".join(move(lived.home, anywhere).conflicts)
    assert "title (yours “Tarn Songs”, the team's “Songs of Tarn”)" in said
    assert "“ferry” lacks strait" in said
    assert "“storm” lacks scud" in said
    assert "“Odo Marsh” keeps the team's aliases" in said
    with closing(Home(anywhere)) as team:
        now = shown(team)
    assert now["facts"][left.judged.key][2:] == ["contested", ["Ada", "Dee"]]
    assert now["runs"][reading.run.id]["stale"][left.judged.key] == "contested"
    assert set(now["runs"]) == {*shows["runs"], reading.run.id}
    assert now["families"]["ferry"] == [["ferry"], []]
    open_items = {key for key, _ in shows["inbox"][0]} | {
        e.judged.key for e in found if e.judged.kind != "contradiction"
    }
    judged = {key for key, (standing, *_) in now["rulings"].items() if standing != "unreviewed"}
    assert {key for key, _ in now["inbox"][0]} == open_items - judged


@pytest.mark.parametrize("in_team_too", [False, True])
@pytest.mark.slow
def test_a_run_that_went_on_since_the_last_move(lived, home, in_team_too):
    write_pack(home)
    move(lived.home, team := settings_of(home))
    for settings in [lived, team][: 1 + in_team_too]:
        with closing(Home(settings)) as opened:
            (paused,) = [run.id for run in opened.runs.recent() if run.status == "paused"]
            last = finish(opened, runner.resume(opened, settings, paused))
    moved = move(lived.home, team)
    assert (moved.added["runs"], any(paused in said for said in moved.conflicts)) == (not in_team_too, in_team_too)
    now = Reading.load(Home(team), paused)
    assert (now.run.status, now.events) == ("done", last.events)


@pytest.mark.slow
def test_a_move_that_was_cut_short_is_completed_by_the_next(lived, home, shows, monkeypatch):
    write_pack(home)
    copy = joining.Joint.copy

    def failing(joint, name, *which):
        if name == "holdings" and joint.added["runs"] == 2:
            raise StorageError("The connection was lost.")
        return copy(joint, name, *which)

    with monkeypatch.context() as patch, pytest.raises(StorageError):  # noqa: PT012
        patch.setattr(joining.Joint, "copy", failing)
        move(lived.home, settings_of(home))
    assert move(lived.home, settings_of(home)).added["runs"] == 3
    assert shown(Home(settings_of(home))) == shows | PRIVATE


def test_a_pack_that_the_team_lacks_is_reported(lived, home):
    assert any("BHASHYA_PACKS" in said for said in move(lived.home, Settings(home=home, packs="none")).conflicts)


def test_a_graph_that_is_elsewhere_is_reported(lived, home):
    (lived.home / "graph.db").unlink()
    assert "holds no graph" in move(lived.home, Settings(home=home, packs="none")).conflicts[0]


def test_what_cannot_be_moved_is_named(lived, home, tmp_path, capsys):
    assert "BHASHYA_DATABASE_URL" in command(capsys, "team", "move").error
    with pytest.raises(InputError, match="not a personal home"):
        move(tmp_path, Settings(home=home))
    (lived.home / ".env").write_text("NEO4J_URI=bolt://127.0.0.1:1\n")
    with pytest.raises(InputError, match="is in Neo4j"):
        move(lived.home, Settings(home=home))
    assert not home.exists()


@pytest.mark.postgres
def test_the_command_moves_the_home_that_the_settings_name(lived, home, postgres, capsys):
    shutil.copytree(lived.home, home)
    before = files(home)
    assert command(capsys, "team", "move", "--json").json["added"]["runs"] == 5
    assert files(home).items() >= before.items()
    assert len(command(capsys, "runs", "list", "--json").json) == 5
