"""Each format, read back."""

import json
import zipfile
from io import BytesIO

import docx
import pytest
import regex
from lxml import etree

from bhashya.audit import authoring
from bhashya.audit.judging import undo
from bhashya.audit.queues import find_entry
from bhashya.export.apparatus import Notes
from bhashya.export.citations import bibtex, csl
from bhashya.export.document import document
from bhashya.export.formats import DOCUMENTS, FORMATS, write
from bhashya.export.handout import Unit, comparisons, handout_document
from bhashya.export.sources import references
from bhashya.home import Home
from bhashya.reading.wording import quote
from bhashya.records.dates import Source
from bhashya.records.knowledge import Fact
from bhashya.records.reading import Observation, PlacedFact
from bhashya.records.texts import SAMPLE_LABEL, Book, Mark, Part
from bhashya.runs import runner
from bhashya.runs.reading import Reading
from bhashya.settings import load_settings
from tests.exported import exported, footnotes_of, rendered, text_of, verdict
from tests.fake_reader import INVENTED, liar
from tests.library.shelves import shelve
from tests.readings import LYRIC, command, finish, read
from tests.servers import KEYS

HOSTILE = "<script>x</script> ![a](http://h.test/a) *b* ]]> &amp; \\input{x} } 100%"
TEI = {"t": "http://www.tei-c.org/ns/1.0"}
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def annotated(home, run):
    return json.loads(exported(home, run, "annotations"))["first"]["items"]


def tei_quotes(data):
    """The words between each span's anchors."""
    root = etree.fromstring(data)
    ids = root.xpath("//@xml:id")
    assert len(ids) == len(set(ids))
    for anchor in root.iterfind(".//t:anchor", TEI):
        anchor.text = f"⟦#{anchor.get(XML_ID)}⟧"
    text = "".join(root.find("t:text", TEI).itertext())
    spans = root.iterfind(".//t:span", TEI)
    cuts = [text.partition(f"⟦{span.get('from')}⟧")[2].split(f"⟦{span.get('to')}⟧") for span in spans]
    return [" ".join(regex.sub("⟦.*?⟧", "", words).split()) for words, _ in cuts]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_reading_holds_its_passage_notes_sources_and_how_it_was_made(mine, run, name):
    reading, text = Reading.load(mine, run), text_of(exported(mine, run, name), name)
    for line in filter(None, reading.situation.unit.text.split("\n")):
        assert line in text
    assert all(claim.text in text for claim in reading.state.claims)
    cited = [reading.items[item] for claim in reading.state.claims for item in claim.cites]
    sources = [source.title for item in cited if isinstance(item, PlacedFact) for source in item.fact.sources]
    assert sources
    assert all(title in text.partition("Bibliography")[2] for title in sources)
    for words in (SAMPLE_LABEL, reading.headline, reading.models[0], "threshold of 0.75", "No person has yet checked"):
        assert words in text


def test_every_note_mark_leads_to_a_note(mine, run):
    page = rendered(exported(mine, run, "html"), "html")
    marks = list(dict.fromkeys(page.xpath("//sup/a/@href")))
    assert marks == [f"#{note}" for note in page.xpath("//p[@class='as-note']/@id")] != []


def test_word_has_each_note_once_as_a_footnote_and_later_marks_refer_to_it(mine, run):
    verdict(mine, run, "F1", "reject")
    page, data = rendered(exported(mine, run, "html"), "html"), exported(mine, run, "docx")
    notes = dict(note.text_content().split(" ", 1) for note in page.find_class("as-note"))
    assert footnotes_of(data) == notes
    file = docx.Document(BytesIO(data))
    assert file.element.xpath("//w:footnoteReference/@w:id") == list(notes)
    assert file.element.xpath("//w:footnoteReference/@w:id | //w:fldSimple//w:t/text()") == page.xpath("//sup/a/text()")
    targets = {field.split()[1] for field in file.element.xpath("//w:fldSimple/@w:instr")}
    assert set() < targets <= set(file.element.xpath("//w:bookmarkStart/@w:name"))
    assert "Notes" not in [paragraph.text for paragraph in file.paragraphs]


def test_only_binding_verdicts_appear_and_stale_sentences_are_marked(mine, run):
    reading = Reading.load(mine, run)
    cited = reading.items[reading.state.claims[0].cites[0]].label
    verdict(mine, run, cited, "reject", reason="literal_use", note="It is only weather.")
    verdict(mine, run, "F1", "accept", by="Reed")
    verdict(mine, run, "F1", "reject", by="A Student", practice=True)
    undo(mine, "Hasty", verdict(mine, run, "F2", "reject", by="Hasty").id)
    text = text_of(exported(mine, run, "html"), "html")
    for words in ("[Stale: the evidence in note 1 has been rejected.]", "Rejected (literal use) by Mitra", "weather"):
        assert words in text
    assert regex.search(r"Checked by Mitra and Reed: 1 of \d+ facts, 1 of \d+ observations", text)
    assert "A Student" not in text
    assert "Hasty" not in text


def test_nothing_withheld_appears_and_unfinished_is_said(home):
    reading, _ = read(home, liar, LYRIC)
    assert reading.state.withheld
    for name in FORMATS.keys() - {"bundle", "docx"}:
        text = exported(Home(load_settings()), reading.run.id, name).decode()
        assert INVENTED["name"] not in text
        assert INVENTED["quotation"] not in text
        assert "Unfinished" in text or name not in DOCUMENTS


def test_selectors_and_anchors_point_to_the_quoted_words(mine, run):
    targets = [target for item in annotated(mine, run) for target in item["target"]]
    assert len(targets) == sum(len(o.excerpts) for o in Reading.load(mine, run).state.observations)
    for target in targets:
        text = mine.library.section(target["source"].removeprefix("urn:bhashya:text:")).text
        quote, at = target["selector"]
        assert text[at["start"] : at["end"]] == quote["exact"]
        assert quote["prefix"] + quote["exact"] + quote["suffix"] in text
    assert tei_quotes(exported(mine, run, "tei")) == [" ".join(t["selector"][0]["exact"].split()) for t in targets]


def test_rejected_and_superseded_observations_are_left_out(mine, run):
    reading, before = Reading.load(mine, run), annotated(mine, run)
    first, second = (find_entry(mine, reading, label).judged for label in ("O1", "O2"))
    verdict(mine, run, "O1", "reject")
    verdict(mine, run, "O2", "amend", replacement=authoring.amended_observation(reading, second, "Mine.", "ambiguous"))
    after = annotated(mine, run)
    assert not {item["id"] for item in before[:2]} & {item["id"] for item in after}
    assert len(after) == len(before) - 1
    readings = etree.fromstring(exported(mine, run, "tei")).xpath("//t:note[@type='reading']/text()", namespaces=TEI)
    assert "Mine." in readings
    assert first.text not in readings
    assert "A scholar's finding; accepted (Mitra)." in [body["value"] for item in after for body in item["body"]]


def test_hostile_text_stays_text(home):
    settings, nasty = load_settings(), f"{HOSTILE} \x01\x1b\x85\uffff রুদ্র"
    mine, text = Home(settings), f"# {nasty} storm\n1. come, storm {nasty}\n\n- come, rain {nasty}"
    marks = (Mark(kind="italic", start=1, end=9), Mark(kind="heading", start=0, end=0, value=nasty))
    unit = Part(kind="unit", title=nasty, text=text, marks=marks)
    work = mine.library.add(Book(title=nasty, author=nasty, translator=nasty, parts=(unit,)), "")
    reading = finish(mine, runner.start(mine, settings, work.id, 1, nasty))
    run = reading.run.id
    verdict(mine, run, "O1", "accept", by=nasty, note=nasty)
    handout = handout_document(mine, [Unit(Reading.load(mine, run), note=f"{nasty}\n\n=====")], nasty)
    for name in DOCUMENTS:
        for data in (exported(mine, run, name), write(handout, name)):
            assert text_of(data, name).count(HOSTILE) >= 9
            assert not regex.search("[\x01\x1b\x85]", text_of(data, name))
            if name != "docx":
                assert not rendered(data, name).xpath("//script | //img | //link | //a[contains(@href, 'h.test')]")
    assert b"data:font/woff2" in exported(mine, run, "html")
    assert len(tei_quotes(exported(mine, run, "tei"))) == sum(len(item["target"]) for item in annotated(mine, run))


def test_hostile_sources_cannot_break_out_of_a_reference(mine):
    urls = ["javascript:alert(1)", 'https://h.test/a b>}"{\\', None]
    sources = tuple(Source(title=HOSTILE, author=f"A and B, {HOSTILE}", url=url, year=n) for n, url in enumerate(urls))
    fact = Fact(subject="x", relation="IS", claim="So.", sources=sources)
    found = references(mine, [], [PlacedFact(id=fact.id, fact=fact, bearing="named", why="")])
    fields = [row for row in bibtex(found).splitlines() if row.startswith(" ")]
    assert all(regex.fullmatch(r"  \w+ = (\{(?:[^{}]|(?1))*\}),", row) for row in fields)
    assert "\\input" not in bibtex(found)
    items = csl(found)
    assert len({item["id"] for item in items}) == 3
    assert [item["URL"] for item in items if "URL" in item] == ["https://h.test/a%20b%3E%7D%22%7B%5C"]
    assert {item["title"] for item in items} == {HOSTILE}


def test_both_lists_of_sources_hold_the_same_entries(mine, run):
    items = json.loads(exported(mine, run, "csl"))
    assert [item["id"] for item in items] == regex.findall(r"(?m)^@\w+\{(.*),", exported(mine, run, "bibtex").decode())
    book = next(item for item in items if SAMPLE_LABEL in item["title"])
    assert book["author"] == [{"family": "Tagore", "given": "Rabindranath"}]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_student_copy_leaves_the_readings_out(mine, run, name):
    verdict(mine, run, "O1", "note", note="Ask who speaks.")
    reading = Reading.load(mine, run)
    ticked, *others = comparisons(mine, reading)
    units = [Unit(reading, [ticked], "Read it aloud.")]
    teacher, student = (text_of(write(handout_document(mine, units, student=s), name), name) for s in (False, True))
    for words in ("Read it aloud.", ticked.excerpt.citation, reading.situation.unit.text.split("\n")[0]):
        assert words in teacher
        assert words in student
    for words in ("Ask who speaks.", *(claim.text for claim in reading.state.claims)):
        assert words in teacher
        assert words not in student
    assert all(other.excerpt.context not in student for other in others)


def notes_of(document):
    return ["".join(words.text for words in p.words) for p in document.paragraphs if p.style == "note"]


def test_a_note_adds_to_its_sentence_and_keeps_the_source(mine, run):
    items = Reading.load(mine, run).items.values()
    fact = next(item for item in items if isinstance(item, PlacedFact))
    seen = next(o for o in items if isinstance(o, Observation) and o.by == "code" and not o.comparison)
    words = [quote(excerpt.quote) for excerpt in seen.excerpts]

    def noted(said):
        notes = Notes()
        notes.mark([fact, seen], said)
        return " ".join(notes_of(document("", notes.paragraphs())))

    repeated = [fact.fact.claim, *words]
    short, full = noted(" ".join(repeated)), noted("A sentence in other words.")
    assert [(each in short, each in full) for each in repeated] == [(False, True)] * len(repeated)
    for kept in (seen.citation, "Not yet reviewed", *(source.title for source in fact.fact.sources)):
        assert kept in short


def test_two_readings_of_a_poem_share_its_text_and_their_notes(mine, run):
    readings = [finish(mine, runner.start(mine, load_settings(), *poem(mine, run), built_in=True)) for _ in range(2)]
    one, two = (handout_document(mine, [Unit(r, note="Aloud.") for r in some]) for some in (readings[:1], readings))
    assert notes_of(one) == notes_of(two)
    claims = [item.fact.claim for item in readings[0].items.values() if isinstance(item, PlacedFact)]
    assert claims
    assert not [note for note in notes_of(one) for claim in claims if claim in note]
    text = write(two, "markdown").decode()
    assert (text.count("`1` "), text.count("Aloud."), text.count("### Commentary")) == (1, 1, 2)


def poem(home, run):
    plan = home.runs.get(run).plan
    return plan.work, plan.unit


def test_a_student_copy_discloses_only_what_it_holds(mine, run):
    def said(*unit):
        text = write(handout_document(mine, [Unit(*unit)], student=True), "markdown").decode()
        statement = text.partition("Statement of machine use")[2]
        return {word for word in ("cut", "comparison", "dates", "notes") if word in statement}

    reading = Reading.load(mine, run)
    assert said(reading, comparisons(mine, reading), "Aloud.") - {"dates"} == {"cut", "comparison", "notes"}
    for title, expected in (("The Gardener", {"cut", "dates"}), ("Harbour Songs", {"cut"})):
        _, work = shelve(f"{title}\n\nThe lamp is lit.".encode(), title=title, author="Rabindranath Tagore")
        assert said(finish(mine, runner.start(mine, load_settings(), work.id, 1, built_in=True))) == expected


def test_the_commands_write_every_format_and_no_key(run, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", KEYS["groq"])
    for name in [*FORMATS, "md", "word"]:
        assert command(capsys, "runs", "export", run, "--format", name, "--out", "out", "--json").json["file"] == "out"
        data = (tmp_path / "out").read_bytes()
        if name in ("docx", "word"):
            archive = zipfile.ZipFile(BytesIO(data))
            data = b"".join(map(archive.read, archive.namelist()))
        else:
            assert command(capsys, "runs", "export", run, "--format", name, "--json").json
        assert KEYS["groq"].encode() not in data
    assert command(capsys, "runs", "export", run).out == (exported(Home(load_settings()), run, "markdown")).decode()
    assert command(capsys, "handout", run, "--student", "--out", "h.html", "--json").json["format"] == "html"


def test_the_commands_refuse_in_a_sentence(mine, run, capsys):
    assert "--out" in command(capsys, "runs", "export", run, "--format", "docx").error
    assert "must end in" in command(capsys, "handout", run, "--out", "h.pdf").error
    assert "Cannot read" in command(capsys, "runs", "import", "absent.json").error
    mine.runs.set_status(run, "stopped")
    assert "only a finished run" in command(capsys, "runs", "export", run, "--format", "bundle").error
