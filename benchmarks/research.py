"""Times answers with every model call and web search held to one latency.

python -m benchmarks.research [SECONDS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.measure import HEAD, peer, row
from bhashya.reading.wording import count

servers, searching, inquiries, fake = (
    import_module(f"tests.{name}") for name in ("servers", "search_server", "inquiries", "fake_researcher")
)
_TRIES = 3


def slowly(answer: Callable[[Any], Any], seconds: float) -> Callable[[Any], Any]:
    def slow(request: Any) -> Any:
        time.sleep(seconds)
        return answer(request)

    return slow


def main(latency: float) -> None:
    model = inquiries.scripted(Searches=fake.plan("Who led the Lantern Society?", follows=["Who was her son?"]))
    pages = [
        searching.result(f"https://example.org/{n}", t, title) for n, (title, t) in enumerate(inquiries.TEXTS.items())
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.ModelServer(slowly(model, latency)) as server,
        searching.SearchServer(slowly(lambda _: pages, latency)) as web,
    ):
        settings = server.settings(Path(folder), "groq", **web.fields)
        home = inquiries.stocked(settings)
        inquiries.asked(home, settings, inquiries.TWO_STEPS, source="both")  # it pays for imports and the index
        print(HEAD)
        for source in ("library", "web"):
            single = ""
            for name, question in (("simple", inquiries.SIMPLE), ("two steps", inquiries.TWO_STEPS)):
                times = []
                for _ in range(_TRIES):
                    began = time.perf_counter()
                    reading, result = inquiries.asked(home, settings, question, source=source, fresh=True)
                    times.append(time.perf_counter() - began)
                    if result["kind"] != "answer":
                        sys.exit(f"There was no answer: {result['error'] or result['answer']}")
                calls = f"{count(reading.model_calls, 'call')}, {inquiries.calls_in_sequence(reading)} in sequence"
                row(f"Research at {latency:g} s a call, {source}, {name}: {calls}", times, single)
                single = peer("a simple question's single pass", times)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
