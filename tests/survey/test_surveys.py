import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bhashya.home import Home
from bhashya.records.texts import Book, Part
from bhashya.research.survey import is_survey, survey
from bhashya.settings import load_settings
from tests.atlas.shelves import add, prose, study


@pytest.fixture
def empty(home, monkeypatch):
    monkeypatch.setenv("BHASHYA_PACKS", "none")
    return Home(load_settings())


@pytest.fixture
def shelf(empty):
    reprinted = "I carried the lamp down to the river before the storm."
    note = Part(kind="note", text="The lamp here is a real lamp.")
    add(
        empty,
        "Embers",
        reprinted,
        "A candle burns for those who sail from morn to night.",
        "The night is long.",
        note,
        year=1901,
    )
    add(empty, "Tides", reprinted, "The storm has put out my lamp again.", "Kelp lies on the rocks.", year=1920)
    add(empty, "Embers", "A lamp, a lamp, in a sample.", sample=True)
    add(empty, "Cages", "The bird sings in its cage.", "Open the cage, and trim the lamp.", author="Ben Frost")
    return empty


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which motifs recur across Vale's poetry?", True),
        ("What are the main themes of these books?", True),
        ("How does storm imagery change across his books?", True),
        ("How many poems in Embers mention the lamp?", True),
        ("How often does Vale use the word night?", True),
        ("Compare the imagery of Embers and Tides", True),
        ("How many poems are in Embers?", False),
        ("Who wrote the theme song?", False),
        ("What is the imagery of poem 40?", False),
        ("What did Vale think of television?", False),
    ],
)
def test_a_survey_is_told_from_a_question_of_fact(question, expected):
    assert is_survey(question) == expected


def test_benchmark_questions_are_no_surveys(corpus):
    rows = json.loads((corpus.parent / "benchmarks" / "hotpotqa.json").read_text(encoding="utf-8"))
    assert sum(is_survey(row["question"]) for row in rows) <= len(rows) / 200


@pytest.mark.parametrize(
    ("question", "coverage"),
    [
        ("How many of Vale's poems mention the lamp?", "3 of 5 poems"),
        ("how many poems by ada vale mention lamps", "3 of 5 poems"),
        ("How many poems in Tides mention the lamp?", "2 of 3 poems"),
        ("How often does Vale use the word lamp?", "2 of 5 poems"),
        ("Lamp imagery in Vale's poems before 1910", "2 of 3 poems"),
        ("Compare the lamp imagery of Vale and Frost", "4 of 7 poems"),
        ("How does lamp imagery change across her books?", "3 of 5 poems"),
        ("How many poems in Tides mention kelp?", "1 of 3 poems"),
    ],
)
def test_the_question_sets_the_scope_and_a_reprint_a_note_or_a_sample_adds_nothing(shelf, question, coverage):
    themes = survey(shelf, question)
    assert coverage in themes.headline
    assert coverage in themes.themes[0].reading


@pytest.mark.parametrize(
    "question",
    [
        "Which motifs recur in Keats?",
        "which motifs does keats use",
        "Keats: which motifs recur?",
        "Which motifs recur in Ada Keats?",
        "Which motifs recur in Vale's Harbour?",
        "Which motifs recur in Frost's Embers?",
        "Compare the imagery of keats and Vale",
        "Which motifs recur in Vale's novels?",
        "Which motifs recur in Vale's Bengali poems?",
        "How many of Vale's poems mention television?",
    ],
)
def test_what_the_library_lacks_is_not_answered_from_something_else(shelf, question):
    assert survey(shelf, question) is None


def test_a_survey_keeps_within_the_works_given_and_quotes_them_exactly(shelf):
    cages = shelf.library.find("Cages")
    assert survey(shelf, "Which motifs recur in Vale?", [cages.id]) is None
    (theme,) = survey(shelf, "Which motifs recur?", [cages.id]).themes
    assert (theme.motif, theme.family, theme.kind, theme.by) == ("cage", "theme:cage", "theme", "code")
    assert len(theme.excerpts) == 2
    for excerpt in theme.excerpts:
        assert shelf.library.section(excerpt.span.section).text[excerpt.span.start : excerpt.span.end] == excerpt.quote
        assert len(excerpt.quote.split()) > 4


def test_what_is_left_out_or_not_understood_is_said(shelf):
    themes = survey(shelf, "Night imagery in Vale's early poems")
    assert "leaving out 1 in set phrases" in themes.themes[0].reading
    assert "these words of the question: early" in themes.headline
    assert any("1 of its 3 poems also in Embers" in line for line in themes.scope)


def test_languages_are_counted_apart(empty):
    add(empty, "Gales", "The storm is at my door.", "All is still.", language="en")
    add(empty, "গান", "আজি ঝড়ের রাতে তোমার অভিসার", language="bn")
    headline = survey(empty, "Storm imagery in Vale").headline
    assert "1 of 2 English poems" in headline
    assert "1 of 1 Bengali poem" in headline


def test_what_marks_a_book_is_named(empty):
    add(empty, "Embers", *(f"{prose(n, 30)} the lamp, the lamp, the lamp, the door." for n in range(6)))
    add(empty, "Tides", *(f"{prose(n, 30)} the boat, the boat, the boat, the door." for n in range(6, 12)))
    headline = survey(empty, "Compare the imagery of Embers and Tides").headline
    assert "lamp in Embers" in headline
    assert "boat in Tides" in headline
    assert "door in Embers" not in headline


FAMILIES = {"lamp": "lamp|lantern", "storm": "storms|thunder", "door": "gate"}
POEMS = st.lists(st.sampled_from([*"|".join(FAMILIES.values()).split("|"), "kelp"]), max_size=5)


@settings(max_examples=12)
@given(st.lists(st.lists(POEMS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_every_count_agrees_with_a_recount_and_with_the_atlas(tmp_path_factory, books):
    home = Home(load_settings().model_copy(update={"home": tmp_path_factory.mktemp("home"), "packs": "none"}))
    texts = []
    for number, poems in enumerate(books):
        own = [f"{prose(10 * number + n, 60)}, the {', the '.join(p)} there." for n, p in enumerate(poems)]
        parts = tuple(Part(kind="unit", text=text) for text in own + texts[:1])
        home.library.add(Book(title=f"Book{number}", author="Ada Vale", unit_kind="poem", parts=parts), "book")
        texts += own
    for name, pattern in FAMILIES.items():
        counts = [len(re.findall(pattern, text)) for text in texts]
        themes = survey(home, f"How many of Vale's poems mention the {name}?")
        assert bool(themes) == any(counts)
        if themes:
            stated = re.search(r"is in (\d+) of (\d+) .*?\((\d+) use", themes.themes[0].reading)
            assert [*map(int, stated.groups())] == [sum(map(bool, counts)), len(texts), sum(counts)]
            assert study(home, name).rate.uses == sum(counts)
            assert len({theme.id for theme in themes.themes}) == len(themes.themes)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("অমলার কবিতায় কোন চিত্রকল্প বারবার আসে?", "are storm"),
        ("অমলার কবিতায় ঝড় শব্দটি কতবার এসেছে?", "the word ঝড় is in 3 of 4 poems"),
        ("মেঘমালার কয়টি কবিতায় ঝড়ের উল্লেখ আছে?", "the storm motif is in 2 of 3 poems"),
        ("অমলার কবিতাগুলিতে মূল্য শব্দটি কতবার এসেছে?", "the word মূল্য is in 1 of 4 poems"),
        ("মেঘমালার প্রধান বিষয় কী?", "in মেঘমালা, favouring subjects"),
        ("নজরুলের কবিতায় কোন প্রতীক বারবার আসে?", None),
    ],
)
def test_a_survey_may_be_asked_for_in_bengali(empty, question, expected):
    poems = "ঝড়ের রাতে তুমি এলে", "ঝড় উঠেছে নদীর পারে", "আমি মূল্য দিয়ে বসে আছি"
    add(empty, "মেঘমালা", *poems, author="অমলা সেন", language="bn")
    add(empty, "পথিক", "ঝড়ে ভাঙে আমার সব", author="অমলা সেন", language="bn")
    assert is_survey(question)
    themes = survey(empty, question)
    assert expected in themes.headline if expected else themes is None


@pytest.mark.parametrize(
    "question",
    [
        "অমলা ঝড় নিয়ে কী লিখেছেন?",
        "প্রতীক কবিতাটি কে লিখেছেন?",
        "অমলার কতগুলি বই আছে?",
        "অমলা রূপকথা নিয়ে কী লিখেছেন?",
        "কবি কার প্রতীক্ষা করছেন?",
        "মূল্যবোধ বিষয়ে অমলা কী বলেছেন?",
        "এই বিষয়ে অমলার মূল বক্তব্য কী?",
    ],
)
def test_a_bengali_question_of_fact_is_no_survey(question):
    assert not is_survey(question)


@pytest.fixture
def shelve(empty):
    def shelve(title, first, words):
        parts = tuple(Part(kind="unit", text=f"{prose(n, 60)}. {words * 3}") for n in range(first, first + 5))
        empty.library.add(Book(title=title, author="Ada Vale", unit_kind="chapter", parts=parts), title)

    return shelve


def test_themes_are_what_a_book_has_more_of_than_the_library(empty, shelve):
    shelve("Ledgers", 0, "The debt was heavy. Of Mirza and the grim door he spoke in Japan. The heart is a heart. ")
    shelve("Tides", 5, "The door is shut. The heart is a heart. ")
    shelve("Embers", 10, "The door is open. The heart is a heart. ")
    themes = survey(empty, "What are the themes of Ledgers?")
    assert "dwells most on debt." in themes.headline
    assert "5 of 5 chapters" in themes.themes[0].reading
    assert "Set beside: Embers and Tides." in themes.scope[-1]


def test_a_motif_is_told_with_the_words_near_it(empty):
    add(empty, "Embers", *(f"{prose(n, 80)}. The lamp gutters." for n in range(6)))
    assert "Often near it: gutters." in survey(empty, "Lamp imagery in Embers").themes[0].reading


def test_the_first_survey_counts_the_words_that_only_other_books_have(empty, shelve):
    shelve("Ledgers", 0, "The debt was heavy. The child slept. ")
    shelve("Tides", 5, "The children slept. ")
    shelve("Embers", 10, "The children woke. ")
    first, second = (survey(empty, "What are the themes of Ledgers?") for _ in range(2))
    assert "dwells most on debt." in first.headline
    assert first == second


def test_each_count_says_which_language_it_is_of(empty, shelve):
    shelve("Tides", 5, "The door is shut. ")
    shelve("Embers", 10, "The door is open. ")
    add(
        empty,
        "Ledgers",
        *["The debt was a storm. " * 9 + prose(n, 40) for n in range(5)],
        author="Ben Frost",
        language="en",
    )
    add(empty, "মেঘমালা", "ঝড়ের রাতে তুমি এলে", author="Ben Frost", language="bn")
    assert "the English wording dwells most on debt." in survey(empty, "What are Frost's themes?").headline
    assert "0 of 10 chapters of no stated language" in survey(empty, "How often does storm imagery occur?").headline
