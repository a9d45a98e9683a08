from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bhashya.home import Home
from bhashya.records.knowledge import new_entity
from bhashya.records.texts import Book, Part
from bhashya.research.retrieval import rank, retrieve, uncovered, weights
from bhashya.settings import Settings

PAGES = [
    ("Salt Ledger", "Salt Ledger is a novel by Orla Venn about a harbour strike."),
    ("Orla Venn", "Orla Venn grew up in Tarnby and taught school there."),
    ("Town life", "Many an author of a novel grew up in a town."),
    ("Harbours", "A harbour shelters ships, and salt is landed there."),
    ("Idris Moke", "Idris Moke grew up in Selk and kept bees."),
    ("Television", "Television sends moving pictures."),
]
TWO_HOPS = "Where did the author of Salt Ledger grow up?"
RAIN = "The rain walks over the barley and the barley bows to the rain all the long evening."


@pytest.fixture
def desk(home):
    return Home(Settings(home=home, packs="none"))


def add(desk, title, *texts, author=None, front=()):
    parts = [Part(kind="front", title=name, text=text) for name, text in front]
    parts += [Part(kind="unit", text=text) for text in texts]
    return desk.library.add(Book(title=title, author=author, parts=tuple(parts)), title)


def found(desk, question, most=5, works=()):
    hits = retrieve(desk, question, most, works)
    return [desk.library.section(section).text[start:end] for (section, start, end), _ in hits]


def test_the_second_hop_reaches_a_passage_that_shares_no_word_with_the_question(desk):
    for title, text in PAGES:
        add(desk, title, text)
    question = "Which village raised the novelist behind Salt Ledger?"
    assert found(desk, question, 2) == [PAGES[0][1], PAGES[1][1]]
    with ThreadPoolExecutor(4) as threads:
        assert set(map(tuple, threads.map(found, [desk] * 8, [question] * 8))) == {tuple(found(desk, question))}


def test_an_authors_name_favours_works_that_never_say_it(desk):
    venn, moke = "Rain is a patient guest.", "Rain is a rude thief."
    add(desk, "Guests", venn, author="Orla Venn")
    other = add(desk, "Thieves", moke, author="Idris Moke")
    assert found(desk, "What did Venn think of rain?")[0] == venn
    assert found(desk, "what did moke think of rain")[0] == moke
    assert found(desk, "What did Venn think of rain?", works=[other.id]) == [moke]


def test_a_passage_answers_to_an_entitys_other_name(desk):
    entity = new_entity("Orla Venn", "person").model_copy(update={"aliases": ("Abbess",)})
    desk.graph.store.put_entities([entity])
    add(desk, "Memoir", "Then the cook took a journey north.", wanted := "Then the Abbess took a journey south.")
    assert found(desk, "What journey did Orla Venn take?")[0] == wanted
    assert not uncovered(desk, "What journey did Orla Venn take?", [("Memoir", wanted)])


def test_copies_and_contents_do_not_fill_the_list(desk):
    add(desk, "First", RAIN, other := "Barley ripens.", front=[("Contents", "Rain over the barley")])
    add(desk, "Second", RAIN.replace("long", "slow"))
    first, second, *rest = found(desk, "rain over the barley")
    assert first.startswith("The rain walks")
    assert (second, rest) == (other, ["Rain over the barley"])


def test_it_follows_the_library_as_it_changes(desk):
    assert found(desk, "barley") == []
    work = add(desk, "বর্ষা", RAIN, song := "মেঘের পরে মেঘ জমেছে")
    assert (found(desk, "barley"), found(desk, "মেঘ নিয়ে কী বলেছেন?")) == ([RAIN], [song])
    desk.library.remove(work.id, keep_text=True)
    assert found(desk, "barley") == []


def test_question_words_weigh_nothing_and_rare_words_most(desk):
    add(desk, "Poems", RAIN, "Rain again.")
    rarity = weights(desk, "Who said what they think of rain and art?")
    assert list(rarity) == ["rain", "art"]
    assert rarity["art"] > rarity["rain"] > 0


def test_rank_puts_the_linked_pair_first_and_leaves_out_the_unrelated():
    order = [at for at, _ in rank(TWO_HOPS, [*PAGES[:1], ("Orla Venn", "She would grow up in Tarnby."), *PAGES[2:]])]
    assert order[:2] == [0, 1]
    assert 5 not in order


def test_rank_keeps_every_match_among_many():
    texts = [("", f"rain {number}") for number in range(400)]
    order = [at for at, _ in rank("rain 399", texts)]
    assert (order[0], sorted(order)) == (399, list(range(400)))


_WORDS = st.lists(st.sampled_from(["rain", "Venn", "the", "Salt", "মেঘ", ".", "(", "1907", "|"]), max_size=8)


@settings(max_examples=60)
@given(_WORDS.map(" ".join), st.lists(st.tuples(_WORDS.map(" ".join), _WORDS.map(" ".join)), max_size=5))
def test_rank_gives_each_text_once_and_scores_never_rise(question, texts):
    ranked = rank(question, texts)
    scores = [score for _, score in ranked]
    assert len(dict(ranked)) == len(ranked)
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score < 1.001 for score in scores)


@pytest.mark.parametrize(
    ("question", "texts", "lacking"),
    [
        ("What did Venn think of television?", PAGES[:2], ["television"]),
        ("What did Orla Venn think of television?", PAGES[:2], ["television"]),
        ("What did Venn think of television?", PAGES, ["television"]),
        ("What did Venn think of television?", [], ["Venn", "television"]),
        ("What did Venn think of television?", [("Essays, Orla Venn", "Television bores me.")], []),
        ("Which school employed the author of Salt Ledger, in Tarnby?", PAGES[:2], []),
        ("Did Orla Venn and Idris Moke keep bees?", PAGES, []),
    ],
)
def test_refusal_needs_the_subject_and_the_topic_together(desk, question, texts, lacking):
    assert uncovered(desk, question, texts) == lacking
