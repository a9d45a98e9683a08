"""Finds the names that a second search should follow."""

from collections import defaultdict

import regex

from bhashya.check.names import english_words, words_of
from bhashya.home import Home
from bhashya.reading.state import State
from bhashya.research import evidence
from bhashya.research.retrieval import Fit, rank
from bhashya.texts.motifs import is_common
from bhashya.texts.segments import sentences

_NAME = regex.compile(
    r"\b(?:\p{Lu}\. ?){0,3}\p{Lu}[\p{Ll}\p{M}]\w*(?:[ -](?:(?:of|de|van|von|al) )?\p{Lu}(?:\w+|\.)){0,3}"
)
_ASKS_FOR_PLACE = regex.compile(r"\b(?:where|city|town|village|country|state|county|place|birthplace)\b", regex.I)
_ASKS_FOR_PERSON = regex.compile(r"^who(?:m|se)?\b", regex.I)
_PLACE = regex.compile(r"\b(?:in|at|from|round) (\p{Lu}\w+)\b(?! \p{Lu}|['’]s)")
_TITLED = regex.compile(r"\b(?:Mrs?\.?|Miss|Dr\.?|Sir|Lord|Lady|General|Colonel|Captain)(?: \p{Lu}[\w.]*)+$")
_AS_A_KIND = regex.compile(r"\b(?:an?|the|every|many|some|his|her|their|our|my) $", regex.I)
_SENTENCES = 8
_LEAST_OF_BEST = 0.3


def names_found(home: Home, question: str, state: State) -> list[str]:
    """Those not yet asked about, from the sentences that answer the last searches best. The likeliest first."""
    last, items = max(search.step for search in state.searches), {item.id: item for item in state.evidence()}
    searches = [search for search in state.searches if search.step == last]
    queries = list(dict.fromkeys(search.query for search in searches))
    found = [evidence.titled(items[key]) for key in dict.fromkeys(key for s in searches for key in s.found)]
    parts = [(title, text[start:end]) for title, text in found for start, end in sentences(text)]
    asked, points = words_of(" ".join([question, *queries])), defaultdict[str, float](float)
    places = {place for _, text in found for place in _PLACE.findall(text)}
    # A sub-question asks for the missing name itself, and the whole question for what lies beyond it.
    for query in [query for query in queries if query != question] or queries:
        fit, seeks_place = Fit(home, query), bool(_ASKS_FOR_PLACE.search(query))
        astray = places if _ASKS_FOR_PERSON.search(query) else set()
        best = [parts[at] for at, _ in rank(query, parts, alone=True)]
        # The name is wanted for what it did to what the question names, so it is taken from a sentence with both.
        best = [part for part in best if fit.touches_matter(part[1]) and fit.touches_names(" ".join(part))] or best
        for place, (_, sentence) in enumerate(best[:_SENTENCES]):
            for name, weight in _names(sentence, seeks_place).items():
                # The best sentence counts far more than many poor ones, in which a library's own author would win.
                points[name] += (name not in astray) * weight * _novelty(name, asked) / (place + 1) ** 2
    names: list[str] = []
    whole = Fit(home, question)
    for name in sorted(points, key=lambda name: -points[name]):
        if not points[name] or (names and points[name] < _LEAST_OF_BEST * points[names[0]]):
            break
        if not (any(words_of(name) <= words_of(other) for other in names) or whole.names_already(name)):
            names.append(name)
    return names


def _names(sentence: str, seeks_place: bool) -> dict[str, float]:
    """With how likely each is to be sought. One word is often a month or a nationality, and after "in" a place."""
    found = {}
    for match in _NAME.finditer(sentence):
        if not _is_ordinary(name := _trimmed(match[0])) and not _is_a_kind(name, sentence[: match.start()]):
            is_place = sentence.endswith((" in ", " at "), 0, match.start())
            found[name] = _likelihood(name, sentence[: match.end()]) * (0.3 if is_place and not seeks_place else 1)
    return found


def _likelihood(name: str, so_far: str) -> float:
    """Least for an office, such as "Bishop of Ely"; most for a person with a title, such as "Mrs. Varga"."""
    if _TITLED.search(so_far):
        return 2
    if all(map(_is_ordinary, name.partition(" of ")[0].split())):
        return 0.05
    return 1 if " " in name else 0.25


def _novelty(name: str, asked: set[str]) -> float:
    """Little, for what was asked about with an ordinary word put to it, as in "the English Bible"."""
    words = words_of(name)
    if words.isdisjoint(asked) or any(word not in english_words() for word in words - asked):
        return 1
    return 0.1 if words - asked else 0


def _trimmed(name: str) -> str:
    """Without a word such as "The" or "After", which only opens the sentence."""
    first, _, rest = name.partition(" ")
    return rest if rest[:1].isupper() and is_common(first.lower()) else name


def _is_ordinary(name: str) -> bool:
    return " " not in name and (is_common(name.lower()) or name.lower() in english_words())


def _is_a_kind(name: str, before: str) -> bool:
    """Such as "a Quaker" or "the Romans": a word that has a plural, used as a common noun or an adjective is."""
    if " " in name:  # "a Quaker of Leeds", but not "the Bank of Leeds"
        return before.endswith((" a ", " an "))
    has_plural = f"{name}s" in english_words() or english_words().get(name, name) != name
    return has_plural and bool(_AS_A_KIND.search(before))
