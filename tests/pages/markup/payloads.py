"""Text that a page or a spreadsheet would act on. Each field's is tagged, so that a leak names its field."""

import re
import socket
from contextlib import suppress


class Bait:
    """The loopback port that every payload points at. Nothing may connect to it."""

    def __enter__(self):
        self._socket = socket.create_server(("127.0.0.1", 0), backlog=128)
        self._socket.setblocking(False)
        self.host = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self.planted = {}
        return self

    def __exit__(self, *exception):
        self._socket.close()

    def connections(self):
        found = 0
        with suppress(BlockingIOError):
            while True:
                self._socket.accept()[0].close()
                found += 1
        return found

    def __call__(self, field):
        """It fits in 200 characters, and its start survives where only an opening is shown."""
        at = f"//{self.host}/zq{field}"
        return self._plant(field, f"'\"><u>zq</u> $x$ <img src={at}> ![]({at}) [a]({at}) http:{at} {_DIRECTIVES}")

    def prose(self, field):
        """For words that are checked, where a quotation mark or a whole address would be refused."""
        at = f"zq{field}"
        return self._plant(field, f"<u>zq</u> $x$ <img src={at}> ![]({at}) [a]({at}) {_DIRECTIVES}")

    def file(self, field):
        return self._plant(field, f"<u>zq<img src=zq{field}> $x$ ![](zq{field}) {_DIRECTIVES}")

    def word(self, field):
        """It fits in 60 characters."""
        return self._plant(field, "<u>zq</u> $x$ :red[x] ![](zq)")

    def address(self, field):
        """A source's own address is the one thing that may become a link."""
        return f"http://{self.host}/cited/'\"><u>zq</u>$x$![](zq{field})"

    def _plant(self, field, rest):
        self.planted[field] = f"=zq{field} {rest}"
        return self.planted[field]

    def unseen(self, text):
        """The fields whose payload is not in this text, whole and unchanged."""
        text = re.sub(r"\s", "", text).lower()
        return sorted(field for field, payload in self.planted.items() if payload.replace(" ", "") not in text)


_DIRECTIVES = ":red[zq] :cactus: **zq!**"
