"""A survey's links to the Atlas."""

from bhashya.atlas.surveyed import address_of
from bhashya.counting.census import Census
from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.runs import asking
from bhashya.settings import load_settings
from tests.atlas.shelves import add, prose
from tests.atlas.test_page import opened
from tests.pages.test_pages import shown
from tests.readings import finish


def test_each_link_keeps_the_books_that_its_entry_counted(home):
    stored = Home(load_settings())
    early, late, other = (
        add(stored, title, f"{prose(year)} The storm came. A storm went.", author=author, year=year).id
        for title, author, year in [
            ("Reeds", "Ada Vale", 1901),
            ("Weirs", "Ada Vale", 1921),
            ("Kilns", "Bo Lind", 1902),
        ]
    )

    def links(where, *within):
        question = f"How often does the storm recur {where}?"
        reading = finish(stored, asking.ask(stored, load_settings(), question, Research(works=within)))
        found = [address_of(Census(stored), reading, theme.label) for theme in reading.state.observations]
        assert {link.pop("motif") for link in found} == {"storm"}
        return found

    assert links("in the library")[0] == {}
    assert links("in Ada Vale's books") == [{"author": "Ada Vale"}, {"work": early}, {"work": late}]
    assert links("in Weirs") == links("in these books", late) == [{"work": late}]
    both = " ".join(sorted([early, other]))
    assert links("in books before 1910") == [{"work": both}, {"work": early}, {"author": "Bo Lind"}]


def test_the_page_opens_a_theme_or_says_why_not(home):
    stored = Home(load_settings())
    work = add(stored, "Reeds", "The storm came. A storm went.", author="Ada Vale")
    add(stored, "Kilns", "One more storm blew.", author="Bo Lind")
    run = finish(
        stored, asking.ask(stored, load_settings(), "How often does the storm recur in Reeds?", Research())
    ).run
    assert "2 uses" in shown(opened(survey=run.id, theme="T1"))
    assert "names no theme" in shown(opened(survey=run.id, theme="T9"))
    stored.library.remove(work.id, keep_text=False)
    assert "no longer in the library" in shown(opened(survey=run.id, theme="T1"))
