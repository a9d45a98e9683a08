"""Which works and which words are counted."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from bhashya.counting.corpus import Corpus
from bhashya.counting.dating import Dater
from bhashya.counting.index import Progress, WordIndex
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.records.texts import Work
from bhashya.shelf import works_by
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import Lexicon, is_common
from bhashya.texts.motifs.families import typed_name, typed_words
from bhashya.texts.motifs.lexicon import noun_forms


class Motif(NamedTuple):
    name: str
    words: frozenset[str]
    is_family: bool


def motif_named(typed: str, lexicon: Lexicon) -> Motif:
    """A family by its name; otherwise just the words typed, with their English plurals."""
    if (name := typed_name(typed)) in lexicon.families:
        return Motif(name, lexicon.families[name], True)
    if not (words := typed_words(typed)):
        raise InputError("Give a motif, or any word.")
    nouns = " ".join(word for word in words if word.isascii() and word.isalpha() and not is_common(word))
    return Motif(name, words | noun_forms(nouns), False)


class Census:
    """Keeps what is slow to work out, for as long as the library and the dates stay as they are."""

    def __init__(self, home: Home) -> None:
        self.home, self.index, self.dater = home, WordIndex(home), Dater(home)
        # These must not refer to `self`, or a survey's corpus would wait for the collector.
        self._corpus = lru_cache(maxsize=2)(partial(Corpus, self.index))
        self.cutter = lru_cache(maxsize=2)(lambda work, section: Cutter(work, home.library.section(section)))

    def works(self, author: str = "", names: Sequence[str] = ()) -> list[Work]:
        """A sample is no edition, so it is counted only when it is asked for, or when there is nothing else."""
        works = [work for work in works_by(self.home, author=author) if work.units]
        if not works:
            raise InputError("The library is empty: add a text first.")
        if not names:
            return [work for work in works if not work.sample] or works
        by_id = {work.id: work for work in works}
        chosen = list(dict.fromkeys(by_id.get(name) or self.home.library.find(name) for name in names))
        if stranger := next((work for work in chosen if work.id not in by_id), None):
            raise InputError(f"{stranger.label} is not by {author}." if author else f"{stranger.label} has no text.")
        return chosen

    def corpus(self, works: list[Work], progress: Progress | None = None) -> Corpus:
        self.index.update([work.id for work in works], progress)
        return self._corpus(tuple(self.dater.placed(works)))
