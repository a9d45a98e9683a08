"""Where two runs part, why, and what differs."""

import json

import pytest
import regex

from bhashya.audit.authoring import amended_fact, amended_observation
from bhashya.audit.judging import judge as give
from bhashya.audit.judging import undo
from bhashya.audit.queues import Reviewer, entries
from bhashya.figures.markup import render
from bhashya.home import Home
from bhashya.runs import runner
from bhashya.runs.diff import diff
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from tests.fake_reader import honest
from tests.readings import LYRIC, command, finish, read
from tests.runs.correcting import judge
from tests.servers import wrong_key


@pytest.fixture
def stored(home):
    return Home(Settings(home=home))


def again(stored, reading):
    return finish(stored, runner.again(stored, Settings(home=stored.folder), reading.run.id))


def test_a_rejected_fact_is_named_as_the_cause_even_after_an_undo(home, stored, capsys):
    before, _ = read(home, providers=())
    fact = before.state.facts[0]
    verdict = judge(stored, before, fact, "reject")
    after = again(stored, before)
    undo(stored, "Ana", verdict.id)
    found = command(capsys, "runs", "diff", before.run.id, after.run.id, "--json").json
    assert not found["same"]
    assert (found["first_step"]["round"], found["first_step"]["node"]) == (1, "historical")
    assert found["causes"] == [{"kind": "correction", "text": "A correction: 1 item rejected by Ana."}]
    assert found["evidence"][0] == {
        "id": fact.id,
        "kind": "fact",
        "change": "removed",
        "text": fact.fact.claim,
        "aspects": [],
        "why": "rejected by Ana",
    }
    assert found["sentences"][0]["why"] == "rests on a fact rejected by Ana"
    assert "- fact removed (rejected by Ana): " in command(capsys, "runs", "diff", before.run.id, after.run.id).out
    restored = diff(stored, after, again(stored, after)).evidence[0]
    assert (restored.id, restored.change, restored.why) == (fact.id, "added", "rejected by Ana, for the first run only")


def test_a_verdict_that_bound_neither_run_explains_nothing(home, stored):
    before, _ = read(home, providers=())
    observation = next(o for o in before.state.observations if o.kind == "motif")
    judge(stored, before, observation, "reject", name="A student", practice=True)
    after, _ = read(home)
    judge(stored, before, observation, "reject")
    found = diff(stored, Reading.load(stored, before.run.id), after)
    assert [cause.kind for cause in found.causes] == ["reader"]
    assert observation.id in {change.id for change in found.evidence}
    assert not any(change.why for change in found.evidence)


def test_an_accepted_fact_is_changed_and_markup_stays_text(home, stored):
    before, _ = read(home, providers=())
    judge(stored, before, before.state.facts[0], "accept", name="<b>Ana")
    found = diff(stored, before, again(stored, before))
    page = render("diff", diff=found)
    assert "<del>unreviewed</del>" in page
    assert "<ins>accepted</ins>" in page
    assert "accepted by &lt;b&gt;Ana" in page


@pytest.mark.parametrize(
    ("kind", "other"),
    [
        ("text", {"text": LYRIC}),
        ("model", {"providers": ["gemini"]}),
        ("question", {"question": "Who speaks?"}),
        ("setting", {"threshold": 1}),
    ],
)
def test_what_was_asked_otherwise_is_the_cause(home, stored, kind, other):
    found = diff(stored, read(home)[0], read(home, **other)[0])
    assert [cause.kind for cause in found.causes] == [kind]
    assert not found.same


def test_another_reply_to_the_same_prompt(home, stored):
    def terser(request):
        return honest(request) | ({"against": []} if request.schema_name == "Analysis" else {})

    found = diff(stored, read(home)[0], read(home, terser)[0])
    assert (found.first_step.node, [cause.kind for cause in found.causes]) == ("synthesis", ["reply"])
    assert not found.evidence
    assert [(c.change, c.text) for c in found.sentences] == [("removed", "A wholly private reading remains possible.")]


def test_a_run_that_failed_parts_where_it_stopped(home, stored):
    failed, _ = read(home, lambda request: wrong_key() if request.schema_name == "Critique" else honest(request))
    found = diff(stored, read(home)[0], failed)
    assert found.summary == "The runs part at step 2 (Critique), which only the first run finished."


def test_labels_are_not_compared(home, stored):
    reading, _ = read(home, providers=())

    def relabelled(event):
        data = regex.sub(r'("label": "[A-Z])', r"\g<1>9", json.dumps(event.data))
        return event.model_copy(update={"data": json.loads(data)})

    other = Reading(reading.run, list(map(relabelled, reading.events)))
    assert other.state.facts[0].label != reading.state.facts[0].label
    assert diff(stored, reading, other).same


def test_an_unknown_run_is_refused_in_a_sentence(capsys):
    assert "There is no run 'one'" in command(capsys, "runs", "diff", "one", "two").error


def test_an_amendment_counts_as_one_correction(home, stored):
    before, _ = read(home, providers=())
    entry = next(e for e in entries(stored, before) if e.item.label == "O1")
    new = amended_observation(before, entry.judged, "It opens as a prayer would.", "unmarked")
    give(stored, Reviewer("Ana"), entry, "amend", replacement=new)
    entry = next(e for e in entries(stored, before) if e.judged.fact)
    new = amended_fact(entry.judged, f"{entry.judged.text} So it is said.", entry.judged.fact.date or "", None)
    give(stored, Reviewer("Ana"), entry, "amend", replacement=new)
    after = again(stored, before)
    assert [cause.text for cause in diff(stored, before, after).causes] == ["A correction: 2 items amended by Ana."]
    (sentence,) = (claim for claim in after.state.claims if "as a prayer would" in claim.text)
    assert sentence.heading == "Form"
