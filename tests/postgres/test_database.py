"""Both databases give the same answers to the same SQL, from many threads and connections at once."""

import gc
import random
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.settings import Settings
from bhashya.storage.migrations import MIGRATIONS

PUT = "INSERT INTO drafts VALUES (?, ?)"
OPEN = "import bhashya.home as h, bhashya.settings as s; home = h.Home(s.load_settings())"


def at_once(work, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


def test_any_text_comes_back_whole_and_in_code_point_order(storage):
    db, chance = Home(storage).database, random.Random(1)
    texts = {"".join(chance.choices("\0\1\2 aAZ@_-?%$'\\éঝড়\uffff😀", k=chance.randint(0, 5))) for _ in range(300)}
    assert db.many(PUT, [(text, text) for text in texts]) == len(texts)
    assert db.query("SELECT name, body FROM drafts ORDER BY name") == [(text, text) for text in sorted(texts)]
    assert db.query("SELECT count(*) FROM drafts WHERE name > ?", "Z") == [(sum(text > "Z" for text in texts),)]
    assert {name for (name,) in db.query_in("SELECT name FROM drafts WHERE name IN ({})", texts)} == texts
    assert db.query("SELECT '?%', ? + 1", True) == [("?%", 2)]
    with pytest.raises(StorageError):
        db.query(PUT, "half \ud800", "")


def test_a_transaction_is_all_or_nothing_and_belongs_to_its_thread(storage):
    db = Home(storage).database
    other = threading.Thread(target=db.query, args=(PUT, "theirs", ""))

    def fail_midway():
        with db.transaction():
            with db.transaction():
                db.query(PUT, "mine", "")
            other.start()
            other.join(0.1)
            db.query(PUT, "mine", "")

    with pytest.raises(StorageError):
        fail_midway()
    other.join()
    assert db.query("SELECT name FROM drafts") == [("theirs",)]


def test_homes_opened_at_once_migrate_once_and_lose_no_update(storage):
    homes = at_once(Home, [storage] * 4)
    assert homes[0].database.query("SELECT count(*) FROM migrations") == [(len(MIGRATIONS),)]
    assert len({home.team for home in homes}) == 1

    def count(home):
        for _ in range(5):
            with home.transaction():
                home.drafts.put("count", home.drafts.get("count", 0) + 1)

    at_once(count, homes * 3)
    assert homes[0].drafts.get("count", 0) == 60


def test_a_lock_has_one_holder_until_it_is_released_or_forgotten(storage):
    ours, theirs = Home(storage).database, Home(storage).database
    lock, other = ours.try_lock("a", 0), ours.try_lock("b", 0)
    assert [db.try_lock("a", 0) for db in (ours, theirs)] == [None, None]
    at_once(lambda held: held.release(), [lock])
    taken = theirs.try_lock("a", 0)
    lock.release()
    assert taken
    assert not ours.try_lock("a", 0)
    assert not theirs.try_lock("b", 0)
    del other
    gc.collect(0)
    assert theirs.try_lock("b", 5)


@pytest.mark.parametrize("name", ["bhashya.db", "graph.db"])
@pytest.mark.parametrize("crashed", [False, True])
@pytest.mark.sqlite
def test_a_newer_home_is_refused_byte_for_byte(home, tmp_path, name, crashed):
    home.mkdir()
    with closing(sqlite3.connect(tmp_path / name, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE migrations (version INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO migrations VALUES (?)", [(n,) for n in range(1, 60)])
        if not crashed:
            db.close()
        before = {path.name: path.read_bytes() for path in tmp_path.glob(f"{name}*") if "shm" not in path.name}
    for file, data in before.items():
        (home / file).write_bytes(data)
    with pytest.raises(StorageError, match=f"{name} was written by a newer Bhashya"):
        Home(Settings(home=home))
    # To read a left-over log, SQLite has to index it in shared memory.
    assert {path.name: path.read_bytes() for path in home.iterdir() if not (crashed and "shm" in path.name)} == before


@pytest.mark.sqlite
def test_a_team_without_neo4j_is_refused_before_anything_is_opened(home):
    with pytest.raises(InputError, match="set NEO4J_URI"):
        Home(Settings(home=home, database_url="postgresql:///team"))
    assert not home.exists()


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_personal_home_does_not_import_the_driver():
    code = f"{OPEN}; import sys, bhashya.runs.traversal; sys.exit('psycopg' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
