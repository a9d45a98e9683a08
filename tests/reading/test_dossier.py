"""The built-in reader's dossiers, through real runs."""

from functools import cache

import pytest
import regex

from bhashya.home import Home
from bhashya.runs.reading import Reading
from bhashya.runs.runner import start
from bhashya.settings import Settings
from bhashya.texts.files import book_from_bytes
from bhashya.texts.plain import decode, parse_book
from bhashya.texts.sample import sample_books
from tests import readings
from tests.real_books import real_book

NOVEL = "The Home and the World"
TAGORE = "Rabindranath Tagore"

STRANGERS_POEM = """\
My heart, the gardener of Bengal, has sown its last row.
Kalpana sang Ekla Chalo Re in the Swadeshi year.
Send the rain and the wind, my darling.
My lilies are sweet, my darling.
Take away these chains, my darling.
"""


class Desk:
    """A home with some books, which reads each unit once."""

    def __init__(self, folder, books):
        self.settings = Settings(home=folder)
        self.home = Home(self.settings)
        for book in books:
            self.home.library.add(book, "book")
        self.read = cache(self._read)

    def add(self, text, title, author, year=None):
        self.home.library.add(parse_book(text), title, title, author, year)

    def _read(self, work, number, question=""):
        started = start(self.home, self.settings, work, number, question, built_in=True)
        started.thread.join()
        reading = Reading.load(self.home, started.run)
        assert reading.outcome == "dossier", reading.run.error
        return reading.state


@pytest.fixture(scope="module")
def books(corpus, tmp_path_factory):
    files = [corpus / "tagore-en" / name for name in ("7164.txt", "7166-8.txt", "6686.txt", "6524-8.txt")]
    return Desk(tmp_path_factory.mktemp("books"), [parse_book(decode(f.read_bytes(), f.name)) for f in files])


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("own"), sample_books())
    desk.add(STRANGERS_POEM, "The Gardener", "Ida Nobody", 1920)
    desk.add("Send the storm to my door.\nI dread the rain.\n", "A Test Song", TAGORE, 1910)
    return desk


def under(state, heading):
    return [claim.text for claim in state.claims if claim.heading == heading]


def compared(state, motif):
    return [o.excerpts[0] for o in state.observations if o.comparison and o.motif == motif]


def facts(state):
    """In the dossier's order."""
    placed = {p.id: p.fact for p in state.facts}
    return [placed[claim.cites[0]] for claim in state.claims if claim.cites[0] in placed]


def leading(state):
    return next(iter(state.frames[0].motifs))


def test_a_storm_that_is_asked_for(books):
    state = books.read("Gitanjali", 39)
    assert under(state, "Form")[0].startswith("Five sentences open with “When”")
    assert under(state, "Motifs")[0].startswith("The speaker asks for “thy thunder” and “thy light”: “come with")
    storms = compared(state, "storm")
    assert any(e.unit == 40 and e.quote.startswith("Send thy angry storm") for e in storms)
    assert sum(e.title == NOVEL for e in storms) == 2
    assert [e.unit for e in compared(state, "dust") if "healthful" in e.quote] == [8]
    assert not any("shut up" in e.quote for o in state.observations if o.motif == "petition" for e in o.excerpts)
    questions = " ".join(c.question for c in state.open_contradictions)
    assert "there it is Sandip" in questions
    assert regex.search(
        "Here the word “blinds” shows “dust” doing harm, but .* “dust” is called “healthful”", questions
    )


def test_facts_come_in_the_order_of_a_story(books):
    relations = [fact.relation for fact in facts(books.read("Gitanjali", 39)) if not fact.view_of]
    wanted = ["COMPOSED", "TOOK_PART_IN", "WITHDREW_FROM", "DEPICTS", "RAISED_IN", "FOUNDED"]
    assert [relation for relation in relations if relation in wanted] == wanted
    assert relations[0] == "COMPOSED"
    assert "PROMOTED" not in relations


def test_facts_vary_with_the_poem(books):
    shown = {n: [fact.id for fact in facts(books.read("Gitanjali", n))] for n in (2, 35, 39, 91)}
    assert set(shown[35][:2]).isdisjoint(shown[39][:2])
    assert "LOST" in {fact.relation for fact in facts(books.read("Gitanjali", 91))}
    assert {"LOST", "RAISED_IN"}.isdisjoint(fact.relation for fact in facts(books.read("Gitanjali", 2)))


def test_a_delayed_petition_is_no_dark_poem(books):
    state = books.read("Gitanjali", 35)
    form = " ".join(under(state, "Form"))
    assert "Seven clauses open with “Where” and delay one petition" in form
    assert "only “my country”" in form
    assert leading(state) == "country"
    assert all(o.valence == "unmarked" for o in state.observations if o.motif in ("fear", "death"))


def test_the_first_word_can_lead(books):
    assert leading(books.read("Gitanjali", 86)) == "death"


def test_two_voices_and_no_politics(books):
    state = books.read("The Gardener", 6)
    assert regex.search("cries.*whispers", under(state, "Form")[0])
    assert "The word “cage” comes nine times." in under(state, "Motifs")
    assert {o.valence for o in state.observations if o.motif == "bird" and not o.comparison} == {"unmarked"}
    assert not any("Swadeshi" in fact.claim for fact in facts(state))


def test_an_epigram_stands_beside_its_book(books):
    state = books.read("Stray Birds", 151)
    stances = {o.motif: o.stance for o in state.observations if o.stance and not o.comparison}
    assert stances == {"wind": "preferred", "storm": "negated"}
    assert [e.title for e in compared(state, "storm")] == ["Stray Birds"] * 3
    assert all("in a book published 1916" in text for text in under(state, "Storm elsewhere"))


def test_a_chapter(books):
    state = books.read(NOVEL, 1)
    assert under(state, "Form")[0].startswith("Bimala narrates")
    first, second, *_ = motifs = under(state, "Motifs")
    assert regex.search("His love .* flood", first)
    assert regex.search("new epoch .* flood", second)
    assert not any(" times" in text or "twice" in text or "narrating" in text for text in motifs)
    assert any(f"when {NOVEL} was published: 1915 or 1916" in c.question for c in state.contradictions)


def test_every_quotation_is_exact(books):
    library = books.home.library
    units = [("Gitanjali", n) for n in range(2, 103, 6)] + [("The Gardener", n) for n in range(6, 85, 12)]
    for work, number in [*units, *(("Stray Birds", n) for n in (1, 23, 136, 151)), (NOVEL, 1), (NOVEL, 6)]:
        state = books.read(work, number)
        observations = {o.id: o for o in state.observations}
        sentences = [(part.text, part.cites) for part in state.claims]
        sentences += [(side.text, side.cites) for c in state.contradictions for side in (c.a, c.b)]
        for text, cites in (pair for pair in sentences if pair[1][0] in observations):
            excerpts = [e for cited in cites for e in observations[cited].excerpts]
            source = library.section(excerpts[0].span.section).text
            assert all(source[e.span.start : e.span.end] == e.quote for e in excerpts)
            for words in regex.findall("“(.*?)”", text):
                assert _plain(words) in _plain(source), (work, number, text)


def _plain(text):
    return " ".join(regex.sub('["“”‘’]', "'", text.replace(" / ", " ")).lower().split())


def test_an_unknown_author_gets_observations_and_no_facts_about_another(own):
    state = own.read("The Gardener", 1)
    motifs = " ".join(under(state, "Motifs"))
    assert "The speaker asks for “the rain” and “the wind”" in motifs
    assert "The speaker would do away with “these chains”" in motifs
    assert "darling" not in state.frames[0].motifs
    assert "“My heart”" not in " ".join(under(state, "Form"))
    assert not any("Tagore" in fact.claim for fact in facts(state))
    assert not any(o.comparison for o in state.observations)


def test_a_question_about_a_later_event_is_settled_by_the_date(own):
    state = own.read("A Test Song", 1, "Is this a response to the Amritsar massacre?")
    (anachronism,) = [c for c in state.contradictions if c.kind == "anachronism"]
    assert "1919" in anachronism.b.text
    assert anachronism.resolution.stands == "b"


@pytest.mark.parametrize(
    ("books", "question"),
    [
        (
            [["The cruel rain is over. Later came the kindly rain."]],
            "First “rain” is called “cruel”, but later in the same text “rain” is called “kindly”.",
        ),
        (
            [["What a cursed sleep it was.", "Mine was a precious sleep."]],
            "Here “sleep” is called “cursed”, but in Book 0, poem 2, para. 1, “sleep” is called “precious”.",
        ),
        ([["Send thy thunder."], ["The storm destroyed the barn."]], "Here the speaker asks for “thy thunder”, but in"),
        ([["What a cursed sleep it was."], ["Mine was a precious sleep."]], None),
        ([["What a cursed sleep it was.", "Mine was a precious sleep.", *(f"Sleep {n}." for n in range(12))]], None),
        ([["The breeze is sweet.", "The wind blows out the candle."]], None),
        ([["We raised the dust.", "Dust blinds the eye.", "I love the dust."]], None),
    ],
)
def test_a_contrast_is_put_only_if_it_wants_explaining(home, books, question):
    desk = Desk(home, [])
    for number, poems in enumerate(books):
        text = "".join(f"# Poem {n}\n\n{poem}\n\n" for n, poem in enumerate(poems, 1))
        desk.home.library.add(book_from_bytes(text.encode(), "book.md"), "book", f"Book {number}", "Ida Nobody")
    asked = [c.question for c in desk.read("Book 0", 1).open_contradictions]
    assert [text[: len(question or "")] for text in asked] == [question] * bool(question)


def test_words_that_come_equally_often_share_a_sentence(home):
    desk = Desk(home, [])
    desk.add("A moth, a bell.\nThe moth is by the bell.\nThe gate is shut.\n", "Moths", "Ida Nobody")
    assert under(desk.read("Moths", 1), "Motifs") == [
        "The words “moth” and “bell” each come twice.",
        "The text also names “gate”.",
    ]


def test_samples_are_compared_only_with_each_other(own):
    samples = [work for work in own.home.library.works() if work.sample]
    states = [own.read(work.id, n) for work in samples for n in range(1, work.units + 1)]
    works = {o.excerpts[0].work for state in states for o in state.observations if o.comparison}
    assert set() < works <= {work.id for work in samples}
    assert not any(o.comparison for o in own.read("A Test Song", 1).observations)


def test_an_observation_over_several_lines_is_cited_by_its_range(home):
    text = b"When the well is dry, come.\nWhen the lamp is out, come.\nWhen the road is long, come.\nI wait.\n"
    reading = readings.finish(*readings.begin(Settings(home=home), text))
    anaphora = next(o for o in reading.state.observations if o.motif == "anaphora")
    assert anaphora.citation == "text, line 1 to line 3"


def test_a_larger_library_does_not_crowd_out_the_neighbour_or_the_same_word(home, corpus):
    stored = Home(Settings(home=home))
    for name in ("7164.txt", "7166-8.txt", "6842-0.txt", "23136-0.txt", "24607.txt"):
        stored.library.add(real_book(corpus / "tagore-en" / name), name)
    state = readings.finish(stored, start(stored, Settings(home=home), "Gitanjali", 39)).state
    assert any("Send thy angry storm" in o.reading for o in state.observations)
    assert any("healthful dust" in c.b.text for c in state.contradictions)
