"""Gathers the library's passages that are worth comparing: those like the question, and those that they lead to."""

from collections.abc import Collection, Iterable, Iterator

from tantivy import DocAddress, Occur, Query

from bhashya.records.texts import Work
from bhashya.research.retrieval.aim import KINDS, Aim
from bhashya.research.retrieval.pairs import Signs
from bhashya.research.retrieval.subjects import Catalogue, Known, with_aliases
from bhashya.research.retrieval.wording import Asked, Text, read, runs
from bhashya.texts.search.index import Passage, any_of, schema, term

_FIRST = 20
_NAMED = 8
_SEEDS = 3
_ONWARD = 6
_EDITIONS = 12
"""So many copies of a passage can be passed over without crowding out the rest."""
_MOST_BRIDGES = 12
_RARE = 0.5


class Gathering:
    def __init__(self, catalogue: Catalogue, asked: Asked, works: Collection[str], most: int) -> None:
        self._catalogue, self._index, self._asked, self._works = catalogue, catalogue.index, asked, works
        self._aim = Aim(catalogue, asked, works)
        self.rarity = self._aim.rarity
        self._known = list(catalogue.known(asked.text, True))
        self._seen: set[Passage] = set()
        self._lines: set[tuple[str, float]] = set()
        self.passages: list[Passage] = []
        self.texts: list[Text] = []
        self.priors: list[float] = []
        self._first_hop(max(_FIRST, 2 * most))
        if self.texts:
            self._second_hop()

    def _first_hop(self, most: int) -> None:
        asked, aim = self._asked, self._aim
        like, topic = self._like(asked.typed), self._like(asked.typed.keys() - aim.scope - aim.kinds)
        self._take(like, most)
        kinds = {kind for stem in aim.kinds for kind in KINDS[stem]}
        among = aim.authored or self._index.works if kinds else ()
        of_kind = [work for work in among if self._index.works[work].unit_kind in kinds]
        own = [work for work in aim.authored if not (aim.of_life and self._catalogue.is_imaginative(work))]
        for works in filter(None, (own, aim.books, of_kind)):
            self._take(_all(_among("work", works), topic), most)
        titled = any_of(_among("name", runs(asked.stems, range(len(asked.stems)))), _among("work", aim.titled))
        self._take(_all(titled, maybe=like), _NAMED)
        for section in (*aim.units, *aim.endings):
            self._take(_all(Query.regex_query(schema(), "place", f"{section} .*"), maybe=topic), most)

    def _second_hop(self) -> None:
        scores = Signs(self._asked, self.texts, self.rarity).promise() + self.priors
        bridges: list[Known] = []
        for at in (-scores).argsort(kind="stable")[:_SEEDS]:
            seed, (section, start, end) = self.texts[at], self.passages[at]
            bridges += (known := self._catalogue.known(self._index.section(section).text[start:end]))
            rest = any_of(
                self._like(self._asked.typed.keys() - seed.counts), _boost(self._like(self._asked.typed), 0.3)
            )
            titles = seed.runs() - {seed.name}
            titled = any_of(_among("name", titles), _among("work", self._catalogue.called(titles)))
            self._take(_all(titled, maybe=rest), _ONWARD)
            names = sorted(seed.names.union(seed.title) - self._asked.typed.keys(), key=lambda n: (-self.rarity(n), n))
            rare = [name for name in names if self.rarity(name) > _RARE and self._catalogue.holding(name) > 1]
            onward = [term(field, name) for name in rare[:_MOST_BRIDGES] for field in ("stems", "heading")]
            onward += [_alias(alias) for each in known if not each.is_title for alias in each.aliases]
            self._take(_all(_boost(Query.disjunction_max_query(onward, 0.3), 0.7), rest), _ONWARD)
        bridges = [each for each in bridges if each.said.isdisjoint(self._asked.typed)]
        self.texts = [with_aliases(text, bridges) for text in self.texts]

    def _like(self, stems: Collection[str]) -> Query:
        words = [term(field, stem) for stem in sorted(stems) for field in ("stems", "heading")]
        kin = (others for stem, others in self._asked.kin.items() if stem in stems)
        words += [Query.disjunction_max_query([term("stems", other) for other in sorted(others)]) for others in kin]
        known = (each for each in self._known if not each.said.isdisjoint(stems))
        return any_of(*words, *(Query.disjunction_max_query(list(map(_alias, each.aliases))) for each in known))

    def _take(self, query: Query, most: int) -> None:
        if self._works:
            query = _all(_among("work", self._works), query)
        # A work's own entry in the index is no passage.
        query = Query.boolean_query([(Occur.Must, query), (Occur.MustNot, term("kind", "work"))])
        index, taken = self._index, set()
        for score, address in self._hits(query, most):
            if index.holds(passage := index.passage(address)):
                work = index.works[passage.section.partition(":")[0]]
                if (copy := (score, passage.end - passage.start, work.author, work.sample)) not in taken:
                    taken.add(copy)
                    self._add(passage, work)
                if len(taken) == most:
                    return

    def _hits(self, query: Query, most: int) -> Iterator[tuple[float, DocAddress]]:
        """A short list is quicker, and is enough unless it holds copies."""
        yield from (first := self._index.searcher.search(query, most + 2, count=False).hits)
        if len(first) > most:
            yield from self._index.searcher.search(query, most * _EDITIONS, count=False).hits[len(first) :]

    def _add(self, passage: Passage, work: Work) -> None:
        if passage in self._seen:
            return
        self._seen.add(passage)
        section = self._index.section(passage.section)
        title = section.title if section.kind == "unit" else ""
        text = read(title or work.title * (work.units <= 1), section.text[passage.start : passage.end])
        text = text._replace(is_extract=passage.end - passage.start < len(section.text.strip()))
        text, prior = self._aim.placed(self._asked.heard_in(text), section, passage.start, passage.end)
        if (text.line, prior) not in self._lines:
            self._lines.add((text.line, prior))
            self.passages.append(passage)
            self.texts.append(with_aliases(text, self._known))
            self.priors.append(prior)


def _alias(name: str) -> Query:
    return _all(*(term("stems", stem) for stem in name.split()))


def _among(field: str, values: Iterable[str]) -> Query:
    return Query.const_score_query(Query.term_set_query(schema(), field, list(values)), 0)


def _boost(query: Query, factor: float) -> Query:
    return Query.boost_query(query, factor)


def _all(*queries: Query, maybe: Query | None = None) -> Query:
    optional = [maybe] if maybe else []
    return Query.boolean_query([*((Occur.Must, q) for q in queries), *((Occur.Should, q) for q in optional)])
