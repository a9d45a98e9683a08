"""How a run is named in a list."""

from datetime import datetime

from bhashya.records.runs import Plan, Rules, Run
from pages.widgets.runchoice import names

RULES = Rules(weights={}, threshold=0.75, max_revisions=4, max_calls=12)


def run(key, second, **plan):
    plan = {"work": "w", "unit": 2, "title": "Reeds, poem 2", "reader": "built-in", "rules": RULES} | plan
    created = datetime(2026, 3, 9, 8, 5, second).astimezone().isoformat()
    return Run(id=key, created=created, plan=Plan(**plan), status="done")


def test_readings_are_told_apart_without_their_ids():
    runs = [run("a", 9), run("b", 1), run("c", 2, reader="model", question="Who speaks?", again_of="b")]
    assert names(runs) == {
        "b": "Reeds, poem 2 · built-in reader · 9 March 2026, 08:05",
        "a": "Reeds, poem 2 · built-in reader · 9 March 2026, 08:05 (2)",
        "c": "Reeds, poem 2 · Who speaks? · read again · model reader · 9 March 2026, 08:05",
    }
