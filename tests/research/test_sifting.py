"""What a question with no model is shown."""

import pytest

from bhashya.home import Home
from bhashya.records.knowledge import new_entity
from bhashya.records.texts import Book, Mark, Part
from bhashya.research.retrieval import Fit
from bhashya.settings import Settings
from tests.inquiries import asked

MEMOIR = [
    "When my mother died I was nine, and the fever had been a week in the house.",
    "My aunt was my teacher in Latin, and a hard one.",
    "The harbour was deepened in a dry summer.",
]
NOVEL = [
    '"My mother died, and died hard," said Tam. "Did your mother die so?" "She did not," said Ebb.',
    '"Come in," said Ebb. "I will," said Tam. "Then wipe your boots," said Ebb.',
]
POEMS = ["The kettle sings, the window weeps.", "Give me the road at dawn,\nand a stick of ash.", "I ask for 2 pears."]


@pytest.fixture
def ask(home):
    desk = Home(settings := Settings(home=home, packs="none"))

    def add(title, kind, *texts, author="Orla Venn", marks=()):
        parts = tuple(Part(kind="unit", text=text, marks=marks) for text in texts)
        desk.library.add(Book(title=title, author=author, unit_kind=kind, parts=parts), title)

    def ask(question):
        reading, result = asked(desk, settings, question)
        ask.followed = {search.following for search in reading.state.searches} - {""}
        return [claim["text"].strip("“”") for claim in result["claims"]]

    add("Early Days", "chapter", *MEMOIR)
    add("The Ferry", "chapter", *NOVEL)
    add("Hedgerows", "poem", *POEMS)
    ask.add, ask.desk = add, desk
    return ask


def test_a_question_on_a_life_is_not_answered_from_the_authors_fiction(ask):
    assert ask("How did Venn's mother die?") == MEMOIR[:1]
    assert ask("Whose mother died in The Ferry?")[0].startswith("'My mother died")


def test_another_form_of_a_word_is_found(ask):
    assert ask("Who taught Venn?") == [MEMOIR[1]]


@pytest.mark.parametrize(
    "question", ["What does the speaker ask for in Hedgerows 2?", "What is poem 2 of Hedgerows about?"]
)
def test_a_poem_is_found_by_its_number_and_shown_whole(ask, question):
    assert ask(question) == ["Give me the road at dawn, / and a stick of ash."]


def test_a_number_that_the_book_lacks_is_refused(ask):
    assert ask("What is Hedgerows 40 about?") == []


def test_a_question_for_a_poem_gets_no_essay(ask):
    ask.add("Essays", "chapter", "A poem on a kettle is a poem on a kettle.", "So much for that.")
    assert ask("Which poem has a kettle?") == POEMS[:1]


def test_a_passage_with_one_stray_word_is_not_shown_beside_the_answer(ask):
    ask.add("Coasts", "chapter", "Summer is short here.", "A harbour needs a light.", author="Idris Moke")
    assert ask("In which summer was the harbour deepened?") == [MEMOIR[2]]


def test_a_narrator_is_found_by_name(ask):
    marks = (Mark(kind="narrator", start=0, end=30, value="Isk"),)
    ask.add("Two Tellers", "chapter", wanted := "I sold the orchard to be free.", marks=marks)
    ask.add("Deeds", "chapter", "Then Dunn sold the orchard.")
    assert ask("Why did Isk sell the orchard?")[0] == wanted


def test_the_second_hop_follows_neither_the_questions_own_subject_nor_a_passing_name(ask):
    marsh = new_entity("Odo Marsh", "person").model_copy(update={"aliases": ("Otto Mersch",)})
    ask.desk.graph.store.put_entities([marsh])
    ask.add("Guilds", "text", "After Otto Mersch the Glass Guild was led by Ilse Varga in Selkirk.", author=None)
    ask.add("Painters", "text", born := "Ilse Varga was born at Tarn.", author=None)
    assert born in ask("Who led the Glass Guild after Odo Marsh, and where was she born?")
    assert ask.followed == {"Ilse Varga"}
    ask("When was the Glass Guild led by Ilse Varga, and why?")
    assert ask.followed == set()


def test_the_end_of_a_book_is_sought_at_its_end(ask):
    ask.add("Salt Road", "chapter", "Isk came to the end of the lane.", "Isk slept.", last := "Isk drowned at dawn.")
    assert ask("What happens to Isk at the end of Salt Road?")[0] == last


@pytest.mark.parametrize("question", ["Hedgerows 2", "hedgerows 2"])
def test_a_title_and_a_number_are_enough(ask, question):
    assert [text[:16] for text in ask(question)] == ["Give me the road"]


def test_a_year_does_not_make_a_word_a_title(ask):
    assert not Fit(ask.desk, "Who cut the hedgerows 1917?").aim.books


def test_an_author_goes_by_the_surname_in_any_alphabet_but_bengali(ask):
    ask.add("Skerries", "chapter", "My uncle drowned in the spring.", "The boat was tarred.", author="Øyvind Strand")
    assert list(Fit(ask.desk, "When did Strand's uncle drown?").aim.authored.values()) == [{"strand"}]


def test_a_paragraph_just_too_long_to_show_keeps_its_opening(ask):
    text = "It is a comedy. The Heron opened in May. It ran for a year."
    windows = [(0, text.index(" It ran")), (text.index("The Heron"), len(text))]
    assert Fit(ask.desk, "What kind of play is The Heron?").best_of(text, windows) == windows[0]
