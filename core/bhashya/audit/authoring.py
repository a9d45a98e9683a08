"""Builds the items that a scholar writes: amendments, settlements, and new facts, observations and contradictions."""

import calendar
from collections.abc import Sequence
from typing import Literal

from bhashya.check.evidence import support_of
from bhashya.check.years import years
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.knowledge.names import named
from bhashya.reading.conflicts import contradiction
from bhashya.reading.situation import Situation, own_book_id
from bhashya.records.dates import Source, in_words
from bhashya.records.knowledge import Entity, EntityKind, Fact, UnitRef, new_entity
from bhashya.records.reading import Item, Observation, Resolution, Side, Valence
from bhashya.records.texts import Section
from bhashya.records.verdicts import Judged
from bhashya.records.written_dates import DateError, edtf
from bhashya.runs.reading import Reading
from bhashya.runs.review import judged_items
from bhashya.texts.motifs import SHIPPED, Lexicon
from bhashya.texts.normal import WORD, normal_line
from bhashya.texts.quotations import locate, quoted
from bhashya.texts.voices import Voices

LONGEST_SENTENCE = 1000
_LONGEST_OPENING = 120


def amended_fact(judged: Judged, claim: str, date: str, source: Source | None, **edge: str | None) -> Judged:
    """A new source takes the place of the old ones. `edge` may give another subject, relation or object."""
    assert judged.fact
    old = judged.fact
    claim, dated = checked_words(claim, "claim"), checked_date(date)
    changes = {"claim": claim, "date": dated, **edge, "sources": (source,) if source else old.sources}
    if old.model_copy(update=changes).id == old.id:
        raise InputError("Nothing was changed.")
    _check_agreement(old, claim, dated)
    fact = old.model_copy(update=changes | {"compiled_by": "scholar", "supersedes": (old.id, *old.supersedes)})
    if fact.id in old.supersedes:
        raise InputError("That is what the fact said before: undo the amendment instead.")
    return Judged.of_fact(fact, judged.entities)


def source(title: str, url: str) -> Source | None:
    if url.strip() and not url.strip().startswith(("https://", "http://")):
        raise InputError("A source's address must begin with https:// or http://.")
    return (
        Source(title=checked_words(title, "source's title"), url=url.strip() or None) if (title + url).strip() else None
    )


def new_fact(
    home: Home,
    reading: Reading,
    about: Literal["unit", "work", "author"],
    claim: str,
    date: str,
    cited: Source | None,
    dates_it: bool = False,
) -> Judged:
    """With `dates_it`, the date is when the unit or work was composed."""
    here = _situation(reading)
    if not cited:
        raise InputError("A fact needs a source.")
    if not here.work.author or (about != "author" and here.work.sample):
        raise InputError("A fact can be tied only to a work that has an author and is not a sample.")
    if dates_it and (about == "author" or not date.strip()):
        raise InputError("A date of composition needs a date, and must be about the text or its work.")
    author = here.author or _entity(home, here.work.author, "person")
    book = here.book or Entity(id=own_book_id(here.work, author.id), name=here.work.title, kind="work")
    fact = Fact(
        subject=author.id if about == "author" else book.id,
        relation="COMPOSED" if dates_it else "DESCRIBED_AS",
        claim=checked_words(claim, "claim"),
        date=checked_date(date),
        sources=(cited,),
        unit=unit_ref(here.unit) if about == "unit" else None,
        compiled_by="scholar",
    )
    return Judged.of_fact(fact, (author,) if about == "author" else (author, book))


def unit_ref(unit: Section) -> UnitRef:
    return UnitRef(number=unit.number, opens=" ".join(unit.text.split(maxsplit=12)[:12])[:_LONGEST_OPENING])


def amended_observation(reading: Reading, judged: Judged, text: str, valence: Valence) -> Judged:
    assert judged.observation
    old, text = judged.observation, checked_words(text, "reading")
    if (text, valence) == (old.reading, old.valence):
        raise InputError("Nothing was changed.")
    _check_quotations(text, reading, [excerpt.context for excerpt in old.excerpts])
    # The grammar's cue no longer explains the valence.
    changes = {"by": "scholar", "reading": text, "valence": valence, "stance": None, "cue": "", "strength": 3}
    return Judged.of_observation(old.model_copy(update=changes))


def new_observation(
    reading: Reading, start: int, end: int, motif: str, text: str, valence: Valence, lexicon: Lexicon = SHIPPED
) -> Judged:
    """The selection grows to whole words."""
    here = _situation(reading)
    words = [word for word in WORD.finditer(here.unit.text) if word.start() < end and start < word.end()]
    if not words:
        raise InputError("Select some words in the text first.")
    excerpt = here.cutter().cut(words[0].start(), words[-1].end())
    motif, text = checked_words(motif, "motif").casefold(), checked_words(text, "reading")
    _check_quotations(text, reading, [])
    narrator, speaker = Voices(here.unit).at(excerpt.span.start)
    observation = Observation(
        id=Observation.id_for(motif, [excerpt]),
        by="scholar",
        kind="motif",
        motif=motif,
        family=lexicon.meant_by(motif),
        excerpts=(excerpt,),
        reading=text,
        valence=valence,
        strength=3,
        narrator=narrator,
        speaker=speaker,
    )
    return Judged.of_observation(observation)


def new_contradiction(reading: Reading, a: Item, b: Item, question: str) -> Judged:
    """Between two of the run's facts or observations."""
    if a.id == b.id:
        raise InputError("Choose two different items.")
    unit = _situation(reading).unit.id
    texts = {item.id: judged.text for item, judged in judged_items(reading.logged, unit)}
    sides = [Side(text=texts[item.id], cites=(item.id,)) for item in (a, b)]
    question = checked_words(question, "question")
    _check_quotations(question, reading, support_of([a.id, b.id], reading.items).quotable())
    return Judged.of_contradiction(contradiction("raised", *sides, by="scholar", question=question), unit)


def settlement(reading: Reading, judged: Judged, stands: Literal["a", "b", "both"], why: str) -> Judged:
    assert judged.contradiction
    c, why = judged.contradiction, checked_words(why, "reason")
    cites = tuple(dict.fromkeys([*c.a.cites, *c.b.cites]))
    _check_quotations(why, reading, support_of([c.id, *cites], reading.items).quotable())
    if c.resolution and (c.resolution.stands, c.resolution.text) == (stands, why):
        raise InputError("Nothing was changed.")
    resolution = Resolution(text=why, cites=cites, stands=stands, by="scholar")
    return Judged.of_contradiction(c.model_copy(update={"resolution": resolution}), judged.section)


def _situation(reading: Reading) -> Situation:
    if not reading.situation:
        raise InputError(f"Run {reading.run.id} has not begun to read.")
    return reading.situation


def _entity(home: Home, name: str, kind: EntityKind) -> Entity:
    known = [entity for entity in named(home.graph, name) if entity.kind == kind]
    return known[0] if known else new_entity(name, kind)


def checked_words(text: str, what: str, longest: int = LONGEST_SENTENCE) -> str:
    words = normal_line(text)
    if not 0 < len(words) <= longest:
        raise InputError(f"The {what} must have between 1 and {longest:,} characters.")
    return words


def checked_date(text: str) -> str | None:
    try:
        return edtf(words := normal_line(text))
    except DateError as error:
        raise InputError(f"{words[:_LONGEST_OPENING]!r} {error}.") from None


def _check_agreement(old: Fact, claim: str, date: str | None) -> None:
    """Where a claim gave its own date, to change only one of the two would leave the fact at odds with itself."""
    was, now = (_times(in_words(each)) if each else set() for each in (old.date, date))
    said, says = _times(old.claim), _times(claim)
    if date and claim == old.claim and (left := sorted((was - now) & says)):
        raise InputError(f"The claim still gives {left[0]}: reword it to agree with the new date.")
    if date and date == old.date and (was & said) - says and (new := sorted(says - said - was)):
        raise InputError(f"The claim now gives {new[0]}, but its date is still {in_words(date)}: change that too.")


def _times(text: str) -> set[str]:
    return years(text) | set(calendar.month_name[1:]).intersection(WORD.findall(text))


def _check_quotations(text: str, reading: Reading, also: Sequence[str]) -> None:
    """A scholar's words go into later readings, where every quotation must be exact."""
    texts = [*([reading.situation.unit.text] if reading.situation else []), *also]
    for words in quoted(text):
        if not any(locate(words, source) for source in texts):
            raise InputError(f"The words “{words}” are not in the text: quote exactly, or leave out the marks.")
