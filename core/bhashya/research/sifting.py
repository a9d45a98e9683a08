"""With no model, chooses the few stretches of the evidence that are worth a scholar's reading."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from bhashya.home import Home
from bhashya.records.reading import Item, Line
from bhashya.records.research import Search
from bhashya.research import evidence
from bhashya.research.retrieval import Fit
from bhashya.texts.search.terms import stems_of
from bhashya.texts.segments import sentences

_MOST_SHOWN, _MOST_FACTS = 5, 2
_NEAR, _FAIR = 0.8, 0.64
_AMPLE = 1.7
"""About the score of a sentence with all of the question's words. A better one does not crowd that out."""
_ENOUGH, _TOO_LONG = 240, 560
"""Characters. An answer often lies just after the sentence that has the question's words."""
_AROUND = 0.5
"""The weight of the whole passage, beside that of the stretch shown."""
_PRIOR, _HIGHEST_PRIOR = 0.08, 2
_FOUND_FIRST = 0.15
_FACT = 0.25
"""A fact is one sentence, written to answer such questions."""
_LINK = 0.4
"""For giving the name that the second hop followed: the scholar must see why it did."""
_SAME = 0.5


class Stretch(NamedTuple):
    item: int
    start: int
    end: int


def shown(home: Home, items: Sequence[Item], searches: Sequence[Search], works: Collection[str]) -> list[Stretch]:
    """The best for each query in turn, so that every part of a question has something. The same words come once."""
    queries = list(dict.fromkeys((search.query, search.following) for search in searches))
    places = {key: min(s.found.index(key) for s in searches if key in s.found) for s in searches for key in s.found}
    followed = [name for _, name in queries if name]
    links = {item.id for item in items if any(name in evidence.titled(item)[1] for name in followed)}
    favour = {
        item.id: (_FOUND_FIRST / (1 + places[item.id] / 2) if isinstance(item, Line) else _FACT)
        + _LINK * (item.id in links)
        for item in items
    }
    each = [_sifted(Fit(home, query, works), name, items, favour) for query, name in queries]
    hops = [some for (_, name), some in zip(queries, each, strict=True) if name]
    # Once each step has its evidence, what fits only the whole question is a chance meeting of their words.
    if any(hops) and len(each) - len(hops) > 1:
        del each[0]
    chosen: dict[Stretch, set[tuple[str, str]]] = {}
    for stretch in (stretch for turn in zip_longest(*each) for stretch in turn if stretch):
        wording = set(pairwise(["", *stems_of(evidence.titled(items[stretch.item])[1][stretch.start : stretch.end])]))
        if not any(
            other.item == stretch.item or len(wording & seen) > _SAME * min(len(wording), len(seen))
            for other, seen in chosen.items()
        ):
            chosen[stretch] = wording
    return list(chosen)[:_MOST_SHOWN]


def _sifted(fit: Fit, following: str, items: Sequence[Item], favour: dict[str, float]) -> list[Stretch]:
    """Those that come near the best, and are about the author, book or poem that is named, if any is."""
    name, scored = frozenset(stems_of(following)), []
    telling = max(sorted(name), key=fit.aim.rarity, default="")
    for at, item in enumerate(items):
        title, words = evidence.titled(item)
        span = item.excerpt.span if isinstance(item, Line) else None
        text, prior = fit.placed(words, title, span)
        held, beyond = text.counts.keys(), fit.topic - name
        # A second hop wants its name, and something more.
        if (name and telling not in held) or (beyond or name).isdisjoint(held):
            continue
        if span and span.section in fit.aim.units:
            score, start, end = 1 + fit.score(words), 0, len(words)
        else:
            score, start, end = max(_stretches(fit, words), key=lambda each: each[0])
        score += _AROUND * fit.share(held) + _PRIOR * (prior if fit.aim.endings else min(prior, _HIGHEST_PRIOR))
        score += favour[item.id]
        scored.append((fit.aim.is_met_by(text, span.section if span else ""), score, Stretch(at, start, end)))
    scored.sort(key=lambda each: each[:2], reverse=True)
    # Facts are short and so score well, but must leave room for the texts themselves.
    facts = [each for each in scored if not isinstance(items[each[2].item], Line)]
    scored = [each for each in scored if each not in facts[_MOST_FACTS:]]
    if not scored:
        return []
    is_any_met, best, _ = scored[0]
    near = [each for is_met, score, each in scored if is_met == is_any_met and score >= _NEAR * min(best, _AMPLE)]
    # Words cannot prove that the best is the answer, so less is asked of the next two.
    fair = [each for is_met, score, each in scored[:3] if is_met == is_any_met and score >= _FAIR * min(best, _AMPLE)]
    return max(near, fair, [scored[0][2]], key=len)


def _stretches(fit: Fit, words: str) -> Iterator[tuple[float, int, int]]:
    """From each sentence, with its score. One that opens on the question's words is preferred."""
    parts = sentences(words)
    for at, (start, end) in enumerate(parts):
        opening = fit.score(words[start:end])
        for _, later in parts[at + 1 :]:
            if end - start >= _ENOUGH or later - start > _TOO_LONG:
                break
            end = later
        if at and end - start < _ENOUGH / 2 and end - parts[at - 1][0] <= _TOO_LONG:
            start = parts[at - 1][0]
        yield (0.9 * fit.score(words[start:end]) + 0.1 * opening) * min(_TOO_LONG / (end - start), 1), start, end
