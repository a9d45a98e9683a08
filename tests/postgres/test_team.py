"""Several machines, each with its own folder, on one database that sometimes fails."""

import subprocess
import sys
from contextlib import suppress

import pytest
from pydantic import SecretStr

from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.runs import planning
from bhashya.settings import load_settings
from tests.audit.desk import Desk, all_facts, book
from tests.postgres.server import PASSWORD
from tests.postgres.switch import without_workers
from tests.postgres.test_database import OPEN, PUT, at_once
from tests.readings import command

pytestmark = pytest.mark.postgres


@pytest.fixture
def machine(postgres, tmp_path):
    def opened(name):
        desk = Desk(load_settings().model_copy(update={"home": tmp_path / name}))
        without_workers(desk.home)
        return desk

    return opened


def new_run(desk):
    run, lock = desk.home.runs.create(planning.plan_for(desk.settings, desk.home.library.work(desk.work), "", True))
    return run.id, lock


def checkpoints(home):
    tables = "checkpoints", "checkpoint_blobs", "checkpoint_writes"
    return sum(home.database.query(f"SELECT count(*) FROM {table}")[0][0] for table in tables)


def refusal(work, *arguments):
    with pytest.raises(StorageError) as raised:
        work(*arguments)
    sentence = str(raised.value)
    assert sentence.isprintable()
    assert ". " not in sentence
    assert PASSWORD not in sentence
    return sentence


def test_a_run_paused_on_one_machine_ends_on_another_and_leaves_no_checkpoint(machine):
    here, there = machine("here"), machine("there")
    paused, other = at_once(lambda desk: desk.read(pause=desk is here), [here, there])
    assert checkpoints(there.home)
    assert [c.text for c in there.resume(paused).state.claims] == [c.text for c in other.state.claims]
    assert not checkpoints(here.home)
    assert not [*here.home.folder.glob("bhashya.db"), *here.home.folder.glob("checkpoints")]


def test_verdicts_given_at_once_are_all_numbered_and_ruled_on(machine):
    desks = [machine("here"), machine("there")]
    entry = desks[0].fact(desks[0].read())
    at_once(lambda n: desks[n % 2].judge(entry, "accept", by=f"Reader {n}"), range(24))
    for desk in desks:
        assert desk.home.ledger.size() == 24
        assert len(all_facts(desk.home)[entry.judged.key].reviewers) == 24


@pytest.mark.neo4j
def test_machines_write_to_neo4j_under_one_name(machine, neo4j):
    here, there = machine("here"), machine("there")
    here.home.write_back()  # a new server is slow to take the packs
    entry = here.fact(here.read())
    here.judge(entry, "reject")
    assert all_facts(there.home)[entry.judged.key].standing == "rejected"
    store = there.home.graph.store
    assert [name for name in store.notes() if name.startswith("home_")] == [f"home_{here.home.team}"]
    assert len(store.verdicts_after(0)) == 1


def test_a_scholars_own_verdicts_stay_out_of_the_team(machine):
    own = Desk(machine("here").settings.model_copy(update={"database_url": None}))
    own.judge(own.fact(own.read()), "reject")
    (team := machine("here").home).write_back()
    assert team.ledger.all() == []


def test_parallel_events_are_numbered_and_do_not_wait_for_the_teams_turn(machine):
    here, there = machine("here"), machine("there")
    run, _lock = new_run(here)
    with there.home.transaction():
        at_once(lambda n: here.home.runs.append(run, "started", str(n), {}), range(40))
    assert [event.seq for event in there.home.runs.events(run)] == list(range(1, 41))


def test_many_locks_share_a_connection(machine):
    db = machine("here").home.database
    locks = [db.try_lock(str(n), 0) for n in range(50)]
    assert all(locks)
    assert db.query(
        "SELECT count(DISTINCT pid) FROM pg_locks WHERE locktype = 'advisory' AND pid IN "
        "(SELECT pid FROM pg_stat_activity WHERE datname = current_database())"
    ) == [(1,)]


def test_the_server_watches_for_a_silent_machine(machine):
    sql = "SELECT current_setting('tcp_keepalives_idle'), current_setting('tcp_user_timeout')"
    assert machine("here").home.database.query(sql) == [("10", "25000")]


def test_a_killed_process_frees_its_lock(machine):
    db = machine("here").home.database
    code = f"{OPEN}; held = home.runs.own('job'); print(); input()"
    with subprocess.Popen([sys.executable, "-uc", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert not db.try_lock("job", 0)
        process.kill()
    assert db.try_lock("job", 10)


def test_an_owner_that_lost_its_lock_writes_no_more(machine, postgres_server):
    from bhashya.storage.postgres.checkpoints import RunSaver

    here, there = machine("here"), machine("there")
    run, lost = new_run(here)
    with pytest.raises(InputError, match="still running"):
        there.home.runs.own(run)
    postgres_server.kill()
    postgres_server.start()
    assert there.home.runs.get(run).status == "interrupted"
    taken, (other, _lock) = there.home.runs.own(run), new_run(here)
    assert "resume it" in refusal(here.home.runs.append, run, "started", "stale", {})
    assert "resume it" in refusal(here.home.runs.set_status, run, "failed")
    assert "resume it" in refusal(RunSaver(here.home.database, run).delete_thread, run)
    here.home.runs.append(other, "started", "new", {})
    lost.release()
    there.home.runs.append(run, "started", "theirs", {})
    assert here.home.runs.get(run).status == "running"
    assert [event.key for event in here.home.runs.events(run)] == ["theirs"]
    taken.release()
    assert here.home.runs.get(run).status == "interrupted"


def test_an_outage_is_one_sentence_and_ends_by_itself(machine, postgres_server, capsys):
    home = machine("here").home
    at_once(lambda _: home.database.query("SELECT pg_sleep(0.1)"), range(8))
    home.drafts.put("kept", 1)

    def cut_short():
        with home.transaction():
            home.drafts.put("kept", 2)
            postgres_server.stop()

    assert "connection was lost" in refusal(cut_short)
    for sentence in at_once(lambda _: refusal(home.drafts.get, "kept", 0), range(20)):
        assert "does not answer" in sentence
    assert "does not answer" in refusal(home.runs.own, "job")
    assert "does not answer" in command(capsys, "library", "list").error
    postgres_server.start()
    assert home.drafts.get("kept", 0) == 1
    assert home.runs.own("job")


def test_a_frozen_server_is_given_up_but_a_slow_statement_is_not(machine, postgres_server, monkeypatch):
    monkeypatch.setattr("bhashya.storage.postgres.watchful.KNOCK_SECONDS", 0.2)
    home = machine("here").home
    assert home.database.query("SELECT 1 FROM pg_sleep(0.6)") == [(1,)]
    with postgres_server.frozen():
        for sentence in at_once(refusal, [lambda: home.drafts.put("kept", 1), lambda: home.runs.own("job")]):
            assert "does not answer" in sentence
    home.drafts.put("after", 2)
    assert (home.drafts.get("after", 0), bool(home.runs.own("job"))) == (2, True)


def test_a_failed_step_cannot_pass_for_a_commit(machine):
    db = machine("here").home.database

    def ignore_a_failure():
        with db.transaction(), suppress(StorageError):
            db.many(PUT, [("twice", "")] * 2)

    assert "nothing was stored" in refusal(ignore_a_failure)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (PASSWORD, f"not-{PASSWORD}", "refused the user name or password"),
        (f":{PASSWORD}", "", "refused the user name or password"),
        ("/test_", "/absent_", "does not exist"),
        (PASSWORD, f"a@{PASSWORD}", "must look like"),
        (PASSWORD, f"{PASSWORD}/a", "must look like"),
        (PASSWORD, f"{PASSWORD}%zz", "must look like"),
        (PASSWORD, f"{PASSWORD} a", "must look like"),
    ],
)
def test_a_wrong_address_is_named_without_its_password(postgres, old, new, words):
    settings = load_settings().model_copy(update={"database_url": SecretStr(postgres.replace(old, new))})
    assert words in refusal(Home, settings)


def test_a_newer_database_is_refused(machine):
    db = machine("here").home.database
    db.query("INSERT INTO migrations VALUES (99)")
    assert "newer Bhashya" in refusal(machine, "there")


def test_caches_follow_what_another_machine_adds_and_removes(machine):
    here, there = machine("here").home, machine("there").home

    def seen():
        works = [work.id for work in here.library.works()]
        assert set(here.index.works) == set(works)
        return here.index.searcher.num_docs, {hit.work for hit in here.concordance.hits("storm", works)}

    before, other = seen(), book().model_copy(update={"parts": book().parts[:2]})
    for _ in range(2):
        work = there.library.add(other, "other")
        passages, works = seen()
        assert passages > before[0]
        assert works == before[1] | {work.id}
        there.library.remove(work.id, keep_text=False)
        assert seen() == before
