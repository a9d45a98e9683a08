from functools import cache

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from bhashya.records.texts import Mark, Part
from bhashya.texts.forms import find_forms
from bhashya.texts.forms.passage import Passage
from bhashya.texts.forms.repetition import drumming
from bhashya.texts.normal import WORD
from bhashya.texts.plain import decode, parse_book
from bhashya.texts.segments import sentences

FILLER = " ".join(f"Pebble{n} rolls{n}." for n in range(20)) + " "


def unit(text, marks=()):
    return Part(kind="unit", text=text, marks=marks)


def told(text, others=(), kind="poem", marks=()):
    part = unit(text, marks)
    forms = find_forms(part, [part, *map(unit, others)], kind)
    check(text, forms)
    return {form.name: form.description for form in forms}


def check(text, forms):
    """What holds of every result: its size, its spans, and that it quotes exactly."""
    assert bool(forms) == bool(WORD.search(text))
    assert len({form.name for form in forms}) == len(forms) <= 6
    for form in forms:
        assert 1 <= len(form.spans) <= 12
        for start, end in form.spans:
            assert 0 <= start < end <= len(text)
            assert not any(at and regex.match(r"\w\w", text[at - 1 : at + 1]) for at in (start, end))
        touched = [text[a:b] for a, b in sentences(text) if any(a < d and c < b for c, d in form.spans)]
        for quote in regex.findall("“(.*?)”", form.description):
            whole = regex.compile(rf"(?<!\w){regex.escape(quote)}(?!\w)")
            assert any(map(whole.search, touched)), form


@cache
def book(path):
    return [p for p in parse_book(decode(path.read_bytes(), path.name)).parts if p.kind == "unit"]


@pytest.mark.parametrize(
    ("text", "name", "description"),
    [
        (
            "If it rains, stay with me. If it snows, stay by the stove. If it clears, stay anyway.",
            "anaphora",
            "Three sentences open with “If”, and each is answered by “stay”: a condition, then a request.",
        ),
        (
            "Where reeds lean;\nWhere herons wade;\nWhere mud is warm,\nlet me lie.",
            "anaphora",
            "Three lines open with “Where” and delay one petition, “let me lie”.",
        ),
        ("আজ মেঘ ডাকে\nআজ নদী জাগে\nআজ পাখি গায়", "anaphora", "Three lines open with “আজ”."),
        (
            "Oats fail,\nrow, brothers, row.\n\nRye rots,\nrow, brothers, row.\n\nWe\nrow, brothers, row.",
            "refrain",
            "Three stanzas close with “row, brothers, row”.",
        ),
        ("মেঘ ডাকে, হায় রে\nনদী জাগে, হায় রে\nপাখি গায়, হায় রে", "refrain", "Three lines end with “হায় রে”."),
        ("O Moon thou art late.", "address", "A listener is addressed as “O Moon”."),
        ("Bring the oars, my friend.", "petition", "The poem makes a request, “Bring the oars”."),
        (
            "I came not for bread but for salt.",
            "negation",
            "One thing is denied and another put in its place: “not for bread”, “but for salt”.",
        ),
        ("She slept like a cat and woke.", "simile", "The poem draws a comparison, “like a cat”."),
        ("O my soul where you wait, I follow.", "address", "A listener is addressed as “O my soul”."),
        (
            "Is it far?\nYes, nine miles.\nShall I be fed?\nYou will have bread.\nMay I sleep?\nThere is straw.",
            "question and answer",
            "Question and answer alternate three times: “Is it far” is met by “Yes, nine miles”; "
            "only the questions say “I”, as if two voices spoke.",
        ),
        (
            "Who could mend the broken weir?\nThe eels are gone.\nWho dare mend the broken weir?",
            "variation",
            "“Who could mend the broken weir” returns with one word changed: “could” becomes “dare”.",
        ),
        ("The oars go on, go on, go on all night.", "repetition", "The poem says “go on” three times in a row."),
        (
            "Let the barn be dry like straw and the loft like hay.",
            "petition",
            "The poem makes a request, “Let the barn be dry like straw and the loft like hay”.",
        ),
        ("It is late. Who knocks?", "ending", "The poem ends on its only question, “Who knocks”."),
        (
            "Who knocks? Who calls? I wait.",
            "question",
            "Two questions are asked, beginning with “Who knocks”.",
        ),
        ("We sowed. We weeded. But nothing grew.", "turn", "The last sentence turns on “But nothing grew”."),
        (
            'The crow cries, "Up."\nThe owl sighs, "Down."',
            "dialogue",
            "Two voices speak: the crow (“cries”) and the owl (“sighs”).",
        ),
        (
            "The kettle cools\nbeside the door,\n\nand no one comes\nto fill it.",
            "shape",
            "The poem has four lines in two stanzas of two, all one sentence; "
            "two lines run on, the first after “The kettle cools”.",
        ),
        ("oats\nrye\nbarley", "shape", "The poem has three lines."),
        (
            "The frost comes late\nAnd doth my garden kill.",
            "inversion",
            "A verb is held back until the poem's last word, in “doth my garden kill”.",
        ),
        (
            "Who knocks? Who calls? Who waits? I do.",
            "question",
            "The poem is made mostly of questions: three are asked, beginning with “Who knocks”.",
        ),
        ("Nobody minded.", "shape", "The poem has a single sentence of two words, ending “Nobody minded”."),
    ],
)
def test_each_form(text, name, description):
    assert told(text)[name] == description


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The cat sat. The dog ran. The hen hid.", "anaphora"),
        ("They pack their bags, and go away.", "petition"),
        ("In the wood the birds,\nSing all day.", "petition"),
        ("Light fills the room.", "petition"),
        ("Anil, my friend, came late.", "address"),
        ("He rose early\nAnd did his daily work.", "inversion"),
        ("I like the rain.", "simile"),
        ("Who knocks? I wait. Who calls? I sleep. Who sings? I wake.", "question and answer"),
        ("May I stay? You may. I lied. Am I late? You are. Shall I go? You must.", "question and answer"),
        ("We row to the mill.\nWe row to a mill.", "variation"),
        ("Go, go, gone.", "repetition"),
        ("I went not to the fair, but the fair was dull.", "negation"),
        ("But we sowed. We weeded. We reaped.", "turn"),
    ],
)
def test_what_only_looks_like_a_form(text, name):
    assert name not in told(text)


def test_a_word_said_six_times_is_not_a_pair_said_thrice():
    (found,) = drumming(Passage(unit("Row row row row row row."), [], "poem"))
    assert found.description == "the poem says “Row” six times in a row"


def test_a_closing_phrase_starts_where_its_thought_does():
    text = "All the long grey working week goes by like a dream"
    passage = Passage(unit(text), [], "poem")
    assert passage[passage.tail((0, len(text)))] == "like a dream"


def test_base_rates_say_what_is_common_and_what_is_rare():
    text = FILLER + "Thou art late."
    assert "in 10 of the book's 10 poems" in told(text, ["I see thee."] * 9)["address"]
    assert "in no other of the book's 10 poems" in told(text, ["I see you."] * 9)["address"]
    assert "book" not in told(text, ["I see you."] * 8)["address"]
    assert "book" not in told("Thou art late.", ["I see you."] * 9)["address"]


def test_a_phrase_that_the_book_has_once():
    text = FILLER + "Let my boat drift."
    assert "only “my boat”" in told(text, ["A boat."] * 9)["petition"]
    assert "only" not in told(text, ["My\nboats."] * 9)["petition"]


def test_a_long_chapter_tells_its_narrators_and_no_chance_figures():
    text = "".join(f"I saw{n} a hat. The hat{n} fell, not the cap. " for n in range(100)).strip()
    marks = (
        Mark(kind="narrator", start=0, end=14, value="Mira"),
        Mark(kind="narrator", start=14, end=len(text), value="Anil"),
    )
    forms = told(text, kind="chapter", marks=marks)
    assert forms["narration"].startswith("The narration passes from Mira to Anil")
    assert not {"anaphora", "negation", "refrain"} & set(forms)


PIECES = [
    *[
        "When",
        "But",
        "Let",
        "O",
        "I",
        "said",
        "Mira",
        "my",
        "lord",
        "come",
        "not",
        "but",
        "in",
        "like",
        "the",
    ],
    *["storm", "thou", "no", "CROW.", "OWL.", "মেঘ", "İ", "boys'", "Where"],
    *[",", ".", "?", ";", ":", "!", "—", "-", "।", '"', "'", "“", "”", "\n", "\n\n"],
]


@given(st.text() | st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), min_size=8))
def test_any_text(drawn):
    told("".join(map("".join, drawn)), ["thou"] * 9)


def test_a_text_with_no_punctuation():
    assert told("and the rain came like a guest " * 3000)


@pytest.mark.parametrize("name", ["7164.txt", "6686.txt"])
def test_every_description_of_a_book_is_exact_and_plain(corpus, name):
    units = book(corpus / "tagore-en" / name)
    for part in units:
        forms = find_forms(part, units, "poem")
        check(part.text, forms)
        for form in forms:
            assert len(form.description.split()) <= 38
            assert form.name == "dialogue" or regex.sub("“.*?”", "", form.description)[1:].islower()


@pytest.mark.parametrize(
    ("name", "number", "first", "phrases"),
    [
        (
            "7164.txt",
            39,
            "anaphora",
            ["Five sentences open with “When”", "by “come”", "“my king”", "“thunder”"],
        ),
        ("7164.txt", 35, "anaphora", ["Seven clauses open with “Where”", "only “my country”", "70 of"]),
        ("6686.txt", 6, "dialogue", ["the free bird (“cries”", "the cage bird (“whispers”", "the forest bird"]),
        ("6524-8.txt", 151, "negation", ["gentle breeze”, “not in the storm”"]),
        ("7166-8.txt", 1, "narration", ["Bimala narrates"]),
    ],
)
def test_well_known_passages(corpus, name, number, first, phrases):
    units = book(corpus / "tagore-en" / name)
    forms = find_forms(units[number - 1], units, "poem")
    assert forms[0].name == first
    for phrase in phrases:
        assert any(phrase in form.description for form in forms)
