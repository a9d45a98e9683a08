"""A connection to Neo4j whose failures are plain sentences."""

import logging
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from neo4j import GraphDatabase, Result
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from bhashya.errors import ServiceError
from bhashya.settings import Settings

_CONNECT_SECONDS = 5
_MOST_CLASHES = 50
# The driver would otherwise print each failure that it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Bolt:
    def __init__(self, settings: Settings) -> None:
        self.name, self._database = f"Neo4j at {settings.neo4j_uri}", settings.neo4j_database
        self._open = threading.local()
        password = settings.neo4j_password
        with self._explained():
            self._driver = GraphDatabase.driver(
                settings.neo4j_uri or "",
                auth=(settings.neo4j_username, password.get_secret_value()) if password else None,
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=2 * _CONNECT_SECONDS,
                # An outage is reported at once, and a connection that a restart has broken is not used.
                max_transaction_retry_time=0,
                liveness_check_timeout=1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )

    def run(self, cypher: str, **parameters: object) -> list[list[Any]]:
        """Within this thread's transaction, if it has one."""
        with self._explained():
            if self.in_transaction:
                rows: list[list[Any]] = self._open.transaction.run(cypher, parameters).values()
                return rows
            return self._driver.execute_query(
                cypher, parameters, database_=self._database, result_transformer_=Result.values
            )

    def define(self, cypher: str) -> None:
        """For an index or a constraint. Despite IF NOT EXISTS, Neo4j refuses one of two who make it at once."""
        with self._explained():
            for left in reversed(range(_MOST_CLASHES)):
                try:
                    self._driver.execute_query(cypher, database_=self._database)
                    return
                except Neo4jError as error:
                    if not (left and (error.code or "").endswith(("DeadlockDetected", "AlreadyExists"))):
                        raise
                time.sleep(random.random())

    @property
    def in_transaction(self) -> bool:
        return hasattr(self._open, "transaction")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # With the same bookmarks as `run`, a cluster shows each read what was written before it.
        bookmarks = self._driver.execute_query_bookmark_manager
        with (
            self._explained(),
            self._driver.session(database=self._database, bookmark_manager=bookmarks) as session,
            session.begin_transaction() as self._open.transaction,
        ):
            try:
                yield
            finally:
                del self._open.transaction

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError:
            raise ServiceError(f"{self.name} refused the sign-in: check NEO4J_USERNAME and NEO4J_PASSWORD.") from None
        except Neo4jError as error:
            said = (error.message or error.code or "").partition("\n")[0].rstrip(".")
            raise ServiceError(f"{self.name} refused a request: {said}.") from None
        except DriverError as error:
            advice = "start it, mend NEO4J_URI, or remove that setting to use the embedded graph"
            raise ServiceError(f"Cannot reach {self.name}: {advice}.") from error
