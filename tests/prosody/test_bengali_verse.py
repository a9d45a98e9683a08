import pytest

from bhashya.texts.normal import normalise
from bhashya.texts.prosody.bengali import syllables
from bhashya.texts.prosody.refrain import refrains
from bhashya.texts.prosody.rhyme import rhymes
from bhashya.texts.prosody.verse import hear
from tests.prosody import poems
from tests.real_books import real_book


def halves(text):
    return [" ".join(text[a:b] for a, b in rhyme.spans) for rhyme in rhymes(text) if rhyme.where == "half-line"]


@pytest.mark.parametrize(
    ("word", "count"),
    [("মন", 1), ("জীবন", 2), ("জীবনে", 3), ("কর্ম", 2), ("যায়", 1), ("নাই", 1), ("তব", 2), ("আমরা", 2), ("আসবে", 2)],
)
def test_spoken_syllables(word, count):
    assert syllables(normalise(word)) == count


def test_a_refrain_is_no_rhyme_and_half_lines_are_found_from_the_words():
    text = normalise(poems.SONG)
    assert [(r.words, r.lines, r.of) for r in refrains(text)] == [("থেকো", 3, 4)]
    assert halves(text) == [normalise("হারায়ে দাঁড়ায়ে"), "মাঠে ঘাটে"]
    assert "".join(hear(text).letters) == "RRxR"


def test_a_song_of_the_corpus(corpus):
    book = real_book(corpus / "tagore-bn" / "RabindranathTagore_Songs_Puja.md")
    text = [part.text for part in book.parts if part.kind == "unit"][94]
    assert [(r.words, r.lines, r.of) for r in refrains(text)] == [("এসো", 5, 8)]
    assert normalise("শুকায়ে লুকায়ে") in halves(text)
