"""A loopback server that speaks Tavily's wire format to the real client.

with SearchServer(lambda query: [result("https://example.org/a", "Some text.")]) as server:
    search(Settings(**server.fields), "a query", 5)
"""

import json
from contextlib import suppress
from dataclasses import dataclass

from bhashya.settings import variable
from tests.servers import Handler, ModelServer

KEY = "tvly-test-0123456789"


@dataclass(frozen=True)
class Fault:
    """Bytes are sent as a web page, any other body as JSON."""

    status: int = 200
    body: object = None
    headers: dict | None = None
    stall: str = ""


def result(url, text, title="A page", snippet=None, **more):
    return {"url": url, "title": title, "content": snippet or text[:300], "raw_content": text, "score": 0.9} | more


def error(status, message="The request failed."):
    """401 is a wrong key, 429 pace, 432 the plan's limit and 433 the pay-as-you-go limit."""
    return Fault(status, {"detail": {"error": message}})


def hung():
    return Fault(stall="hang")


def dripping():
    """A byte at a time, each too soon for a read to time out."""
    return Fault(stall="drip")


class _Search(Handler):
    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        try:
            reply = self._reply(owner, body)
        except Exception as problem:
            owner.errors.append(problem)
            return
        with suppress(ConnectionError):
            if reply.stall == "hang":
                owner.stopping.wait()
            elif reply.stall == "drip":
                self._send(200, b"", {"content-length": 10**6})
                while not owner.stopping.wait(0.02):
                    self.wfile.write(b" ")
            else:
                self._send(reply.status, reply.body, reply.headers or {})

    def _reply(self, owner, body):
        query = body["query"]
        owner.requests.append(body)
        owner.queries.append(query)
        if self.path != "/search":
            return error(404, "Not found.")
        if self.headers["authorization"] != f"Bearer {KEY}":
            return error(401, "Unauthorized: missing or invalid API key.")
        if len(query) > 400:
            return error(400, "Query is too long. Max query length is 400 characters.")
        found = owner.answer(query)
        if isinstance(found, Fault):
            return found
        withheld = {} if body.get("include_raw_content") else {"raw_content": None}
        results = [each | withheld for each in found[: body.get("max_results", 5)]]
        return Fault(200, {"query": query, "answer": None, "images": [], "results": results, "response_time": 0.1})


class SearchServer(ModelServer):
    """`answer(query)` returns a list of results, or a Fault."""

    def __enter__(self):
        super().__enter__()
        self._http.RequestHandlerClass = _Search
        self.queries = []
        self.fields = {"tavily_api_key": KEY, "tavily_url": self.url}
        return self

    def env(self):
        return {variable(field): value for field, value in self.fields.items()}
