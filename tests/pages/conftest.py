import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.request import ProxyHandler, build_opener

import pytest

LAUNCH = [sys.executable, "-m", "bhashya", "--no-browser", "--port"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Workbench:
    """A real server on loopback, in a process of its own."""

    def __init__(self, command=LAUNCH, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, str(self.port)]
        self.env = os.environ | {"BHASHYA_GUTENBERG_MIRROR": f"http://127.0.0.1:{free_port()}"} | env

    def __enter__(self):
        self._process = subprocess.Popen(self._command, env=self.env, stdout=subprocess.DEVNULL)
        self.pid = self._process.pid
        for _ in range(1000):
            try:
                build_opener(ProxyHandler({})).open(f"{self.url}/_stcore/health").close()
            except OSError:
                time.sleep(0.03)
            else:
                return self
        self.kill()
        raise AssertionError("the workbench did not start")

    def kill(self):
        self._process.kill()
        self._process.wait()

    def __exit__(self, *exception):
        self.kill()


@pytest.fixture
def workbench():
    with ExitStack() as stack:
        yield lambda *command, **env: stack.enter_context(Workbench(*command, **env))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert path, "the browser tests need Chromium on PATH"
    expect.set_options(timeout=20_000)
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def new_page(browser):
    """Opens pages that may ask no other host for anything, and may raise no script error."""
    faults, contexts = [], []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def open_page():
        contexts.append(browser.new_context(viewport={"width": 1440, "height": 900}))
        contexts[-1].route(lambda url: not url.startswith("http://127.0.0.1:"), refuse)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
