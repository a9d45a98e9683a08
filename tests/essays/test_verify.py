"""`bhashya verify`, on essays in each format."""

import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm

from bhashya.essays.checking import LONGEST_QUOTATION, MOST_QUOTATIONS
from bhashya.essays.essay import LONGEST
from tests.readings import LYRIC, command

W = nsdecls("w")


@pytest.fixture
def work(capsys):
    Path("rain.txt").write_bytes(LYRIC)
    return command(capsys, "library", "add", "rain.txt", "--title", "Harbour Rain", "--json").json["work"]


@pytest.fixture
def verify(capsys):
    def run(essay, name="essay.txt", *options):
        Path(name).write_bytes(essay if isinstance(essay, bytes) else essay.encode())
        return command(capsys, "verify", name, *(options or ["--json"]))

    return run


@pytest.fixture
def birds(capsys):
    speech = '"Come home," she said to the gulls at dusk, "and rest."'
    Path("birds.txt").write_text(f"We lay under the birds' wings, and in the harbour we heard, {speech}")
    command(capsys, "library", "add", "birds.txt")


def results(ran):
    return [(each["quote"], each["status"]) for each in json.loads(ran.out)["quotations"]]


def test_each_quotation_comes_back_in_order_with_its_place(work, verify, capsys):
    essay = '"the storm comes down … wall, / and I ask".\n"my lamp is dark, and the night" or "iron bells ring".'
    ran = verify(essay)
    exact, altered, missing = json.loads(ran.out)["quotations"]
    assert ran.code == 1
    assert (exact["status"], exact["work"], exact["unit"], exact["omitted"]) == ("exact", work, 1, ["on the harbour"])
    assert (altered["status"], altered["nearest"], altered["line"]) == ("altered", "My lamp is out, and the night", 2)
    assert [words.strip() for side, words in altered["diff"] if side != "same"] == ["dark", "out"]
    assert (missing["status"], missing["work"], missing["unit"], missing["nearest"]) == ("missing", None, None, None)
    said = command(capsys, "verify", "essay.txt").out
    assert "[-dark-]" in said
    assert said.endswith("3 quotations: 1 exact, 1 altered and 1 not in your library.\n")


def test_a_remark_stands_for_no_word(work, verify):
    ran = verify("“the storm [sic] comes down [emphasis added]” but “the storm [sic] down on the harbour wall”")
    assert [status for _, status in results(ran)] == ["exact", "altered"]


def test_titles_are_set_aside_and_listed(work, verify):
    essay = "“Harbour Rain,” like ‘Ghare Baire’, has “the harbour wall”.\n\nWorks Cited\n\nVale, A. “On Walls.” 1901."
    ran = verify(essay)
    assert (ran.code, results(ran)) == (0, [("the harbour wall", "exact")])
    assert ran.json["titles"] == ["Harbour Rain,", "Ghare Baire", "On Walls."]


def test_a_units_title_is_a_title_but_its_first_words_are_not(corpus, verify, capsys):
    command(capsys, "library", "add", corpus / "tagore-en/2518.txt")
    ran = verify("In “My Lord, the Baby” and “The Hungry Stones”: “My kinsman and myself were returning”.")
    assert results(ran) == [("My kinsman and myself were returning", "exact")]


@pytest.mark.parametrize(
    "essay", ["An ‘open mark, “the harbour wall” and the poets’ way.", "An “open mark.\n\n“the harbour wall”"]
)
def test_a_mark_left_open_hides_no_quotation(work, verify, essay):
    ran = verify(essay.replace("open mark", "open mark stands at the head of some words of the scholar"))
    assert results(ran) == [("the harbour wall", "exact")]
    assert [mark["line"] for mark in json.loads(ran.out)["unpaired"]] == [1]
    assert "could not be paired" in json.loads(ran.out)["summary"]
    assert ran.code == 1


@pytest.mark.parametrize(
    ("essay", "quotation", "status", "unpaired"),
    [
        ("So 'the birds' wings' fall.", "the birds' wings", "exact", 0),
        ("So 'under the birds' grey wings' fall.", "under the birds' grey wings", "altered", 0),
        ("So 'the gulls' wings' fall.", "the gulls", "exact", 1),
        ("So 'the gulls', in the poets' way.", "the gulls", "exact", 1),
        ("So 'the harbour' in the poets' way.", "the harbour", "exact", 0),
        ('So "home," she said to the gulls" here.', 'home," she said to the gulls', "exact", 0),
        ('So "home," she sang to the gulls" here.', 'home," she sang to the gulls', "altered", 0),
        ("So 'home,' she sang to the gulls' here.", "home,' she sang to the gulls", "altered", 0),
        ('So "the harbour we heard, "Come home" here.', 'the harbour we heard, "Come home', "exact", 0),
        ('So "the harbour we saw, "Come home" here.', 'the harbour we saw, "Come home', "altered", 0),
        ("So 'Come home,' as in the poets' way.", "Come home,", "exact", 0),
        (
            'So "home," she said to the gulls at dusk, "and rest".',
            'home," she said to the gulls at dusk, "and rest',
            "exact",
            0,
        ),
    ],
)
def test_the_library_settles_where_a_quotation_ends(birds, verify, essay, quotation, status, unpaired):
    ran = verify(essay)
    assert (results(ran), len(json.loads(ran.out)["unpaired"])) == ([(quotation, status)], unpaired)


@pytest.mark.parametrize(("aside", "doubts"), [("she sang to the gulls at dusk", 1), ("the poet writes", 0)])
def test_words_between_two_quotations_are_doubted_if_they_nearly_copy_the_source(birds, verify, aside, doubts):
    ran = verify(f'So "Come home," {aside}, "and rest".')
    assert (results(ran), len(json.loads(ran.out)["unpaired"])) == (
        [("Come home,", "exact"), ("and rest", "exact")],
        doubts,
    )


def word_essay(path):
    file = docx.Document()
    file.add_heading("The Harbour")
    first = file.add_paragraph("\tShe asks “the ")
    first.add_run("storm").italic = True
    for xml in (
        f"<w:del {W}><w:r><w:delText> king</w:delText></w:r></w:del>",
        f'<w:ins {W}><w:r><w:t xml:space="preserve"> for rain”</w:t></w:r></w:ins>',
        f'<w:r {W}><w:footnoteReference w:id="7"/></w:r>',
    ):
        first._p.append(parse_xml(xml))
    file.add_paragraph("The storm comes down on the harbour wall,", "Quote")
    file.add_paragraph("and I ask the storm for rain. (Vale 3)", "Quote")
    file.add_paragraph("A list is not a quotation.", "List Bullet")
    file.add_paragraph("My lamp is out, and the day is long;").paragraph_format.left_indent = Cm(1.3)
    file.add_table(1, 2).cell(0, 1).text = "‘to my door’"
    entry = file.add_paragraph("Vale, Ada. A book of hers. 1901.").paragraph_format
    entry.left_indent, entry.first_line_indent = Cm(1.3), Cm(-1.3)
    note = '<w:footnote w:id="7"><w:p><w:r><w:t>See “my lamp”.</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {W}>{note}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), file.part.package)
    file.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    file.save(path)
    return Path(path).read_bytes()


def test_a_word_essay(work, verify):
    found = json.loads(verify(word_essay("made.docx"), "essay.docx").out)["quotations"]
    assert [(each["quote"], each["status"], each["place"]) for each in found] == [
        ("the storm for rain", "exact", "paragraph 2"),
        ("The storm comes down on the harbour wall,\nand I ask the storm for rain.", "exact", "paragraph 3"),
        ("My lamp is out, and the day is long;", "altered", "paragraph 6"),
        ("to my door", "exact", "paragraph 7"),
        ("my lamp", "exact", "footnote 1"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_essay_as_windows_saves_it(work, verify, encoding):
    essay = "The café’s poet says “the harbour  \r\nwall” and then:\r\n\r\n\tMy lamp is out, \r\n".encode(encoding)
    assert results(verify(essay)) == [("the harbour wall", "exact"), ("My lamp is out,", "exact")]


def test_what_cannot_be_checked_is_refused_in_a_sentence(work, verify):
    whole = word_essay("made.docx")
    with ZipFile("made.docx", "a", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("word/pad.xml", "w") as pad:
        for _ in range(21):
            pad.write(bytes(2**20))
    for essay, name, cause in [
        (" \n", "a.txt", "is empty"),
        ("%PDF", "a.pdf", "save the essay as"),
        ("words", "a.docx", "a.docx"),
        (whole[: len(whole) // 2], "a.docx", "damaged"),
        (Path("made.docx").read_bytes(), "a.docx", "unpacks"),
        ("word " * (LONGEST // 5 + 1), "a.txt", "longer than the limit"),
        ('"a" ' * (MOST_QUOTATIONS + 1), "a.txt", "over 5,000 quotations"),
        (f'"{"a" * (LONGEST_QUOTATION + 1)}"', "a.txt", "quotation at line 1"),
    ]:
        assert cause in verify(essay, name).error


def test_an_empty_library_is_named(verify):
    assert verify("“the harbour wall”").error.startswith("The library is empty")


def test_every_shared_case_and_a_published_essay(corpus, verify, capsys):
    cases = json.loads((corpus.parent / "cases/quotations.json").read_text("utf-8"))["cases"]
    files = {case["file"] for case in cases} - {None}
    works = {file: command(capsys, "library", "add", corpus / file, "--json").json["work"] for file in files}
    found = json.loads(verify("\n\n".join(f"He writes “{case['quote']}” there." for case in cases)).out)["quotations"]
    for case, result in zip(cases, found, strict=True):
        assert result["status"] in {"not exact": ("altered", "missing")}.get(case["status"], (case["status"],)), case
        assert not case["file"] or result["work"] == works[case["file"]], case
        assert not case["unit"] or result["unit"] == case["unit"], case

    statuses = dict(results(verify((corpus / "history/howlader-beyond-rag.txt").read_bytes())))
    assert statuses["come with thy thunder"] == statuses["Come with thy thunder"] == "altered"
    assert (statuses["hard and parched"], statuses.get("claim_a")) == ("exact", None)
    assert statuses["the desire that stifles thee in clamour"] == "missing"
