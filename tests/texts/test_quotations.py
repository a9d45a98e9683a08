import json

import pytest
import regex

from bhashya.texts.normal import normalise
from bhashya.texts.quotations import locate
from bhashya.texts.segments import LONGEST_SEGMENT, segments
from tests.real_books import real_book

TEXT = "The ever-widening sea -- I can't cross it.\nThe heart's café, and/or the door. কোণে পড়ে থাকে"


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("the ever-widening  sea!", "The ever-widening sea"),
        ("widening sea—I can’t", "widening sea -- I can't"),
        ("it. / The heart", "it.\nThe heart"),
        ("cafe\u0301", "café"),
        ("and/or", "and/or"),
        ("কোণে", "কোণে"),
        ("I can", None),
        ("ever widening", None),
        ("widen", None),
        ("the Door", None),
        ("it. the heart", None),
        ("কোণ", None),
        ("?", None),
    ],
)
def test_a_quotation_may_differ_only_in_style(quote, found):
    span = locate(quote, TEXT)
    assert (span and TEXT[span[0] : span[1]]) == found


@pytest.mark.parametrize("text", ["word " * 2000 + "end", "কো" * 3000], ids=["words", "no spaces"])
def test_a_huge_sentence_is_cut_between_graphemes_and_nothing_is_lost(text):
    pieces = [text[segment.start : segment.end] for segment in segments(text)]
    assert max(map(len, pieces)) <= LONGEST_SEGMENT + 1
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
    assert not any(regex.match(r"\p{M}", piece) for piece in pieces)


def test_a_huge_sentence_is_cut_between_words_where_it_has_any():
    text = "the storm and the lamp and " * 300 + "so on"
    assert [word for segment in segments(text) for word in text[segment.start : segment.end].split()] == text.split()


def test_the_labelled_cases(corpus):
    cases = json.loads((corpus.parent / "cases" / "quotations.json").read_text("utf-8"))["cases"]
    texts = {
        name: [part.text for part in real_book(corpus / name).parts]
        if name.endswith(".txt")
        else [normalise((corpus / name).read_text("utf-8"))]
        for name in {case["file"] for case in cases} - {None}
    }
    plain = [case for case in cases if not regex.search(r"…|\. \. \.|\[", case["quote"])]
    assert len(plain) > 10
    for case in plain:
        found = any(locate(case["quote"], text) for text in texts[case["file"] or "tagore-en/7164.txt"])
        assert found == (case["status"] == "exact"), case
