"""Finds the names that a second search should follow."""

from collections import defaultdict

import regex

from bhashya.check.names import english_words, words_of
from bhashya.reading.state import State
from bhashya.research import evidence
from bhashya.research.retrieval import rank
from bhashya.texts.motifs import is_common
from bhashya.texts.segments import sentences

_NAME = regex.compile(r"\b\p{Lu}[\p{Ll}\p{M}]\w*(?:[ -](?:(?:of|de|van|von|al) )?\p{Lu}(?:\w+|\.))*")
_PASSAGES, _SENTENCES = 8, 5


def names_found(question: str, state: State) -> list[str]:
    """Those that the question lacks, from the sentences that answer the last searches best. The likeliest first."""
    found = [evidence.titled(item) for item in evidence.ranked(state)[:_PASSAGES]]
    parts = [(title, text[start:end]) for title, text in found for start, end in sentences(text)]
    last = max(search.step for search in state.searches)
    asked, points = words_of(question), defaultdict[str, float](float)
    for query in dict.fromkeys(search.query for search in state.searches if search.step == last):
        for place, (at, _) in enumerate(rank(query, parts)[:_SENTENCES], 1):
            for name in dict.fromkeys(map(_trimmed, _NAME.findall(parts[at][1]))):
                if words_of(name) - asked and not _is_ordinary(name):
                    # A full name is likelier to be the one sought than a month or a nationality.
                    points[name] += (2 if " " in name else 1) / place
    names: list[str] = []
    for name in sorted(points, key=lambda name: -points[name]):
        if not any(words_of(name) <= words_of(other) for other in names):
            names.append(name)
    return names


def _trimmed(name: str) -> str:
    """Without a word such as "The" or "After", which only opens the sentence."""
    first, _, rest = name.partition(" ")
    return rest if rest[:1].isupper() and is_common(first.lower()) else name


def _is_ordinary(name: str) -> bool:
    return " " not in name and (is_common(name.lower()) or name.lower() in english_words())
