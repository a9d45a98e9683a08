import io
import json
import zipfile
from pathlib import Path

import pytest
import regex

from bhashya.check.checker import Checker, Rejected
from bhashya.figures.contents import marked_leaf
from bhashya.home import Home
from bhashya.models.budget import OUTPUT_CAP, REQUEST_LIMIT, tokens
from bhashya.reading.comparisons import line_of
from bhashya.settings import load_settings
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import find_uses
from bhashya.texts.normal import normalise
from bhashya.texts.search.finding import search
from bhashya.texts.search.index import Index
from tests.atlas.shelves import add, study
from tests.readings import command, read
from tests.real_books import real_book

SONG = normalise("ঝড়ের রাতে হঠাৎ আলো দাও।\nহে পথিক, হৃদয়গগনে মেঘ ক’রে এসো॥\n১৯০৫ সালে আমি বৃষ্টিঝড় দেখি।")


@pytest.fixture
def shelf():
    home = Home(load_settings())
    return home, add(home, "গান", SONG, "আম পাকে|\nকবি ঘরে যায়|")


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("ঝ\u09dc", "ঝড়ের বৃষ্টিঝড়"),
        ("গগন", "হৃদয়গগনে"),
        ("হঠাত্\u200d", "হঠাৎ"),
        ("অ\u09beলো", "আলো"),
        ("রা\u200cত", "রাতে"),
        ("1905", "১৯০৫"),
        ("হৃদ*", "হৃদয়গগনে"),
        ('"মেঘ করে"', "মেঘ ক’রে"),
        ("আমি", "আমি"),
    ],
)
def test_search_marks_whole_words_however_they_are_typed(shelf, query, marked):
    home, _ = shelf
    (hit,) = search(Index(home.folder / "cache", home.library), query).hits
    assert " ".join(words for words, is_match in hit.pieces if is_match) == normalise(marked)


def test_an_essay_may_type_the_danda_and_the_apostrophe_its_own_way(shelf, capsys):
    quotes = ["আলো দাও| / হে পথিক", "মেঘ ক'রে এসো||", "আম পাকে। কবি ঘরে", "ঝড়ে রাতে হঠাৎ আলো দাও"]
    Path("essay.txt").write_text("\n\n".join(f"He sings “{quote}” here." for quote in quotes), "utf-8")
    found = json.loads(command(capsys, "verify", "essay.txt", "--json").out)["quotations"]
    assert [each["status"] for each in found] == ["exact", "exact", "exact", "altered"]


def test_the_atlas_counts_both_languages(shelf):
    home, _ = shelf
    add(home, "Rains", "The storm is here.")
    assert len(study(home).uses.units) == 3
    assert len(study(home, "ঝড়ে").uses.units) == 2


def test_a_link_into_a_conjunct_marks_all_of_it(shelf):
    home, work = shelf
    at = SONG.index("্")
    leaf = marked_leaf(work, home.library.unit(work, 1), at, at + 1)
    assert [piece.text for row in leaf.paragraphs[0].rows for piece in row.pieces if piece.labels] == ["ষ্টি"]


def test_the_check_holds_bengali_to_the_evidence(shelf):
    home, work = shelf
    line = line_of(Cutter(work, home.library.unit(work, 1)).cut(0, len(SONG)), "L1")
    checker = Checker([line], [], lambda text: [])
    for sound in ("It asks “আলো দাও”.", "The compound holds “গগন”.", "The word ঝড় is dated 1905, or ১৯০৫."):
        assert checker.check(sound, ["L1"]).cites == (line.id,)
    for lie in ("It asks “আলো আনো”.", "It has “গগ”.", "It was sung in ১৯০৭.", "It answers গান্ধী directly."):
        with pytest.raises(Rejected):
            checker.check(lie, ["L1"])


def test_a_song_is_shown_read_and_exported(shelf, capsys):
    shown = command(capsys, "library", "show", "গান", "১", "--transliterate").out
    assert shown.splitlines()[1] == "  jhaṛer rāte haṭhāṯ ālo dāo."
    reading = command(capsys, "read", "গান", "১", "--json").json
    assert "The speaker asks for “আলো” (light motif)" in reading["analysis"]
    for form in ("tei", "html", "docx"):
        assert command(capsys, "runs", "export", reading["run"], "--format", form, "--out", form).code == 0
    assert 'xml:lang="bn"' in Path("tei").read_text("utf-8")
    assert 'lang="bn"' in Path("html").read_text("utf-8")
    assert b'w:cs="Nirmala UI"' in zipfile.ZipFile(io.BytesIO(Path("docx").read_bytes())).read("word/styles.xml")


def test_a_long_poem_keeps_each_request_within_the_budget(tmp_path):
    reading, requests = read(tmp_path, text="\n\n".join([SONG] * 45).encode())
    assert reading.run.status == "done"
    assert "The text is in Bengali" in requests[0].user
    assert all(tokens(each.system + each.user) + OUTPUT_CAP < REQUEST_LIMIT for each in requests)


def test_no_use_in_a_real_book_cuts_a_letter(corpus):
    book = real_book(corpus / "tagore-bn" / "RabindranathTagore_Songs_Swadesh.md")
    found = [(part.text, use) for part in book.parts for use in find_uses(part.text)]
    assert len(found) > 300
    for text, use in found:
        assert {use.start, use.end} <= {0, *(letter.end() for letter in regex.finditer(r"\X", text))}
