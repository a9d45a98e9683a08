"""A small home that has been lived in: it uses every table, and every kind of verdict."""

import io

from bhashya.audit import authoring, curating, judging
from bhashya.audit.proposals import waiting
from bhashya.audit.queues import Reviewer, entries, fact_entry
from bhashya.graphfiles.facts import Options
from bhashya.graphfiles.importing import import_file
from bhashya.home import Home
from bhashya.knowledge import bulk
from bhashya.knowledge.names import named
from bhashya.proposing import jobs
from bhashya.reading.whole.notes import Kept
from bhashya.records.dates import Source
from bhashya.records.research import Research
from bhashya.records.texts import Book, Part
from bhashya.runs import asking, runner
from bhashya.runs.batch import driving
from bhashya.runs.batch.choosing import choose
from bhashya.settings import Settings
from bhashya.texts import intake
from tests.audit.desk import own
from tests.books import wait
from tests.fake_reader import honest
from tests.readings import finish
from tests.servers import ModelServer

PACK = """\
[entity.ilse-varga]
name = "Ilse Varga"
kind = "person"

[source.life]
title = "A Life of Ilse Varga"

[[fact]]
subject = "ilse-varga"
relation = "TRAVELLED"
claim = "Ilse Varga left Tarn for the coast in 1840."
date = "1840"
sources = [{ key = "life" }]

[[fact]]
subject = "ilse-varga"
relation = "TRAVELLED"
claim = "Ilse Varga crossed the strait in 1841."
date = "1841"
sources = [{ key = "life" }]
"""
TABLE = """subject,relation,object,claim,date,source
Odo Marsh,knew,Ilse Varga,Odo Marsh met Ilse Varga in 1839.,1839,Letters
O. Marsh,praised,Ilse Varga,O. Marsh praised her ঝড় songs.,1850,Letters
"""
POEMS = ("Send thy storm to me.\nI keep a lamp.", "The storm destroys my boat.\nThe river is dark.")
MEMOIR = (
    "Ilse Varga founded the Lantern Society in 1843. She was fond of the sea. "
    "In 1852 Ilse Varga opened a school for pilots at Tarn."
)
ADA, BEN = Reviewer("Ada"), Reviewer("Ben")


def settings_of(folder, **more):
    return Settings(home=folder, packs=str(folder / "packs" / "varga"), **more)


def write_pack(folder):
    (pack := folder / "packs" / "varga").mkdir(parents=True, exist_ok=True)
    (pack / "entities.toml").write_text(PACK, "utf-8")


def songs(**details):
    dated = {"composed": {"date": "1841", "source": {"title": "A dateline"}}}
    parts = tuple(Part(kind="unit", text=text, dates=dated) for text in POEMS)
    return Book(**{"title": "Tarn Songs", "author": "Ilse Varga", "unit_kind": "poem"} | details, parts=parts)


def load(home, table):
    import_file(home, io.BytesIO(table.encode()), "facts.csv", Options())


def live_in(folder):
    write_pack(folder)
    home = Home(settings := settings_of(folder))
    work = home.library.add(songs(language="en"), "songs")
    memoir = home.library.add(Book(title="A Memoir", language="en", parts=(Part(kind="unit", text=MEMOIR),)), "memoir")
    unsaved = Book(parts=(Part(kind="unit", text="The ferry is late."),))
    intake.hold(home.library, intake.recognise(home.library, unsaved, "ferry"), "ferry.txt")
    home.notes.put(memoir.id, "0" * 24, [Kept(text="A founding.", spans=((0, 10),), turn=False, rank=0).model_dump()])
    home.drafts.put("handout:title", "Week one")
    home.families.change("ferry", add=["ferry", "strait"])
    home.families.change("storm", add=["scud"])
    load(home, TABLE)
    jobs.start(home, settings, memoir, by_model=False, fiction=False).join()

    batch = wait(home, driving.start(home, settings, choose(home, settings, work.id)))
    with ModelServer(honest) as server:
        with_model = server.settings(folder, "groq", packs=settings.packs, max_revisions=0)
        reading = finish(home, runner.start(home, with_model, work.id, 1))
    question = "Who founded the Lantern Society?"
    others = asking.ask(home, settings, question, Research()), runner.start(home, settings, work.id, 2, pause=True)
    statuses = [batch.status, reading.run.status, *(finish(home, started).run.status for started in others)]
    assert statuses == ["done", "done", "done", "paused"]
    _audit(home, reading)
    _curate(home)
    home.close()


def _audit(home, reading):
    found = entries(home, reading)
    left, crossed = (next(e for e in found if words in e.judged.text) for words in ("left Tarn", "crossed the strait"))
    seen = next(e for e in found if e.judged.observation and e.judged.section == reading.subject)
    judging.judge(home, ADA, left, "reject", reason="wrong", note="She left in 1838.")
    judging.judge(home, Reviewer("Eli"), crossed, "reject", reason="irrelevant_here")
    judging.judge(home, BEN, crossed, "defer")
    judging.judge(home, BEN, crossed, "note", note="See the harbour book.")
    judging.undo(home, "Ben", judging.judge(home, BEN, left, "accept").id)
    judging.adopt(home, "Ada", judging.judge(home, Reviewer("Cy", practice=True), crossed, "accept").id)
    judging.judge(home, BEN, crossed, "contest")
    amended = authoring.amended_observation(reading, seen.judged, "The storm is dreaded.", "unmarked")
    judging.judge(home, ADA, seen, "amend", replacement=amended, adjudicates=True)
    added = authoring.new_observation(reading, 24, 35, "vigil", "Someone stays awake.", "unmarked")
    judging.judge(home, BEN, own(reading, added), "add")
    raised = authoring.new_contradiction(reading, left.item, crossed.item, "Which came first?")
    judging.judge(home, BEN, own(reading, raised), "add")
    settled = authoring.settlement(reading, raised, "both", "They are a year apart.")
    judging.judge(home, BEN, own(reading, raised), "amend", replacement=settled)


def _curate(home):
    (odo,), (short,), (ilse,) = (named(home.graph, name) for name in ("Odo Marsh", "O. Marsh", "Ilse Varga"))
    curating.merge(home, ADA, short, odo)
    draft = curating.Draft(ilse, "knew", curating.newcomer("Milo", "person"), "She knew Milo.", "", Source(title="X"))
    curating.add_fact(home, ADA, draft)
    praise = next(row.fact for row in bulk.all_rows(home.graph.store) if row.relation == "PRAISED")
    curating.correct(home, BEN, praise, curating.Draft(short, "praised", ilse, "He praised her songs.", "1851"))
    first, *_ = waiting(home)
    judging.judge(home, ADA, fact_entry(home, first.fact), "accept")
