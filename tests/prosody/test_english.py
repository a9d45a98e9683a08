import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scansion import agreement, halves, ours
from bhashya.texts.prosody import rimes
from bhashya.texts.prosody.departures import departures
from bhashya.texts.prosody.dictionary import look_up, word_table
from bhashya.texts.prosody.english import sayings
from bhashya.texts.prosody.findings import find_sounds
from bhashya.texts.prosody.stress import SLURRED, nuclei, shapes
from bhashya.texts.prosody.verse import hear, is_verse
from tests.prosody import poems
from tests.real_books import real_book


def told(text):
    return {form.name: form.description for form in find_sounds(hear(text))}


@pytest.mark.parametrize(
    ("text", "metre", "first"),
    [
        (poems.IAMBIC, "iambic pentameter", "wswswswsws"),
        (poems.TROCHAIC, "trochaic tetrameter", "swswswsw"),
        (poems.ANAPAESTIC, "anapaestic tetrameter", "wwswwswwswws"),
        (poems.DACTYLIC, "dactylic tetrameter", "swwswwswwsw"),
    ],
    ids=["iambic", "trochaic", "anapaestic", "dactylic"],
)
def test_the_metre_is_inferred(text, metre, first):
    scansion = hear(text).scansion
    assert (scansion.metre, scansion.lines[0].stress) == (metre, first)


def test_departures_are_named_at_their_words():
    verse = hear(poems.IAMBIC)
    found = [
        (scanned.line.place, departure.name, verse.quote(departure.span))
        for scanned in verse.scansion.lines
        for departure in departures(scanned, verse.scansion)
    ]
    assert found == [
        ("line 2", "inversion", "“Carries”"),
        ("line 5", "feminine ending", "“morning”"),
        ("line 7", "feminine ending", "“warning”"),
    ]


@pytest.mark.parametrize(
    ("line", "short"), [("For beauties patterne to succeding men", False), ("And walk beside the quiet stream", True)]
)
def test_an_old_spelling_makes_no_line_short(line, short):
    scansion = hear(f"{poems.IAMBIC}\n{line}").scansion
    assert ("short line" in [departure.name for departure in departures(scansion.lines[-1], scansion)]) == short


def test_what_is_told():
    said = told(poems.IAMBIC)
    assert list(said)[:2] == ["metre", "rhyme"]
    assert said["rhyme"].startswith("Each stanza rhymes abab")
    assert "“climbs the wall” runs on to “Again”" in said["enjambment"]


def test_alliteration_goes_by_sound():
    assert (
        "“city”, “sang” and “psalms”"
        in told("The city sang its psalms all night,\nAnd waited for the light.")["alliteration"]
    )
    assert "alliteration" not in told("The city cut its chains that night,\nAnd waited for the light.")


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("high", "lie", "full"),
        ("fire", "higher", "full"),
        ("sea", "memory", "full"),
        ("windes", "mindes", "full"),
        ("cough", "bough", "eye"),
        ("loue", "moue", "eye"),
        ("home", "dream", "near"),
        ("singing", "walking", None),
        ("cat", "dog", None),
    ],
)
def test_kinds_of_rhyme(first, second, kind):
    tests = {"full": rimes.is_full, "eye": rimes.is_eye, "near": rimes.is_near}
    assert next((name for name, test in tests.items() if test(first, second)), None) == kind


@pytest.mark.parametrize(
    ("word", "counts"),
    [
        ("o'er", {1}),
        ("walk'd", {1}),
        ("know'st", {1}),
        ("bringeth", {1, 2}),
        ("heauen", {1, 2}),
        ("vnkindnesse", {3}),
        ("wingèd", {2}),
        ("murmuring", {2, 3}),
        ("o'erthrown", {2}),
    ],
)
def test_old_and_slurred_words(word, counts):
    assert not sayings(word)[0].guessed
    assert {len(shape.syllables.replace(SLURRED, "")) for shape in shapes(word)} == counts


def test_marks_stand_on_sounded_vowels():
    assert [nuclei("lovely", 2), nuclei("quiet", 2), nuclei("table", 2)] == [[1, 5], [2, 3], [1, 4]]


def test_the_dictionary_is_in_the_order_that_its_search_needs():
    words = word_table()[0].execute("SELECT word FROM word_phonemes WHERE id % 199 = 1").fetchall()
    assert len(words) > 500
    assert all(look_up(word) for (word,) in words if "." not in word)


def test_free_verse_and_prose_get_no_metre():
    assert [hear(text).form for text in (poems.FREE, poems.PROSE_POEM)] == ["free verse", "prose"]
    assert (set(told(poems.FREE)), told(poems.PROSE_POEM)) == ({"free verse", "enjambment"}, {})
    assert not is_verse(poems.PROSE_POEM)
    assert hear(poems.FREE).scansion.lines[2].stress == "wwsws"


WORDS = st.sampled_from([*poems.IAMBIC.split(), "th'", "—", "1609", "Xqz", "İstanbul", "ﬁre", "æ", "ঝড়", "\n", "\n\n"])


@settings(max_examples=60)
@given(st.lists(WORDS, max_size=40))
def test_no_line_is_lost_and_every_mark_is_in_its_line(words):
    text = " ".join(["and the", *words, "and the of " * 6])
    verse = hear(text)
    lines = verse.scansion.lines
    assert [text[slice(*s.line.span)] for s in lines] == [line.strip() for line in text.split("\n") if line.strip()]
    assert all(s.line.span[0] <= syllable.at < s.line.span[1] for s in lines for syllable in s.syllables)
    assert all(text[start:end].strip() for form in find_sounds(verse) for start, end in form.spans)


def test_agreement_with_an_annotator(corpus):
    held_out = halves(corpus.parent / "benchmarks" / "scansion.jsonl")["held out"]
    syllables, lines = agreement(held_out, list(map(ours, held_out)))
    assert syllables >= 0.9
    assert lines >= 0.65


def test_sonnets_in_old_spelling_and_prose_poems(corpus):
    def units(path):
        return [part.text for part in real_book(corpus / path).parts if part.kind == "unit"]

    assert {hear(text).scansion.metre for text in units("formats/tei-verse-A12044.xml")[:20]} == {"iambic pentameter"}
    assert not any(map(is_verse, units("tagore-en/7164.txt")))


def test_an_ampersand_is_heard_as_and():
    assert " and " in poems.IAMBIC
    plain, signed = (hear(poems.IAMBIC.replace(" and ", word)).scansion.lines for word in (" and ", " & "))
    assert [line.stress for line in signed] == [line.stress for line in plain]


def test_a_near_rhyme_that_returns_is_named_once():
    stanza = "The lantern burns along the night,\nAnd all the hills are gone from sight;\n"
    stanza += "I watch the swallow leave the sky\nAnd pass into eternity."
    assert told(f"{stanza}\n\n{stanza}")["rhyme"].count("“sky”/“eternity”") == 1
