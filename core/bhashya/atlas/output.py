"""A study for the command line."""

from bhashya.atlas.chart import axis_of
from bhashya.atlas.events import Event, life_events
from bhashya.atlas.lines import Line
from bhashya.atlas.study import Study
from bhashya.atlas.valences import Charge
from bhashya.counting.frequency import Rate
from bhashya.reading.wording import count, when

_SIDE = 38


def study_json(study: Study, lines: list[Line], matching: int) -> dict[str, object]:
    periods, undated = study.by_date
    return {
        "motif": study.motif.name,
        "family": study.motif.is_family,
        "forms": study.word_counts,
        **_rate(study.rate),
        "other_senses": study.other_senses,
        "repeats": study.corpus.remarks,
        "valences": _charges(study.totals),
        "works": [
            {"work": placed.work.id, "title": placed.work.label, "author": placed.author, "date": placed.span}
            | _rate(rate)
            | {"small_sample": thin, "counted_in_part": in_part, "valences": _charges(charges)}
            for _, placed, rate, thin, charges, in_part in study.rows
        ],
        "periods": [
            {"from": p.first, "to": p.last, **_rate(p.rate), "small_sample": p.thin, "loosely_dated": p.loose}
            | {"dated_by_composition": round(p.composed, 3)}
            for p in periods
        ],
        "undated": _rate(undated),
        "companions": [
            c._asdict() | {"expected": round(c.expected, 2), "g2": round(c.g2, 1)} for c in study.companions
        ],
        "events": [
            {"fact": e.fact.id, "date": e.fact.date, "claim": e.fact.claim, "standing": e.fact.standing}
            | {"turning_point": e.is_turn}
            for e in _events(study)
        ],
        "matching": matching,
        "lines": [
            {"before": line.before, "word": line.excerpt.quote, "after": line.after, "citation": line.excerpt.citation}
            | {"work": line.excerpt.work, "unit": line.excerpt.unit, **line.excerpt.span.model_dump()}
            | {"date": line.date and line.date.edtf, "dated_by": line.date and line.date.basis, **line.charge._asdict()}
            for line in lines
        ],
    }


def study_text(study: Study, lines: list[Line], matching: int) -> str:
    periods, undated = study.by_date
    head = f"{study.motif.name}: {_said(study.rate)}."
    parts = {
        head: [
            ", ".join(f"{word} {number}" for word, number in study.word_counts.items()),
            f"{count(study.other_senses, 'more use')} left out as another sense." * bool(study.other_senses),
            *study.corpus.remarks,
        ],
        "By date": [
            f"{p.label}{' (no closer date)' * p.loose}: {_said(p.rate)}{', a small sample' * p.thin}; "
            f"{p.composed:.0%} dated by composition, {1 - p.composed:.0%} by publication"
            for p in periods
        ]
        + [f"Undated: {_said(undated)}"] * bool(undated.words),
        "By work": [
            f"{placed.work.label} ({placed.author}, {placed.span}{', in part' * in_part}): {_said(rate)}"
            + "".join(f"; {number} {_charge(charge)}" for charge, number in charges.items())
            for _, placed, rate, _, charges, in_part in study.rows
        ],
        "Its company": [", ".join(f"{c.word} {c.lines}" for c in study.companions)],
        "Turning points": [
            f"{when(e.fact.date or '')}: {e.label} ({e.fact.standing})"
            for e in sorted(_events(study), key=lambda event: event.first)
            if e.is_turn
        ],
        f"Concordance, {len(lines)} of {count(matching, 'line')}": [
            f"{_tail(line.before):>{_SIDE}}[{line.excerpt.quote}]{_head(line.after):<{_SIDE}} "
            f"{line.excerpt.citation}; {_charge(line.charge)}"
            for line in lines
        ],
    }
    shown = {title: rows for title, rows in parts.items() if title == head or (study.rate.uses and any(rows))}
    return "\n\n".join("\n  ".join([title, *filter(None, rows)]) for title, rows in shown.items())


def _events(study: Study) -> list[Event]:
    axis, person = axis_of(study), study.corpus.authors[0].person
    return life_events(study.atlas.home.graph, person, *axis) if axis and person else []


def _tail(text: str) -> str:
    return text if len(text) <= _SIDE else text[-_SIDE:].partition(" ")[2]


def _head(text: str) -> str:
    return text if len(text) <= _SIDE else text[:_SIDE].rpartition(" ")[0]


def _said(rate: Rate) -> str:
    low, high = rate.interval
    return f"{count(rate.uses, 'use')} in {rate.words:,} words, {rate.value:.1f} per 10,000 ({low:.1f}–{high:.1f})"


def _charge(charge: Charge) -> str:
    return charge.valence if charge.source == "nobody" else f"{charge.valence} ({charge.source})"


def _rate(rate: Rate) -> dict[str, object]:
    measured = {"per_10000": round(rate.value, 2), "interval": [round(end, 2) for end in rate.interval]}
    return {"uses": rate.uses, "words": rate.words} | (measured if rate.words else dict.fromkeys(measured))


def _charges(charges: dict[Charge, int]) -> list[dict[str, object]]:
    return [{**charge._asdict(), "uses": number} for charge, number in charges.items()]
