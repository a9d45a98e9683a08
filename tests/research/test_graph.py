import threading

import pytest

from bhashya.audit import judging, queues
from bhashya.errors import InputError
from bhashya.models.budget import REQUEST_LIMIT, tokens
from bhashya.records.research import Research
from bhashya.research.questions import is_simple
from bhashya.runs import asking, runner
from bhashya.runs.inquiry import answer_json
from bhashya.settings import Settings
from tests import servers
from tests.fake_researcher import draft, judged, no_answer, plan, researcher, sentences
from tests.inquiries import SIMPLE, TEXTS, TWO_STEPS, ask, asked, calls_in_sequence, label, path, scripted, stocked
from tests.readings import command, finish
from tests.servers import ModelServer

REVIEW = ["writer", "fact_checker", "critic"]


def founded(request, *more):
    cites = [label(request, "1841")]
    return draft("1841", cites, {"text": "It “was founded in 1841 by Odo Marsh”.", "cites": cites}, *more)


def test_a_simple_question_takes_one_call_and_is_marked_as_not_reviewed(home):
    reading, result, requests = ask(home, SIMPLE, scripted(Draft=founded))
    assert (result["answer"], result["route"], result["review"], len(requests)) == ("1841", "single", "not reviewed", 1)
    assert reading.headline == "Answered, not reviewed"
    (citation,) = result["citations"]
    assert TEXTS["The Lantern Society"][citation["start"] : citation["end"]] == citation["quote"]
    assert result["report"].index("1841") < result["report"].index("Odo Marsh")


def test_two_steps_take_three_calls_in_sequence_and_follow_the_name_found(home):
    together = threading.Barrier(2, timeout=20)  # it breaks unless the two reviews are made at once

    def reviewer(request):
        together.wait()
        return researcher(request)

    def write(request):
        return draft("Ilse Varga, whose son was Milo Varga.", [label(request, "led by"), label(request, "Her son")])

    searches = plan("Who led the Lantern Society?", follows=["Who was her son?"], out_of_reach=["What did she earn?"])
    reading, result, requests = ask(
        home, TWO_STEPS, scripted(Searches=searches, Draft=write, Findings=reviewer, Faults=reviewer)
    )
    assert path(reading) == ["planner", "searcher", "second_hop", *REVIEW, "editor"]
    assert (calls_in_sequence(reading), len(requests), result["review"]) == (3, 4, "reviewed")
    assert "Ilse Varga Who was her son?" in [search["query"] for search in result["searched"]]
    assert "Harbours" in requests[0].user, "the planner knows what the library holds"
    assert "What did she earn?" in result["remarks"][0]
    assert not any("earn" in search["query"] for search in result["searched"])


@pytest.mark.parametrize(
    ("lie", "reason"),
    [
        ("It was “founded in a storm”.", "are not in the text"),
        ("It was founded in 1850.", "the year 1850"),
        ("It was founded with Hugo Blane.", "does not name Hugo"),
        ("It had 300 members.", "the figure 300"),
        ("It was founded by a man who had long been a friend of the", "breaks off"),
        ("See https://example.org for more.", "web address"),
    ],
)
def test_a_sentence_that_fails_the_check_is_withheld(home, lie, reason):
    model = scripted(Draft=lambda r: founded(r, {"text": lie, "cites": [label(r, "1841")]}))
    _, result, _ = ask(home, SIMPLE, model)
    assert lie not in result["report"]
    assert [(item["text"], reason in item["reason"]) for item in result["withheld"]] == [(lie, True)]


def test_the_questions_own_date_and_quotation_are_no_evidence(home):
    question = "Was the Lantern Society “born in fire” in 1790?"
    lies = ["It began in 1790.", "It was “born in fire”."]
    model = scripted(Draft=lambda r: founded(r, *({"text": lie, "cites": [label(r, "1841")]} for lie in lies)))
    _, result, _ = ask(home, question, model, mode="single")
    assert sorted(item["text"] for item in result["withheld"]) == sorted(lies)


def test_a_single_pass_that_fails_the_check_escalates_unless_it_was_asked_for(home):
    def wrong(request):
        return draft("1850", [label(request, "1841")])

    reading, result, _ = ask(home / "a", SIMPLE, scripted(Draft=[wrong, founded]))
    assert path(reading) == ["searcher", "writer", "planner", "searcher", *REVIEW, "editor"]
    assert (result["answer"], result["route"], result["withheld"]) == ("1841", "graph", [])
    _, result, requests = ask(home / "b", SIMPLE, scripted(Draft=wrong), mode="single")
    assert (result["refused"], len(requests)) == (True, 1)


def faulting(request):
    return {"faults": [{"sentence": sentences(request)[0], "kind": "off_question", "mend": "Ask Hugo Blane."}]}


def test_what_the_critic_flags_is_mended(home):
    model = scripted(Draft=founded, Faults=[faulting, {"faults": []}])
    reading, result, requests = ask(home, SIMPLE, model, mode="graph")
    assert path(reading).count("writer") == 2
    assert (result["answer"], result["review"]) == ("1841", "reviewed")
    revision = [request.user for request in requests if request.schema_name == "Draft"][1]
    assert "FAULTED: 1841" in revision
    assert "Hugo Blane" not in revision, "the critic's own words are checked too"


@pytest.mark.parametrize("replies", [{"Faults": faulting}, {"Findings": lambda r: judged(r, "unsupported")}])
def test_what_is_still_flagged_after_two_revisions_is_withheld(home, replies):
    reading, result, _ = ask(home, SIMPLE, scripted(Draft=founded, **replies), mode="graph")
    assert path(reading).count("writer") == 3
    assert result["refused"]
    assert "1841" in [item["text"] for item in result["withheld"]]


@pytest.mark.parametrize(
    "replies",
    [
        {"Faults": "Looks good to me!"},
        {"Faults": servers.server_error()},
        {"Faults": {"faults": [{"sentence": "D99", "kind": "overstates", "mend": ""}]}},
        {"Findings": servers.cut_off('{"judgements": [')},
        {"Findings": lambda r: {"judgements": judged(r)["judgements"][:1]}},
    ],
)
def test_a_review_that_fails_is_no_approval_and_replays_as_it_was(home, replies):
    reading, result, _ = ask(home, SIMPLE, scripted(Draft=founded, **replies), mode="graph")
    assert (result["answer"], result["review"]) == ("1841", "not reviewed")
    assert "Not reviewed: the review failed" in result["report"]
    settings = Settings(home=home, packs="none")
    here = stocked(settings)
    assert answer_json(finish(here, runner.replay(here, settings, reading.run.id)))["report"] == result["report"]


def test_a_truncated_draft_fails_the_run_which_resumes_without_planning_again(home):
    cut = servers.cut_off('{"report": [{"text": "It was founded')
    with ModelServer(scripted(Draft=[cut, cut, founded])) as server:
        here = stocked(settings := server.settings(home, "groq", packs="none"))
        reading, result = asked(here, settings, SIMPLE, mode="graph")
        assert (result["status"], result["answer"], result["report"]) == ("failed", "", "")
        assert "cut off" in result["error"]
        assert answer_json(finish(here, runner.resume(here, settings, reading.run.id)))["answer"] == "1841"
    assert [request.schema_name for request in server.requests].count("Searches") == 1


def test_a_namesake_is_planned_again_once(home):
    plans = [plan("Lantern Society"), plan("Lantern Society founded by Odo Marsh", "harbour wall ships")]
    model = scripted(Searches=list(plans), Draft=[no_answer("namesake"), founded])
    _, result, requests = ask(home / "a", SIMPLE, model, mode="graph")
    assert result["answer"] == "1841"
    assert "namesake" in [request.user for request in requests if request.schema_name == "Searches"][1]

    def stubborn(request):
        return founded(request) | {"problem": "namesake"}

    reading, result, _ = ask(home / "b", SIMPLE, scripted(Searches=list(plans), Draft=stubborn), mode="graph")
    assert (path(reading).count("planner"), result["refused"], result["citations"]) == (2, True, [])


def test_sources_that_disagree_become_a_contradiction_in_their_own_words(home):
    def check(request):
        against = {"against": [label(request, "1843")], "support": "disputed"}
        return {"judgements": [judgement | against for judgement in judged(request)["judgements"]]}

    _, result, _ = ask(home, SIMPLE, scripted(Draft=founded, Findings=check), mode="graph")
    (dispute,) = result["contradictions"]
    assert (dispute["status"], TEXTS["A Memoir"] in dispute["claim_b"]) == ("open", True)
    assert [claim["support"] for claim in result["claims"]] == ["disputed", "disputed"]
    assert "1841 [P1] (Disputed.)" in result["report"].replace("P2", "P1")


def test_with_no_evidence_the_writer_is_never_asked(home):
    _, result, requests = ask(home, "Describe zeppelins.")
    assert (result["refused"], result["citations"]) == (True, [])
    assert [request.schema_name for request in requests] == ["Searches"]
    assert "Describe zeppelins." in result["report"].partition("What was searched")[2]


def test_with_no_key_the_result_is_evidence_and_says_so_or_a_refusal(home):
    _, result, _ = ask(home, TWO_STEPS, None)
    assert (result["kind"], result["refused"], result["model_calls"]) == ("evidence", False, 0)
    assert "not an answer" in result["answer"]
    assert set(result["retrieved"][:2]) == {"The Lantern Society", "Ilse Varga"}
    _, result, _ = ask(home, "What did Odo Marsh think of television?", None)
    assert (result["refused"], result["citations"]) == (True, [])
    assert "television" in result["answer"]


def test_asking_again_costs_nothing_unless_it_is_fresh_or_the_model_differs(home):
    with ModelServer(researcher) as server:
        here = stocked(settings := server.settings(home, "groq", packs="none"))
        first, second = (asked(here, settings, TWO_STEPS)[1] for _ in range(2))
        assert (len(server.requests), second["model_calls"], second["cached_calls"], second["tokens"]) == (4, 0, 4, 0)
        assert first["report"] == second["report"]
        asked(here, settings, TWO_STEPS, fresh=True)
        asked(here, settings.model_copy(update={"groq_model": "another"}), TWO_STEPS)
    assert len(server.requests) == 12


def test_a_rejected_claim_makes_the_answer_stale_and_is_withheld_from_the_next(home):
    with ModelServer(scripted(Draft=founded)) as server:
        here = stocked(settings := server.settings(home, "groq", packs="none"))
        reading, _ = asked(here, settings, SIMPLE)
        claim = next(o for o in reading.state.observations if "Odo Marsh" in o.reading)
        judging.judge(here, queues.Reviewer("A reviewer"), queues.find_entry(here, reading, claim.id), "reject")
        assert reading.refreshed(here).stale
        _, result = asked(here, settings, SIMPLE)
    assert (result["answer"], result["stale"]) == ("1841", False)
    assert [item["reason"] for item in result["withheld"]] == ["A scholar has rejected it."]


def test_every_request_fits_the_free_tier_however_much_is_found(home):
    texts = {
        f"Annals {n}": " ".join(f"In year {n}{k} the Lantern Society met লণ্ঠন সমিতি again." for k in range(30))
        for n in range(25)
    }
    parts = plan(*(f"Lantern Society Annals {n}" for n in range(5)))

    def long(request):
        found = researcher(request)
        return found | {
            "report": [
                {"text": f"{'It met again and again. ' * 19}{'!' * n}", "cites": found["answer"]["cites"]}
                for n in range(8)
            ]
        }

    _, result, requests = ask(home, TWO_STEPS, scripted(Searches=parts, Draft=long), texts=texts)
    assert (result["status"], result["review"]) == ("done", "reviewed")
    assert max(tokens(request.system + request.user) + request.max_tokens for request in requests) < REQUEST_LIMIT


@pytest.mark.parametrize(
    ("question", "how", "cause"),
    [
        (" ?", {}, "empty"),
        ("why " * 200, {}, "longer than"),
        (SIMPLE, {"source": "web"}, "TAVILY_API_KEY"),
        (SIMPLE, {"works": ("Atlantis",)}, "no work 'Atlantis'"),
    ],
)
def test_a_bad_question_starts_no_run(home, question, how, cause):
    here = stocked(settings := Settings(home=home, packs="none"))
    with pytest.raises(InputError, match=cause):
        asking.ask(here, settings, question, Research(**how))
    assert not here.runs.recent()


def test_the_command_keeps_to_the_works_chosen(home, capsys):
    stocked(Settings(home=home))
    result = command(capsys, "ask", SIMPLE, "--work", "a memoir", "--json").json
    assert {"run", "answer", "report", "citations", "refused"} <= result.keys()
    assert result["retrieved"] == ["A Memoir"]


@pytest.mark.parametrize(
    ("question", "simple"),
    [
        ("When was Emily Dickinson born?", True),
        ("What does the lamp stand for in this book?", True),
        ("Who founded the school, and where did he teach?", False),
        ("Who taught the poet who wrote Goblin Market?", False),
        ("Was Keats older than Shelley?", False),
        ("Where was the author of Jane Eyre born?", False),
    ],
)
def test_the_router_tells_simple_questions(question, simple):
    assert is_simple(question) == simple


def test_a_refusal_shows_nothing_unreviewed_and_a_question_out_of_reach_is_not_planned_again(home):
    model = scripted(Draft=lambda r: founded(r) | {"answer": {"text": "1850", "cites": [label(r, "1841")]}})
    _, result, _ = ask(home / "a", SIMPLE, model, mode="single")
    assert (result["refused"], result["claims"]) == (True, [])
    model = scripted(Searches=plan(out_of_reach=["When was it founded?"]), Draft=no_answer())
    _, result, requests = ask(home / "b", SIMPLE, model, mode="graph")
    assert (result["refused"], [request.schema_name for request in requests]) == (True, ["Searches", "Draft"])


def test_with_no_key_a_question_is_divided_where_it_asks_a_second_thing(home):
    _, result, _ = ask(home, TWO_STEPS, None)
    queries = {search["query"] for search in result["searched"]}
    assert {"Who led the Lantern Society after its founder", "Ilse Varga who was her son?"} <= queries


def test_support_that_also_names_a_row_against_it_is_no_support_even_if_there_is_no_such_row(home):
    def muddled(request):
        return {"judgements": [judgement | {"against": ["E1"]} for judgement in judged(request)["judgements"]]}

    _, result, _ = ask(home, SIMPLE, scripted(Draft=founded, Findings=muddled), mode="graph")
    assert (result["refused"], result["claims"]) == (True, [])
