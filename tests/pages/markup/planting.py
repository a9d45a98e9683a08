"""A home with a payload in every field that a user, a file or a model can fill."""

import csv
import re
from io import BytesIO, StringIO
from types import SimpleNamespace

from bhashya.audit import authoring, curating, linking
from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, entries
from bhashya.graphfiles.facts import Options
from bhashya.graphfiles.importing import import_file
from bhashya.home import Home
from bhashya.knowledge.names import the_entity
from bhashya.reading.translation.links import Text
from bhashya.records.research import Research
from bhashya.records.texts import Book, Mark, Part
from bhashya.runs import asking, runner
from bhashya.runs.batch import choosing, driving
from bhashya.texts import intake
from tests.audit.desk import POEMS, all_facts, own
from tests.fake_reader import honest
from tests.fake_researcher import researcher
from tests.proposing.books import propose
from tests.readings import chapter, finish
from tests.search_server import result
from tests.servers import server_error

_PROSE = {
    "CloseReading": {"text": "draft", "reading": "observed"},
    "Critique": {"text": "critique"},
    "Review": {"why": "resolved"},
    "Analysis": {"text": "analysis"},
    "Changes": {"reading": "change", "gloss": "gloss"},
    "Notes": {"text": "modelnote"},
    "Bearings": {"reading": "echo", "holds": "holds", "overturned": "overturned"},
    "Searches": {"text": "search"},
    "Draft": {"text": "answer"},
}


def model(bait):
    """The stand-in models, with a payload after all of their prose, and one sentence that must be withheld."""

    def laced(value, fields, key=""):
        if isinstance(value, dict):
            return {name: laced(inner, fields, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [laced(inner, fields, key) for inner in value]
        return f"{value} {bait.prose(fields[key])}" if key in fields else value

    def answer(request):
        name = request.schema_name
        reply = (researcher if name in ("Searches", "Draft", "Findings", "Faults") else honest)(request)
        reply = laced(reply, _PROSE.get(name, {}))
        if name == "Analysis":
            reply["against"] = [{"text": bait("withheld"), "cites": [bait.word("label")]}]
        if name == "CloseReading":
            reply["observations"][-1]["motif"] = bait.word("motif")
        return reply

    return answer


def web(bait):
    text = f"The storm came to the harbour in 1907 {bait('webtext')} and stayed."
    return lambda query: [result(bait.address("weburl"), text, bait.prose("webtitle"))]


def table(*rows):
    writer = csv.DictWriter(text := StringIO(), dict.fromkeys(name for row in rows for name in row))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def plant(bait, server, settings):
    home = Home(settings)
    works = _library(bait, home)
    _facts(bait, home, works.poems)
    scholar = Reviewer(bait("reviewer"))
    texts = [Text(work=work, unit=home.library.unit(work, 1)) for work in (works.poems, works.original)]
    linking.link(home, scholar, *texts, "original")
    home.families.change(bait.word("family"), ["lamp"])
    assert propose(home, settings, works.story).status == "done"

    def ended(started, status="done"):
        reading = finish(home, started)
        assert reading.run.status == status, reading.run.error
        return reading

    first = ended(runner.start(home, settings, works.poems.id, 1, bait("question")))
    runs = {"first": first, "story": ended(runner.start(home, settings, works.story.id, 2))}
    _verdicts(bait, home, scholar, first)
    runs["again"] = ended(runner.again(home, settings, first.run.id))
    question = f"{bait('asked')} When did the storm come?"
    runs["answer"] = ended(asking.ask(home, settings, question, Research(source="both", mode="graph")))
    runs["survey"] = ended(asking.ask(home, settings, "How often is the lamp used?", Research(), built_in=True))
    batch = driving.start(
        home, settings, choosing.choose(home, settings, works.poems.id, "1-2", False, bait("batch"), True)
    )
    batch.thread.join()
    server.answer, before = (lambda request: server_error(bait.prose("error"))), server.answer
    runs["failed"] = ended(runner.start(home, settings, works.poems.id, 2), "failed")
    server.answer = before
    entity = the_entity(home.graph, works.poems.author).id
    return SimpleNamespace(home=home, works=works, runs=runs, batch=batch.batch, entity=entity, scholar=scholar)


def _library(bait, home):
    dates = {"composed": {"date": "1907", "source": {"title": bait("datesource"), "url": bait.address("dateurl")}}}
    about = {"author": bait("author"), "language": "en", "unit_kind": "poem", "dates": dates}
    marks = (Mark(kind="heading", start=0, end=0, value=bait("heading")),)
    poems = [
        Part(kind="front", title=bait("fronttitle"), text=bait("front")),
        Part(kind="unit", title=bait("unittitle"), text=f"{POEMS[0]}\n{bait('line')} in the storm.", marks=marks),
        Part(kind="unit", text=f"{bait('opening')}\n{POEMS[1]}"),
        Part(kind="note", text=bait("footnote")),
    ]
    dated = f"Mr. Tobias Wrenfield opened a school in 1841 {bait.prose('proposal')} and taught there."
    prose = [f"{chapter(n).decode()}\n\n{dated if n == 12 else bait('prose')}" for n in (12, 260)]
    books = {
        "poems": Book(title=bait("title"), translator=bait("translator"), parts=poems, **about),
        "original": Book(
            title=bait("original"),
            parts=[Part(kind="unit", text=f"{POEMS[2]}\nThe rain is {bait('originalline')}")],
            **about | {"language": bait("language")},
        ),
        "story": Book(
            title=bait("story"),
            parts=[Part(kind="unit", text=text) for text in prose],
            **about | {"unit_kind": "chapter"},
        ),
    }
    waiting = Book(title=bait("preview"), parts=[Part(kind="unit", title=bait("parttitle"), text=bait("parttext"))])
    preview = intake.hold(home.library, intake.recognise(home.library, waiting, "book"), bait.file("heldfile"))
    return SimpleNamespace(preview=preview, **{name: home.library.add(book, name) for name, book in books.items()})


def _facts(bait, home, work):
    source = {"source": bait("source"), "url": bait.address("url"), "author": bait("srcauthor")}
    shared = {"subject": work.author, "subject type": "person", "date": "1907", "locator": bait("locator")} | source
    data = table(
        shared | {"relation": "wrote", "object": work.title, "object type": "work", "claim": bait("claim")},
        shared
        | {"relation": "took part in", "object": bait("entity"), "object type": "movement", "claim": bait("edge")}
        | {"subject aliases": bait.prose("alias"), "view of": bait("viewof")},
        shared | {"relation": "described as", "claim": bait("disputed")},
    )
    import_file(home, BytesIO(data), "facts.csv", Options())


def _verdicts(bait, home, scholar, reading):
    def entry(test):
        return next(each for each in entries(home, reading) if test(each.judged))

    seen, dispute = entry(lambda judged: judged.observation), entry(lambda judged: judged.contradiction)
    amended = authoring.amended_observation(reading, seen.judged, bait.prose("amended"), "unmarked")
    judge(home, scholar, seen, "amend", note=bait("note"), replacement=amended)
    judge(
        home,
        scholar,
        dispute,
        "amend",
        replacement=authoring.settlement(reading, dispute.judged, "a", bait.prose("why")),
    )
    cited = authoring.source(bait("ownsource"), bait.address("ownurl"))
    for added in (
        authoring.new_observation(reading, 0, 4, bait.prose("ownmotif"), bait.prose("ownreading"), "unmarked"),
        authoring.new_fact(home, reading, "unit", bait("ownfact"), "1907", cited),
        authoring.new_contradiction(reading, *reading.state.observations[-2:], bait.prose("issue")),
    ):
        judge(home, scholar, own(reading, added), "add")
    facts = {re.match(r"\S+", fact.claim)[0]: fact for fact in all_facts(home).values()}
    curating.decide(home, scholar, facts["=zqdisputed"], "accept")
    curating.decide(home, Reviewer(bait("rival")), facts["=zqdisputed"], "reject", bait("rivalnote"))
    curating.decide(home, Reviewer(bait("student"), practice=True), facts["=zqclaim"], "reject", bait("practice"))
    curating.add_name(home, scholar, the_entity(home.graph, bait("entity")), bait("addedname"))
