"""A chapter, a story or a passage against the rest of its work."""

import json
from collections import Counter

import pytest

from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, entries
from bhashya.export.bundle import pack
from bhashya.export.unpacking import unpack
from bhashya.figures.markup import render
from bhashya.figures.plot import plot
from bhashya.home import Home
from bhashya.reading.situation import Situation
from bhashya.reading.whole.scope import spoils
from bhashya.records.base import Span
from bhashya.records.dates import Source
from bhashya.records.knowledge import Fact
from bhashya.records.texts import Book, Mark, Part
from bhashya.runs import printing, report, runner
from bhashya.runs.diff import diff
from bhashya.runs.estimate import estimate
from bhashya.settings import Settings, load_settings
from bhashya.texts.files import book_from_bytes
from tests.fake_reader import INVENTED, honest, liar, rows
from tests.readings import chapter, command, finish
from tests.servers import ModelServer

PLANTED = "I used to think that Anil was my rock, but the wombat showed me otherwise."
CHAPTERS = [
    'I trusted Anil with all that I had, and thought it too little. "Stay by me," said Anil.'
    "\n\nSend me the storm, for I am parched.",
    "All that year the door stood open, and Anil looked in each evening.\n\nWe kept the lamp trimmed for Anil.",
    f"{PLANTED}\n\nThe storm destroyed the wombat house. In the end Anil went down the long road without a word.",
]


def shelve(settings, texts=CHAPTERS, kind="chapter"):
    home = Home(settings)
    marks = [(Mark(kind="narrator", start=0, end=len(text), value="Mira"),) for text in texts]
    parts = tuple(Part(kind="unit", text=text, marks=told) for text, told in zip(texts, marks, strict=True))
    return home, home.library.add(Book(title="The Door", author="A. Writer", unit_kind=kind, parts=parts), "")


def read(home, settings, work, number, **options):
    reading = finish(home, runner.start(home, settings, work.id, number, **options))
    assert reading.run.status == "done", reading.run.error
    return reading


def along(reading):
    return [o for o in reading.state.observations if o.label.startswith("N")]


def asked(server):
    return Counter(request.schema_name for request in server.requests)


def give(home, reading, observation, decision):
    entry = next(e for e in entries(home, reading) if e.item.id == observation.id)
    judge(home, Reviewer("Ana"), entry, decision)


def test_a_dossier_shows_what_comes_later_and_a_rejection_binds():
    home, work = shelve(settings := load_settings())
    reading = read(home, settings, work, 1)
    later = {o.motif: o for o in reading.state.observations if o.order == "later"}
    assert later["second thoughts"].excerpts[0].quote == PLANTED
    assert "down the long road" in later["Anil"].reading
    assert later["storm"].valence == "destructive"
    assert "(later, chapter 3, para. 1; Mira narrating)" in printing.write(reading, markdown=False)
    give(home, reading, later["second thoughts"], "reject")
    give(home, reading, later["Anil"], "accept")
    again = {o.id: o for o in along(read(home, settings, work, 1))}
    assert later["second thoughts"].id not in again
    assert (again[later["Anil"].id].standing, again[later["Anil"].id].order) == ("accepted", "later")


def test_a_story_is_never_set_against_its_neighbours():
    home, work = shelve(settings := load_settings(), ["\n\n".join(CHAPTERS[:2]), CHAPTERS[2]], "story")
    reading = read(home, settings, work, 1)
    assert along(reading)
    assert {o.excerpts[0].unit for o in reading.state.observations if o.order} == {1}


def test_a_passage_keeps_the_units_offsets(capsys):
    _, work = shelve(load_settings(), [text := "\n\n".join(CHAPTERS)], "story")
    found = command(capsys, "read", work.id, 1, "--passage", "me the storm ... door stood", "--json").json
    start, end = found["passage"].values()
    assert text[start:end].startswith("Send me")
    assert text[start:end].endswith("each evening.")
    assert {o["order"] for o in found["observations"]} == {"earlier", None, "later"}
    for o in found["observations"]:
        assert text[o["start"] : o["end"]] == o["quote"]
        assert o["order"] == ("earlier" if o["start"] < start else "later" if o["start"] >= end else None)
    for words, problem in {"Anil … door": "times", "zebra": "not in", "wombat house … parched": "after"}.items():
        assert problem in command(capsys, "read", work.id, 1, "--passage", words).error


def test_notes_are_paid_for_once_and_a_reversal_is_a_contradiction(home, tmp_path, capsys):
    with ModelServer(honest) as server:
        stored, work = shelve(settings := server.settings(home, "groq"))
        chapters = [Situation(work=work, unit=unit) for unit in stored.library.units(work.id)]
        assert estimate(stored, chapters, settings.max_calls).notes == 3
        begun = [runner.start(stored, settings, work.id, number) for number in (1, 2)]
        first, _ = (finish(stored, each) for each in begun)
        assert (asked(server)["Notes"], asked(server)["Bearings"]) == (3, 2)
        assert estimate(stored, chapters, settings.max_calls).notes == 0
    (reversal,) = (c for c in first.state.contradictions if c.kind == "reversal")
    here, there = (first.items[side.cites[0]] for side in (reversal.a, reversal.b))
    assert (here.order, there.order, there.excerpts[0].unit, there.narrator) == (None, "later", 3, "Mira")
    # Neither the notes nor a model is at hand in another home, and a replay leaves no notes there.
    other = Home(Settings(home=tmp_path / "other"))
    assert unpack(other, pack(stored, first), "run.json").replayed
    assert finish(other, runner.replay(other, Settings(home=other.folder), first.run.id)).run.status == "done"
    assert not other.notes.made(work.id)
    assert command(capsys, "library", "discard-notes", "The Door", "--json").json["discarded"] == 3
    assert estimate(stored, chapters, settings.max_calls).notes == 3


def test_a_reversal_outlasts_a_close_reading_of_the_same_words(home):
    def answer(request):
        reply = honest(request)
        if request.schema_name == "CloseReading":
            words = {"line": next(iter(rows(request, "K"))), "phrase": "The storm destroyed"}
            reply["observations"] = [reply["observations"][0] | {"motif": "storm", "words": [words]}]
        if request.schema_name == "Bearings":
            line = next(label for label, text in rows(request, "K").items() if "The storm destroyed" in text)
            reply["reversals"][0] |= {"subject": "storm", "there": {"line": line, "phrase": "The storm destroyed"}}
        return reply

    with ModelServer(answer) as server:
        stored, work = shelve(
            settings := server.settings(home, "groq"), [CHAPTERS[0], "The storm destroyed the house."]
        )
        state = read(stored, settings, work, 1).state
    assert sorted(o.label[0] for o in state.observations if o.excerpts[0].quote == "The storm destroyed") == ["N", "O"]
    assert "reversal" in [c.kind for c in state.contradictions]


def test_invented_notes_are_neither_shown_nor_kept(home):
    def answer(request):
        return (liar if request.schema_name in ("Notes", "Bearings") else honest)(request)

    with ModelServer(answer) as server:
        stored, work = shelve(settings := server.settings(home, "groq"))
        reading = read(stored, settings, work, 1)
    assert asked(server)["Bearings"] == 1
    assert not along(reading)
    assert not stored.notes.made(work.id)
    assert not any(lie in request.user for request in server.requests for lie in INVENTED.values())


@pytest.mark.parametrize("whole", [True, False])
def test_a_first_reading_knows_nothing_later(home, whole):
    filler = chapter(80).decode()
    texts = CHAPTERS if whole else [f"{CHAPTERS[0]}\n\n{filler}\n\n{CHAPTERS[1]} {CHAPTERS[2]}"]
    at = texts[0].find("All that year")
    scope = {"passage": None if whole else (at, at + len(CHAPTERS[1]))}
    with ModelServer(honest) as server:
        stored, work = shelve(settings := server.settings(home, "groq"), texts, "chapter" if whole else "story")
        knowing = read(stored, settings, work, 1 + whole, **scope)
        assert any("wombat" in request.user for request in server.requests)
        for observation in knowing.state.observations:
            give(stored, knowing, observation, "accept")
        server.requests.clear()
        first = read(stored, settings, work, 1 + whole, first_reading=True, **scope)
        again = finish(stored, runner.again(stored, settings, first.run.id))
        dossier = read(stored, settings, work, 1 + whole, first_reading=True, built_in=True, **scope)
    assert asked(server)["Bearings"] == 2
    assert not any("wombat" in request.user for request in server.requests)
    for reading in (first, again, dossier):
        assert "wombat" not in json.dumps(reading.logged.rows())
        assert {o.order for o in reading.state.observations} == {"earlier", None}
        assert "A first reading" in report.byline(reading)
    assert "Another setting: first reading off, then on." in [
        cause.text for cause in diff(stored, knowing, first).causes
    ]


def test_a_first_reading_is_told_no_fact_of_the_plot():
    home, work = shelve(load_settings())
    here = Situation(work=work, unit=home.library.unit(work, 2), first_reading=True)

    def fact(unit, fiction=False):
        source = Source(title="The Door", span=Span(section=f"{work.id}:unit-{unit}", start=0, end=5))
        return Fact(subject="a", relation="DEPICTS", claim="It is so.", sources=(source,), fiction=fiction)

    assert [spoils(each, here) for each in (fact(1), fact(1, fiction=True), fact(3))] == [False, True, True]
    assert not spoils(fact(3, fiction=True), here.model_copy(update={"first_reading": False}))


def test_a_long_chapter_reaches_the_critique_to_its_end(home):
    with ModelServer(honest) as server:
        stored, work = shelve(settings := server.settings(home, "groq"), [chapter(400).decode(), CHAPTERS[2]])
        cost = estimate(stored, [Situation(work=work, unit=stored.library.unit(work, 1))], settings.max_calls)
        reading = read(stored, settings, work, 1)
    assert abs(reading.model_calls - cost.likely) <= 1
    assert cost.likely > settings.max_calls
    for name, lines in {"CloseReading": 400, "Notes": 403}.items():
        assert sum(len(rows(request, "L")) for request in server.requests if request.schema_name == name) == lines
    for request in server.requests:
        if request.schema_name in ("Critique", "Analysis"):
            assert "too many to show" in request.user
            assert "more did not fit" in request.user
            days = [int(row.split("On day ")[1].split()[0]) for row in rows(request, "O").values() if "On day " in row]
            assert max(days) > 330
            assert rows(request, "N")


def test_the_plot_hides_what_is_later_and_escapes_names():
    home, work = shelve(load_settings())
    unit = home.library.unit(work, 2)
    whole, first = (plot(home, Situation(work=work, unit=unit, first_reading=on)) for on in (False, True))
    assert [len(drawn.groups["Narrators"]["Mira"]) for drawn in (whole, first)] == [3, 2]
    assert list(whole.groups["Characters"]) == ["Anil"]
    assert ("storm" in whole.groups["Motifs"], "Motifs" in first.groups) == (True, False)
    assert "unit-3" not in render("plot", plot=first, whole="book", kind="chapter")
    marked = whole._replace(groups={"Narrators": {"<b>Mira": whole.groups["Narrators"]["Mira"]}})
    assert "<b>Mira" not in render("plot", plot=marked, whole="book", kind="chapter")


def test_a_real_novel(corpus):
    home, path = Home(settings := load_settings()), corpus / "tagore-en" / "7166-8.txt"
    work = home.library.add(book_from_bytes(path.read_bytes(), path.name), "")
    found = along(read(home, settings, work, 1))
    assert {o.order for o in found} == {"later"}
    assert any("once taken to be a hero" in o.reading and o.speaker == "Bimala" for o in found)
    second = [read(home, settings, work, 2, first_reading=on).state.facts for on in (False, True)]
    assert [any(placed.fact.fiction for placed in facts) for facts in second] == [True, False]
