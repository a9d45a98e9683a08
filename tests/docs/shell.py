"""Follows a page as its reader would. What cannot run here is parsed, and what is unknown fails."""

import gc
import re
import shlex
import subprocess
import sys
import tomllib
from functools import cache
from itertools import groupby
from pathlib import Path

import yaml
from starlette.testclient import TestClient

from bhashya.api.app import create_app
from bhashya.settings import load_settings
from tests.docs.manual import ROOT, blocks, commands, named
from tests.readings import command

STAY_UP = {("bhashya",), ("bhashya", "serve"), ("bhashya", "worker")}
SERVICES = set(yaml.safe_load((ROOT / "compose.yaml").read_text())["services"])
LISTS = {"RUN": ("runs", 0), "BATCH": ("book", 0), "VERDICT": ("audit", -1)}


def statements(text):
    """Each command's words, with the exit code that its comment promises."""
    for line in text.replace("\\\n", " ").splitlines():
        for is_joint, words in groupby(shlex.split(line, comments=True), "&&".__eq__):
            if not is_joint:
                program, *rest = words
                yield [program.removeprefix(".venv/bin/"), *rest], int("# exits with 1" in line)


@cache
def _help(*module):
    found = subprocess.run([sys.executable, "-m", *module, "--help"], cwd=ROOT, capture_output=True, text=True)
    assert found.returncode == 0, found.stderr
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", found.stdout))


def _has_options(module, words):
    assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(words))) <= _help(*module), words


def parse(words):
    path, rest = named(words)
    commands()[path].make_context(path[-1], list(rest))
    assert len(path) > 1 or not rest or rest[0].startswith("-"), f"There is no command {shlex.join(words)}"


def check_other(words):
    """A program that is not ours, or a benchmark: its options, and the files and services that it names."""
    match words:
        case ["pip", "install", *rest]:
            _has_options(("pip", "install"), rest)
            extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
            for word in (word for word in rest if not word.startswith("-")):
                path, _, wanted = word.rstrip("]").partition("[")
                assert (ROOT / path).exists()
                assert set(filter(None, wanted.split(","))) <= extras.keys()
        case ["python" | "python3", "-m", module, *rest]:
            _has_options((module,), rest)
        case ["docker", "compose", "up", "-d", *rest]:
            assert set(rest) <= {"--build", *SERVICES}
        case ["docker", "compose", "stop", *rest]:
            assert set(rest) <= SERVICES
        case ["docker", "compose", "cp", source, target]:
            assert {place.partition(":")[0] for place in (source, target)} & SERVICES
        case ["docker", "compose", "run", "--rm", "workbench", *rest]:
            parse(["bhashya", *rest])
        case ["ruff", "check"] | ["ruff", "format", "--check"] | ["mypy"] | ["lint-imports"]:
            assert f".venv/bin/{' '.join(words)}" in (ROOT / ".ci/run").read_text()
        case _:
            raise AssertionError(f"Nothing checks {shlex.join(words)}")


class Reader:
    def __init__(self, capsys):
        self._capsys, self._printed = capsys, ""

    def follow(self, page):
        for block in blocks(page):
            if block.language == "sh":
                self._printed = "".join(self.run(*statement) for statement in statements(block.text))
            elif block.name == "output":
                for line in block.text.splitlines():
                    assert line in self._printed, f"{line} is not in:\n{self._printed}"
            elif block.name:
                Path(block.name).write_text(block.text, "utf-8")

    def run(self, words, code=0):
        if words[0] == "curl":
            return self._curl(words[1:])
        if words[0] != "bhashya":
            check_other(words)
            return ""
        path, _ = named(words)
        if path in STAY_UP:
            parse(words)
            return ""
        if path == ("bhashya", "restore"):
            gc.collect()  # closes the database, as the end of each earlier command's process would
        result = command(self._capsys, *(self._latest(word) if word in LISTS else word for word in words[1:]))
        assert result.code == code, f"{shlex.join(words)}: {result.err}{result.out}"
        return result.out

    def _latest(self, kind):
        group, place = LISTS[kind]
        return command(self._capsys, group, "list", "--json").json[place][kind.lower()]

    def _curl(self, words):
        """The request goes to the API in this process."""
        address, *rest = (word for word in words if word != "-N")
        host, _, path = address.partition("/")
        path = path.replace("RUN", self._latest("RUN")) if "RUN" in path else path
        with TestClient(create_app(load_settings()), f"http://{host}", client=("127.0.0.1", 1)) as client:
            if rest:
                option, body = rest
                assert option == "--json"
                reply = client.post(f"/{path}", content=body, headers={"content-type": "application/json"})
            else:
                reply = client.get(f"/{path}")
        assert reply.is_success, reply.text
        return reply.text
