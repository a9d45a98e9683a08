"""Every format that was ever written must open whole."""

from contextlib import closing
from typing import get_args

import pytest

from bhashya.home import Home
from bhashya.keeping.restoring import restore
from bhashya.keeping.tables import any_rows, tables_of
from bhashya.records.verdicts import Decision
from bhashya.runs import runner
from bhashya.storage.migrations import MIGRATIONS
from tests.homes.living import settings_of
from tests.homes.make import KEPT, lay_out, must_show
from tests.homes.shapes import shapes
from tests.homes.showing import shown
from tests.readings import finish

each_kept = pytest.mark.parametrize("fixture", KEPT, ids=lambda path: path.name)


@each_kept
@pytest.mark.sqlite
def test_a_kept_home_opens_whole(fixture, home):
    assert shown(Home(lay_out(fixture, home))) == must_show(fixture)


@pytest.mark.slow
@each_kept
@pytest.mark.sqlite
def test_its_paused_run_goes_on(fixture, home):
    opened = Home(settings := lay_out(fixture, home))
    (paused,) = [run for run in opened.runs.recent() if run.status == "paused"]
    assert finish(opened, runner.resume(opened, settings, paused.id)).run.status == "done"


@each_kept
def test_a_kept_backup_is_restored_whole(fixture, storage):
    settings = storage.model_copy(update={"packs": settings_of(storage.home).packs})
    restore(settings, fixture / "backup.bhashya")
    with closing(Home(settings)) as restored:
        assert shown(restored) == must_show(fixture)


def test_the_present_format_has_a_fixture():
    advice = f"The stored format has changed: run `python -m tests.homes.make {int(KEPT[-1].name) + 1}`."
    assert shapes().splitlines() == (KEPT[-1] / "shapes.txt").read_text("utf-8").splitlines(), advice


@pytest.mark.sqlite
def test_the_latest_fixture_uses_every_table_and_kind_of_verdict(home):
    opened, shows = Home(lay_out(KEPT[-1], home)), must_show(KEPT[-1])
    assert [name for name, table in tables_of(MIGRATIONS).items() if not any_rows(opened.database, [table])] == []
    assert {verdict.decision for verdict in opened.ledger.all()} == set(get_args(Decision))
    assert [name for name, part in shows.items() if not part] == []
    assert any(run["stale"] for run in shows["runs"].values())
