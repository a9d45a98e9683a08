"""The library's passages, indexed by Tantivy. It is a local cache: deleting its folder loses nothing."""

import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import tantivy
from filelock import FileLock
from tantivy import DocAddress, Document, Occur, Query

from bhashya.errors import StorageError
from bhashya.records.base import digest
from bhashya.records.texts import Section, Work
from bhashya.texts import quotations
from bhashya.texts.bengali import words as bengali
from bhashya.texts.excerpts import Cutter
from bhashya.texts.library import Library
from bhashya.texts.quotations import TOKEN, unstyled
from bhashya.texts.search import terms
from bhashya.texts.segments import paragraphs

OVERLAP = 16
"""A run of so many tokens is found even if it goes on into the next passage."""

_WHOLE = 2500
_PASSAGE = 700
_WRITER_BYTES = 64_000_000
# Terms made by other code would not match those of a query.
_MAKERS = (__file__, terms.__file__, quotations.__file__)
_VERSION = digest([bengali.VERSION, *(Path(module).read_text("utf-8") for module in _MAKERS)])[:12]
_opening = threading.Lock()


class Passage(NamedTuple):
    section: str
    start: int
    end: int


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field, keeps in (("exact", "position"), ("words", "position"), ("stems", "freq"), ("pairs", "basic")):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option=keeps)
    builder.add_text_field("heading", tokenizer_name="whitespace", index_option="basic")
    for field in ("work", "kind", "name"):
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("place", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("order", fast=True)
    return builder.build()


def term(field: str, word: str) -> Query:
    return Query.term_query(schema(), field, word, "freq" if field in ("words", "stems") else "basic")


def phrase(field: str, words: Sequence[str]) -> Query:
    return Query.phrase_query(schema(), field, list(words)) if len(words) > 1 else term(field, words[0])


def any_of(*queries: Query) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


class Index:
    """Of the works that the library held when this was made. They are indexed when it is first searched."""

    def __init__(self, folder: Path, library: Library) -> None:
        self._path, self._library = folder / f"search-{_VERSION}", library
        self.works = {work.id: work for work in library.works()}
        self.section = lru_cache(maxsize=64)(library.section)
        self.cutter = lru_cache(maxsize=64)(self._cutter)

    def missing(self) -> list[Work]:
        with self._guarded():
            held = self._held()
        return [work for work in self.works.values() if work.id not in held]

    def add(self, *works: Work) -> None:
        """Also forgets the works that have left the library."""
        with self._guarded(), FileLock(f"{self._path}.lock"):
            held = self._held()  # another process may have got there first
            writer = _open(self._path).writer(_WRITER_BYTES, num_threads=1)
            try:
                for gone in held - {work.id for work in self._library.works()}:
                    writer.delete_documents_by_term("work", gone)
                for work in (work for work in works if work.id not in held):
                    for document in _documents(work, self._library.sections(work.id)):
                        writer.add_document(document)
                writer.commit()
            finally:
                writer.wait_merging_threads()

    @cached_property
    def searcher(self) -> tantivy.Searcher:
        with self._guarded():
            if self._held() != self.works.keys():
                self.add(*self.works.values())
            return self._latest()

    def passage(self, address: DocAddress) -> Passage:
        section, start, end = self.searcher.doc(address)["place"][0].split()
        return Passage(section, int(start), int(end))

    def holds(self, passage: Passage) -> bool:
        """Another window may have added a work since."""
        return passage.section.partition(":")[0] in self.works

    def _cutter(self, section_id: str) -> Cutter:
        section = self.section(section_id)
        return Cutter(self.works[section.work], section)

    def _latest(self) -> tantivy.Searcher:
        (index := _open(self._path)).reload()
        return index.searcher()

    def _held(self) -> set[str]:
        try:
            searcher = self._latest()
        except ValueError:  # damaged, or deleted while open
            shutil.rmtree(self._path, ignore_errors=True)
            _opened.cache_clear()
            searcher = self._latest()
        found = searcher.search(term("kind", "work"), max(searcher.doc_freq("kind", "work"), 1), count=False)
        return {searcher.doc(address)["place"][0] for _, address in found.hits}

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            raise StorageError(f"Cannot use the search index in {self._path}, which may be deleted: {error}.") from None


def _open(path: Path) -> tantivy.Index:
    with _opening:
        return _opened(path)


@lru_cache(maxsize=4)
def _opened(path: Path) -> tantivy.Index:
    path.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.opening"):
        index = tantivy.Index(schema(), str(path))
    index.config_reader("manual")
    return index


def _documents(work: Work, sections: Sequence[Section]) -> Iterator[Document]:
    yield Document(work=work.id, kind="work", place=work.id)
    position = 0
    for section in sections:
        # The author's own words come first, then a published text before a sample, then one that can be cited in full.
        rank = ((section.kind != "unit") * 4 + work.sample * 2 + (not work.author)) << 24 | int(digest(work.id)[:6], 16)
        spans = _passages(section.text)
        tokens = [TOKEN.findall(section.text, *span) for span in spans]
        heading, name = " ".join(terms.stems_of(section.title)), terms.name_of(section.title)
        for number, (start, end) in enumerate(spans):
            following = tokens[number + 1][: 2 * OVERLAP] if number + 1 < len(spans) else ()
            exact = filter("/".__ne__, map(unstyled, (*tokens[number], *following)))
            words = terms.folded(tokens[number])
            document = Document(
                exact=" ".join(exact),
                words=" ".join(words),
                stems=" ".join(chain.from_iterable(map(terms.all_stems, words))),
                pairs=" ".join(terms.pairs(words)),
                heading=heading,
                name=name,
                work=work.id,
                kind=section.kind,
                place=f"{section.id} {start} {end}",
            )
            document.add_unsigned("order", rank << 32 | (position := position + 1))
            yield document


def _passages(text: str) -> list[tuple[int, int]]:
    """A short poem whole, or else a few whole paragraphs."""
    spans: list[tuple[int, int]] = []
    for start, end in paragraphs(text):
        if spans and (len(text) <= _WHOLE or spans[-1][1] - spans[-1][0] < _PASSAGE):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
