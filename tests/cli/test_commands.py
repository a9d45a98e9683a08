"""The names, fields and errors that scripts depend on."""

import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bhashya.cli.shared import show
from bhashya.texts.plain import MAX_BYTES
from tests.fake_reader import INVENTED, liar
from tests.readings import LYRIC, SONG, command
from tests.servers import ModelServer, wrong_key

FACT = {"id", "subject", "relation", "object", "claim", "date", "sources", "standing"}
OBSERVATION = {"id", "motif", "work", "unit", "start", "end", "quote", "reading", "valence"}
READING = {"run", "status", "reader", "exit_reason", "confidence", "scores", "stale", "metrics", "model_calls"}
TABLES = {"steps", "observations", "facts", "contradictions", "analysis", "withheld"}


@pytest.fixture
def bhashya(capsys):
    Path("rain.txt").write_bytes(LYRIC)
    return partial(command, capsys)


def read_with(answer, bhashya, monkeypatch, *options):
    bhashya("library", "get", "sample")
    with ModelServer(answer) as server:
        for name, value in server.env("groq").items():
            monkeypatch.setenv(name, value)
        return bhashya("read", SONG, 1, *options)


def test_a_file_is_added_listed_and_shown(bhashya):
    added = bhashya("library", "add", "rain.txt", "--author", "Ada Vale", "--year", 1901, "--json").json
    assert (added["title"], added["author"], added["units"]) == ("rain", "Ada Vale", 1)
    assert added["dates"]["published"]["date"] == "1901"
    assert bhashya("library", "list", "--json").json == [added]
    unit = bhashya("library", "show", "RAIN", 1, "--json").json
    assert (unit["work"], unit["unit"], unit["text"]) == (added["work"], 1, LYRIC.decode().strip())


def test_adding_a_file_again_only_corrects_what_is_given(bhashya):
    first = bhashya("library", "add", "rain.txt", "--author", "Ada Vale", "--json").json
    bhashya("library", "add", "rain.txt", "--title", "Harbour")
    assert bhashya("library", "list", "--json").json == [first | {"title": "Harbour"}]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("bad.txt", b"", "is empty"),
        ("bad.txt", b" \n\n", "is empty"),
        ("bad.txt", bytes(range(256)) * 9, "not a text file"),
        ("bad.txt", MAX_BYTES + 1, "larger than"),
        ("bad.txt", None, "No such file"),
        ("bad.pdf", b"%PDF-1.4", "cut short"),
    ],
    ids=["empty", "blank", "binary", "oversized", "missing", "pdf"],
)
def test_a_bad_file_gets_one_sentence_and_nothing_is_stored(bhashya, name, data, cause):
    if data is not None:
        Path(name).write_bytes(b"a" * data if isinstance(data, int) else data)
    assert cause in bhashya("library", "add", name, "--json").error
    assert bhashya("library", "list", "--json").json == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["library", "add", "rain.txt", "--year", 0], "not a year"),
        (["library", "add", "rain.txt", "--title", "x" * 201], "longer than"),
        (["library", "show", "Ulysses", 1], "no work 'Ulysses'"),
        (["library", "get", "Ulysses"], "catalogue"),
        (["read", "songs", 1], "fits 2 works"),
        (["read", SONG, 0], "has no song 0"),
        (["read", SONG, 5], "from 1 to 4"),
        (["read", SONG, "one"], "not a valid integer"),
        (["read", SONG, 1, "--question", "x" * 501], "longer than 500"),
        (["runs", "show", "nothing"], "no run 'nothing'"),
        (["runs", "resume", "nothing"], "no run 'nothing'"),
        (["runs", "show", "\udcff"], "can't encode"),
        (["kg", "facts", "--entity", "Nobody"], "nothing called 'Nobody'"),
        (["kg", "facts", "--entity", "Devi"], "could be"),
    ],
)
def test_a_bad_argument_gets_one_sentence_and_nothing_is_stored(bhashya, arguments, cause):
    works = bhashya("library", "get", "sample", "--json").json
    assert cause in bhashya(*arguments, "--json").error
    assert bhashya("library", "list", "--json").json == works
    assert bhashya("runs", "list", "--json").json == []


def test_bytes_that_are_not_text_in_a_title_are_replaced(bhashya):
    assert bhashya("library", "add", "rain.txt", "--title", "Caf\udce9", "--json").json["title"] == "Caf?"


def test_json_keeps_control_characters_but_never_prints_them_raw(capsys):
    show(True, "a\x1b\x9bb", "")
    printed = capsys.readouterr().out
    assert json.loads(printed) == "a\x1b\x9bb"
    assert printed.strip().isprintable()


def test_a_dossier_has_the_promised_fields(bhashya):
    bhashya("library", "get", "sample")
    earlier = bhashya("read", SONG, 2, "--json").json
    result = bhashya("read", SONG, 1, "--json")
    reading = result.json
    assert reading.keys() >= READING | TABLES
    assert (reading["status"], reading["reader"], reading["model_calls"]) == ("done", "built-in", 0)
    assert [step["node"] for step in reading["steps"]][:3] == ["supervisor", "syntactic", "historical"]
    assert "✓ Close reading" in result.err
    assert reading["facts"][0].keys() >= FACT
    assert reading["observations"][0].keys() >= OBSERVATION
    for found in reading["observations"]:
        text = bhashya("library", "show", found["work"], found["unit"], "--json").json["text"]
        assert text[found["start"] : found["end"]] == found["quote"]
    assert bhashya("runs", "show", reading["run"], "--json").json == reading
    listed = [(row["run"], row["status"]) for row in bhashya("runs", "list", "--json").json]
    assert listed == [(reading["run"], "done"), (earlier["run"], "done")]


def test_an_unfinished_reading_is_a_result_with_the_lies_set_apart(bhashya, monkeypatch):
    result = read_with(liar, bhashya, monkeypatch)
    findings, _, withheld = result.out.partition("WITHHELD")
    progress = result.err.partition("\n")[2]
    assert result.code == 0
    assert "Unfinished" in findings
    for invention in INVENTED.values():
        assert invention in withheld
        assert invention not in findings + progress


def test_a_wrong_key_ends_with_one_sentence_that_says_how_to_go_on(bhashya, monkeypatch):
    result = read_with(lambda _: wrong_key(), bhashya, monkeypatch, "--json")
    reading = json.loads(result.out)
    assert (result.code, reading["status"], reading["analysis"]) == (1, "failed", "")
    assert result.err.endswith(f"check GROQ_API_KEY; `bhashya runs resume {reading['run']}` goes on from here.\n")


def test_facts_give_a_life_up_to_a_year(bhashya):
    facts = bhashya("kg", "facts", "--entity", "rabindranath  THAKUR", "--year", 1906, "--json").json
    dates = [fact["date"] for fact in facts if fact["date"]]
    assert all(fact.keys() >= FACT and "Rabindranath Tagore" in (fact["subject"], fact["object"]) for fact in facts)
    assert [date[:4] for date in dates] == sorted(date[:4] for date in dates)
    assert dates[0].startswith("1861")
    assert "1905" <= dates[-1][:4] <= "1906"


def test_facts_say_when_they_are_cut(bhashya):
    cut = bhashya("kg", "facts", "--limit", 3, "--json")
    assert len(cut.json) == 3
    assert "--limit" in cut.err
    assert bhashya("kg", "facts", "--json").err == ""


@pytest.mark.sqlite
def test_a_home_from_a_newer_version_is_refused_untouched(bhashya, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "bhashya.db", isolation_level=None)) as db:
        db.execute("CREATE TABLE migrations (version INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO migrations VALUES (?)", [(version,) for version in range(1, 99)])
    before = {path: path.read_bytes() for path in home.iterdir()}
    assert "newer Bhashya" in bhashya("library", "add", "rain.txt").error
    assert {path: path.read_bytes() for path in home.iterdir()} == before


@pytest.mark.parametrize("name", ["home", "home/bhashya.db"])
@pytest.mark.sqlite
def test_a_home_that_cannot_be_used_gets_one_sentence(bhashya, name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("Something else entirely. " * 50)
    assert "Cannot use" in bhashya("library", "list").error
