from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bhashya.errors import InputError, ServiceError
from bhashya.settings import Settings, load_settings
from bhashya.texts.normal import normalise
from bhashya.web.pages import LONGEST_PAGE, Result, page_of
from bhashya.web.tavily import search
from tests.search_server import KEY, Fault, SearchServer, dripping, error, hung, result

URL = "https://example.org/a"


def searched(reply, seconds=10):
    with SearchServer(lambda query: reply) as server:
        return search(Settings(**server.fields), "a query", seconds)


def test_pages_come_in_the_stored_form():
    raw = "Life\r\nShe was born\nin 1830.\0\n\n\n  She  wrote\u00ad. \ud800"
    first, second = searched(
        [
            result(URL, raw, "A\ntitle", published_date="Tue, 11 Mar 2025 17:00:00 GMT"),
            result(URL, "The same address again."),
            result("javascript:alert(1)", "Not the web."),
            result("https://example.com\\@wikipedia.org/", "In disguise."),
            result("http://example.com", "", snippet="Only a snippet.", raw_content=None, published_date="lately"),
        ]
    )
    assert first.text == "Life\n\nShe was born in 1830.\n\nShe wrote. ?"
    assert (first.title, first.published) == ("A title", "2025-03-11")
    assert (second.text, second.published) == ("Only a snippet.", None)


@settings(max_examples=60)
@given(st.text(st.characters() | st.sampled_from("\n\r\0 aA\ud800")))
def test_any_text_is_stored_as_paragraphs(raw):
    text = page_of(Result(url=URL, raw_content=f"Start{raw}")).text
    assert "\0" not in text
    assert normalise(text) == text
    assert all(part and part == part.strip() and "\n" not in part for part in text.split("\n\n"))


def test_the_cap_keeps_the_snippet():
    snippet = "The lighthouse was lit in 1851."
    (page,) = searched([result(URL, "Some filler here.\n" * 3000 + snippet, snippet=snippet)])
    assert len(page.text) <= LONGEST_PAGE
    assert page.text.endswith(f"\n\n{snippet}")


def test_no_results_are_an_empty_list():
    assert searched([]) == []


def test_a_long_query_is_cut_at_a_word(monkeypatch):
    with SearchServer(lambda query: []) as server:
        for name, value in server.env().items():
            monkeypatch.setenv(name, value)
        search(load_settings(), "monsoons " * 100, 10)
    assert server.queries == [" ".join(["monsoons"] * 44)]


@pytest.mark.parametrize("key", [None, " ", "tvly-“curly”"])
def test_nothing_is_sent_without_a_usable_key(key):
    with SearchServer(lambda query: []) as server, pytest.raises(InputError, match="TAVILY_API_KEY"):
        search(Settings(tavily_url=server.url, tavily_api_key=key), "a query", 10)
    assert server.queries == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (error(400, f"Bad query from {KEY}. See the docs."), "refused the search (Bad query from [key])"),
        (error(401, KEY), "check TAVILY_API_KEY"),
        (error(429), "too fast"),
        (error(432), "your plan"),
        (error(433), "pay-as-you-go"),
        (error(502), "HTTP 502, so try again later"),
        (Fault(307, {}, {"location": "/elsewhere"}), "HTTP 307"),
        (Fault(200, b"<html>Sign in</html>"), "other than search results"),
        (Fault(200, {"status": "ok"}), "other than search results"),
        (Fault(200, []), "other than search results"),
        (Fault(200, {"results": [{"url": 5}]}), "other than search results"),
        (Fault(200, b"{", {"content-length": 50}), "broke off"),
    ],
)
def test_a_failure_names_its_cause(fault, cause):
    with pytest.raises(ServiceError) as raised:
        searched(fault)
    sentence = str(raised.value)
    assert cause in sentence
    assert KEY not in sentence
    assert ". " not in sentence


@pytest.mark.parametrize("fault", [hung(), dripping()])
def test_the_timeout_bounds_the_whole_search(fault):
    with pytest.raises(ServiceError, match=r"within 0\.2 seconds"):
        searched(fault, 0.2)


def test_searches_at_once_keep_their_own_results():
    queries = [f"Query {number}" for number in range(8)]
    with SearchServer(lambda query: [result(URL, query)]) as server, ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda query: search(Settings(**server.fields), query, 10), queries))
    assert [pages[0].text for pages in found] == queries
