"""The Research page, and the other pages with research in the home, without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from bhashya.audit import proposals
from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, entries
from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.runs import asking, runner
from bhashya.settings import load_settings
from bhashya.texts.files import book_from_bytes
from tests import fake_researcher as fake
from tests.pages import test_pages
from tests.pages.test_audit_page import fill, opened
from tests.pages.test_pages import press, shown
from tests.readings import LYRIC, command, finish
from tests.search_server import SearchServer, result
from tests.servers import ModelServer, server_error

QUESTION = "What does the storm come down on?"
URL, PAGE = "https://example.org/storm", "<b>Sailors</b> know it. The storm comes down on the lighthouse in 1902."
ANA = Reviewer("Ana")


def script():
    from pages import research

    research.page()


def trace():
    from pages import trace

    trace.page()


def handout():
    from pages import handout

    handout.page()


@pytest.fixture
def shelf(monkeypatch):
    monkeypatch.setenv("BHASHYA_PACKS", "none")
    home = Home(load_settings())
    home.library.add(book_from_bytes(LYRIC, "text.txt"), "Harbour")
    return home


@pytest.fixture
def model(monkeypatch):
    with ModelServer(fake.researcher) as server, SearchServer(lambda query: [result(URL, PAGE)]) as search:
        for name, value in (server.env("groq") | search.env()).items():
            monkeypatch.setenv(name, value)
        yield server


def ask(home, question=QUESTION, **how):
    return finish(home, asking.ask(home, load_settings(), question, Research(**how)))


def test_with_no_key_it_shows_evidence_and_says_that_it_is_no_answer(shelf):
    shelf.library.add(book_from_bytes(b"I\n\nA lamp.\n\nII\n\nA door.\n\nIII\n\nA road.\n", "text.txt"), "Three")
    app = opened(script)
    assert "Which motifs recur in Three?" in shown(app)
    page = shown(press(fill(app, {"Your question": QUESTION}), "Ask").run())
    assert "Evidence, not an answer" in page
    assert "<mark>The storm comes down" in page


def test_a_refusal_says_what_to_try_and_the_web_asks_for_a_key(shelf):
    app = opened(script, run=ask(shelf, "Who invented television?").run.id)
    assert "What to try next" in shown(app)
    app.session_state["asked_of"] = "web"
    assert "needs a key from" in shown(app.run())
    assert next(button for button in app.button if button.label == "Ask").disabled


def test_a_single_pass_is_marked_and_set_beside_the_graph(shelf, model):
    ask(shelf)
    app = opened(script, run=ask(shelf).run.id)
    assert "<b>Not reviewed.</b>" in shown(app)
    page = shown(press(app, "Compare with the research graph").run())
    assert "2 of 2 supported, in a model" in page
    assert page.count("came from the cache") == 1


def test_a_failed_run_says_why_and_offers_to_resume(shelf, model):
    model.answer = lambda request: server_error()
    app = opened(script, run=ask(shelf).run.id)
    assert "Groq answered HTTP 503" in shown(app)
    assert "Resume" in [button.label for button in app.button]


def test_a_claim_from_the_web_is_judged_and_its_answer_goes_stale(shelf, model, capsys):
    run = ask(shelf, source="web", mode="graph").run.id
    page = shown(opened(script, run=run))
    assert all(words in page for words in ("model: supported", f'href="{URL}"', "&lt;b&gt;Sailors", "undated"))
    bench = opened(run=run)
    assert "On its page" in shown(bench)
    assert "Literal use" not in [button.label for button in bench.button]
    fill(press(bench, "Amend"), {"The reading": "It falls on “the lighthouse”."})
    assert not bench.radio
    press(bench, "Save")
    assert [verdict.decision for verdict in shelf.ledger.all()] == ["amend"]
    assert f"Now stale: {run}" in command(capsys, "audit", "reject", "S2", "--run", run, "--by", "Ana").out
    assert "A2 has been rejected" in shown(opened(script, run=run))
    assert "is stale" in command(capsys, "kg", "propose-claim", run, "S2", "--subject", "x").err


def test_a_contradiction_is_settled_and_a_contested_claim_adjudicated(shelf, model):
    def disputing(request):
        if request.schema_name == "Findings":
            found = fake.judged(request)
            found["judgements"][0] |= {"support": "disputed", "against": ["P2"]}
            return found
        return fake.researcher(request)

    model.answer = disputing
    run = ask(shelf, source="both", mode="graph").run.id
    press(fill(press(opened(run=run, item="C1"), "Settle"), {"Why": "It says “the lighthouse” too."}), "Save")
    assert "Resolved contradiction C1" in shown(opened(script, run=run))
    press(opened(view="inbox"), "Contest")
    (ruling,) = shelf.ledger.contested(10)
    assert "Do its sources bear this out?" in shown(opened(view="disagreements", item=ruling.item.key))


def test_only_cited_facts_wait_for_a_verdict(model):
    def first_only(request):
        return fake.draft("yes", [next(iter(fake.rows(request)))])

    model.answer, home = first_only, Home(load_settings())
    reading = ask(home, "Who founded the Brahmo Samaj?")
    assert len(reading.state.facts) > 1
    assert [entry.item.id for entry in entries(home, reading)] == list(reading.state.claims[0].cites)
    assert home.reliance.inbox("Ana", False, 10)[1] == 1


def test_accepted_themes_and_claims_stay_out_of_readings_and_the_atlas(shelf, model):
    def dossier():
        work = shelf.library.works()[0].id
        return finish(shelf, runner.start(shelf, load_settings(), work, 1, built_in=True)).state.observations

    before, reading = dossier(), ask(shelf, "Which motifs recur in this book?")
    assert "Follow it in the Atlas" in shown(opened(script, run=reading.run.id))
    found = [*entries(shelf, reading), *entries(shelf, ask(shelf))]
    assert {entry.item.kind for entry in found} == {"theme", "claim"}
    for entry in found:
        judge(shelf, ANA, entry, "accept")
    sayings = shelf.sayings
    assert {saying.standing for saying in sayings.on(sayings.motifs())} == {"unreviewed"}
    assert dossier() == before


def test_a_sentence_is_proposed_with_its_source(shelf, model, capsys):
    run = ask(shelf, source="web").run.id
    arguments = "kg", "propose-claim", run, "S2", "--subject", "The storm", "--date", "1902"
    assert "give its kind" in command(capsys, *arguments).err
    assert command(capsys, *arguments, "--subject-kind", "event").code == 0
    assert "already holds" in command(capsys, *arguments, "--subject-kind", "event").err
    (row,) = proposals.waiting(shelf)
    assert (row.fact.sources[0].url, row.fact.sources[0].locator in PAGE, row.fact.date) == (URL, True, "1902")
    assert "On its page" in shown(press(opened(view="proposals"), "Note"))
    press(opened(view="proposals"), "Accept")
    assert shelf.graph.facts_by_id([row.id])[0].standing == "accepted"


def test_the_other_pages_take_research_in_their_stride(shelf, model):
    run = ask(shelf, mode="graph").run.id
    assert "The router is plain code" in shown(opened(trace, step="1:router"))
    assert "Playback" not in shown(opened(trace, view="playback"))
    assert "The result is the same" in shown(press(opened(trace, run=run, view="replay"), "Replay this run"))
    assert QUESTION in shown(opened(trace, view="metrics"))
    assert not opened(handout).multiselect
    app = AppTest.from_function(test_pages.script, default_timeout=30)
    assert f'href="./research?run={run}"' in shown(app.run())


@pytest.mark.parametrize("blind", [False, True])
def test_nothing_is_exported_while_working_blind(shelf, blind):
    app = opened(script, run=finish(shelf, asking.ask(shelf, load_settings(), QUESTION, Research())).run.id)
    app.session_state["reviewer"] = ANA._replace(blind=blind)
    assert bool(app.run().get("download_button")) != blind
