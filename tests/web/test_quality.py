import pytest

from bhashya.web.quality import UNKNOWN, agreeing, domain_of, kind_of


@pytest.mark.parametrize(
    ("url", "domain", "kind"),
    [
        ("https://BN.Wikipedia.org:443/wiki/x", "wikipedia.org", "encyclopedia"),
        ("https://plato.stanford.edu/", "stanford.edu", "encyclopedia"),
        ("https://www.english.ox.ac.uk/", "ox.ac.uk", "university or library"),
        ("https://culture.gov.in/", "culture.gov.in", "government"),
        ("https://www.jstor.org/stable/1", "jstor.org", "journal or publisher"),
        ("https://www.bbc.co.uk/news", "bbc.co.uk", "news"),
        ("https://blogs.lse.ac.uk/", "lse.ac.uk", "blog or forum"),
        ("https://www.academia.edu/1", "academia.edu", "blog or forum"),
        ("https://books.shop/", "books.shop", "shop"),
        ("https://wikipedia.org.example.com/", "example.com", UNKNOWN),
        ("https://notwikipedia.org/", "notwikipedia.org", UNKNOWN),
        ("https://wikipedia.org@example.com/", "example.com", UNKNOWN),
        ("https://example.com\\@wikipedia.org/", "example.com", UNKNOWN),
        ("https://harvard.edu.com/", "edu.com", UNKNOWN),
        ("https://oxford.ac/", "oxford.ac", UNKNOWN),
        ("http://127.0.0.1:8000/", "127.0.0.1", UNKNOWN),
    ],
)
def test_a_site_is_known_by_its_host(url, domain, kind):
    assert (domain_of(url), kind_of(url)) == (domain, kind)


def test_only_independent_wording_of_the_same_facts_agrees():
    said = "Ada Marlow founded the Harbour Society at Whitby in 1843 and led it until her death."
    reworded = "In 1843 Whitby gained its Harbour Society, whose first head was Ada Marlow."
    found = agreeing(
        {
            "https://en.first.org/": said,
            "https://fr.first.org/": reworded,
            "https://second.org/": reworded,
            "https://copy.org/": f"Read this: {said}",
            "https://other-year.org/": reworded.replace("1843", "1861"),
            "https://unrelated.org/": "Whitby is a town in Yorkshire, known for its abbey.",
        }
    )
    assert found["https://en.first.org/"] == ("second.org",)
    assert found["https://unrelated.org/"] == ()
