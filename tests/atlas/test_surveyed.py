"""A survey's links to the Atlas."""

from bhashya.atlas.surveyed import addresses
from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.runs import asking
from bhashya.settings import load_settings
from tests.atlas.shelves import add, prose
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
        found = list(addresses(stored, reading.run.plan, reading.state.observations).values())
        assert {link.pop("motif") for link in found} == {"storm"}
        return found

    assert links("in the library")[0] == {}
    assert links("in Ada Vale's books") == [{"author": "Ada Vale"}, {"work": early}, {"work": late}]
    assert links("in Weirs") == links("in these books", late) == [{"work": late}]
    both = " ".join(sorted([early, other]))
    assert links("in books before 1910") == [{"work": both}, {"work": early}, {"author": "Bo Lind"}]
