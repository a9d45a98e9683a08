"""Backing up, and restoring."""

import gzip
import io
import random
import subprocess
import sys
from contextlib import closing

import pytest

from bhashya.audit import curating
from bhashya.audit.proposals import waiting
from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.keeping import archive, backup, restoring, staging, tables
from bhashya.keeping.backup import back_up
from bhashya.keeping.restoring import restore
from bhashya.knowledge import bulk
from bhashya.runs import runner
from bhashya.settings import Settings, load_settings
from bhashya.storage.migrations import MIGRATIONS
from tests.books import shelve
from tests.homes.living import BEN, load, settings_of
from tests.homes.showing import shown
from tests.keeping.places import alone_or_in_a_team, on_every_pair
from tests.readings import command, finish

pytestmark = pytest.mark.sqlite  # each test chooses its own databases


def shown_by(settings):
    with closing(Home(settings)) as home:
        return shown(home)


def stock(settings):
    shelve(settings, ["An older poem."])[0].close()
    with closing(Home(settings)) as home:
        load(home, "subject,relation,object,source\nOld Tom,knew,Old Meg,A Diary\n")
    return shown_by(settings)


def rewritten(source, path, change=lambda entries: entries, **header):
    with source.open("rb") as old, path.open("wb") as new:
        found, entries = archive.read(old, "old")
        archive.write(new, found.model_copy(update=header), change(entries))
    return path


@on_every_pair
def test_a_home_goes_to_any_back_end_and_comes_back_the_same(lived, anywhere, shows, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "PAGE", 3)
    back_up(lived, first := tmp_path / "first")
    restore(anywhere, first)
    assert shown_by(anywhere) == shows
    back_up(anywhere, second := tmp_path / "second")
    restore(again := settings_of(tmp_path / "again"), second)
    assert shown_by(again) == shows
    with closing(Home(lived)) as one, closing(Home(again)) as other:
        for table in tables.tables_of(MIGRATIONS).values():
            assert list(table.pages(one.database)) == list(table.pages(other.database))


@pytest.mark.slow
def test_the_commands_say_what_is_kept_and_keep_no_key(lived, home, tmp_path, capsys, monkeypatch):
    (lived.home / ".env").write_text(f"GROQ_API_KEY=gsk_never_copied\nBHASHYA_PACKS={lived.packs}\n")
    file = tmp_path / "kept.bhashya"
    assert "nothing to back up" in command(capsys, "backup", file).error
    with monkeypatch.context() as patch:
        patch.setenv("BHASHYA_HOME", str(lived.home))
        assert "not written over" in command(capsys, "backup", lived.home / ".env").error
        said = command(capsys, "backup", file).out
    assert "2 works, 5 runs" in said
    assert "no keys" in said
    assert b"gsk_never" not in gzip.decompress(file.read_bytes())
    assert f"name {home / 'packs' / 'varga'} in BHASHYA_PACKS" in command(capsys, "restore", file).out
    assert "--replace" in command(capsys, "restore", file).error


@pytest.mark.slow
@alone_or_in_a_team
def test_what_is_written_during_a_backup_does_not_wait_and_is_not_half_kept(
    anywhere, kept_backup, shows, tmp_path, monkeypatch
):
    restore(anywhere, kept_backup)
    with closing(Home(anywhere)) as busy:
        (paused,) = [run.id for run in busy.runs.recent() if run.status == "paused"]
        lock = busy.runs.own(paused)
        busy.runs.set_status(paused, "running")
        read_graph = backup._graph

        def meanwhile(store):
            curating.decide(busy, BEN, waiting(busy)[0].fact, "accept")
            busy.families.change("late", add=["tardy"])
            yield from read_graph(store)

        monkeypatch.setattr(backup, "_graph", meanwhile)
        back_up(anywhere, file := tmp_path / "kept")
        lock.release()
    restore(again := settings_of(tmp_path / "again"), file)
    shows["runs"][paused]["plan"][2] = "interrupted"
    assert shown(home := Home(again)) == shows
    assert finish(home, runner.resume(home, again, paused)).run.status == "done"


@pytest.mark.slow
def test_an_import_during_a_backup_is_not_kept_in_part(lived, tmp_path, monkeypatch):
    rows = "subject,relation,object,date,source\n" + "".join(f"A,knew,B,{year},X\n" for year in (1700, 1990))
    read_graph, pending = backup._graph, [rows]

    def meanwhile(store):
        yield next(entries := read_graph(store))
        if pending:
            load(Home(lived), pending.pop())
        yield from entries

    monkeypatch.setattr(backup, "_graph", meanwhile)
    monkeypatch.setattr(bulk, "BATCH", 2)
    back_up(lived, tmp_path / "kept")
    restore(again := settings_of(tmp_path / "again"), tmp_path / "kept")
    assert shown_by(again)["facts"] == shown_by(lived)["facts"]


def test_a_failed_backup_leaves_the_last_one(lived, tmp_path, monkeypatch):
    (folder := tmp_path / "backups").mkdir()
    back_up(lived, file := folder / "kept")
    before = file.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup.os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        back_up(lived, file)
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


def test_any_cut_or_changed_byte_is_refused(kept_backup):
    data, chance = kept_backup.read_bytes(), random.Random(1)
    places = [len(data) - 1, len(data) - 8, *chance.sample(range(10, len(data) - 12), 40)]  # the first ten label it
    spoilt = [data[:at] for at in (0, *places)] + [data[:at] + bytes([data[at] ^ 85]) + data[at + 1 :] for at in places]
    text = gzip.decompress(data)
    spoilt += [gzip.compress(text.replace(b"Ada", b"Eve")), gzip.compress(text[: text.rindex(b"{")]), data + data]
    for each in spoilt:
        with pytest.raises(InputError, match="damaged"):
            archive.read(io.BytesIO(each), "it")


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ({"version": archive.FORMAT + 1}, "newer"),
        ({"migrations": len(MIGRATIONS) + 1}, "newer"),
        ({"change": lambda entries: [*entries, ["row", "unknown", [1]]]}, "refused"),
        ({"change": lambda entries: [*entries, ["row", "drafts", ["short"]]]}, "refused"),
        ({"change": lambda entries: [*entries, ["pack", "../outside.toml", ""]]}, "refused"),
        ({"change": lambda entries: [*entries, ["pack", ".env", ""]]}, "refused"),
    ],
)
def test_a_backup_that_cannot_be_used_changes_nothing(lived, kept_backup, tmp_path, how, said):
    before = {path: path.read_bytes() for path in lived.home.glob("*.db")}
    with pytest.raises(InputError, match=said):
        restore(lived, rewritten(kept_backup, tmp_path / "odd", **how), replace=True)
    assert {path: path.read_bytes() for path in lived.home.glob("*.db")} == before
    assert {path.name for path in lived.home.iterdir()} == {"bhashya.db", "graph.db", "packs", "locks"}


@pytest.mark.slow
def test_an_older_backup_is_migrated(kept_backup, home, monkeypatch):
    later = (*MIGRATIONS, "CREATE TABLE later (id TEXT PRIMARY KEY); INSERT INTO later SELECT id FROM works")
    for module in ("home", "keeping.archive", "keeping.staging", "keeping.restoring"):
        monkeypatch.setattr(f"bhashya.{module}.MIGRATIONS", later)
    restore(settings_of(home), kept_backup)
    assert len(Home(settings_of(home)).database.query("SELECT id FROM later")) == 2


@pytest.mark.slow
@on_every_pair
def test_what_is_replaced_is_set_aside(anywhere, kept_backup, shows, tmp_path):
    before = stock(anywhere)
    with pytest.raises(InputError, match="not empty"):
        restore(anywhere, kept_backup)
    assert shown_by(anywhere) == before
    (pack := anywhere.home / "packs/varga/entities.toml").write_text(edited := pack.read_text() + "# Mine.\n")
    aside = restore(anywhere, kept_backup, replace=True).aside
    assert shown_by(anywhere) == shows
    assert (aside / "packs/varga/entities.toml").read_text() == edited
    if anywhere.database_url or anywhere.neo4j_uri:
        restore(settings_of(tmp_path / "old"), aside / "before.bhashya")
        aside = tmp_path / "old"
    assert shown_by(settings_of(aside)) == before


@pytest.mark.slow
def test_a_damaged_home_can_be_replaced(lived, kept_backup, shows):
    (lived.home / "bhashya.db").write_bytes(ruin := b"ruined" * 999)
    with pytest.raises(StorageError, match="--replace"):
        restore(lived, kept_backup)
    assert (restore(lived, kept_backup, replace=True).aside / "bhashya.db").read_bytes() == ruin
    assert shown_by(lived) == shows


@pytest.mark.slow
def test_a_home_that_is_open_is_not_replaced(lived, kept_backup):
    with closing(Home(lived)), pytest.raises(InputError, match="in use"):
        restore(lived, kept_backup, replace=True)


@pytest.mark.slow
@alone_or_in_a_team
def test_a_restore_that_fails_midway_shuts_the_home_until_it_is_repeated(anywhere, kept_backup, shows, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    stock(anywhere)
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "write_file", full)
        with pytest.raises(StorageError, match="No space left"):
            restore(anywhere, kept_backup, replace=True)
    with pytest.raises(StorageError, match="has not finished"):
        Home(anywhere)
    if anywhere.neo4j_uri:
        with pytest.raises(InputError, match="another NEO4J_URI"):
            restore(anywhere.model_copy(update={"neo4j_uri": None}), kept_backup)
    restore(anywhere, kept_backup)
    assert shown_by(anywhere) == shows


_DYING = """
import os, sys
from pathlib import Path
from bhashya.keeping import restoring
from bhashya.settings import Settings
left = [int(sys.argv[3])]
def watch(event, arguments):
    if event == "os.rename":
        left[0] -= 1
        if left[0] < 0:
            os._exit(9)
sys.addaudithook(watch)
restoring.restore(Settings(home=Path(sys.argv[1])), Path(sys.argv[2]), replace=True)
"""


@pytest.mark.slow
@pytest.mark.parametrize("renames", range(3))
def test_a_killed_restore_leaves_the_old_home_or_a_shut_one(home, kept_backup, shows, renames):
    before = stock(old := Settings(home=home, packs="none"))
    assert subprocess.run([sys.executable, "-B", "-c", _DYING, home, kept_backup, str(renames)]).returncode == 9
    if renames:
        with pytest.raises(StorageError, match="has not finished"):
            Home(old)
        (aside,) = home.glob("replaced-*")
        assert (aside / staging.DATABASE).exists()
        old = Settings(home=aside, packs="none")
    assert shown_by(old) == before
    restore(settings_of(home), kept_backup, replace=not renames)
    assert shown_by(settings_of(home)) == shows


@pytest.mark.postgres
def test_a_team_is_not_restored_under_an_idle_machine_or_worker(postgres, postgres_server, kept_backup, tmp_path):
    settings, name = load_settings(), postgres.rpartition("/")[2]
    before = stock(settings)
    with closing(Home(settings.model_copy(update={"home": tmp_path / "elsewhere"}))) as other:
        other.runs.queue.add("run", "of-the-old-home")
        with pytest.raises(InputError, match="on every machine"):
            restore(settings, kept_backup, replace=True)
    ((worker,),) = postgres_server.execute("SELECT * FROM procrastinate_register_worker_v1()", name)
    with pytest.raises(InputError, match="on every machine"):
        restore(settings, kept_backup, replace=True)
    assert (shown_by(settings), list(settings.home.glob("replaced-*"))) == (before, [])
    postgres_server.execute(f"SELECT procrastinate_unregister_worker_v1({worker})", name)
    restore(settings, kept_backup, replace=True)
    assert postgres_server.execute("SELECT id FROM procrastinate_jobs", name) == []
