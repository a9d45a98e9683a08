import threading
from contextlib import ExitStack

import httpx
import pytest

from bhashya.api.app import listen, server_for
from bhashya.home import Home
from bhashya.settings import Settings
from bhashya.texts.files import book_from_bytes
from tests.readings import LYRIC


@pytest.fixture
def served(home):
    """Serves a library of one lyric on a real socket, and gives a client."""
    with ExitStack() as stack:

        def serve(settings=None, **fields):
            settings = settings or Settings(home=home, packs="none", **fields)
            Home(settings).library.add(
                book_from_bytes(LYRIC, "harbour.txt").model_copy(update={"title": "Harbour"}), "text"
            )
            listener, server = listen(settings, "127.0.0.1", 0), server_for(settings)
            threading.Thread(target=server.run, args=([listener],), daemon=True).start()
            stack.callback(setattr, server, "should_exit", True)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            serve.server = server
            return stack.enter_context(httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False))

        yield serve
