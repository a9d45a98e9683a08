"""The comparison in a reading, by code and with a model."""

import pytest

from bhashya.audit import linking, shelving
from bhashya.export.formats import FORMATS
from bhashya.export.unpacking import unpack
from bhashya.home import Home
from bhashya.knowledge.packs import pack_folders, read_pack
from bhashya.reading.translation.links import Text, links_of
from bhashya.records.knowledge import LINKS, alias_key
from bhashya.runs import runner
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from bhashya.texts.normal import normalise
from tests.exported import exported, text_of, verdict
from tests.fake_reader import honest, liar, rows, sentence
from tests.readings import chapter, finish, nodes
from tests.real_books import real_book
from tests.servers import ModelServer
from tests.translation.pairs import ILA, PROSE, VERSE, compared, pair, quotes, read, shelve


def leaning(reading):
    return [c for c in reading.state.contradictions if "leans on" in c.question]


def with_model(folder, answer):
    with ModelServer(answer) as server:
        settings = server.settings(folder, "groq", packs="none")
        english, original = pair(home := Home(settings))
        return read(home, settings, english), server.requests, original


def test_code_finds_the_same_from_either_side_and_only_where_there_is_a_link(mine, settings):
    english, original = pair(mine, linked=False)
    assert "translation" not in nodes(read(mine, settings, english))
    linking.link(mine, ILA, english, original)
    ours, theirs = read(mine, settings, english), read(mine, settings, original)
    found = compared(ours)
    assert list(found) == ["witness", "refrain moved", "rhyme dropped", "storm added"]
    assert [o.reading for o in found.values()] == [o.reading for o in compared(theirs).values()]
    assert all(quotes(o, english) and quotes(o, original) for o in found.values())
    assert quotes(found["refrain moved"], english) == ["Wake"] * 4
    assert found["rhyme dropped"].citation.endswith("para. 1; beside ভোরের গান, song 2, line 1 to line 4")
    assert "Ben Marsh" in found["storm added"].reading
    assert "ভোরের গান, song 2" in found["witness"].reading
    assert [c.b.cites for c in leaning(ours)] == [(found["storm added"].id,)]
    assert leaning(theirs) == []


def test_two_translations_are_compared_and_neither_undercuts_the_other(mine, settings):
    prose, verse = shelve(mine, "Songs", PROSE, translator="Ben"), shelve(mine, "Verses", VERSE, translator="Cal")
    linking.link(mine, ILA, prose, verse)
    reading = read(mine, settings, prose)
    assert {"storm added", "moon dropped", "rhyme dropped"} <= set(compared(reading))
    assert "in Cal’s version" in compared(reading)["storm added"].reading
    assert leaning(reading) == []


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        ("Le bateau flotte sur la rivière.\nL'oiseau chante.", "fr", "only English and Bengali"),
        ("A sword, a mirror and a serpent lay in the desert.", "en", "too few motifs"),
        (chapter(201).decode(), "en", "more than 200"),
    ],
    ids=["language", "unrelated", "long"],
)
def test_code_says_when_it_cannot_compare(mine, settings, text, language, cause):
    english = shelve(mine, "Songs", PROSE)
    linking.link(mine, ILA, english, shelve(mine, "Another", text, language=language), "original")
    [witness] = compared(read(mine, settings, english)).values()
    assert cause in witness.reading


def test_verdicts_bind_both_sides_and_unlinking_makes_a_reading_stale(mine, settings):
    english, original = pair(mine)
    first = read(mine, settings, english)
    verdict(mine, first.run.id, compared(first)["storm added"].label, "reject")
    again, other = read(mine, settings, english), read(mine, settings, original)
    assert "storm added" not in {*compared(again), *compared(other)}
    assert not leaning(again)
    assert not again.stale
    linking.unlink(mine, ILA, english, original)
    assert Reading.load(mine, again.run.id).stale


def test_a_reading_of_two_works_outlasts_the_removal_of_one(mine, settings, tmp_path):
    english, original = pair(mine)
    reading = read(mine, settings, english)
    shelving.remove(mine, original.work)
    assert finish(mine, runner.replay(mine, settings, reading.run.id)).logged == reading.logged
    files = {name: exported(mine, reading.run.id, name) for name in FORMATS}
    assert all("ভোরের গান" in data.decode() for name, data in files.items() if name != "docx")
    assert "beside ভোরের গান, song 2" in text_of(files["markdown"], "markdown")
    theirs = Home(Settings(home=tmp_path / "colleague", packs="none"))
    assert unpack(theirs, files["bundle"], "b.json").works == 2
    assert [link.other for link in links_of(theirs, english)] == [original]


def test_a_model_compares_in_one_call_and_the_critique_sees_it(tmp_path):
    def answer(request):
        reply = honest(request)
        if request.schema_name == "CloseReading":
            reply["draft"].append(sentence("All depends on “thunder”.", list(rows(request, "L"))[-1]))
        return reply

    reading, requests, original = with_model(tmp_path, answer)
    asked = {request.schema_name: request for request in requests}
    assert [request.schema_name for request in requests].count("Changes") == 1
    assert len(requests) <= 6
    assert reading.state.withheld == ()
    changed = compared(reading)["tone changed"]
    assert f"“{quotes(changed, original)[0]}” (the model’s gloss: a plainer close)" in changed.reading
    assert changed.reading in asked["Critique"].user
    assert [c.a.text for c in leaning(reading)] == ["All depends on “thunder”."]


def test_what_a_model_invents_about_either_text_is_withheld(tmp_path):
    def answer(request):
        if request.schema_name != "Changes":
            return honest(request)
        [good], labels = honest(request)["changes"], {text: label for label, text in rows(request, "T").items()}
        thunder = next(label for text, label in labels.items() if "thunder" in text)
        faults = [
            {"reading": "It means “a plainer close”."},
            {"gloss": "as Zorblatt has it"},
            {"source": good["version"]},
            {"source": good["source"] | {"phrase": "বজ্র"}},
        ]
        mistaken = [{"finding": thunder, "counterpart": good["version"]}, *liar(request)["mistaken"][:1]]
        return {"changes": [good | fault for fault in faults], "mistaken": mistaken}

    reading, _, _ = with_model(tmp_path, answer)
    assert sum(item.node == "translation" for item in reading.state.withheld) == 6
    assert {o.by for o in compared(reading).values()} == {"code"}
    assert "storm added" in compared(reading)


def test_a_model_may_show_code_the_counterpart_that_it_missed(tmp_path):
    def answer(request):
        if request.schema_name != "Changes":
            return honest(request)
        thunder = next(label for label, text in rows(request, "T").items() if "thunder" in text)
        return {"changes": [], "mistaken": [{"finding": thunder, "counterpart": {"line": "S4", "phrase": "নতুন"}}]}

    reading, _, _ = with_model(tmp_path, answer)
    assert "storm added" not in compared(reading)
    assert any("“নতুন”" in note for visit in reading.state.visits for note in visit.notes)


@pytest.fixture(scope="module")
def tagore(corpus, tmp_path_factory):
    home = Home(Settings(home=tmp_path_factory.mktemp("tagore")))
    files = "tagore-en/7164.txt", "tagore-bn/RabindranathTagore_Songs_Puja.md"
    return home, [home.library.add(real_book(corpus / file), file) for file in files]


@pytest.mark.parametrize(("side", "reader"), [(0, "built-in"), (1, "built-in"), (1, "model")])
def test_gitanjali_39_against_its_original(tagore, side, reader):
    home, works = tagore
    english, bengali = texts = [
        Text(work=w, unit=home.library.unit(w, n)) for w, n in zip(works, (39, 95), strict=True)
    ]
    with ModelServer(honest) as server:
        settings = server.settings(home.folder, "groq") if reader == "model" else Settings(home=home.folder)
        reading = read(home, settings, texts[side])
    assert reading.run.status == "done"
    assert reading.state.claims
    assert (0 < len(server.requests) <= 6) == (reader == "model")
    found = compared(reading)
    assert "“এসো” ends 5 of the 8 lines; the English has “come” 5 times" in found["refrain moved"].reading
    assert "moves it inward" in found["refrain moved"].reading
    assert normalise("half-lines (শুকায়ে/লুকায়ে") in found["rhyme dropped"].reading
    assert quotes(found["storm added"], english) == ["thunder"]
    assert quotes(found["storm added"], bengali) == ["রুদ্র আলোকে এসো"]
    assert "only “রুদ্র” unmatched" in found["storm added"].reading


def test_every_shipped_link_opens_as_its_units_do(corpus):
    files = {
        "gitanjali": "tagore-en/7164.txt",
        "the-gardener": "tagore-en/6686.txt",
        "fruit-gathering": "tagore-en/6522-8.txt",
        "gitabitan-puja": "tagore-bn/RabindranathTagore_Songs_Puja.md",
        "kalpana": "tagore-bn/RabindranathTagore_Poetry_Kalpana.md",
    }
    units = {k: [p.text for p in real_book(corpus / file).parts if p.kind == "unit"] for k, file in files.items()}
    links = [fact for folder in pack_folders() for fact in read_pack(folder)[1] if fact.relation in LINKS]
    assert links
    for fact in links:
        for book, ref in zip(fact.ends, (fact.unit, fact.unit.counterpart), strict=True):
            assert alias_key(units[book][ref.number - 1][:200]).startswith(alias_key(ref.opens)), fact.claim
