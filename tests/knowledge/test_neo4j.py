"""What is particular to a graph on a server: other data, outages, several homes, and copying."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bhashya.audit import judging
from bhashya.home import Home
from bhashya.runs import runner
from bhashya.runs.output import reading_json
from bhashya.settings import Settings, load_settings
from tests.audit.desk import Desk, all_facts
from tests.audit.graphs import export_graph
from tests.knowledge.test_contract import add, fact, judge, standings
from tests.neo4j.server import PASSWORD
from tests.readings import command, finish

on_a_server = pytest.mark.neo4j


@pytest.fixture
def served(neo4j, monkeypatch):
    monkeypatch.setenv("BHASHYA_PACKS", "none")
    return Home(load_settings())


def test_an_unreachable_server_is_named_and_no_other_graph_is_used(home, capsys, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", uri := f"neo4j://127.0.0.1:{unanswered.getsockname()[1]}")
        said = command(capsys, "kg", "facts")
        desk = Desk(load_settings())
        run = finish(desk.home, runner.start(desk.home, desk.settings, desk.work, 1)).run
    assert (said.code, said.out, said.err.count("\n"), run.status) == (1, "", 1, "failed")
    assert said.err.strip() == run.error
    assert run.error.startswith(f"Cannot reach Neo4j at {uri}")
    assert not (home / "graph.db").exists()


@pytest.mark.parametrize("uri", ["http://localhost:7474", "localhost", "neo4j://me:secret@localhost"])
def test_an_address_that_is_not_neo4js_is_refused_unrepeated(capsys, monkeypatch, uri):
    monkeypatch.setenv("NEO4J_URI", uri)
    said = command(capsys, "kg", "facts")
    assert (said.code, "NEO4J_URI" in said.err, uri in said.err) == (1, True, False)


@on_a_server
def test_a_wrong_password_is_named_and_not_shown(neo4j, capsys, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    said = command(capsys, "kg", "facts")
    assert (said.code, "NEO4J_PASSWORD" in said.err, "not-the-password" in said.err) == (1, True, False)


@on_a_server
def test_facts_are_typed_relationships_that_follow_verdicts(neo4j, served):
    wrote, born = fact("vale", "WROTE", "book", "1902"), fact("vale", "BORN", date="1870")
    add(served, wrote, born)
    shown = "MATCH (p:Person)-[r]->(o) RETURN p.name, type(r), o.name, r.date, r.sources, r.standing ORDER BY r.date"
    judge(served, wrote, "reject")
    judging.undo(served, "Ada", judge(served, born, "accept").id)
    assert neo4j.run(shown) == [
        ["Adèle Vale", "BORN", None, "1870", ["A life"], "unreviewed"],
        ["Adèle Vale", "WROTE", "The Long Night", "1902", ["A life"], "rejected"],
    ]


@on_a_server
def test_other_data_is_neither_read_nor_touched(neo4j, monkeypatch):
    desk = Desk(load_settings())
    entry = desk.fact(desk.read())
    neo4j.run(
        """MATCH (ours:BhashyaEntity {id: 'rabindranath-tagore'})
           CREATE (ours)-[:SEEN_BY]->(:Person:Theirs {id: ours.id, name: ours.name})
                  -[:WITHDREW_FROM {fact: $fact}]->(:Fact:Entity:Theirs {id: $fact})""",
        fact=entry.item.id,
    )
    theirs = (
        "MATCH (n:Theirs)-[r]-() RETURN labels(n), properties(n), type(r), properties(r) ORDER BY elementId(r), n.id"
    )
    before = neo4j.run(theirs)
    desk.undo(desk.judge(entry, "reject"))
    monkeypatch.setenv("BHASHYA_PACKS", "none")
    assert all_facts(Home(load_settings())) == {}
    assert (neo4j.run(theirs), len(before)) == (before, 3)
    assert neo4j.run("MATCH (n) WHERE none(l IN labels(n) WHERE l STARTS WITH 'Bhashya') RETURN count(n)") == [[2]]


@on_a_server
def test_a_reading_has_the_same_facts_on_both_back_ends(neo4j, tmp_path):
    desks = Desk(load_settings()), Desk(Settings(home=tmp_path / "embedded"))
    for unit in (1, 2, 3):
        readings = [desk.read(unit) for desk in desks]
        served, embedded = map(reading_json, readings)
        assert served["facts"]
        assert [served[part] for part in ("facts", "analysis")] == [embedded[part] for part in ("facts", "analysis")]
        assert served["graph_version"] == unit
        for desk, reading in zip(desks, readings, strict=True):
            desk.judge(desk.fact(reading, ""), "reject")


@on_a_server
def test_an_outage_loses_no_verdict_and_a_failed_run_resumes(neo4j):
    desk = Desk(load_settings())
    entry = desk.fact(desk.read())
    neo4j.kill()
    try:
        verdict = desk.judge(entry, "reject")
        failed = finish(desk.home, runner.start(desk.home, desk.settings, desk.work, 1))
    finally:
        neo4j.start()
    assert failed.run.error.startswith("Cannot reach Neo4j")
    assert PASSWORD not in str(failed.events)
    assert desk.home.ledger.all() == [verdict]
    assert entry.item.id not in {placed.id for placed in desk.resume(failed).state.facts}
    assert neo4j.run("MATCH ()-[r {fact: $id}]->() RETURN r.standing", id=entry.item.id) == [["rejected"]]


@on_a_server
def test_an_emptied_server_gets_the_pack_and_the_verdicts_again(neo4j):
    desk = Desk(load_settings())
    desk.judge(desk.fact(desk.read()), "reject")
    before = all_facts(desk.home)
    neo4j.empty()
    assert all_facts(desk.home) == before


@on_a_server
def test_homes_that_share_a_graph_weigh_each_others_verdicts(served, tmp_path):
    other = Home(load_settings().model_copy(update={"home": tmp_path / "other"}))
    add(served, fact())
    judge(served, fact(), "reject")
    assert standings(other) == {"So.": "rejected"}
    verdict = judge(other, fact(), "accept", by="Ben")
    assert standings(served) == {"So.": "contested"}
    judging.undo(other, "Ben", verdict.id)
    assert standings(served) == standings(other) == {"So.": "rejected"}
    assert served.ledger.all() == other.ledger.all()


@on_a_server
def test_a_graph_is_copied_whole_either_way(neo4j, home, tmp_path, capsys, monkeypatch):
    desk = Desk(Settings(home=home))
    reading = desk.read()
    add(desk.home, fact("vale", "WROTE", "book"), fact(claim="Perhaps.", proposal=True, standing="proposed"))
    judge(desk.home, fact("ada", "SAME_AS", "vale", compiled_by="scholar"), "add")
    desk.judge(desk.fact(reading), "reject")
    desk.judge(desk.storm(reading), "accept")
    assert command(capsys, "kg", "copy", "--to", "neo4j", "--json").json["facts"] == 2
    assert command(capsys, "kg", "copy", "--to", "neo4j", "--json").json["facts"] == 0
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "other"))
    assert command(capsys, "kg", "copy", "--to", "sqlite").code == 0
    sections = [reading.situation.unit.id]
    for copy in (Home(load_settings()), Home(Settings(home=tmp_path / "other"))):
        assert export_graph(copy) == export_graph(desk.home)
        assert copy.graph.findings(sections) == desk.home.graph.findings(sections) != []


def test_a_copy_needs_a_server(capsys):
    assert "NEO4J_URI" in command(capsys, "kg", "copy", "--to", "neo4j").err


@on_a_server
def test_several_machines_may_be_the_first_to_connect(neo4j):
    def connect(_):
        with closing(Home(load_settings())) as home:
            return home.store.notes()["format"]

    for kind in ("CONSTRAINT", "INDEX"):
        for (name,) in neo4j.run(f"SHOW {kind} YIELD name WHERE name STARTS WITH 'Bhashya'"):
            neo4j.run(f"DROP {kind} {name}")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(connect, range(4))) == ["1"] * 4
