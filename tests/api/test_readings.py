import json
import logging
import threading

from bhashya.home import Home
from bhashya.runs import planning
from bhashya.runs.output import reading_json
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from tests.fake_reader import honest
from tests.readings import LYRIC
from tests.servers import ModelServer

ASKED = {"work": "harbour", "unit": 1}


def events(lines):
    """Each as (id, name, data)."""
    fields = {}
    for line in lines:
        if line:
            fields.update([line.split(": ", 1)])
        elif fields:
            yield fields.get("id"), fields["event"], json.loads(fields["data"])
            fields = {}


def followed(client, run, **headers):
    return list(events(client.get(f"/runs/{run}/events", headers=headers).iter_lines()))


def test_a_reading_is_the_command_lines_json(served, home):
    client = served()
    (work,) = client.get("/works").json()
    started = client.post("/readings", json={"work": work["work"], "unit": 1, "passage": "My lamp … again"})
    assert started.status_code == 202
    run = started.json()["run"]
    assert followed(client, run)[-1] == (None, "end", {"run": run, "status": "done", "error": None})
    reading = client.get(started.headers["location"]).json()
    assert reading["passage"]["start"] == LYRIC.index(b"My lamp")
    assert reading == json.loads(json.dumps(reading_json(Reading.load(Home(Settings(home=home)), run))))
    assert reading == client.get(f"/runs/{run}").json()


def test_events_come_live_and_resume_and_each_node_is_logged(served, home, caplog):
    caplog.set_level(logging.INFO, "bhashya.nodes")
    seen = threading.Event()
    with ModelServer(lambda request: seen.wait(30) and honest(request)) as server:
        client = served(server.settings(home, "groq", packs="none", api_runs=1))
        run = client.post("/readings", json=ASKED).json()["run"]
        with client.stream("GET", f"/runs/{run}/events") as stream:
            first = next(events(stream.iter_lines()))
        busy = client.post("/readings", json=ASKED)
        assert (busy.status_code, busy.headers["retry-after"]) == (429, "5")
        assert client.get(f"/runs/{run}").json()["status"] == "running"
        seen.set()
        rest = followed(client, run, **{"Last-Event-ID": first[0]})
    assert [first, *rest] == followed(client, run)
    assert "harbour wall" not in json.dumps(rest) + caplog.text
    assert sum(name == "call" for _, name, _ in rest) == len(server.requests) > 0
    lines = [line for line in map(json.loads, caplog.messages) if line["run"] == run]
    assert sorted(line["node"] for line in lines) == sorted(e["node"] for _, name, e in rest if name == "finished")
    assert sum(line["input_tokens"] for line in lines) == 100 * len(server.requests)
    assert {line["model"] for line in lines} - {None} == {request.model for request in server.requests}


def test_the_events_of_a_run_whose_process_died_end(served, home):
    client, settings = served(), Settings(home=home)
    stored = Home(settings)
    run, lock = stored.runs.create(planning.plan_for(settings, stored.library.find("harbour"), "", True))
    lock.release()
    assert followed(client, run.id) == [(None, "end", {"run": run.id, "status": "interrupted", "error": None})]


def test_bad_input_gets_one_sentence_and_starts_nothing(served, home):
    client = served()
    for body, cause in [
        (b"{", "not valid JSON"),
        (b"\xff\xff", "not valid JSON"),
        (b"[" * 50_000, "not valid JSON"),
        (b"[]", "JSON object"),
        (b"", "JSON object"),
        ({"work": "harbour"}, "'unit' is missing"),
        (ASKED | {"unit": True}, "'unit' is not usable"),
        (ASKED | {"unit": 10**30}, "run from 1 to 1"),
        (ASKED | {"work": "absent"}, "no work 'absent'"),
        (ASKED | {"work": "\ud800"}, "'work' is not usable"),
        (ASKED | {"qestion": "Why?"}, "no field 'qestion'"),
        (ASKED | {"question": "why " * 200}, "longer than 500"),
        (ASKED | {"passage": "absent words"}, "not in this text"),
    ]:
        content = body if isinstance(body, bytes) else json.dumps(body)
        reply = client.post("/readings", content=content, headers={"content-type": "application/json"})
        assert reply.status_code == 422, cause
        assert cause in reply.json()["detail"]
        assert ". " not in reply.json()["detail"]
    assert Home(Settings(home=home)).runs.recent() == []
    for path in ("/runs/absent", "/readings/absent", "/runs/absent/events", "/absent"):
        reply = client.get(path)
        assert (reply.status_code, "absent" in reply.json()["detail"]) == (404, True)
