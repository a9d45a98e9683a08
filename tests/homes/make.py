"""Keeps a home of the present format as a fixture: `python -m tests.homes.make NUMBER`.

Take the next number. A fixture of a released format is never made again.
"""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bhashya.home import Home
from bhashya.keeping.backup import back_up
from tests.homes.living import live_in, settings_of
from tests.homes.shapes import shapes
from tests.homes.showing import shown

HERE = Path(__file__).parent
KEPT = sorted((path.parent for path in HERE.glob("*/shows.json")), key=lambda path: int(path.name))
_DATABASES = ("bhashya", "graph")


def keep(fixture):
    with TemporaryDirectory() as scratch:
        live_in(folder := Path(scratch).resolve())
        with closing(Home(settings_of(folder))) as home:
            parts = [f'"{name}": {_one_to_a_line(part)}' for name, part in shown(home).items()]
        shutil.rmtree(fixture, ignore_errors=True)
        shutil.copytree(folder / "packs", fixture / "packs")
        back_up(settings_of(folder), fixture / "backup.bhashya")
        for name in _DATABASES:
            with closing(sqlite3.connect(folder / f"{name}.db")) as database:
                (fixture / f"{name}.sql").write_text("\n".join([*database.iterdump(), ""]), "utf-8")
    (fixture / "shows.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", "utf-8")
    (fixture / "shapes.txt").write_text(shapes(), "utf-8")


def _one_to_a_line(part):
    if not isinstance(part, dict):
        return json.dumps(part, ensure_ascii=False)
    return "{\n" + ",\n".join(" " + json.dumps({k: v}, ensure_ascii=False)[1:-1] for k, v in part.items()) + "\n}"


def lay_out(fixture, folder):
    """Makes the fixture a home again, and gives its settings."""
    shutil.copytree(fixture / "packs", folder / "packs")
    for name in _DATABASES:
        with closing(sqlite3.connect(folder / f"{name}.db")) as database:
            database.executescript((fixture / f"{name}.sql").read_text("utf-8") + "PRAGMA journal_mode = WAL")
    return settings_of(folder)


def must_show(fixture):
    return json.loads((fixture / "shows.json").read_text("utf-8"))


if __name__ == "__main__":
    keep(HERE / str(int(sys.argv[1])))
