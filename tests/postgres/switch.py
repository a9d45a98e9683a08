"""With TEST_DATABASE=postgres, every home that a test opens keeps its data in a PostgreSQL database of its own."""

import os
from contextlib import contextmanager

import pytest
from pydantic import SecretStr

from bhashya.home import Home
from bhashya.records.base import digest

IS_ON = os.environ.get("TEST_DATABASE") == "postgres"


def without_workers(home):
    """Its runs execute in this process, as a worker's do."""
    home.runs.queue = home.runs.batches.queue = None


class Switch:
    current = None

    def __init__(self, server):
        self._server, self._made = server, set()
        self.paused = False

    @staticmethod
    def _name(folder):
        return f"home_{digest(str(folder))[:16]}"

    def url(self, folder):
        if (name := self._name(folder)) not in self._made:
            self._server.execute(f"CREATE DATABASE {name}")
            self._made.add(name)
        return self._server.url(name)

    def copy(self, source, target):
        self._server.drop_database(self.url(target))
        self._server.execute(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{self._name(source)}'"
        )
        self._server.execute(f"CREATE DATABASE {self._name(target)} TEMPLATE {self._name(source)}")

    def drop(self, folder):
        self._server.drop_database(self._server.url(self._name(folder)))
        self._made.discard(self._name(folder))

    @contextmanager
    def applied(self):
        """Most tests build their own settings, which no variable reaches."""
        original = Home.__init__

        def opened(home, settings, *more, **named):
            given = settings.database_url
            if self.paused or (given and "/home_" not in given.get_secret_value()):
                original(home, settings, *more, **named)
                return
            team = {"database_url": SecretStr(self.url(settings.home)), "local_graph": True}
            original(home, settings.model_copy(update=team), *more, **named)
            without_workers(home)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Home, "__init__", opened)
            patch.setattr(Switch, "current", self)
            yield self
