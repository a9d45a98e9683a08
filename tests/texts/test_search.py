"""Search, and the check of a quotation against the whole library."""

import shutil

import pytest

from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.records.texts import Book, Part
from bhashya.settings import Settings
from bhashya.texts.search.finding import search
from bhashya.texts.search.matching import check
from tests import misquoting
from tests.readings import chapter, command
from tests.real_books import real_book

POEMS = (
    "The storm comes down on the harbour wall,\nand I ask the storm for rain.\n\nMy lamp is out; I walked all night.",
    "Storms are over the café, and/or the door.\nI can't cross it... not yet.\n\n[They go out.]\n\nThe summer's end.",
    "আমার সোনার বাংলা, আমি তোমায় ভালোবাসি।\nকোণে পড়ে থাকে দীনহীন মন",
    chapter(80).decode(),
)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    home = Home(Settings(home=tmp_path_factory.mktemp("home")))
    front = Part(kind="front", text="She wrote of the harbour wall, says her editor.")
    parts = (front, *(Part(kind="unit", text=text) for text in POEMS))
    home.library.add(Book(title="Harbour Songs", author="Ada Vale", unit_kind="poem", parts=parts), "", year=1901)
    other = Book(title="Rain", author="Rabindranath Thakur", parts=(Part(kind="unit", text="A storm of rain."),))
    home.library.add(other, "")
    return home


def found(home, words):
    return [(hit.unit, [text for text, is_match in hit.pieces if is_match]) for hit in search(home.index, words).hits]


@pytest.mark.parametrize(
    ("words", "hits"),
    [
        ("CAFE storm", [(2, ["Storms", "café"])]),
        ("“HARBOUR wall”", [(1, ["harbour wall"]), (None, ["harbour wall"])]),
        ('"wall and i', [(1, ["wall,\nand I"])]),
        ("summer's", [(2, ["summer's"])]),
        ("walking", [(1, ["walked"])]),
        ("সোনা*", [(3, ["সোনার"])]),
        ("প\u09dcে", [(3, ["পড়ে"])]),
        ("কণ", []),
        ('"wall harbour"', []),
        ("title:x OR (NEAR ^2 [a TO b]) \\", None),
    ],
)
def test_a_search_finds_phrases_and_inflections_in_any_script(stored, words, hits):
    assert found(stored, words) == hits or (hits is None and search(stored.index, words).partial)


def test_some_of_the_words_are_offered_only_when_no_passage_has_all(stored):
    assert not search(stored.index, "lamp rain").partial
    assert (search(stored.index, "café zebra").partial, found(stored, "café zebra")) == (True, [(2, ["café"])])


def test_pages_of_hits_cover_every_passage_once(stored):
    index = stored.index
    whole = search(index, "storm", limit=100)
    paged = [hit for at in range(0, whole.total, 3) for hit in search(index, "storm", limit=3, offset=at).hits]
    assert (paged, len(paged), whole.more) == (whole.hits, whole.total, False)


@pytest.mark.parametrize("words", ["", " ?! ", "a*", "word " * 300])
def test_a_search_that_cannot_be_made_says_why(stored, words):
    with pytest.raises(InputError):
        search(stored.index, words)


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        ((), {"Harbour Songs", "Rain"}),
        (("--work", "rain"), {"Rain"}),
        (("--author", "vale"), {"Harbour Songs"}),
        (("--author", "রবীন্দ্রনাথ"), {"Rain"}),
        (("--author", "tagore"), {"Rain"}),
        (("--from", "1900", "--to", "1901"), {"Harbour Songs"}),
        (("--from", "1902"), set()),
    ],
)
def test_the_command_searches_by_work_author_and_date(stored, capsys, monkeypatch, options, titles):
    monkeypatch.setenv("BHASHYA_HOME", str(stored.folder))
    hits = command(capsys, "library", "search", "storm", "rain", *options, "--json").json
    assert {hit["title"] for hit in hits} == titles
    assert all(stored.library.section(h["section"]).text[h["start"] : h["end"]] == h["quote"] for h in hits)


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_the_index_follows_the_library_and_is_only_a_cache(home, harm):
    stored = Home(Settings(home=home))
    assert check(stored.index, "a lamp by the door").status == "missing"
    work = stored.library.add(Book(title="A", parts=(Part(kind="unit", text="I set a lamp by the door."),)), "")
    assert stored.index.missing() == [work]
    assert found(stored, "lamp") == [(1, ["lamp"])]
    if harm == "deleted":
        shutil.rmtree(home / "cache")
    else:
        next(home.glob("cache/*/meta.json")).write_text("{")
    assert check(stored.index, "a lamp by the door").status == "exact"
    stored.library.remove(work.id, keep_text=True)
    assert (found(stored, "lamp"), check(stored.index, "a lamp by the door").status) == ([], "missing")


@pytest.mark.parametrize(
    ("quote", "omitted"),
    [
        ("harbour wall, / and I ask", ()),
        ("for rain. // my lamp", None),
        ("for rain. // My lamp", ()),
        ("[t]he storm comes", ()),
        ("… comes down […] for rain …", ("on the harbour wall, and I ask the storm",)),
        ("for rain. . . . I walked", (". My lamp is out;",)),
        ("and [she] ask[s] the storm", ("I ask",)),
        ("lamp is out; I walk[s] all night", ("walked",)),
        ("lamp is out; I swim[s] all night", None),
        ("comes down [hard] on the harbour", ()),
        ("The storm comes [and] My lamp is out", None),
        ("for rain … The storm comes", None),
        ("ask the storm … The summer's end", None),
        ("I can’t cross it... not yet", ()),
        ("not yet. [They go out.] The summer", ()),
        ("not yet. [We go out.] The summer", None),
        ("not yet. [We go out.]", None),
        ("I can", None),
        ("[anything] …", None),
        ("The storm comes [o]n the harbour", None),
        ("My lamp is [n]ight", None),
        ("and I ask[s] for rain", None),
        ("My lamb[s] is out", None),
        ("for rain. My lamb[s]", None),
        ("stork[s] comes down", None),
        ("walk[s] is out; I walked", None),
        ("I walking[] all night", ("walked",)),
        ("My [c]lamp is out", ("lamp",)),
        ("[The poet]’s lamp is out", ()),
        ("harbour wall, … storm [begs] rain", (", and I ask the", "for")),
        ("comes down … the storm[s] for rain", ("on the harbour wall, and I ask", "storm")),
    ],
)
def test_only_marked_changes_are_exact(stored, quote, omitted):
    match = check(stored.index, quote)
    assert (match.omitted if match.status == "exact" else None) == omitted


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("The storm falls down on the harbour wall", "The storm <falls >[comes ]down on the harbour wall"),
        ("HARBOUR wall, and I", "<HARBOUR >[harbour ]wall, and I"),
        ("[M]y lamp is dark; I walked", "[M]y lamp is <dark>[out]; I walked"),
        ("I ask the storm for snow", "I ask the storm for <snow>[rain]"),
        ("My lamp is out I walked", "My lamp is out[; ]I walked"),
        (
            "the storm comes on the harbour … ask the gale for rain",
            "The storm comes [down ]on the harbour … ask the <gale >[storm ]for rain",
        ),
        ("কোণে পড়ে রহে দীনহীন মন", "কোণে পড়ে <রহে >[থাকে ]দীনহীন মন"),
    ],
)
def test_an_altered_quotation_is_shown_against_its_passage(stored, quote, shown):
    match, forms = check(stored.index, quote), {"same": "{}", "yours": "<{}>", "text": "[{}]"}
    assert (match.status, "".join(forms[kind].format(words) for kind, words in match.diff)) == ("altered", shown)


def test_the_wording_to_copy_keeps_a_word_that_was_recased(stored):
    assert check(stored.index, "[t]he storm comes down on the harbour gate").excerpt.quote.startswith("The storm")


def test_an_invention_is_missing_and_an_editors_words_are_not_the_authors(stored):
    assert check(stored.index, "the iron lantern of the forgotten harbour") == ("missing", None, (), (), False, False)
    own, editors = (check(stored.index, quote) for quote in ("the harbour wall", "says her editor"))
    assert (own.excerpt.citation, own.apparatus, own.elsewhere) == ("Harbour Songs, poem 1, line 1", False, True)
    assert editors.apparatus
    assert "poem" not in editors.excerpt.citation


def test_a_work_that_another_window_removes_is_not_indexed_as_empty(home):
    ours, theirs = Home(Settings(home=home)), Home(Settings(home=home))
    book = Book(title="A", parts=(Part(kind="unit", text="I set a lamp by the door."),))
    work = theirs.library.add(book, "")
    index = ours.index
    theirs.library.remove(work.id, keep_text=False)
    with pytest.raises(InputError):
        index.add(work)
    theirs.library.add(book, "")
    assert found(ours, "lamp") == [(1, ["lamp"])]


def test_a_number_is_quoted_whole_and_a_ligature_is_its_letters(home):
    stored = Home(Settings(home=home))
    stored.library.add(Book(title="A", parts=(Part(kind="unit", text="We find 1,000,000 in 3.5 days, or 7."),)), "")
    quotes = {"ﬁnd 1,000,000": True, "3.5 days, or 7": True, "We find 1,000": False, "5 days": False, "in 3": False}
    assert {quote: check(stored.index, quote).status == "exact" for quote in quotes} == quotes


def test_any_stretch_of_a_long_unit_is_exact(stored):
    index, words = stored.index, POEMS[3].split()
    for start in range(0, len(words) - 40, 7):
        assert check(index, " ".join(words[start : start + 3 + start % 37])).status == "exact"


def test_a_thousand_seeded_quotations(home, corpus):
    stored = Home(Settings(home=home))
    for path in sorted(corpus.glob("tagore-en/[67]*.txt")):
        stored.library.add(real_book(path), path.stem)
    units = [unit for work in stored.library.works() for unit in stored.library.units(work.id)]
    passed, flagged, astray = misquoting.outcomes(stored.index, misquoting.trials(units, 1000, seed=7))
    assert (passed, flagged) == ([], [])
    assert len(astray) <= 5
