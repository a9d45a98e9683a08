"""Decides, with no model, whether evidence bears on a question at all."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from bhashya.home import Home
from bhashya.research.retrieval.aim import KINDS, Aim
from bhashya.research.retrieval.finding import catalogue_of, read_all
from bhashya.research.retrieval.pairs import Signs
from bhashya.research.retrieval.subjects import with_aliases
from bhashya.research.retrieval.wording import Asked, Rarity, Text
from bhashya.texts.search.terms import stems_of

_MOST_LACKING = 0.28
"""Of the question's weight. A paraphrase leaves some of its words out."""
_MOST_TEXTS = 60
_SHORT = 3
_FEW_WORDS = 6
_RARE = 0.5
_LARGE_LIBRARY = 500
_ORDINARY = 0.6
_SOFT = 0.3
_COMPARING = frozenset(stems_of("and or both between than same differ compare common ও এবং"))


def uncovered(home: Home, question: str, texts: Sequence[tuple[str, str]]) -> list[str]:
    """The question's rarest words that the best (title, text), or pair of them, lacks. Empty if it lacks little."""
    if not (asked := Asked(question)).typed:
        return []
    catalogue = catalogue_of(home)
    if (aim := Aim(catalogue, asked)).units and texts:  # a poem that is asked for by its number is the evidence
        return []
    known = catalogue.known(asked.text, True)
    evidence = [with_aliases(text, known) for text in read_all(asked, texts)]

    def rare(term: str) -> float:
        # A few passages say nothing of how rare a word is.
        return catalogue.rarity(term) if catalogue.passages >= _LARGE_LIBRARY else _ORDINARY

    authors = set(aim.authored.values())
    # An author's name is in all of that author's passages, and must not make up for the topic.
    weight = {
        t: rare(t) ** 2 * (_SOFT if any(t in name for name in authors) else _firmness(asked, t)) for t in asked.typed
    }

    def lacking(group: Sequence[Text]) -> list[str]:
        return [term for term in weight if not any(term in text.counts for text in group)]

    def loss(group: Sequence[Text]) -> float:
        return sum(weight[term] for term in lacking(group))

    needed = [*authors, *_needed(asked, rare)]

    def is_covered_by(group: Sequence[Text]) -> bool:
        absent = set(lacking(group))
        return loss(group) <= _MOST_LACKING * sum(weight.values()) and not any(words <= absent for words in needed)

    evidence = sorted(evidence, key=lambda text: loss([text]))[:_MOST_TEXTS]
    if any(map(is_covered_by, groups := list(_groups(asked, evidence, rare)))):
        return []
    # To say that the topic is lacking helps more than to say that the author is.
    best = min(groups, key=lambda group: (any(name <= set(lacking(group)) for name in authors), loss(group)))
    return [asked.typed[term] for term in sorted(lacking(best), key=lambda term: -weight[term])[:_SHORT]]


def _needed(asked: Asked, rare: Rarity) -> Iterator[frozenset[str]]:
    """Evidence for a short question must touch each of its names and, however long those are, its topic."""
    if len(asked.typed) <= _FEW_WORDS:
        runs = groupby(asked.stems[1:], key=asked.names.__contains__)
        yield from (frozenset(run) for is_name, run in runs if is_name)
        topic = frozenset(term for term in asked.typed if _firmness(asked, term) == 1)
        if any(rare(term) >= _RARE for term in topic) and _COMPARING.isdisjoint(asked.stems):
            yield topic


def _firmness(asked: Asked, term: str) -> float:
    """A text may put a verb in other words, but hardly a name."""
    if term in asked.names:
        return 1.5
    return _SOFT if term in asked.verbs or term in KINDS else 1


def _groups(asked: Asked, texts: Sequence[Text], rare: Rarity) -> Iterator[Sequence[Text]]:
    """Two texts count together only if the question compares, or is long enough for two steps that a name joins."""
    yield ()
    yield from ([text] for text in texts)
    if not _COMPARING.isdisjoint(asked.stems):
        yield from combinations(texts, 2)
    elif texts and len(asked.typed) > _SHORT:
        signs = Signs(asked, texts, rare)
        joined = (signs.links()[0] > 0) | (signs.shared_names() >= _RARE)
        yield from ((texts[one], texts[other]) for one, other in zip(*joined.nonzero(), strict=True))
