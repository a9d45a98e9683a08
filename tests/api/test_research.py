import threading

import pytest

from tests.fake_researcher import researcher
from tests.search_server import SearchServer, error, result
from tests.servers import ModelServer, hung, server_error

ASKED = {"question": "What does the storm come down on?"}
PAGE = "The storm comes down on the old lighthouse every winter."


@pytest.mark.parametrize(("path", "route"), [("", "single"), ("/graph", "graph"), ("/auto", "single")])
def test_a_question_is_answered_by_the_route_asked_for(served, home, path, route):
    with ModelServer(researcher) as server:
        client = served(server.settings(home, "groq", packs="none"))
        answer = client.post(f"/research{path}", json=ASKED).json()
    assert (answer["status"], answer["route"], answer["refused"]) == ("done", route, False)
    assert answer["model_calls"] == len(server.requests) > 0
    assert "harbour wall" in answer["citations"][0]["quote"]
    assert client.get(f"/runs/{answer['run']}").json() == answer
    assert client.get(f"/readings/{answer['run']}").status_code == 404
    assert client.get(f"/runs/{answer['run']}/events").text.count("event: finished") == len(answer["steps"])


def test_a_refusal_is_a_result_and_bad_input_is_not(served):
    client = served()
    refused = client.post("/research", json={"question": "Who invented television?"})
    assert (refused.status_code, refused.json()["refused"]) == (200, True)
    for body, cause in [
        ({"question": " "}, "empty"),
        (ASKED | {"source": "books"}, "'library', 'web' or 'both'"),
        (ASKED | {"source": "web"}, "TAVILY_API_KEY"),
        (ASKED | {"works": ["absent"]}, "no work 'absent'"),
    ]:
        reply = client.post("/research/graph", json=body)
        assert (reply.status_code, cause in reply.json()["detail"]) == (422, True), reply.text


def test_a_provider_that_fails_is_503(served, home):
    with ModelServer(lambda request: server_error()) as server:
        client = served(server.settings(home, "groq", packs="none"))
        reply = client.post("/research", json=ASKED)
    assert (reply.status_code, "Groq answered HTTP 503" in reply.json()["detail"]) == (503, True)
    assert client.get(f"/runs/{reply.json()['run']}").json()["error"] == reply.json()["detail"]


def test_a_search_that_fails_is_503(served):
    with SearchServer(lambda query: error(432)) as search:
        client = served(**search.fields)
        failed = client.post("/research", json=ASKED | {"source": "web"})
        search.answer = lambda query: [result("https://example.org/storms", PAGE)]
        answer = client.post("/research", json=ASKED | {"source": "web"}).json()
    assert (failed.status_code, "Tavily" in failed.json()["detail"]) == (503, True)
    assert answer["citations"][0]["url"] == "https://example.org/storms"
    assert PAGE not in client.get(f"/runs/{answer['run']}/events").text


def test_a_fault_of_our_own_is_not_blamed_on_a_provider(served, monkeypatch):
    monkeypatch.setattr("bhashya.log.port.Port.step", lambda *_: 1 / 0)
    reply = served().post("/research", json=ASKED)
    assert (reply.status_code, "fault of its own" in reply.json()["detail"]) == (500, True)


def test_past_the_deadline_the_run_goes_on_and_can_be_fetched(served, home):
    allowed = threading.Event()
    with ModelServer(lambda request: allowed.wait(30) and researcher(request)) as server:
        client = served(server.settings(home, "groq", packs="none", api_deadline=0.05))
        late = client.post("/research", json=ASKED)
        assert (late.status_code, late.json()["run"] in late.json()["detail"]) == (504, True)
        assert client.get(late.headers["location"]).json()["status"] == "running"
        allowed.set()
        client.get(f"{late.headers['location']}/events")
    assert client.get(late.headers["location"]).json()["citations"]


def test_a_waiting_request_is_told_that_the_server_is_stopping(served, home):
    def stop(request):
        served.server.should_exit = True
        return hung()

    with ModelServer(stop) as server:
        reply = served(server.settings(home, "groq", packs="none")).post("/research", json=ASKED)
    assert (reply.status_code, "is stopping" in reply.json()["detail"]) == (503, True)
