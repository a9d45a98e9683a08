"""The package as users install it: in a new environment, away from the checkout."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.fake_reader import honest
from tests.fake_researcher import researcher
from tests.search_server import SearchServer, result
from tests.servers import ModelServer

pytestmark = pytest.mark.install
expect = pytest.importorskip("playwright.sync_api").expect

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("TEST_PYTHON", sys.executable)
QUESTION = "Who founded the Brahmo Samaj?"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("installed")
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)
        source = next((tmp_path / "dist").glob("*.whl"))
    run(PYTHON, "-m", "venv", tmp_path / "env")
    run(tmp_path / "env/bin/pip", "install", "--no-compile", source)
    return tmp_path / "env/bin/bhashya"


def test_commands_and_workbench_run(installed, workbench, page, monkeypatch):
    work = json.loads(run(installed, "library", "get", "sample", "--json"))[0]["work"]
    dossier = json.loads(run(installed, "read", work, "1", "--json"))
    assert dossier["observations"]
    assert dossier["facts"]

    page.goto(f"{workbench([installed, '--no-browser', '--port']).url}/?run={dossier['run']}")
    expect(page.get_by_role("heading", name="Dossier")).to_be_visible(timeout=90_000)  # nothing is compiled yet
    font = page.request.get(page.url.partition("/?")[0] + "/app/static/noto-serif-bengali.woff2")
    assert font.body().startswith(b"wOF2")

    for provider in ("groq", "gemini", "openai"):
        with ModelServer(honest) as server, monkeypatch.context() as patch:
            for name, value in server.env(provider).items():
                patch.setenv(name, value)
            assert json.loads(run(installed, "read", work, "1", "--json"))["exit_reason"] == "quality_gate"


def test_research_the_api_and_a_backup_run(installed, monkeypatch, tmp_path):
    run(installed, "library", "get", "sample")
    with running(installed, "serve", "--port", "0") as server:
        address = re.search(r"http://[\d.:]+", server.stderr.readline())[0]
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
            assert "Rammohun Roy" in client.post("/research", json={"question": QUESTION}).json()["report"]
            assert client.get("/docs").is_success

    found = [result("https://example.org/samaj", "Rammohun Roy founded the Brahmo Samaj in Calcutta.")]
    with ModelServer(researcher) as model, SearchServer(lambda _: found) as web, monkeypatch.context() as patch:
        for name, value in (model.env("openai") | web.env()).items():
            patch.setenv(name, value)
        answer = json.loads(run(installed, "ask", QUESTION, "--source", "web", "--mode", "graph", "--json"))
    assert {citation["kind"] for citation in answer["citations"]} == {"web"}

    run(installed, "backup", "all.bhashya")
    monkeypatch.setenv("BHASHYA_HOME", str(tmp_path / "restored"))
    assert json.loads(run(installed, "restore", "all.bhashya", "--json"))["runs"] == 2
    run(installed, "runs", "export", answer["run"], "--format", "docx", "--out", "answer.docx")
    run(installed, "doctor")


@pytest.mark.postgres
def test_a_worker_reads(installed, postgres):
    run(installed, "library", "get", "sample")
    with running(installed, "worker") as worker:
        assert any("Ready" in line for line in worker.stderr)
        assert json.loads(run(installed, "read", "Puja", "1", "--json"))["status"] == "done"
