"""The shipped packs are well formed, and each passage that they cite bears on its fact."""

import re
import tomllib
from collections import Counter, defaultdict
from functools import cache

import pytest

from bhashya.knowledge.packs import pack_folders, read_pack
from bhashya.records.dates import Source
from bhashya.records.knowledge import Entity, Fact, alias_key
from bhashya.texts.quotations import locate
from tests.real_books import real_book

WINDOW = 1000
"""How many characters on each side of a locator count as its passage."""

ESSAY = "https://www.ranti.dev/blog/beyond-rag-tagore"


@pytest.fixture(scope="module", params=pack_folders(), ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def entities(folder):
    return {entity.id: entity for entity in read_pack(folder)[0]}


@pytest.fixture(scope="module")
def facts(folder):
    return read_pack(folder)[1]


@cache
def book(corpus, number):
    [path] = (path for path in corpus.glob("*/*.txt") if path.stem.partition("-")[0] == str(number))
    return real_book(path)


@cache
def passage(corpus, source):
    """The text around the first place where the locator stands, which is the place that a reader is shown."""
    longest = max(re.findall("[A-Za-z]+", source.locator), key=len, default="")[1:]
    for part in book(corpus, source.gutenberg).parts:
        if longest in part.text and (span := locate(source.locator, part.text)):
            return part.text[max(0, span[0] - WINDOW) : span[1] + WINDOW]
    return None


def words(text):
    return {alias_key(word) for word in re.split(r"[\s_.,;:'’\-—]+", text)} - {""}


def faults(corpus, fact, entities):
    """What is wrong with the passages that a fact cites."""
    names = [words(name) for end in fact.ends for name in entities[end].names]
    found, years = [], set()
    for source in (source for source in fact.sources if source.gutenberg):
        text = passage(corpus, source)
        if text is None:
            found.append(f"not in its book: {source.locator}")
            continue
        # A book need not name its own author or title to speak of them, and a passage on Bengal may say
        # only "the Partition", so the words of a name need not stand together.
        named = [words(text), words(source.title), words(source.author or "")]
        if not any(name <= each for name in names for each in named):
            found.append(f"names none of its entities: {source.locator}")
        years |= {str(source.year), *re.findall(r"\b\d{4}\b", text)}
    if fact.date and not any(source.url for source in fact.sources):
        found += [f"no passage holds {year}" for year in re.findall(r"\d{4}", fact.date) if year not in years]
    return found


def shared_names(entities):
    owners = defaultdict(set)
    for entity in entities:
        for name in entity.names:
            owners[alias_key(name)].add(entity.id)
    return {name: ids for name, ids in owners.items() if len(ids) > 1}


@pytest.mark.parametrize("table", ["entity", "source"])
def test_no_id_is_defined_twice(folder, table):
    files = [tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")]
    counts = Counter(key for file in files for key in file.get(table, {}))
    assert [key for key, count in counts.items() if count > 1] == []


def test_no_fact_is_given_twice(facts):
    assert len({fact.id for fact in facts}) == len(facts) > 0


def test_the_entities_are_those_that_the_facts_use(entities, facts):
    assert {end for fact in facts for end in fact.ends} == set(entities)


def test_no_two_entities_share_a_name(entities):
    assert shared_names(entities.values()) == {}


def test_each_fact_is_unreviewed_and_has_sources_that_can_be_opened(facts):
    for fact in facts:
        assert all(source.locator if source.gutenberg else source.url for source in fact.sources), fact.claim
        assert fact.standing == "unreviewed", fact.claim


def test_no_fact_rests_on_howladers_essay_alone(facts):
    assert [fact.claim for fact in facts if {source.url for source in fact.sources} == {ESSAY}] == []


def test_each_cited_passage_exists_and_bears_on_its_fact(corpus, entities, facts):
    assert any(source.gutenberg for fact in facts for source in fact.sources)
    assert [f"{fact.claim} -- {fault}" for fact in facts for fault in faults(corpus, fact, entities)] == []


@pytest.mark.parametrize(
    ("locator", "name", "date", "expected"),
    [
        ("The Partition came into force", "Lord Curzon", "1905-10-16", []),
        ("The Partition came into force", "Henry Woodd Nevinson", "1908", []),
        ("The Partition came into bloom", "Lord Curzon", None, ["not in its book: The Partition came into bloom"]),
        ("Partition came into force", "Gandhi", None, ["names none of its entities: Partition came into force"]),
        ("Partition came into force", "Lord Curz", None, ["names none of its entities: Partition came into force"]),
        ("The Partition came into force", "Lord Curzon", "1895", ["no passage holds 1895"]),
        ("The Partition came into force", "Lord Curzon", "1905/1911", ["no passage holds 1911"]),
    ],
)
def test_a_wrong_locator_entity_or_year_is_caught(corpus, locator, name, date, expected):
    source = Source(title="The new spirit", author="Henry Woodd Nevinson", year=1908, gutenberg=70847, locator=locator)
    fact = Fact(subject="someone", relation="DID", claim="A claim.", date=date, sources=(source,))
    assert faults(corpus, fact, {"someone": Entity(id="someone", name=name, kind="person")}) == expected


def test_a_shared_name_is_caught_however_it_is_spelt():
    school = Entity(id="school", name="The school", kind="organization", aliases=("Santi-niketan",))
    place = Entity(id="place", name="Sāntiniketan", kind="place")
    assert shared_names([school, place]) == {"santiniketan": {"school", "place"}}
