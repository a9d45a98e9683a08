"""A handout: units or questions, with their passages and the scholar's notes, for a teacher or for students."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from bhashya.audit.queues import entries
from bhashya.export import disclosure
from bhashya.export.apparatus import Notes, bibliography
from bhashya.export.document import Document, Paragraph, Words, document, paragraph, section
from bhashya.export.judged import remarks, standing_observations
from bhashya.export.reading import analysis, finished, numbered_lines
from bhashya.export.sources import references
from bhashya.home import Home
from bhashya.reading.attribution import voice
from bhashya.reading.situation import Situation, situate
from bhashya.reading.wording import when
from bhashya.records.dates import SourcedDate
from bhashya.records.reading import Excerpt, Line, Observation
from bhashya.runs import answers
from bhashya.runs.reading import Reading

TITLE = "Passages for close reading"

_BREAKS = regex.compile(r"\n+")
_OWN_NOTES = "The notes for the class are the teacher’s, and Bhashya has not checked them."


class Comparison(NamedTuple):
    """Another passage. It holds no reading of the words, so that a student can be shown it."""

    excerpt: Excerpt
    dated: str
    voice: str
    dated_by_graph: bool = False

    @property
    def id(self) -> str:
        return f"{self.excerpt.span.section}:{self.excerpt.context_start}"

    @property
    def citation(self) -> str:
        return "; ".join(filter(None, [self.excerpt.citation, self.dated, self.voice]))


class Unit(NamedTuple):
    reading: Reading
    comparisons: Sequence[Comparison] = ()
    note: str = ""


def by_text(readings: Iterable[Reading]) -> dict[str, list[Reading]]:
    """The readings of each poem, passage or question, under a name that is the same for all of its runs."""
    found = defaultdict(list)
    for reading in readings:
        found[_text_of(reading)].append(reading)
    return found


def _text_of(reading: Reading) -> str:
    return ":".join(map(str, [finished(reading), *(reading.run.plan.passage or ())]))


def comparisons(home: Home, reading: Reading) -> list[Comparison]:
    """The passages from elsewhere that the reading's standing observations point to, each once."""
    here = finished(reading)
    if reading.run.plan.research:
        return list({comparison.id: comparison for comparison in _cited(home, reading)}.values())
    found = [
        _from_library(home, excerpt, voice(observation) if observation.comparison else "")
        for observation in standing_observations(home, reading)
        for excerpt in observation.excerpts
        if excerpt.span.section != here
    ]
    return list({comparison.id: comparison for comparison in found}.values())


def _cited(home: Home, reading: Reading) -> Iterator[Comparison]:
    """The passages that an answer rests on."""
    for item in answers.cited(reading):
        stands = isinstance(item, Observation) and reading.review.faults.get(item.id, "contested") == "contested"
        examples = item.excerpts if isinstance(item, Observation) and stands else ()
        for excerpt in (item.excerpt,) if isinstance(item, Line) else examples:
            if site := answers.site_of(reading.state, excerpt):
                yield Comparison(excerpt, f"{site.domain}; {when(site.published) if site.published else 'undated'}", "")
            else:
                yield _from_library(home, excerpt, "")


def _from_library(home: Home, excerpt: Excerpt, whose: str) -> Comparison:
    there = _situated(home, excerpt.span.section)
    return Comparison(excerpt, there.dated, whose, _from_graph(there, there.dates.composed or there.dates.published))


def _from_graph(here: Situation, date: SourcedDate | None) -> bool:
    return date is not None and all(date != own for _, own in (*here.unit.dates, *here.work.dates))


def handout_document(home: Home, units: Sequence[Unit], title: str = "", student: bool = False) -> Document:
    notes, paragraphs = Notes(site for unit in units for site in unit.reading.state.sites), list[Paragraph]()
    for name, readings in by_text(unit.reading for unit in units).items():
        # For students each has a page of its own, so that a short poem is never split.
        heading = paragraph("heading", readings[0].run.plan.title)._replace(new_page=student and bool(paragraphs))
        paragraphs += [heading, *_for_everyone(home, [unit for unit in units if _text_of(unit.reading) == name])]
        for reading in () if student else readings:
            paragraphs += _for_the_teacher(home, reading, notes, one_of_several=len(readings) > 1)
    works = [unit.reading.run.plan.work for unit in units]
    works += [comparison.excerpt.work for unit in units for comparison in unit.comparisons]
    statements = [_for_students(home, units)] if student else [_statement(home, unit.reading) for unit in units]
    if any(unit.note.strip() for unit in units):
        statements.append(paragraph("small", _OWN_NOTES))
    return document(
        title.strip() or TITLE,
        [
            *([] if student else [paragraph("small", "Teacher’s copy, with the readings.")]),
            *paragraphs,
            *section("Notes", notes.paragraphs()),
            *section("Bibliography", bibliography(references(home, works, notes.items, notes.sites))),
            *section("Statement of machine use", statements),
        ],
    )


def _situated(home: Home, section_id: str) -> Situation:
    """Dated as the graph dates it now: a student's copy has no place to say that a run's date was rejected."""
    unit = home.library.section(section_id)
    return situate(home.library.work(unit.work), unit, home.graph)


def _for_everyone(home: Home, units: Sequence[Unit]) -> Iterator[Paragraph]:
    """These are all of one text, which is printed once."""
    subject, is_question = finished(units[0].reading), units[0].reading.run.plan.research
    if not is_question:
        here = _situated(home, subject)
        yield paragraph("small", f"{here.work.byline} {here.dating}")
        yield from numbered_lines(here.unit)
    quotations = [
        paragraph("quotation", _BREAKS.sub(" / ", c.excerpt.context) + " ", Words(f"({c.citation})", "italic"))
        for c in {c.id: c for unit in units for c in unit.comparisons}.values()
    ]
    yield from section("Passages" if is_question else "For comparison", quotations, "subheading")
    written = "\n".join(dict.fromkeys(unit.note for unit in units))
    typed = [paragraph("text", line.strip()) for line in written.splitlines() if line.strip()]
    yield from section("Notes for the class", typed, "subheading")


def _for_the_teacher(home: Home, reading: Reading, notes: Notes, one_of_several: bool) -> Iterator[Paragraph]:
    yield paragraph("subheading", "Commentary" + f" of {reading.run.begun}" * one_of_several)
    yield from analysis(reading, notes, with_advice=False)
    # These speak of the reading's items, and would give the reading away to a student.
    noted = [
        paragraph(
            "item", *disclosure.about(entry), Words(f" {verdict.reviewer} {verdict.done}: {verdict.note}", "italic")
        )
        for entry in entries(home, reading)
        for verdict in remarks(home, entry)
    ]
    yield from section("Notes from the audit", noted, "subheading")


def _for_students(home: Home, units: Sequence[Unit]) -> Paragraph:
    """It speaks only of what this copy holds."""
    read = [unit for unit in units if not unit.reading.run.plan.research]
    texts = [_situated(home, finished(unit.reading)) for unit in read]
    passages = [comparison for unit in units for comparison in unit.comparisons]
    dated = [_from_graph(here, date) for here in texts for _, date in here.dates] + [c.dated_by_graph for c in passages]
    applies = {
        "Bhashya cut these texts from the sources above.": texts or passages,
        "It found the passages for comparison.": any(unit.comparisons for unit in read),
        "It found the passages under each question.": any(u.comparisons and u.reading.run.plan.research for u in units),
        "The dates may rest on facts that a language model compiled.": any(dated),
    }
    return paragraph("small", " ".join(words for words, is_so in applies.items() if is_so) or "Bhashya set this page.")


def _statement(home: Home, reading: Reading) -> Paragraph:
    return paragraph("small", Words(f"{reading.run.plan.title}.", "bold"), " " + disclosure.machine_use(home, reading))
