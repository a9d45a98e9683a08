"""A reading, or an answer, as a document."""

from collections.abc import Iterable, Iterator

import regex

from bhashya.check.checker import LABEL
from bhashya.errors import InputError
from bhashya.export import disclosure
from bhashya.export.apparatus import Notes, bibliography
from bhashya.export.document import Document, Paragraph, Style, Words, document, paragraph, section
from bhashya.export.sources import references
from bhashya.figures.passage import passage
from bhashya.home import Home
from bhashya.records.reading import Item, Observation
from bhashya.records.texts import Section
from bhashya.runs import report
from bhashya.runs.reading import Reading


def finished(reading: Reading) -> str:
    """Gives the run's subject."""
    if reading.run.status != "done" or not reading.subject:
        raise InputError(f"Run {reading.run.id} is {reading.run.status}, and only a finished run can be exported.")
    return reading.subject


def reading_document(home: Home, reading: Reading) -> Document:
    finished(reading)
    plan, here, notes = reading.run.plan, reading.situation, Notes(reading.state.sites)
    text = [paragraph("small", report.byline(reading)), *numbered_lines(here.unit)] if here else []
    body = list(analysis(reading, notes, level="subheading" if here else "heading"))
    return document(
        plan.title,
        [
            *text,
            *(section("Commentary", body) if here else body),
            *section("Notes", notes.paragraphs()),
            *section("Verdicts", disclosure.verdicts(home, reading)),
            *section("Bibliography", bibliography(references(home, [plan.work], notes.items, notes.sites))),
            *section("Statement of machine use", [paragraph("small", disclosure.machine_use(home, reading))]),
        ],
    )


def numbered_lines(unit: Section) -> Iterator[Paragraph]:
    if unit.title:
        yield paragraph("subheading", unit.title)
    for headings, rows in passage(unit, ()):
        yield from (paragraph("subheading", heading) for heading in headings)
        for row in rows:
            words = (Words(piece.text, "italic" if piece.italic else "") for piece in row.pieces)
            number = "¶" * (len(rows) == 1) + str(row.number)
            yield paragraph("last_line" if row is rows[-1] else "line", *words, number=number)


def analysis(
    reading: Reading, notes: Notes, with_advice: bool = True, level: Style = "subheading"
) -> Iterator[Paragraph]:
    plan = reading.run.plan
    maker = "Written by a language model." if plan.reader == "model" else "Gathered by Bhashya’s built-in reader."
    maker = report.byline(reading) if plan.research else maker
    stale = " Some of its evidence has since been rejected, amended or contested." * reading.stale
    yield paragraph("text", Words(f"{reading.headline}.", "bold"), f" {maker}{stale}")
    if plan.question and not plan.research:
        yield paragraph("text", "The question asked: ", Words(plan.question, "italic"))
    for block in report.blocks(reading):
        if block.heading == report.ADVICE and not with_advice:
            continue
        if block.heading != reading.ending:  # which has just been said
            yield paragraph(level, block.heading)
        if block.lead:
            yield paragraph("text", Words(block.lead, "italic"))
        sentences = [_sentence(sentence, reading, notes) for sentence in block.sentences]
        style: Style = "text" if block.kind == "prose" else "item"
        if block.kind == "prose":
            sentences = [[words for sentence in sentences for words in (*sentence, Words(" "))][:-1]]
        yield from (paragraph(style, *words) for words in sentences)


def _sentence(sentence: report.Sentence, reading: Reading, notes: Notes) -> list[Words]:
    def mark(items: Iterable[Item], said: str = "") -> tuple[int, ...]:
        return notes.mark((_as_ruled(item, reading) for item in items), said)

    def its_note(label: regex.Match[str]) -> str:
        (number,) = mark(item for item in reading.items.values() if item.label == label[0])
        return f"the evidence in note {number}"

    words = [Words(sentence.text, notes=mark(sentence.cites, sentence.text))]
    if sentence.disputed:
        words += [Words(" "), Words("[Disputed, in a model’s judgement.]", "bold")]
    if sentence.stale:
        known = len(notes.items)
        why = f"[Stale: {LABEL.sub(its_note, sentence.stale)}.]"
        # Evidence that is cited only through other evidence needs a mark too, or its footnote would have no place.
        words += [Words(" "), Words(why, "bold", notes=tuple(range(known + 1, len(notes.items) + 1)))]
    return words


def _as_ruled(item: Item, reading: Reading) -> Item:
    """A verdict on an overlapping observation rules this one out too, though it has none of its own."""
    fault = reading.review.faults.get(item.id)
    barred = isinstance(item, Observation) and fault in ("rejected", "superseded")
    return item.model_copy(update={"standing": fault}) if barred else item
