"""The plain-text importer, on what people type, copy and save."""

import pytest

from bhashya.errors import InputError
from bhashya.texts.plain import decode, parse_book

STANZA = "The kettle sings at break of day,\nThe cat is on the stair;\nAnd all the boats have gone away"
POEM = f"{STANZA}\n\n{STANZA}"
PARAGRAPH = " ".join(["The ferryman had waited since the morning for a passenger who never came."] * 3)
STORY = [PARAGRAPH, "“Is it late?” she asked.", "“It is.”", PARAGRAPH, "He went home."]


def units(text):
    return [(part.title, part.text) for part in parse_book(text).parts if part.kind == "unit"]


@pytest.mark.parametrize(
    "title", ["Who Goes There?", '"The Hill"', "Sonnet 18", "After the rain", "ebb", "A Wet Day", "O Tide"]
)
def test_a_title_need_not_be_a_name_in_capitals(title):
    assert units(f"{title}\n\n{POEM}") == [(title, POEM)]


@pytest.mark.parametrize(
    ("head", "dates"),
    [
        ("Low Tide\nBy Ann Reed\n", []),
        ("Low Tide\nby Ann Reed\n1911\n\n", ["1911"]),
        ("Low Tide\n\nby Ann Reed (1850-1920)\n\nMarch 3, 1911\n\n", ["(1850-1920)", "March 3, 1911"]),
    ],
)
def test_a_byline_and_its_dates_are_not_verse(head, dates):
    book = parse_book(head + POEM)
    assert (book.title, book.author) == ("Low Tide", "Ann Reed")
    assert [(part.kind, part.text) for part in book.parts] == [*(("front", d) for d in dates), ("unit", POEM)]


@pytest.mark.parametrize(
    ("above", "under"),
    [
        ("\n\n", "\n\n"),
        ("\n\n\n", "\n\n"),
        ("\n\n\n", "\n"),
        ("\n\n* * *\n\n", "\n\n"),
        ("\n\n\n", "\nby Ann Reed\n\n"),
    ],
)
def test_several_titled_poems(above, under):
    titles = ["Low Tide", "Nets", "A Grey Heron"]
    assert units(above.join(title + under + POEM for title in titles)) == [(title, POEM) for title in titles]


@pytest.mark.parametrize(
    "poem",
    [
        f"By Galway Bay\n{STANZA}",
        f"{STANZA}\n\nNothing\n\n{STANZA}",
        f"{STANZA}\n\nWhy?\n\n{STANZA}\n\nWho?\n\n{STANZA}",
        "\n".join(["and the long grass by the gate where we left the bicycles that summer"] * 4),
        "\n".join(["and the gulls go over, " * 20 + "and the boats come in,"] * 3),
    ],
)
def test_verse_is_not_taken_for_a_title_a_byline_or_prose(poem):
    assert units(f"Low Tide\n\n{poem}") == [("Low Tide", poem)]


@pytest.mark.parametrize("title", ["", "Low Tide"])
def test_double_spaced_verse_is_closed_up(title):
    assert units(f"{title}\n\n" + POEM.replace("\n", "\n\n")) == [(title, POEM)]


def test_short_paragraphs_are_not_double_spaced_verse():
    text = "It was late.\n\n“Who is there?”\n\nNobody spoke.\n\nShe barred the door."
    assert units(text) == [("", text)]


@pytest.mark.parametrize(("heads", "titles"), [(["The Ferry"], ["The Ferry"]), (["Chapter 1", "Chapter 2"], ["", ""])])
def test_paragraphs_saved_one_to_a_line(heads, titles):
    text = "\n".join(line for head in heads for line in [head, *STORY])
    assert units(text) == [(title, "\n\n".join(STORY)) for title in titles]


@pytest.mark.parametrize("words", ["“λόγος”", "道", "গান’s", "Émile", "é", "Ω≈ç√"])
@pytest.mark.parametrize("rest", ["The ferry", PARAGRAPH * 20])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_few_foreign_characters_are_read_as_saved(words, rest, encoding):
    assert decode((words + rest).encode(encoding), "ferry.txt") == words + rest


def test_a_title_with_only_a_rule_under_it_is_kept():
    text = f"EBB\n\n{POEM}\n\n\nFLOOD\n\n* * *\n\n\nNETS\n\n{POEM}"
    assert "FLOOD" in str(units(text))


def test_another_single_byte_encoding_is_refused_rather_than_garbled():
    with pytest.raises(InputError, match="not a text file in UTF-8"):
        decode("Ветер стучит в окно, и лампа гаснет.\n".encode("cp1251") * 5, "wind.txt")
