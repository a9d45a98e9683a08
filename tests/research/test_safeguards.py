"""Ways in which something false or unreviewed could reach the scholar, or something true be kept back."""

import pytest

from bhashya.home import Home
from bhashya.research.figures import unsupported_figures
from bhashya.research.questions import is_simple
from bhashya.runs import printing, runner
from tests import servers
from tests.fake_researcher import draft, judged, no_answer, plan, researcher, rows, sentences
from tests.inquiries import SIMPLE, TEXTS, ask, asked, label, path, scripted, stocked
from tests.readings import finish, resume
from tests.search_server import SearchServer, result
from tests.servers import ModelServer


def saying(answer, *more):
    def write(request):
        cites = [label(request, "1841")]
        return draft(answer, cites, *({"text": text, "cites": cites} for text in more))

    return write


@pytest.mark.parametrize(
    ("text", "unsupported"),
    [
        ("It had three hundred and five members.", ["305"]),
        ("It had 18414 members.", ["18414"]),
        ("It cost Rs.300.", ["300"]),
        ("It had 4 members.", ["4"]),
        ("In chapter 4, paragraph 7, the two friends wait twelve years, from 1841–53.", []),
        ("At 22 she had 70000 signatures, or seventy thousand, and ১২ ships.", []),
    ],
)
def test_a_figure_is_held_to_the_evidence_however_it_is_written(text, unsupported):
    evidence = "Aged twenty-two, she took 12 years to gather 70,000 signatures."
    assert unsupported_figures(text, evidence, "chapter 4, para. 7") == unsupported


def test_a_name_that_no_capital_marks_is_held_to_the_evidence(home):
    lies = ["Baker", "রামমোহন রায়", "It was founded by राममोहन."]
    _, found, _ = ask(home, SIMPLE, scripted(Draft=saying("Marsh", "Yes.", *lies)))
    assert (found["answer"], {item["text"][:5] for item in found["withheld"]}) == ("Marsh", {lie[:5] for lie in lies})


def test_a_writer_that_finds_nothing_has_not_answered_and_gets_two_tries(home):
    def shrug(request):
        return saying("The sources do not say.")(request) | {"problem": "missing"}

    reading, found, _ = ask(home, SIMPLE, scripted(Draft=shrug))
    assert (found["refused"], path(reading).count("writer"), path(reading).count("planner")) == (True, 2, 1)


def test_a_faulted_sentence_written_again_is_not_cleared_by_a_review_that_fails(home):
    checks = [lambda request: judged(request, "unsupported"), servers.server_error()]
    _, found, _ = ask(home, SIMPLE, scripted(Draft=saying("1841"), Findings=checks), mode="graph")
    assert (found["refused"], [item["text"] for item in found["withheld"]]) == (True, ["1841"])


def test_a_draft_that_cannot_be_shown_with_all_that_it_cites_is_not_reviewed(home):
    quotation = "লণ্ঠনসমিতির পুনরধিবেশন, " * 20
    texts = {"Annals": f"The Lantern Society was founded thus: {quotation}{'সভাপতিমহাশয়ের অভিভাষণ, ' * 14}"}

    def long(request):
        cites = list(rows(request))
        return draft("yes", cites, *({"text": f"It says “{quotation}”{'!' * n}", "cites": cites} for n in range(1, 9)))

    _, found, requests = ask(home, SIMPLE, scripted(Draft=long), texts=texts, mode="graph")
    assert (len(found["claims"]), found["review"]) == (9, "not reviewed")
    assert [request.schema_name for request in requests] == ["Searches", "Draft"]


def test_a_failed_review_is_not_served_from_the_cache(home):
    stray = {"faults": [{"sentence": "D99", "kind": "overstates", "mend": ""}]}
    with ModelServer(scripted(Faults=[stray, researcher])) as server:
        here = stocked(settings := server.settings(home, "groq", packs="none"))
        reviews = [asked(here, settings, SIMPLE, mode="graph")[1]["review"] for _ in range(2)]
    assert (reviews, len(server.requests)) == (["not reviewed", "reviewed"], 5)


def test_repairs_that_use_up_the_budget_leave_no_escalation(home):
    with ModelServer(scripted(Draft=["{", "{", no_answer()])) as server:
        settings = server.settings(home, "groq", "gemini", packs="none", max_calls=6)
        reading, found = asked(stocked(settings), settings, SIMPLE)
    assert (path(reading), found["refused"]) == (["searcher", "writer", "editor"], True)


def test_a_planner_whose_words_go_to_the_web_sees_no_passage_of_the_library(home):
    page = result("https://example.org/a", "The Lantern Society is a band from Leeds.")
    with SearchServer(lambda _: [page]) as server:
        _, _, requests = ask(home, SIMPLE, scripted(Draft=[no_answer(), researcher]), server.fields, source="both")
    (planning,) = (request.user for request in requests if request.schema_name == "Searches")
    assert ("Leeds" in planning, "Odo Marsh" in planning) == (True, False)


def test_the_planner_sees_every_title_and_the_hop_follows_a_name_with_initials(home):
    texts = {f"Sheet {n}": f"Nothing on leaf {n}." for n in range(12)}
    texts["Zenith"] = "W. B. Okoro wrote the preface to the English Almanac."
    model = scripted(Searches=plan("Who wrote the preface to the Almanac?", follows=["Where was he born?"]))
    reading, _, requests = ask(home, "Where was the man who wrote its preface born?", model, texts=texts)
    assert all(f"{title} (" in requests[0].user for title in texts)
    assert next(search.following for search in reading.state.searches if search.following) == "W. B. Okoro"


def test_a_surveys_scope_is_known_to_the_check_and_the_reviewers(home):
    poems = {
        f"Songs {n}": f"The {word} beats on my door,\nand the lamp is out." for n, word in enumerate(["storm", "rain"])
    }

    def write(request):
        return draft("“a golden barge”", ["T1"], {"text": "Only 2 books were counted.", "cites": ["T1"]})

    _, found, requests = ask(home, "Which motifs recur across these books?", scripted(Draft=write), texts=poems)
    assert all("Counted: " in request.user for request in requests if sentences(request))
    assert (found["kind"], found["review"], "Only 2 books" in found["report"]) == ("survey", "reviewed", True)


def test_a_citation_shows_the_sentence_that_is_quoted_and_a_terminal_no_more(home):
    text = f"{TEXTS['The Lantern Society']} Nobody came that winter. The roof fell in."
    said = "The Lantern Society, founded by Odo Marsh, found that “Nobody came”."
    reading, found, _ = ask(home, SIMPLE, scripted(Draft=saying("1841", said)), texts={"Annals": text})
    claim = next(o for o in reading.state.observations if o.reading == said)
    assert [excerpt.quote for excerpt in claim.excerpts] == ["Nobody came that winter."]
    plain = printing.write(reading, markdown=False)
    assert ("that winter" in plain, "roof" in plain, "roof" in found["report"]) == (True, False, True)


@pytest.mark.parametrize("question", ["What does Emma say of money, and does Harriet agree?", "কে লিখেছেন এবং কবে?"])
def test_a_question_in_two_parts_is_not_simple(question):
    assert not is_simple(question)


def test_a_question_asked_again_on_ones_own_server_never_resumes_on_a_hosted_model(home):
    first, _, _ = ask(home, SIMPLE)
    with ModelServer(lambda request: servers.server_error()) as server:
        stored = Home(own := server.settings(home, "openai", packs="none"))
        failed = finish(stored, runner.again(stored, own, first.run.id))
        resumed = resume(server.settings(home, "groq", packs="none"), failed.run.id)
    assert {request.provider for request in server.requests} == {"openai"}
    assert "must stay there" in resumed.run.error
