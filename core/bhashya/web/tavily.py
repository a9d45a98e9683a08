"""Searches the web through Tavily."""

import json
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from bhashya.errors import InputError, ServiceError
from bhashya.models.hygiene import could_be_a_word, masked, one_line, quieten_clients, secrets_of
from bhashya.models.provider import is_loopback
from bhashya.records.research import Page
from bhashya.settings import Settings
from bhashya.web.pages import Result, page_of, shortened

LONGEST_QUERY = 400
MOST_PAGES = 5

# By status, since the client's error classes mislead: its UsageLimitExceededError is only about pace.
_CAUSES = {
    401: "did not accept the key, so check TAVILY_API_KEY",
    429: "is getting searches too fast, so try again in a minute",
    432: "has reached the limit of your plan or key, so raise it or wait for the next month",
    433: "has reached your pay-as-you-go limit, so raise it in your Tavily account",
}
_NOT_RESULTS = "sent something other than search results, so check BHASHYA_TAVILY_URL"


def require_key(settings: Settings) -> str:
    """Given no key the client would still send the query."""
    key = settings.tavily_api_key.get_secret_value().strip() if settings.tavily_api_key else ""
    if not key:
        raise InputError("Searching the web needs a Tavily key: set TAVILY_API_KEY.")
    if not (key.isascii() and key.isprintable()):
        raise InputError("TAVILY_API_KEY has a character that no key has, so copy it again.")
    return key


def search(settings: Settings, query: str, seconds: float) -> list[Page]:
    """The best pages first. `seconds` bounds the whole search, however slowly the reply arrives."""
    key = require_key(settings)
    query = shortened(" ".join(query.split()), LONGEST_QUERY)
    if not query:
        return []
    responses: list[Any] = []
    outcome: Future[list[Result]] = Future()

    def work() -> None:
        try:
            outcome.set_result(_ask(settings.tavily_url, key, query, seconds, responses))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, name="tavily", daemon=True).start()
    try:
        results = outcome.result(seconds)
    except Exception as error:
        status = responses[-1].status_code if responses else None
        cause = cause_of(error, status, secrets_of(key, settings.tavily_url), seconds)
        for response in responses:
            with suppress(OSError, RuntimeError, ValueError):  # It may have ended already.
                response.raw.shutdown()
        raise ServiceError(f"Tavily {cause}.") from None
    pages: dict[str, Page] = {}
    for page in filter(None, map(page_of, results[:MOST_PAGES])):
        pages.setdefault(page.url, page)
    return list(pages.values())


def _ask(url: str, key: str, query: str, seconds: float, responses: list[Any]) -> list[Result]:
    from tavily import TavilyClient  # slow to import

    quieten_clients()
    # A client to each search, as threads cannot safely share a session.
    with TavilyClient(api_key=key, api_base_url=url.rstrip("/")) as client:
        client.session.max_redirects = 0
        client.session.trust_env = not is_loopback(urlsplit(url).hostname or "")
        client.session.hooks["response"].append(lambda response, **_: responses.append(response))
        client.search(query, search_depth="basic", max_results=MOST_PAGES, include_raw_content="text", timeout=seconds)
    # The client would pass off any JSON object as a search that found nothing.
    found = json.dumps(responses[-1].json()["results"])
    secrets = [secret for secret in secrets_of(key, url) if not could_be_a_word(secret)]
    return TypeAdapter(list[Result]).validate_python(json.loads(masked(found, secrets)))


def cause_of(error: Exception, status: int | None, secrets: list[str], seconds: float) -> str:
    kind = type(error).__name__
    if "Timeout" in kind or "timed out" in str(error):
        return f"did not answer within {round(seconds, 1):g} seconds, so try again"
    if status is None:
        return "could not be reached, so check the connection and BHASHYA_TAVILY_URL"
    if status in _CAUSES:
        return _CAUSES[status]
    if status >= 500:
        return f"answered HTTP {status}, so try again later"
    if status in (400, 403):
        detail = one_line(str(error), secrets).partition(". ")[0].rstrip(".")
        return f"refused the search ({detail or f'HTTP {status}'})"
    if status != 200:
        return f"answered HTTP {status}, so check BHASHYA_TAVILY_URL"
    return "broke off its reply, so try again" if kind == "ChunkedEncodingError" else _NOT_RESULTS
