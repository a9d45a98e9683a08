"""Thirty scholars read and audit at once, doing what the pages do for them."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bhashya.audit.agreement import agreement
from bhashya.audit.judging import judge, undo
from bhashya.audit.queues import Reviewer
from bhashya.audit.worklist import Worklist
from bhashya.home import Home
from bhashya.runs import runner
from bhashya.runs.reading import Reading
from tests.books import poems, shelve
from tests.fake_reader import honest
from tests.servers import ModelServer
from tests.working import Workers, until

SCHOLARS, MACHINES, VERDICTS = 30, 3, 5


def scholar(number, home, settings, work, bell):
    """Gives the verdicts that were acknowledged."""
    rng, me = random.Random(number), Reviewer(f"Scholar {number}")
    bell.wait()
    # Several read each poem, so their verdicts fall on the same items.
    run = runner.start(home, settings, work.id, 1 + number % work.units, built_in=number % 2 == 0).run
    until(lambda: home.runs.get(run).status != "running", 240)
    reading, given = Reading.load(home, run), []
    assert reading.run.status == "done", reading.run.error
    while len(given) < VERDICTS and (entry := Worklist(home, reading, me).after()):
        given.append(judge(home, me, entry, rng.choice(["accept", "accept", "reject", "contest"])))
        reading = reading.refreshed(home)
        home.reliance.inbox(me.name, only_own=True, limit=20)
        home.runs.recent(12)
    agreement(home)
    return [*given, undo(home, me.name, given[0].id)]


@pytest.mark.slow
@pytest.mark.alone
def test_thirty_at_once_meet_no_error_and_lose_no_verdict(storage, tmp_path, caplog):
    with ModelServer(honest) as server, Workers(tmp_path) as workers, ThreadPoolExecutor(SCHOLARS) as pool:
        team = {"database_url": storage.database_url, "local_graph": storage.local_graph}
        first, work = shelve(settings := server.settings(storage.home, "openai", **team), poems(6))
        for _ in range(2 * bool(storage.database_url)):
            workers.start(server.env("openai"))
        homes, bell = [Home(settings) for _ in range(MACHINES)], threading.Barrier(SCHOLARS)
        seminar = [pool.submit(scholar, n, homes[n % MACHINES], settings, work, bell) for n in range(SCHOLARS)]
        given = [verdict for each in seminar for verdict in each.result()]
    assert len(given) > 3 * SCHOLARS
    assert first.ledger.size() == len(given)
    assert [first.ledger.get(verdict.id) for verdict in given] == given
    # A write to the graph that timed out is only logged, since the next reader completes it.
    assert not [record.message for record in caplog.records if record.levelname in ("WARNING", "ERROR")]
