"""Finds the evidence for a question, with no model call."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tantivy import Occur, Query

from bhashya.home import Home
from bhashya.texts.motifs.lexicon import _WORDS
from bhashya.texts.quotations import TOKEN
from bhashya.texts.search.index import Passage, any_of, schema, term
from bhashya.texts.search.terms import fold, stem, words_of

_SMALL = frozenset(" ".join(_WORDS["classes"].values()).split())


class Hit(NamedTuple):
    passage: Passage
    score: float


def _content(text: str) -> list[str]:
    return list(dict.fromkeys(stem(word) for word in words_of(text) if word not in _SMALL))


def retrieve(home: Home, question: str, most: int, works: Collection[str] = ()) -> list[Hit]:
    index = home.index
    within = Query.term_set_query(schema(), "work", list(works or index.works))
    asked = any_of(*(term("stems", word) for word in _content(question)))
    found = index.searcher.search(Query.boolean_query([(Occur.Must, within), (Occur.Must, asked)]), most)
    return [Hit(index.passage(address), score) for score, address in found.hits]


def weights(home: Home, question: str) -> dict[str, float]:
    searcher = home.index.searcher
    return {
        s: math.log(1 + (searcher.num_docs + 1) / (searcher.doc_freq("stems", s) + 0.5)) for s in _content(question)
    }


def rank(question: str, texts: Sequence[tuple[str, str]]) -> list[tuple[int, float]]:
    held = [set(_content(f"{title} {text}")).intersection(_content(question)) for title, text in texts]
    counts = Counter(word for words in held for word in words)
    scores = [sum(math.log(1 + len(texts) / counts[word]) for word in words) for words in held]
    return sorted(((at, score) for at, score in enumerate(scores) if score), key=lambda each: -each[1])


def uncovered(home: Home, question: str, texts: Sequence[tuple[str, str]]) -> list[str]:
    rarity, held = weights(home, question), set(_content(" ".join(" ".join(each) for each in texts)))
    lacking = set(sorted(rarity, key=lambda word: -rarity[word])[:2]) - held
    return [token for token in TOKEN.findall(question) if fold(token) and stem(fold(token)) in lacking]
