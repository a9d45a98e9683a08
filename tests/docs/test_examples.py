"""The manual's commands and code run."""

from pathlib import Path

import click
import pytest

from bhashya.reading.graph import reading_graph
from bhashya.reading.specialists import SPECIALISTS
from tests.docs.manual import PAGES, blocks
from tests.readings import command
from tests.working import Workers

FROM_NOTHING = ("tutorial", "own-author")
WITH_COMMANDS = {name for name, page in PAGES.items() if any(block.language == "sh" for block in blocks(page))}


@pytest.mark.parametrize("name", FROM_NOTHING)
def test_a_first_page_needs_no_key_no_network_and_no_other_file(reader, name):
    reader.follow(PAGES[name])


@pytest.mark.slow
def test_the_readme_needs_no_key(reader, gutenberg):
    reader.follow(PAGES["README"])


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(WITH_COMMANDS - {*FROM_NOTHING, "README", "team"}))
def test_a_later_page_runs_on_the_sample(reader, gutenberg, model, files, name):
    reader.run(["bhashya", "library", "get", "sample"])
    reader.follow(PAGES[name])


@pytest.mark.postgres
@pytest.mark.neo4j
def test_the_team_page_runs_on_both_servers(reader, request, monkeypatch, tmp_path):
    reader.run(["bhashya", "library", "get", "sample"])
    reader.run(["bhashya", "read", "Puja", "1"])
    reader.run(["bhashya", "audit", "accept", "O1", "--run", "RUN", "--by", "Mira Sen"])
    reader.run(["bhashya", "backup", "mira.bhashya"])
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "server"))
    request.getfixturevalue("postgres")
    request.getfixturevalue("neo4j")
    monkeypatch.delenv("BHASHYA_LOCAL_GRAPH")
    reader.run(["bhashya", "kg", "facts"])  # a new server is slow to take the packs, and the wait for a worker is short
    with Workers(tmp_path) as workers:
        workers.start({})
        workers.await_ready()
        reader.follow(PAGES["team"])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("bhashya read Nothing 1", "no work"),
        ("bhashya serve --colour red", "No such option"),
        ("bhashya raed", "raed"),
        ("docker compose up -d redis", None),
        ("make install", "Nothing checks"),
    ],
)
def test_a_wrong_command_is_noticed(reader, line, complaint):
    Path("page.md").write_text(f"1. A step\n\n   ```sh\n   {line}\n   ```\n")
    with pytest.raises((AssertionError, click.UsageError), match=complaint):
        reader.follow(Path("page.md"))


@pytest.fixture
def colour(monkeypatch):
    (example,) = (block.text for block in blocks(PAGES["architecture"]) if block.language == "python")
    exec(example, module := {})
    monkeypatch.setitem(SPECIALISTS, "colour", module["SPECIALIST"])
    reading_graph.cache_clear()
    yield
    reading_graph.cache_clear()


def test_the_example_specialist_joins_a_reading_and_obeys_a_verdict(colour, capsys):
    def run(*words):
        return command(capsys, *words, "--json").json

    def colours(reading):
        return [(o["label"], o["quote"]) for o in reading["observations"] if o["motif"] == "colour"]

    run("library", "get", "sample")
    reading = run("read", "Puja", 3)
    assert colours(reading) == [("H1", "black")]
    assert "The text names a colour. [H1]" in reading["analysis"]
    assert run("runs", "replay", reading["run"])["analysis"] == reading["analysis"]
    run("audit", "reject", "H1", "--run", reading["run"], "--by", "Ila")
    assert colours(run("runs", "again", reading["run"])) == []
