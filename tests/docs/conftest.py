"""What the manual takes its reader to have: some files, and the services that it names."""

import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.docs.shell import Reader
from tests.fake_reader import honest
from tests.fake_researcher import researcher
from tests.readings import LYRIC
from tests.servers import ModelServer

VERSE = LYRIC.decode()
HISTORY = "In 1904 Ada Vale founded the Weir League at Orm. She led it for two years."


@pytest.fixture
def reader(capsys):
    return Reader(capsys)


@pytest.fixture
def gutenberg(tmp_path, monkeypatch):
    """Invented texts, under the titles that the manual fetches."""
    poems = "\n\n\n".join(f"{number}\n\n{VERSE}" for number in range(1, 41))
    prose = "Mira walked to the harbour wall and watched the storm come in. " * 8
    novel = "\n\n\n".join(f"Chapter {number}\n\n{prose}" for number in ("One", "Two"))
    books = {7164: ("Gitanjali", poems), 6524: ("Stray Birds", VERSE), 7166: ("The Home and the World", novel)}
    for number, (title, text) in books.items():
        start, end = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK {title} ***" for edge in ("START", "END"))
        path = tmp_path / f"mirror/cache/epub/{number}/pg{number}.txt"
        path.parent.mkdir(parents=True)
        path.write_text(f"Title: {title}\nAuthor: Ada Vale\n\n{start}\n\n{text}\n{end}\n")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("BHASHYA_GUTENBERG_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield
        server.shutdown()


@pytest.fixture
def model(monkeypatch):
    def answer(request):
        is_research = (
            request.schema_name in ("Searches", "Draft", "Findings") or "faults" in request.schema["properties"]
        )
        return (researcher if is_research else honest)(request)

    with ModelServer(answer) as server:
        for name, value in server.env("openai").items():
            monkeypatch.setenv(name, value)
        yield


@pytest.fixture
def files():
    import docx
    import openpyxl

    Path("editions").mkdir()
    question = {"_id": "1", "question": "Who founded the Weir League?", "answer": "Ada Vale", "type": "bridge"}
    question |= {"context": [["Weir League", [HISTORY]]], "supporting_facts": [["Weir League", 0]]}
    texts = {
        "poems.txt": VERSE,
        "editions/rain.txt": VERSE.replace("harbour", "garden"),
        "history.txt": HISTORY,
        "hotpotqa.json": json.dumps([question]),
        "wice.jsonl": json.dumps({"claim": "Vale led a league.", "evidence": [HISTORY], "label": "supported"}),
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    essay = docx.Document()
    essay.add_paragraph('The singer begs, "in a stream of compassion, come".')
    essay.save("essay.docx")
    table = openpyxl.Workbook()
    table.active.append(["subject", "relation", "object", "date"])
    table.active.append(["Ada Vale", "founded", "Weir Society", "1904"])
    table.save("facts.xlsx")
