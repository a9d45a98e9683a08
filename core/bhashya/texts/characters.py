"""A story's characters, found from the names that recur. Two forms are joined only where no other could be meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from bhashya.texts.motifs import is_common

_TITLES = {"Mr.", "Mrs.", "Ms.", "Dr.", "Miss", "Sir", "Lady", "Lord", "Madame", "Captain", "Colonel", "Aunt", "Uncle"}
_RANKS = {"King", "Queen", "Prince", "Princess", "Raja", "Rani", "Maharaja", "Babu", "Devi", "Sahib"}
_INVOKED = {"God", "Heaven", "Providence", "Nature", "Fate", "Creator"}
_NAME = regex.compile(r"\b(?:(?:Mrs?|Ms|Dr)\.? )?(?:[OD]['’])?\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+){0,3}\b")
_ABBREVIATED = regex.compile(r"^(Mrs?|Ms|Dr) ")
_LOWER = regex.compile(r"\b\p{Ll}{2,}\b")
_MID_SENTENCE = regex.compile(r"(?<=[\p{Ll},;] |\bI )")
_DOES = r"""(?:said|says|cried|replied|asked|answered|told|thought|felt|knew|spoke|sat|went|looked|laughed|smiled
    |wept|heard|saw|began|exclaimed|(?:her|him)self)\b"""
_PERSON = regex.compile(rf"\ {_DOES}|['’]s\ (?:face|eyes|voice|heart|mind|hand|wife|husband|mother|father)", regex.X)
_GOVERNED = regex.compile(r"(?<=\b(?:of|in|at|to|from|[Tt]he|an?|our|my) )")
_PAST = regex.compile(r" (?:had|\w{3,}ed)\b")
_SPOKEN_BY = regex.compile(r"(?<=\b(?:said|cried|replied|asked|answered|exclaimed) (?:the )?)")
_PLACE = regex.compile(r"(?<=\b(?:in|at|into|near) )")
_FEWEST_USES = 3


class Spot(NamedTuple):
    """Capitalised words in a text, with what their neighbours suggest."""

    start: int
    end: int
    words: str
    mid_sentence: bool
    person: bool
    """It speaks, or does what only a person does."""
    subject: bool
    place: bool


class Place(NamedTuple):
    """Places sort in the order of the work."""

    unit: int
    start: int
    end: int


@lru_cache(maxsize=512)
def _survey(text: str) -> tuple[list[Spot], Counter[str]]:
    """The text's capitalised words, and how often each word is in lower case."""
    spots = []
    for found in _NAME.finditer(text):
        words, (start, end) = found[0].split(" "), found.span()
        while words and words[0] not in _TITLES | _RANKS and is_common(words[0].lower()):  # as in "Then Mira"
            start += len(words.pop(0)) + 1
        if words:
            person = _PERSON.match(text, end) or _SPOKEN_BY.match(text, start)
            subject = not _GOVERNED.match(text, start) and _PAST.match(text, end)
            place = _PLACE.match(text, start) and not text.startswith(("'", "’"), end)
            name = _ABBREVIATED.sub(r"\1. ", " ".join(words))
            spots.append(Spot(start, end, name, *map(bool, (_MID_SENTENCE.match(text, start), person, subject, place))))
    return spots, Counter(_LOWER.findall(text))


def names_in(text: str) -> list[str]:
    """Whatever is capitalised and is no common word."""
    return sorted({spot.words for spot in _survey(text)[0]})


def characters(texts: Mapping[int, str], narrators: Iterable[str] = ()) -> dict[str, list[Place]]:
    """Where each is named in these units, the most named first."""
    return _characters(tuple(texts.items()), frozenset(narrators))


@lru_cache(maxsize=8)  # each reading of a chapter asks more than once, of the whole novel
def _characters(texts: tuple[tuple[int, str], ...], telling: frozenset[str]) -> dict[str, list[Place]]:
    surveys = {number: _survey(text) for number, text in texts}
    uses: dict[str, list[tuple[int, Spot]]] = defaultdict(list)
    for number, (spots, _) in surveys.items():
        for spot in spots:
            uses[spot.words].append((number, spot))

    def is_name(words: str) -> bool:
        sure = sum(spot.mid_sentence for _, spot in uses[words])
        return sure > 0 and (" " in words or 2 * sure > sum(lower[words.lower()] for _, lower in surveys.values()))

    names = {words: len(uses[words]) for words in uses if words not in _TITLES | _INVOKED and is_name(words)}
    joined: dict[str, list[tuple[int, Spot]]] = defaultdict(list)
    for words, root in _roots(names).items():
        joined[root] += uses[words]
    found = {}
    for group in sorted(joined.values(), key=len, reverse=True):
        forms = Counter(spot.words for _, spot in group)
        if (known := telling.intersection(forms)) or _is_person([spot for _, spot in group]):
            name = min(known) if known else forms.most_common(1)[0][0]
            found[name] = sorted(Place(number, spot.start, spot.end) for number, spot in group)
    return found


def _is_person(spots: Sequence[Spot]) -> bool:
    forms = [spot.words.split(" ") for spot in spots]
    titled = sum(len(words) > 1 and (words[0] in _TITLES or words[-1] in _RANKS) for words in forms)
    acts = titled + sum(spot.person for spot in spots)
    deeds = sum(spot.subject for spot in spots)  # a town or a cause has these too, but fewer
    often = len(spots) >= _FEWEST_USES and 25 * acts + 5 * deeds >= len(spots)
    return often and acts + deeds > sum(spot.place for spot in spots) / 2


def _roots(names: Mapping[str, int]) -> dict[str, str]:
    """For each form, the one that it is counted with: "Mira Sen" with "Mira", but never "Mrs. Sen" with "Mr. Sen"."""
    starting, ending = defaultdict(list), defaultdict(list)
    for name in names:
        if " " in name:
            first, _, last = name.rpartition(" ")
            starting[first].append(name)
            ending[last].append(name)
    roots = {name: name for name in names}
    for short in (name for name in names if name not in _RANKS):
        # "Babu" after a name is a courtesy; two surnames after it are two people.
        surnamed = [name for name in starting[short] if name.rpartition(" ")[2] not in _RANKS and names[name] > 1]
        if len(surnamed) < 2:
            roots |= dict.fromkeys(starting[short], short)
        # A bare surname is the man's.
        if f"Mr. {short}" in names:
            roots[f"Mr. {short}"] = short
        elif len(longer := ending[short]) == 1 and not starting[short] and longer[0].split(" ")[0] not in _TITLES:
            roots[short] = longer[0]
    return {name: roots[roots[root]] for name, root in roots.items()}
