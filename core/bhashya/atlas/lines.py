"""The concordance: each use in its context, chosen and put in order."""

import csv
from io import StringIO
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import regex

from bhashya.atlas.study import Study
from bhashya.atlas.valences import CHARGES, MACHINES, Charge
from bhashya.counting import company
from bhashya.counting.dating import Dated
from bhashya.counting.index import Array
from bhashya.errors import InputError
from bhashya.export.document import printable
from bhashya.graphfiles.cells import guarded
from bhashya.records.reading import Excerpt
from bhashya.texts.motifs import word_key, word_spans
from bhashya.texts.normal import normalise

ORDERS = {
    "work": "by work",
    "date": "by date",
    "word": "by the word",
    "left": "by left context",
    "right": "by right context",
    "valence": "by valence",
}
MOST_IN_A_FILE = 100_000

_CONTEXT = 70
_BREAKS = regex.compile(r"\n+")
_HEADINGS = "before word after citation author date dated_by valence according_to section start end"


class Sieve(NamedTuple):
    """What is empty lets everything through."""

    word: str = ""
    work: str = ""
    valence: str = ""
    source: str = ""
    """One of SOURCES, or "machine" for either reader."""
    companion: str = ""
    order: str = "work"


class Line(NamedTuple):
    id: str
    before: str
    excerpt: Excerpt
    after: str
    author: str
    date: Dated | None
    charge: Charge


def chosen(study: Study, sieve: Sieve) -> Array:
    corpus, uses = study.corpus, study.uses
    sources = MACHINES if sieve.source == "machine" else (sieve.source,)
    fits = [sieve.valence in ("", c.valence) and (not sieve.source or c.source in sources) for c in CHARGES]
    kept = np.array(fits)[study.charges]
    if sieve.word:
        kept &= uses.words == _number(study, sieve.word)
    if sieve.work:
        kept &= study.works == corpus.work_numbers.get(sieve.work, -1)
    if sieve.companion:
        kept &= (corpus.stream[company.windows(corpus, uses.places)] == _number(study, sieve.companion)).any(axis=1)
    found = np.flatnonzero(kept)
    return found[np.lexsort([found, *reversed(_keys(study, found, sieve.order))])]


def _number(study: Study, typed: str) -> int:
    return study.atlas.index.numbers([_key(typed)]).get(_key(typed), -1)


def _key(typed: str) -> str:
    return word_key(normalise(typed).strip())


def _keys(study: Study, found: Array, order: str) -> list[Array]:
    corpus, uses = study.corpus, study.uses.where(found)
    if order in ("left", "right"):
        near = corpus.around(uses.places, -1 if order == "left" else 1, 3)
        return list(corpus.alphabetical[corpus.stream[near]].T)
    if order == "date":
        dates, groups = corpus.date_groups
        return [np.array([date.middle if date else np.inf for date in dates])[groups[uses.units]]]
    if order == "word":
        return [corpus.alphabetical[uses.words]]
    return [study.charges[found]] if order == "valence" else []


def lines(study: Study, uses: Array) -> list[Line]:
    # In the order of the text, so that each unit is opened once.
    made = {use: line(study, use) for use in sorted(uses.tolist())}
    return [made[use] for use in uses.tolist()]


def line(study: Study, use: int) -> Line:
    unit, start = int(study.uses.units[use]), int(study.uses.starts[use])
    cutter = study.cutter(unit)
    text = cutter.unit.text
    end = next(last for first, last in word_spans(text, max(text.rfind(" ", 0, start), 0)) if first >= start)
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    before = before if start <= _CONTEXT else before.partition(" ")[2]
    after = after if end + _CONTEXT >= len(text) else after.rpartition(" ")[0]
    author, charge = study.corpus.works[study.works[use]].author, CHARGES[study.charges[use]]
    excerpt = cutter.cut(start, end)
    return Line(study.id_of(use), _flat(before), excerpt, _flat(after), author, study.corpus.dates[unit], charge)


def parted(text: str, companion: str) -> list[str]:
    """The text, cut so that every second piece is the companion."""
    spans = [span for span in word_spans(text) if word_key(text[slice(*span)]) == _key(companion)] if companion else []
    return [text[start:end] for start, end in pairwise([0, *chain(*spans), len(text)])]


def _flat(text: str) -> str:
    return _BREAKS.sub(lambda found: " / " if len(found[0]) == 1 else " ¶ ", text)


def as_csv(study: Study, uses: Array) -> bytes:
    if len(uses) > MOST_IN_A_FILE:
        raise InputError(f"A file holds at most {MOST_IN_A_FILE:,} lines: choose fewer works or words.")
    writer = csv.writer(text := StringIO(newline=""))
    writer.writerow(_HEADINGS.split())
    for _, before, excerpt, after, author, date, charge in lines(study, uses):
        dated = (date.edtf, date.basis) if date else ("", "")
        cells = before, excerpt.quote, after, excerpt.citation, author, *dated, *charge, excerpt.span.section
        writer.writerow([*(guarded(printable(cell).strip()) for cell in cells), excerpt.span.start, excerpt.span.end])
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for the local code page
