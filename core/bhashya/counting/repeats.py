"""Finds the units that an earlier work already holds: another edition, or a story reprinted with revisions."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bhashya.counting.index import BREAK, Array, Stream
from bhashya.records.base import digest

_RUN = 5
"""Words in a run. Two texts seldom share one by chance, and a revision keeps most of them."""
_ONE_IN = 4
_ENOUGH_RUNS = 4
_ENOUGH_FOR_A_WORK = 12
"""With fewer, one reprinted epigram could hold them all, and take its book with it."""
_SAME_UNIT = 0.5
_SAME_WORK = 0.8
_MIXER = np.uint64(0x9E3779B97F4A7C15)

OWN = -1
VERSION = digest(Path(__file__).read_text("utf-8"))
"""What other rules found is not to be taken from the cache."""


class Repeats(NamedTuple):
    """Units are numbered through all the works in turn."""

    twins: Array
    """For each unit, the earlier one that it repeats, or OWN."""
    shared: Array
    """For each unit, the share of its wording that earlier works have."""


def find_repeats(streams: Sequence[Stream], codes: Array) -> Repeats:
    """`codes` holds a hash of each word."""
    sizes = [len(stream.firsts) for stream in streams]
    offsets, count = np.cumsum([0, *sizes]), sum(sizes)
    work_of = np.repeat(np.arange(len(streams), dtype=np.int32), sizes)
    samples = (_sample(stream, codes, int(offset)) for stream, offset in zip(streams, offsets, strict=False))
    hashes, units, is_whole = (np.concatenate(column) for column in zip(*samples, strict=True))
    sources = _earliest(hashes, units)
    seen = work_of[sources] < work_of[units]

    runs, runs_seen = (np.bincount(units[~is_whole & among], minlength=count) for among in (True, seen))
    shared = runs_seen / np.maximum(runs, 1)
    work_runs = np.maximum(np.bincount(work_of, runs, len(sizes)), _ENOUGH_FOR_A_WORK)
    of_work = np.bincount(work_of, runs_seen, len(sizes)) / work_runs
    # A unit too short to judge goes the way of its book.
    repeats = np.where(runs >= _ENOUGH_RUNS, shared > _SAME_UNIT, of_work[work_of] > _SAME_WORK)
    repeats[units[is_whole & seen]], shared[units[is_whole & seen]] = True, 1

    twins = np.full(count, OWN)
    pairs, votes = np.unique(units[seen].astype(np.int64) * count + sources[seen], return_counts=True)
    for pair in pairs[np.argsort(votes, kind="stable")].tolist():
        twins[pair // count] = pair % count
    twins[~repeats] = OWN
    for unit in np.flatnonzero(repeats & (twins == OWN)):
        # Nothing says which unit it repeats, so it is taken to lie where most of its book does.
        others = twins[(work_of == work_of[unit]) & (twins != OWN)]
        twins[unit] = others[0] if len(others) else OWN
    return Repeats(twins, shared)


def _earliest(hashes: Array, units: Array) -> Array:
    """For each hash, the first unit that has it. `np.unique` would need a stable sort, which is much slower."""
    order, sources = np.argsort(hashes), np.empty_like(units)
    starts = np.flatnonzero(np.r_[True, np.diff(hashes[order]) != 0][: len(order)])
    sources[order] = np.repeat(np.minimum.reduceat(units[order], starts), np.diff(starts, append=len(order)))
    return sources


def _sample(stream: Stream, codes: Array, offset: int) -> tuple[Array, Array, Array]:
    """Hashes of some runs of words and of each whole unit; the unit of each; and whether it is of a whole unit.

    Runs are chosen by their hash, so that two editions choose the same ones however they are divided.
    """
    places = np.flatnonzero(stream.words != BREAK)
    words = codes[stream.words[places]].astype(np.uint64)
    units = (np.searchsorted(stream.firsts, places, "right") - 1).astype(np.int32)
    hashes, within = np.zeros_like(words), np.ones(len(words), bool)
    for step in range(_RUN):
        same = np.roll(units, -step) == units
        same[max(len(words) - step, 0) :] = False
        hashes = (hashes + np.roll(words, -step) * same) * _MIXER
        hashes ^= hashes >> np.uint64(29)
        within &= same
    filled, starts = np.unique(units, return_index=True)
    wholes = np.add.reduceat(hashes, starts) if len(words) else hashes
    chosen = within & (hashes % _ONE_IN == 0)
    is_whole = np.repeat([False, True], [chosen.sum(), len(filled)])
    return np.concatenate([hashes[chosen], wholes]), np.concatenate([units[chosen], filled]) + offset, is_whole
