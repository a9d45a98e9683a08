from bhashya.home import Home
from bhashya.settings import Settings
from tests.fake_researcher import draft, researcher
from tests.inquiries import ask, asked, calls_in_sequence, scripted
from tests.real_books import real_book

POEMS = {
    "Harbour Songs": "The storm beats on my door tonight,\nand the lamp is out.",
    "Hill Songs": "I light my lamp against the storm,\nand wait by the river.",
}
QUESTION = "Which motifs recur across these books?"


def test_a_survey_keeps_all_of_codes_counts_and_none_of_the_models(home):
    def write(request):
        found = researcher(request)
        return found | {"report": [*found["report"], {"text": "It is in 97 poems.", "cites": ["T1"]}]}

    reading, result, _ = ask(home, QUESTION, scripted(Draft=write), texts=POEMS)
    assert (result["kind"], calls_in_sequence(reading)) == ("answer", 2)
    assert [item["text"] for item in result["withheld"]] == ["It is in 97 poems."]
    assert {"storm", "lamp"} <= {theme.motif for theme in reading.state.observations}
    assert {theme.reading for theme in reading.state.observations} <= {claim["text"] for claim in result["claims"]}


def test_the_counts_stand_when_nothing_that_the_model_wrote_does(home):
    _, result, _ = ask(home, QUESTION, scripted(Draft=draft("Chiefly “the golden barge”.", ["T1"])), texts=POEMS)
    assert (result["kind"], result["refused"], "barge" in result["report"]) == ("survey", False, False)
    assert "No model's account" in result["remarks"][0]


def test_on_real_books_every_quotation_is_exact_and_a_stranger_subject_is_refused(home, corpus):
    here = Home(settings := Settings(home=home))
    for name in ("7164.txt", "6686.txt"):
        here.library.add(real_book(corpus / "tagore-en" / name), name)
    _, result = asked(here, settings, "Which motifs recur across Tagore's poetry?")
    assert (result["kind"], "of 188" in result["report"], len(result["citations"]) > 12) == ("survey", True, True)
    for cited in result["citations"]:
        assert here.library.section(cited["section"]).text[cited["start"] : cited["end"]] == cited["quote"]
    assert asked(here, settings, "What did Tagore think of television?")[1]["refused"]
