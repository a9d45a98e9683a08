"""`bhashya eval`, on small files of the benchmarks' shapes."""

import json
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from bhashya.evaluation import journal
from tests import fake_researcher as fake
from tests.readings import command
from tests.search_server import SearchServer, error, result
from tests.servers import LOCAL_MODEL, ModelServer, blocked, wrong_key

OUT = Path("rows.jsonl")
PARAGRAPHS = {
    "Salt Psalms": "Salt Psalms is a book of poems by Ada Vale.",
    "Ada Vale": "Ada Vale was born in Orm, beside the lighthouse.",
    "Tern Press": "Tern Press printed almanacs in Kelby.",
    "Heron Press": "Heron Press printed almanacs in Wick.",
}


def question(key, text, kind, *titles):
    labels = {"answer": "yes", "type": kind, "supporting_facts": [[title, 0] for title in titles]}
    return {"_id": key, "question": text, "context": [[title, [PARAGRAPHS[title]]] for title in titles]} | labels


POET = question("poet", "Was Ada Vale, who wrote Salt Psalms, born in Orm?", "bridge", "Salt Psalms", "Ada Vale")
PRESS = question("press", "Did Tern Press and Heron Press print almanacs?", "comparison", "Tern Press", "Heron Press")


@pytest.fixture
def hotpot(capsys):
    def run(*options, questions=(POET, PRESS)):
        Path("hotpot.json").write_text(json.dumps(questions))
        return command(capsys, "eval", "hotpot", "hotpot.json", "--out", OUT, *options)

    return run


@pytest.fixture
def model(monkeypatch):
    @contextmanager
    def serve(answer):
        with ModelServer(answer) as server:
            for name, value in server.env("openai").items():
                monkeypatch.setenv(name, value)
            yield server

    return serve


def rows():
    return [json.loads(line) for line in OUT.read_text().splitlines()]


def test_with_no_key_only_retrieval_is_scored_and_the_home_is_left_alone(hotpot, home):
    scores = hotpot("--json", questions=[POET, PRESS | {"supporting_facts": [["Tern Press", 0], ["Lost", 0]]}]).json
    assert (scores["retrieval"]["recall@2"]["value"], scores["retrieval"]["both@2"]["value"]) == (75, 50)
    assert scores["by_type"]["bridge"]["retrieval"]["both@2"]["value"] == 100
    assert (scores["answers"], scores["models"]) == (None, [])
    first = rows()[0]
    assert (first["_id"], set(first["retrieved"][:2]), first["answer"]) == ("poet", {"Salt Psalms", "Ada Vale"}, None)
    assert not home.exists()


def test_a_sample_searches_every_paragraph_and_a_file_may_have_no_labels(hotpot):
    blind = [{"_id": n, "question": PRESS["question"], "context": q["context"]} for n, q in enumerate((POET, PRESS))]
    for seed in range(3):
        assert "retrieval has no score" in hotpot("--limit", 1, "--seed", seed, questions=blind).out
    assert [set(row["retrieved"][:2]) for row in rows()] == [{"Tern Press", "Heron Press"}] * 2


def test_a_torn_row_is_made_again(hotpot):
    hotpot()
    first, second = OUT.read_bytes().splitlines(keepends=True)
    for left in (first[:5], first[:-1], first + second[:-40]):
        OUT.write_bytes(left)
        assert hotpot("--json").json["questions"] == 2
        assert [row["_id"] for row in rows()] == ["poet", "press"]
        assert OUT.read_bytes().startswith(left[: len(first)])


@pytest.mark.parametrize("theirs", [b"my notes", b'{"_id": "poet"}\n', b"[1]", b"\xff\xd8\n", b'{"setup": 1}'])
def test_a_file_that_is_not_its_own_is_never_changed(hotpot, theirs):
    OUT.write_bytes(theirs)
    assert "something other than" in hotpot().error
    assert OUT.read_bytes() == theirs


def test_rows_of_another_setup_are_not_mixed(hotpot, model, monkeypatch):
    hotpot("--limit", 1)
    OUT.write_bytes(before := OUT.read_bytes() + b'{"setup":{"ben')
    assert "another file" in hotpot(questions=[POET]).error
    with monkeypatch.context() as patch:
        patch.setattr(journal, "__version__", "0")
        assert "another version" in hotpot().error
    with SearchServer(lambda _: []) as web:
        for name, value in web.env().items():
            monkeypatch.setenv(name, value)
        assert "another source" in hotpot("--source", "web").error
    with model(fake.researcher):
        assert "another model" in hotpot().error
    with journal.opened(OUT):
        assert "still writing" in hotpot().error
    assert OUT.read_bytes() == before


def test_refusals_and_failures_score_zero_and_the_routes_are_paired(hotpot, model):
    def answer(request):
        if "Tern" in fake.question(request):
            return blocked() if request.schema_name == "Searches" else fake.no_answer()
        return fake.researcher(request)

    with model(answer) as server:
        scores = hotpot("--json").json
        asked = len(server.requests)
        assert f"Answers by {LOCAL_MODEL}" in hotpot().out
        assert len(server.requests) == asked
    single, graph = scores["answers"]["single"], scores["answers"]["graph"]
    assert (single["em"]["value"], single["refusals"], single["failures"], single["mean_tokens"]) == (50, 1, 0, 120)
    assert (graph["f1"]["value"], graph["refusals"], graph["failures"], graph["reviewed"]) == (50, 0, 1, 1)
    assert scores["over_single"]["graph"]["em"] == {"value": 0, "low": None, "high": None}
    assert scores["by_type"]["bridge"]["answers"]["graph"]["mean_calls"] == 4
    assert [row["answer"] for row in rows()] == ["yes", ""]


def test_the_difference_is_the_graph_minus_the_single_pass(hotpot, model):
    def answer(request):
        planned = any(earlier.schema_name == "Searches" for earlier in server.requests)
        return fake.no_answer() if request.schema_name == "Draft" and planned else fake.researcher(request)

    with model(answer) as server:
        scores = hotpot("--json", questions=[POET]).json
    assert scores["over_single"]["graph"]["f1"]["value"] == -100


def test_labels_change_nothing_that_the_model_is_sent(hotpot, model):
    sent = []
    for labels in ({}, {"answer": "Kelby", "type": "comparison", "supporting_facts": [["Tern Press", 0]]}):
        OUT.unlink(missing_ok=True)
        with model(fake.researcher) as server:
            scores = hotpot(
                "--auto", "--json", questions=[POET | {"context": POET["context"] + PRESS["context"]} | labels]
            )
        sent.append(sorted(request.system + request.user for request in server.requests))
        assert scores.json["answers"]["auto"]["em"]["value"] == (0 if labels else 100)
    assert sent[0] == sent[1] != []


def test_an_outage_stops_it_resumably_even_in_a_review(hotpot, model):
    def failing(request):
        down = "Tern" in fake.question(request) and request.schema_name == "Findings"
        return wrong_key() if down else fake.researcher(request)

    with model(failing):
        stopped = hotpot()
        assert (stopped.code, stopped.out, len(rows())) == (1, "", 1)
        assert "Stopped at press, with 1 of 2 done" in stopped.err
        graph = hotpot("--give-up", "press", "--json").json["answers"]["graph"]
    assert (graph["em"]["value"], graph["reviewed"]) == (100, 1)


def test_the_web_is_searched_and_a_spent_quota_stops_it(hotpot, model, monkeypatch):
    page = result("https://example.org/vale", PARAGRAPHS["Ada Vale"], "Ada Vale - Wikipedia")

    def search(query):
        return error(432) if web.queries.count(PRESS["question"]) > 1 else [page]

    with SearchServer(search) as web, model(fake.researcher):
        for name, value in web.env().items():
            monkeypatch.setenv(name, value)
        assert "Stopped at press, with 1 of 2 done: Tavily" in hotpot("--source", "web").err
    assert [(row["retrieved"], row["answer"]) for row in rows()] == [(["Ada Vale"], "yes")]


def test_the_fact_checker_is_scored_on_what_a_long_page_says_of_each_claim(capsys, model):
    wice = partial(command, capsys, "eval", "wice", "wice.jsonl", "--out", OUT, "--json")
    page = [*(f"Advertisement number {n} sells boots." for n in range(900)), PARAGRAPHS["Ada Vale"]]
    claims = {
        "Vale was born in Orm.": ("supported", "supported"),
        "Vale was born by a lighthouse in May.": ("partially_supported", "unsupported"),
        "Vale was born in Wick.": ("not_supported", "disputed"),
        "Vale was born rich.": ("not_supported", "supported"),
        "Vale was born twice.": ("not_supported", "no such verdict"),
    }
    lines = [json.dumps({"claim": claim, "evidence": page, "label": label}) for claim, (label, _) in claims.items()]
    Path("wice.jsonl").write_text("\r\n".join([*lines, ""]), encoding="utf-8-sig")
    assert "needs a model" in wice().error
    with model(lambda _: wrong_key()):
        assert "0 of 5 done" in wice().err.splitlines()[-1]
    with model(lambda r: fake.judged(r, next(said for c, (_, said) in claims.items() if c in r.user))) as server:
        scores = wice().json
    assert (scores["balanced_accuracy"]["value"], scores["failures"], scores["models"]) == (75, 1, [LOCAL_MODEL])
    assert all(PARAGRAPHS["Ada Vale"] in fake.rows(request)["P1"] for request in server.requests)
    assert not any("_supported" in request.user for request in server.requests)
    Path("wice.jsonl").write_text(f'{lines[0]}\n{{"claim": "Vale sang."}}')
    assert "Line 2 of wice.jsonl" in wice().error
