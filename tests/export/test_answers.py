"""Research runs through everything that is done to a reading: exports, bundles, diffs, metrics and handouts."""

import json
from types import SimpleNamespace

import pytest

from bhashya.audit import shelving
from bhashya.errors import InputError
from bhashya.export.bundle import excerpts
from bhashya.export.formats import DOCUMENTS, formats_for, write
from bhashya.export.handout import Unit, comparisons, handout_document
from bhashya.export.unpacking import unpack
from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.runs import runner
from bhashya.runs.asking import ask
from bhashya.runs.diff import diff
from bhashya.runs.explanation import decision_behind, writes
from bhashya.runs.metrics import in_words, metrics
from bhashya.runs.reading import Reading
from bhashya.settings import Settings, load_settings
from bhashya.texts.files import book_from_bytes
from tests.export.test_bundle import event, resealed
from tests.exported import copy_home, exported, text_of, verdict
from tests.fake_researcher import draft, judged, researcher, rows
from tests.readings import LYRIC, command, finish
from tests.search_server import SearchServer, error, result
from tests.servers import ModelServer

QUESTION = "Who kept the lighthouse?"
KEEPER = b"The winter was hard. Anna Reed kept the lighthouse for ten years.\n\nThe lighthouse fell in a storm.\n"
URL, TITLE = "https://example.org/keepers_(list)?a=1&b=2", "Keepers <b>& {more}</b>"
PAGES = [
    result(URL, "It stands on a rock. Anna Reed kept the lighthouse.", TITLE, published_date="2020-03-04"),
    result("https://example.net/other", "Some say that Tom Hale kept the lighthouse.", "Another view"),
]


def model(request):
    """It cites whatever names Anna Reed, invents one quotation, and finds any other keeper to be against it."""
    found = rows(request)
    cites = [label for label, text in found.items() if "Anna Reed" in text]
    if request.schema_name == "Draft":
        said = ["One source says “Anna Reed kept the lighthouse”.", "It adds “she hated the sea”."]
        return draft("Anna Reed", cites, *({"text": text, "cites": cites} for text in said))
    if request.schema_name == "Findings" and (against := [k for k, text in found.items() if "Tom Hale" in text]):
        return {"judgements": [each | {"against": against} for each in judged(request, "disputed")["judgements"]]}
    return researcher(request)


@pytest.fixture(scope="session")
def researched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("researched")
    with ModelServer(model) as server, SearchServer(lambda query: PAGES) as search:
        home = Home(settings := server.settings(folder, "groq", **search.fields))
        for title, text in {"Keepers": KEEPER, "Harbour": LYRIC, "Apart": b"Wheat grows on a plain.\n"}.items():
            home.library.add(book_from_bytes(text, "text.txt"), title, title=title, author="Mary Gale")

        def run(question=QUESTION, built_in=False, **how):
            return finish(home, ask(home, settings, question, Research(**how), built_in)).run.id

        return folder, SimpleNamespace(
            answer=run(source="both", mode="graph"),
            again=run(source="both", mode="graph"),
            single=run(mode="single"),
            evidence=run(built_in=True, source="both"),
            survey=run("Which motifs recur across these books?", built_in=True),
            refusal=run("What is television?", built_in=True),
        )


@pytest.fixture
def runs(researched, home):
    copy_home(researched[0], home)
    return researched[1]


@pytest.fixture
def mine(runs):
    return Home(load_settings())


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_cites_web_pages_and_marks_a_models_judgements(mine, runs, name):
    text = text_of(exported(mine, runs.answer, name), name)
    bibliography = text.partition("Bibliography")[2]
    assert f"“{TITLE}”. example.org. 4 March 2020. Fetched " in bibliography
    assert "example.net. Undated. Fetched " in bibliography
    assert URL in bibliography
    assert "Gale, Mary. Keepers" in bibliography
    assert "[Disputed, in a model’s judgement.]" in text
    assert "wrote the answer and the report" in text
    assert "hated the sea" not in text
    assert "not reviewed" not in text


def test_an_unreviewed_answer_says_so_and_code_claims_no_model(mine, runs):
    assert b"Answered, not reviewed" in exported(mine, runs.single, "markdown")
    assert b"The answer was not reviewed" in exported(mine, runs.single, "annotations")
    assert b"No language model took part" in exported(mine, runs.evidence, "markdown")
    assert b"What was searched" in exported(mine, runs.refusal, "markdown")
    with pytest.raises(InputError, match="export annotations"):
        exported(mine, runs.answer, "tei")


def test_references_and_annotations_carry_the_address_and_dates(mine, runs):
    fetched = Reading.load(mine, runs.answer).state.sites[0].fetched
    page = next(item for item in json.loads(exported(mine, runs.answer, "csl")) if item.get("URL") == URL)
    assert page["issued"] == {"date-parts": [[2020, 3, 4]]}
    assert page["accessed"] == {"date-parts": [[int(part) for part in fetched.split("-")]]}
    assert f"url = {{{URL}}},\n  urldate = {{{fetched}}}" in exported(mine, runs.answer, "bibtex").decode()
    for run, said in ((runs.answer, "Disputed, in a model’s judgement."), (runs.evidence, "highlighting")):
        items = json.loads(data := exported(mine, run, "annotations"))["first"]["items"]
        quoted = [t["selector"][0]["exact"] for item in items for t in item["target"] if t["source"] == URL]
        assert quoted
        assert all(words in PAGES[0]["raw_content"] for words in quoted)
        assert said in data.decode()


@pytest.mark.parametrize("kind", ["answer", "evidence", "survey", "refusal"])
def test_a_bundle_replays_in_an_empty_home(mine, runs, tmp_path, kind):
    run, theirs = getattr(runs, kind), Home(Settings(home=tmp_path / "colleague"))
    reading = Reading.load(mine, run)
    assert reading.state.answers[0].kind == kind
    assert unpack(theirs, exported(mine, run, "bundle"), "b.json").replayed
    assert "Apart" not in {work.title for work in theirs.library.works()}
    for name in set(formats_for(reading)) - {"bundle", "docx"}:
        assert exported(theirs, run, name) == exported(mine, run, name)


def page(contents):
    return event(contents, "read", "web:")["data"]["value"][0]["pages"][0]


def written(contents, node, table):
    return event(contents, "finished", node)["data"]["update"][table][0]


TAMPERING = {
    "page": (lambda c: page(c).update(text=page(c)["text"] + " More."), "not as it was fetched"),
    "address": (lambda c: written(c, "searcher", "sites").update(url="https://example.com/"), "not as it was fetched"),
    "date": (lambda c: written(c, "searcher", "sites").update(fetched="1999-01-01"), "not as it was fetched"),
    "quotation": (lambda c: written(c, "editor", "observations")["excerpts"][0].update(quote="No."), "quotations"),
    "place": (lambda c: written(c, "editor", "observations")["excerpts"][0].update(place="para. 9"), "quotations"),
    "no texts": (lambda c: c["books"].clear(), "does not hold"),
    "title": (lambda c: c["run"]["plan"].update(title="Who built it?"), "question"),
    "answer": (lambda c: written(c, "editor", "answers").update(text="Tom Hale"), "first differs"),
    "judgement": (lambda c: written(c, "editor", "judgements").update(support="supported"), "first differs"),
}


def test_a_tampered_bundle_is_refused(mine, runs, tmp_path):
    data, theirs = exported(mine, runs.answer, "bundle"), Home(Settings(home=tmp_path / "colleague"))
    for change, why in TAMPERING.values():
        with pytest.raises(InputError, match=why):
            unpack(theirs, resealed(data, change), "b.json")
    assert not theirs.runs.recent()
    assert not theirs.library.works()


def test_a_verdict_on_a_sentence_travels_and_marks_the_document(mine, runs, tmp_path):
    verdict(mine, runs.answer, "A1", "reject")
    unpack(theirs := Home(Settings(home=tmp_path / "colleague")), exported(mine, runs.answer, "bundle"), "b.json")
    text = text_of(exported(theirs, runs.answer, "html"), "html")
    assert "[Stale: the evidence in note" in text
    assert "Rejected by Mitra" in text


def test_a_resumed_run_on_a_changed_page_is_bundled_and_compared(mine, runs):
    verdict(mine, runs.answer, "A1", "reject")
    found = [error(401)]
    with ModelServer(model) as server, SearchServer(lambda query: found[0]) as search:
        settings = server.settings(mine.folder, "groq", **search.fields)
        failed = finish(mine, runner.again(mine, settings, runs.answer))
        with pytest.raises(InputError, match="is failed"):
            exported(mine, failed.run.id, "markdown")
        found[0] = [result(URL, "Anna Reed kept the lighthouse until the end.")]
        later = finish(mine, runner.resume(mine, settings, failed.run.id))
    assert b"until the end" in exported(mine, later.run.id, "bundle")
    assert "web" in {cause.kind for cause in diff(mine, Reading.load(mine, runs.again), later).causes}


def test_two_answers_are_compared_but_not_an_answer_and_a_reading(mine, runs, capsys):
    answer, again, single = (Reading.load(mine, run) for run in (runs.answer, runs.again, runs.single))
    assert all(search.cached for search in again.state.searches if search.source == "web")
    assert diff(mine, answer, again).same
    found = diff(mine, answer, single)
    assert "Another setting: route the research graph, then a single pass." in [cause.text for cause in found.causes]
    assert ("passage", "removed") in {(change.kind, change.change) for change in found.evidence}
    assert ("review", "reviewed", "not reviewed") in [tuple(dict(a).values()) for a in found.sentences[0].aspects]
    reading = command(capsys, "read", "Harbour", 1, "--json").json["run"]
    assert "cannot be compared" in command(capsys, "runs", "diff", reading, runs.answer).error


def test_metrics_and_steps(mine, runs):
    answer, single, refusal = (Reading.load(mine, run) for run in (runs.answer, runs.single, runs.refusal))
    assert (metrics(answer)["grounding_rate"], metrics(answer)["gate_integrity"]) == (0.667, 1)
    assert in_words(single)["gate_integrity"] == "not reviewed"
    assert set(metrics(refusal).values()) == {None}
    shown = [write for step in answer.steps for made in writes(answer, step).values() for write in made]
    assert {"Disputed.", "Reviewed."} <= {write.remark for write in shown}
    assert not [write for write in shown if write.text == write.item.id]
    assert all(decision_behind(answer, step).why for step in answer.steps)


def test_a_students_handout_has_the_passages_without_the_answer(mine, runs):
    units = [Unit(r, comparisons(mine, r)) for r in (Reading.load(mine, run) for run in vars(runs).values())]
    teacher, student = (write(handout_document(mine, units, student=s), "markdown").decode() for s in (False, True))
    assert "One source says" in teacher
    assert "One source says" not in student
    assert "It stands on a rock" in student
    assert URL in student


def test_an_answer_outlives_a_work_that_it_cites(mine, runs):
    settings, work = load_settings(), mine.library.find("Keepers")
    limited = finish(mine, ask(mine, settings, QUESTION, Research(works=("Keepers",))))
    assert {excerpt.work for excerpt in excerpts(limited.events, ())} == {work.id}
    before = {name: exported(mine, runs.answer, name) for name in ("markdown", "annotations", "bundle")}
    assert shelving.remove(mine, work).runs >= 5
    assert before == {name: exported(mine, runs.answer, name) for name in before}
    with pytest.raises(InputError, match="Keepers was removed"):
        runner.again(mine, settings, limited.run.id)
