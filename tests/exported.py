"""Ways to judge a run and to read its exports back."""

import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import docx
import lxml.html
from docx.oxml.ns import qn
from lxml import etree

from bhashya.audit.judging import judge
from bhashya.audit.queues import Reviewer, find_entry
from bhashya.export.formats import export
from bhashya.runs.reading import Reading
from bhashya.settings import Settings
from tests.packed import packed
from tests.postgres.switch import Switch


def copy_home(source, target):
    target.mkdir(exist_ok=True)
    if Switch.current:
        Switch.current.copy(source, target)
        return
    with closing(sqlite3.connect(source / "bhashya.db")) as old, closing(sqlite3.connect(target / "bhashya.db")) as new:
        old.backup(new)
    packed(Settings(home=target))


def exported(home, run, name):
    return export(home, Reading.load(home, run), name)


def verdict(home, run, label, decision, by="Mitra", practice=False, **more):
    return judge(home, Reviewer(by, practice), find_entry(home, Reading.load(home, run), label), decision, **more)


def text_of(data, name):
    """What a person would read in a document."""
    if name == "docx":
        paragraphs = [paragraph.text for paragraph in docx.Document(BytesIO(data)).paragraphs]
        return "\n".join([*paragraphs, *footnotes_of(data).values()])
    return rendered(data, name).find_class("paper")[0].text_content()


def footnotes_of(data):
    """Their words, by id."""
    notes = etree.fromstring(ZipFile(BytesIO(data)).read("word/footnotes.xml"))
    return {note.get(qn("w:id")): "".join(note.itertext()) for note in notes if not note.get(qn("w:type"))}


def rendered(data, name):
    if name == "markdown":
        from markdown_it import MarkdownIt

        return lxml.html.fromstring(f"<div class='paper'>{MarkdownIt().render(data.decode())}</div>")
    return lxml.html.fromstring(data.decode())
