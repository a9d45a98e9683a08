"""A real PostgreSQL server on loopback, from the programs on the path."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PASSWORD = "pg-test-secret"
# PostgreSQL refuses to run as root.
_USER = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.name == "posix" and not os.geteuid() else {}


def program(name):
    """Debian keeps the server's programs off the path."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    assert found, f"these tests need PostgreSQL's {name} on PATH"
    return str(found)


class PostgresServer:
    """Its log is in `folder`. Its data is in a temporary folder that the server's user can reach."""

    def __init__(self, folder):
        self.log = Path(folder) / "postgres.log"
        self._process = None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self._root = Path(tempfile.mkdtemp(prefix="bhashya-postgres-"))
        self.data = self._root / "data"
        (password := self._root / "password").write_text(PASSWORD)
        if _USER:
            for path in (self._root, password):
                shutil.chown(path, _USER["user"])
        # A language's collation, as real servers have, so that any reliance on the order of bytes shows.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"]
        access = ["--username=bhashya", "--auth=scram-sha-256", f"--pwfile={password}"]
        assert self._run("initdb", "--no-sync", *locale, *access).wait() == 0, self.log.read_text()
        self.start()
        return self

    def __exit__(self, *exception):
        self._end(signal.SIGQUIT)
        shutil.rmtree(self._root)

    def url(self, database):
        return f"postgresql://bhashya:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def execute(self, sql, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def new_database(self):
        self.execute(f"CREATE DATABASE {(name := f'test_{secrets.token_hex(6)}')}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self):
        """Does nothing if it is running."""
        import psycopg

        # Without fsync, what is committed still outlasts the server's death, though not the machine's.
        options = [f"--port={self.port}", "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off"]
        for _ in range(600):
            if not self._process or self._process.poll() is not None:
                self._process = self._run("postgres", *options, "--max_connections=300")
            with suppress(psycopg.OperationalError):
                self.execute("SELECT 1")
                return
            time.sleep(0.05)
        raise AssertionError(f"PostgreSQL did not start:\n{self.log.read_text()[-2000:]}")

    def stop(self):
        """As an administrator would: open transactions are undone."""
        self._end(signal.SIGINT)

    def kill(self):
        """As a crash would: nothing is tidied, and the next start recovers from the log."""
        self._end(signal.SIGQUIT)

    @contextmanager
    def frozen(self):
        """As a server that is stuck would be: its machine still takes connections and packets."""
        pids = [self._process.pid, *(pid for (pid,) in self.execute("SELECT pid FROM pg_stat_activity"))]

        def send(how):
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, how)

        send(signal.SIGSTOP)
        try:
            yield
        finally:
            send(signal.SIGCONT)

    def _end(self, how):
        self._process.send_signal(how)
        self._process.wait()

    def _run(self, name, *arguments):
        with self.log.open("ab") as log:
            command = [program(name), "-D", str(self.data), *arguments]
            return subprocess.Popen(command, cwd=self._root, stdout=log, stderr=log, **_USER)
