"""A handout: units or questions, with their passages and the scholar's notes, for a teacher or for students."""

from collections.abc import Iterator, Sequence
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
from bhashya.records.reading import Excerpt, Line, Observation
from bhashya.runs import answers
from bhashya.runs.reading import Reading

TITLE = "Passages for close reading"

_BREAKS = regex.compile(r"\n+")
_FOR_STUDENTS = (
    "Bhashya cut these texts from the sources above, and found the passages for comparison. "
    "Their dates may rest on facts that a language model compiled."
)


class Comparison(NamedTuple):
    """Another passage. It holds no reading of the words, so that a student can be shown it."""

    excerpt: Excerpt
    dated: str
    voice: str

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


def comparisons(home: Home, reading: Reading) -> list[Comparison]:
    """The passages from elsewhere that the reading's standing observations point to, each once."""
    here = finished(reading)
    if reading.run.plan.research:
        return list({comparison.id: comparison for comparison in _cited(home, reading)}.values())
    found = [
        Comparison(
            excerpt, _situated(home, excerpt.span.section).dated, voice(observation) if observation.comparison else ""
        )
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
                yield Comparison(excerpt, _situated(home, excerpt.span.section).dated, "")


def handout_document(home: Home, units: Sequence[Unit], title: str = "", student: bool = False) -> Document:
    notes, paragraphs = Notes(site for unit in units for site in unit.reading.state.sites), list[Paragraph]()
    for unit in units:
        # Each on a page of its own, so that a short poem is never split.
        heading = paragraph("heading", unit.reading.run.plan.title)._replace(new_page=bool(paragraphs))
        paragraphs += [
            heading,
            *_for_everyone(home, unit),
            *(() if student else _for_the_teacher(home, unit.reading, notes)),
        ]
    works = [unit.reading.run.plan.work for unit in units]
    works += [comparison.excerpt.work for unit in units for comparison in unit.comparisons]
    statements = [paragraph("small", _FOR_STUDENTS)] if student else [_statement(home, unit.reading) for unit in units]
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


def _for_everyone(home: Home, unit: Unit) -> Iterator[Paragraph]:
    subject, is_question = finished(unit.reading), unit.reading.run.plan.research
    if not is_question:
        here = _situated(home, subject)
        yield paragraph("small", f"{here.work.byline} {here.dating}")
        yield from numbered_lines(here.unit)
    quotations = [
        paragraph("quotation", _BREAKS.sub(" / ", c.excerpt.context) + " ", Words(f"({c.citation})", "italic"))
        for c in unit.comparisons
    ]
    yield from section("Passages" if is_question else "For comparison", quotations, "subheading")
    typed = [paragraph("text", line.strip()) for line in unit.note.splitlines() if line.strip()]
    yield from section("Notes for the class", typed, "subheading")


def _for_the_teacher(home: Home, reading: Reading, notes: Notes) -> Iterator[Paragraph]:
    yield paragraph("subheading", "Commentary")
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


def _statement(home: Home, reading: Reading) -> Paragraph:
    return paragraph("small", Words(f"{reading.run.plan.title}.", "bold"), " " + disclosure.machine_use(home, reading))
