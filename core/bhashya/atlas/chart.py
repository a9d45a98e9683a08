"""Where each mark of the atlas's figures stands. Positions are percentages of the figure's width."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from bhashya.atlas.events import Event, life_events
from bhashya.atlas.study import Study, WorkRow
from bhashya.atlas.valences import CHARGES, UNREAD, Charge
from bhashya.counting.dating import Dated
from bhashya.counting.index import Array
from bhashya.records.knowledge import Entity

T = TypeVar("T")

_MOST_TICKS = 10
_STEPS = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500)
_YEAR_CELLS = 22
_STRIP_CELLS = 70
_MOST_NAMED = 12
_LONGEST_LABEL = 46
_LETTER_WIDTH = 0.85
_MOST_DIVISIONS = 60


class Mark(NamedTuple):
    """It stands for `count` uses, and opens the first."""

    x: float
    charge: Charge
    uses: int
    use: str
    where: str


class Pin(NamedTuple):
    event: Event
    x: float
    width: float
    label: str
    leftwards: bool


class Axis(NamedTuple):
    first: int
    last: int

    def x(self, year: float) -> float:
        return round(100 * (min(max(year, self.first), self.last + 1) - self.first) / (self.last + 1 - self.first), 2)

    def width(self, first: int, last: int) -> float:
        return round(self.x(last + 1) - self.x(first), 2)

    @property
    def ticks(self) -> list[int]:
        step = next(step for step in _STEPS if self.last - self.first < step * _MOST_TICKS)
        return [year for year in range(self.first, self.last + 1) if year % step == 0]


def axis_of(study: Study) -> Axis | None:
    """With a few years to either side, for the events that led up to the first text."""
    if not (periods := study.by_date[0]):
        return None
    first, last = min(period.first for period in periods), max(period.last for period in periods)
    margin = max(12 - (last - first), 2) // 2
    return Axis(first - margin - 2, last + margin)


def ceiling(study: Study) -> float:
    """The top of the scale of rates. One use in a short poem must not flatten everything else."""
    periods = study.by_date[0]
    highest = max((period.rate.value for period in periods), default=0)
    sound = max((period.rate.interval[1] for period in periods if not period.thin), default=highest)
    return max(sound, min(highest, 2 * sound), study.rate.value) or 1


def in_time(study: Study, row: WorkRow, axis: Axis) -> tuple[list[list[Mark]], set[tuple[int, int, bool]]]:
    """Stacks of marks; and the stretches of years that the work's units are dated to, True if by composition."""
    dates, groups = study.corpus.date_groups
    uses = np.arange(*np.searchsorted(study.works, (row.number, row.number + 1)))
    stacks: dict[int, dict[int, list[Array]]] = defaultdict(lambda: defaultdict(list))
    places: dict[int, list[Dated]] = defaultdict(list)
    of_use = groups[study.uses.units[uses]]
    for group in np.unique(of_use):
        if date := dates[group]:
            cell, some = int(axis.x(date.middle) * _YEAR_CELLS / 100), uses[of_use == group]
            places[cell].append(date)
            for code in np.unique(study.charges[some]).tolist():
                stacks[cell][code].append(some[study.charges[some] == code])
    marks = []
    for cell, stack in sorted(stacks.items()):
        x = round(sum(axis.x(date.middle) for date in places[cell]) / len(places[cell]), 2)
        where = "; ".join(map(str, sorted(places[cell])[:4])) + "; …" * (len(places[cell]) > 4)
        joined = {code: np.concatenate(parts) for code, parts in sorted(stack.items())}
        marks.append([Mark(x, CHARGES[c], len(some), study.id_of(some.min()), where) for c, some in joined.items()])
    return marks, {(date.first, date.last, date.basis == "composed") for date in row.placed.dates if date}


class Strip(NamedTuple):
    read: list[list[Mark]]
    """In lanes, so that none hides another."""
    unread: list[Mark]
    divisions: list[float]
    repeated: list[tuple[float, float]]
    """The start and width of each unit that is counted in another work."""


def strip(study: Study, row: WorkRow) -> Strip:
    """The work from its first word to its last. Uses too close to tell apart share a mark."""
    corpus, work = study.corpus, row.placed.work
    start, end = corpus.work_firsts[row.number : row.number + 2]
    uses = np.arange(*np.searchsorted(study.works, (row.number, row.number + 1)))
    xs = (100 * (study.uses.places[uses] - start) / (end - start)).round(2)
    keys = (xs * _STRIP_CELLS // 100) * len(CHARGES) + study.charges[uses]
    marks = []
    for at, count in zip(*np.unique(keys, return_index=True, return_counts=True)[1:], strict=True):
        number = study.uses.units[uses[at]] - corpus.first_units[row.number] + 1
        charge = CHARGES[study.charges[uses[at]]]
        marks.append(Mark(float(xs[at]), charge, int(count), study.id_of(uses[at]), work.title_of(number)))
    units = slice(*corpus.first_units[row.number : row.number + 2])
    edges = [*(100 * (corpus.firsts[units] - start) / (end - start)).round(2).tolist(), 100]
    repeated = np.flatnonzero(corpus.counted[units] < corpus.lengths[units])
    return Strip(
        _in_lanes([mark for mark in marks if mark.charge != UNREAD], _sign_extent),
        [mark for mark in marks if mark.charge == UNREAD],
        edges[1:-1] if work.units <= _MOST_DIVISIONS else [],
        [(edges[at], round(edges[at + 1] - edges[at], 2)) for at in repeated],
    )


def life(study: Study, person: Entity, axis: Axis) -> tuple[list[list[Pin]], list[Pin]]:
    """The chief events in lanes where their labels do not meet; and the rest, which get only a tick."""
    pins = []
    for event in life_events(study.atlas.home.graph, person, *axis):
        label = event.label if len(event.label) <= _LONGEST_LABEL else event.label[: _LONGEST_LABEL - 1] + "…"
        x = axis.x(event.first + 0.5)
        pins.append(Pin(event, x, round(axis.x(event.last + 0.5) - x, 2), label, x + _room(label) > 104))
    return _in_lanes(pins[:_MOST_NAMED], _label_extent), pins[_MOST_NAMED:]


def _in_lanes(things: list[T], extent: Callable[[T], tuple[float, float]]) -> list[list[T]]:
    lanes: list[list[T]] = []
    for thing in sorted(things, key=extent):
        if (lane := next((lane for lane in lanes if extent(lane[-1])[1] < extent(thing)[0]), None)) is None:
            lanes.append(lane := [])
        lane.append(thing)
    return lanes


def _sign_extent(mark: Mark) -> tuple[float, float]:
    half = _LETTER_WIDTH * (1.2 if mark.uses == 1 else 1.7)
    return mark.x - half, mark.x + half


def _room(label: str) -> float:
    return (len(label) + 8) * _LETTER_WIDTH


def _label_extent(pin: Pin) -> tuple[float, float]:
    return (pin.x - _room(pin.label), pin.x + pin.width) if pin.leftwards else (pin.x, pin.x + _room(pin.label))
