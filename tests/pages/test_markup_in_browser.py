"""Whatever a user, a file or a model writes stays text, on every page and in every export."""

from importlib import import_module
from io import BytesIO

import docx
import pytest

from bhashya.audit.queues import entries
from bhashya.export.formats import FORMATS
from tests.audit.desk import all_facts
from tests.pages.markup.files import READERS, rendered_markdown
from tests.pages.markup.payloads import Bait
from tests.pages.markup.planting import model, plant, table, web
from tests.pages.markup.visiting import Visitor
from tests.search_server import SearchServer
from tests.servers import ModelServer

pytestmark = pytest.mark.browser


def views(page):
    return list(import_module(f"pages.{page}")._VIEWS)


def test_every_field_stays_text(workbench, page, home):
    with Bait() as bait, ModelServer(model(bait)) as server, SearchServer(web(bait)) as search:
        planted = plant(bait, server, server.settings(home, "groq", packs="none", **search.fields))
        url = workbench(BHASHYA_PACKS="none", **server.env("groq"), **search.env()).url
        visitor = Visitor(page, url, bait)
        page.goto(f"{url}/audit")
        page.get_by_label("Your name").fill(planted.scholar.name)
        visitor.press("Begin")
        for tour in (runs, audit, graph, library, atlas, writing, addresses):
            tour(visitor, planted, bait)
        unseen, kinds = bait.unseen("\n".join(visitor.shown)), downloads(visitor)
        assert not visitor.leaks
        assert bait.connections() == 0

    assert unseen == ["datesource"]  # no page says where a file's date came from
    assert visitor.hovered == {"network", "timeline"}
    assert kinds == {*READERS, *(kind.suffix.rpartition(".")[2] for kind in FORMATS.values())}
    assert {path or "read" for path, _ in visitor.visited} >= {
        name for menu in import_module("app")._MENU.values() for name in menu
    }


def runs(visitor, planted, bait):
    ids = {name: reading.run.id for name, reading in planted.runs.items()}
    visitor.visit("", work=planted.works.story.id, unit=1)
    visitor.type("To read a passage, select it, or type: first words ... last words", bait.word("passage"))
    visitor.visit("", work=planted.works.poems.id, unit=1)
    visitor.act(visitor.page.get_by_text("Change its links").click)
    visitor.open_everything()
    for name, reading in planted.runs.items():
        visitor.visit("research" if reading.run.plan.research else "", run=ids[name])
    visitor.visit("research", run=ids["answer"], propose="S2")
    visitor.visit("research", q=bait("q"))
    for view in views("trace"):
        visitor.visit("trace", run=ids["again"], view=view)
    visitor.visit("trace", run=ids["story"], step="1:narrative")
    for name in ("answer", "failed"):
        visitor.visit("trace", run=ids[name])
    visitor.visit("book")
    visitor.visit("book", batch=planted.batch)


def audit(visitor, planted, bait):
    for view in views("audit"):
        visitor.visit("audit", view=view)
    visitor.visit("audit", view="disagreements", item=planted.home.ledger.contested(1)[0].item.key)
    for reading in (planted.runs["answer"], planted.runs["first"]):
        found = entries(planted.home, reading)
        kinds = {(each.judged.kind, each.judged.by_scholar): each for each in found}
        for entry in [*kinds.values(), *(each for each in found if each.judged.text == bait.planted["amended"])]:
            visitor.visit("audit", run=reading.run.id, item=entry.judged.key)
    visitor.act(visitor.page.get_by_role("button", name="Note").click)
    visitor.page.get_by_label("Your note").fill(bait("typednote"))
    visitor.press("Save")
    visitor.visit("audit", run=planted.runs["first"].run.id, item="add")


def graph(visitor, planted, bait):
    facts = {fact.claim.split()[0]: fact for fact in all_facts(planted.home).values()}
    edge, here = facts["=zqedge"], {"entity": planted.entity}
    for view in views("graph"):
        visitor.visit("graph", view=view, entity=edge.object if view == "people" else planted.entity, to=edge.object)
    visitor.visit("graph", run=planted.runs["first"].run.id)
    visitor.visit("graph", **here, fact=facts["=zqdisputed"].id)
    visitor.visit("graph", **here, node=edge.object, do="merge")
    visitor.type("It is the same as", "zqauthor")
    visitor.open_everything()
    visitor.visit("graph", **here, fact=edge.id, do="correct")
    visitor.type("Its date", bait("date"))
    visitor.press("Save the correction")
    visitor.type("Search the graph", bait("graphsearch"))
    visitor.visit("graph", view="add", propose=planted.works.story.id)
    visitor.visit("graph", view="files")
    row = {"subject": bait("rowsubject"), "subject type": "person", "relation": "described as", "source": "A book"}
    data = table(row | {"claim": bait("rowclaim"), bait.word("column"): "unread"})
    visitor.upload("A table of facts", f"{bait.file('tablefile')}.csv", data)
    visitor.press("Import")
    visitor.upload("A table of facts", f"{bait.file('tablefile')}.csv", table(row | {"date": bait.word("rowdate")}))


def library(visitor, planted, bait):
    work = planted.works.poems.id
    visitor.visit("library", preview=planted.works.preview)
    visitor.visit("library", work=work, do="correct")
    visitor.visit("library", work=planted.works.original.id, do="link")
    visitor.visit("library", work=work, do="remove")
    for section in planted.home.library.sections(work):
        visitor.visit("library", section=section.id)
    visitor.visit("library")
    visitor.upload("A bundle", f"{bait.file('bundlefile')}.json", b"{}")
    visitor.press("Import the bundle")
    visitor.page.get_by_role("tab", name="Upload files").click()
    visitor.upload("Books, stories", f"{bait.file('goodfile')}.txt", b"A lamp stands by the river.")
    visitor.upload("Books, stories", f"{bait.file('badfile')}.pdf", b"%PDF-1.4 cut short")
    visitor.press("Add the files")
    visitor.visit("search", q="storm")
    visitor.visit("search", q=bait("words"), author=bait("byauthor"))


def atlas(visitor, planted, bait):
    visitor.visit("atlas", author=planted.works.poems.author)
    for view in views("atlas"):
        visitor.visit("atlas", motif="storm", view=view)
    visitor.visit("atlas", motif=bait.planted["family"], view="family")
    visitor.visit("atlas", motif="storm", view="lines")
    visitor.act(visitor.page.locator("a[href*='use=']").first.click)


def writing(visitor, planted, bait):
    visitor.visit("handout")
    visitor.page.get_by_role("combobox", name="Finished readings").click()
    visitor.act(visitor.page.get_by_role("option", name="· read again ·").click)
    visitor.page.keyboard.press("Escape")
    visitor.type("Title", bait("handout"))
    visitor.type("Your notes, shown in both copies", bait("teacher"))
    visitor.press("Make the files")
    visitor.open_everything()
    visitor.visit("quotations")
    essay = docx.Document()  # in a text file, the payload would be read as the essay's own Markdown
    essay.add_paragraph(bait.prose("essay"))
    essay.add_paragraph(f"It says “Come with thy storm”, and “send thy rain {bait.prose('quoted')}”.")
    essay.save(file := BytesIO())
    visitor.upload("Or upload it", f"{bait.file('essayfile')}.docx", file.getvalue())
    visitor.open_everything()


def addresses(visitor, planted, bait):
    """Parameters that a page looks up, which it may repeat in a message; then those that it should pass over."""
    run = planted.runs["first"].run.id
    for path, name, rest in (
        ("", "run", {}),
        ("book", "batch", {}),
        ("trace", "against", {"run": run, "view": "diff"}),
        ("trace", "replay", {"run": run, "view": "replay"}),
        ("research", "propose", {"run": planted.runs["answer"].run.id}),
        *(("library", name, {}) for name in views("library")),
        ("search", "work", {"q": "storm"}),
        ("graph", "entity", {}),
        *(("atlas", name, {"motif": "storm"}) for name in ("motif", "author", "work")),
    ):
        visitor.visit(path, **rest | {name: bait("parameter")})
    names = "view item unit start end first order from to page year turn kinds standings node with fact do merge find"
    stray = dict.fromkeys([*names.split(), "use", "word", "in", "valence", "by", "sort", "senses"], bait("parameter"))
    for path in ("", "audit", "graph", "library", "search"):
        visitor.visit(path, **stray)
    visitor.visit("atlas", **stray | {"motif": "storm", "view": "lines"})


def downloads(visitor):
    """The kinds of file that were read, and had a payload in them."""
    kinds = set()
    for name, data in visitor.files:
        kind = name.rpartition(".")[2]
        if kind in READERS:
            text, leaks = READERS[kind](data)
            visitor.leaks |= dict.fromkeys(map(str, leaks), name)
        else:
            visitor.open_file(name, rendered_markdown(data) if kind == "md" else data)
            text = visitor.shown[-1]
        kinds |= {kind} if "=zq" in text else set()
    return kinds
