"""Web searches and model replies, kept so that asking again costs nothing. Deleting the file loses nothing."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from bhashya.models.chain import Chain
from bhashya.models.provider import providers
from bhashya.records.base import digest
from bhashya.records.calls import Attempt, Prompt
from bhashya.records.runs import Plan
from bhashya.settings import Settings
from bhashya.storage.sqlite import SqliteDatabase

T = TypeVar("T", bound=BaseModel)

KEPT_SECONDS = 24 * 3600
_SCHEMA = "CREATE TABLE kept (key TEXT PRIMARY KEY, time REAL, body TEXT); CREATE INDEX kept_by_time ON kept (time)"


class Cache:
    def __init__(self, home: Path, plan: Plan) -> None:
        self._path = home / "cache" / "research.db"
        self._fresh = bool(plan.research and plan.research.fresh)

    def get(self, key: str) -> str | None:
        if self._fresh:
            return None
        with closing(SqliteDatabase(self._path, [_SCHEMA])) as db:
            rows = db.query("SELECT body FROM kept WHERE key = ? AND time > ?", key, time.time() - KEPT_SECONDS)
        return rows[0][0] if rows else None

    def put(self, key: str, body: str) -> None:
        with closing(SqliteDatabase(self._path, [_SCHEMA])) as db, db.transaction():
            db.query("DELETE FROM kept WHERE time <= ?", time.time() - KEPT_SECONDS)
            db.query("REPLACE INTO kept VALUES (?, ?, ?)", key, time.time(), body)

    def forget(self, key: str) -> None:
        with closing(SqliteDatabase(self._path, [_SCHEMA])) as db, db.transaction():
            db.query("DELETE FROM kept WHERE key = ?", key)


def reply_key(settings: Settings, local_only: bool, prompt: Prompt, schema: type[BaseModel]) -> str:
    models = [(each.host, each.model) for each in providers(settings, prompt.tier, local_only)]
    return digest(models, prompt.model_dump(), schema.model_json_schema())


class CachingChain(Chain):
    def __init__(self, settings: Settings, plan: Plan) -> None:
        super().__init__(settings, plan.local_only)
        self._cache = Cache(settings.home, plan)

    def ask(
        self,
        prompt: Prompt,
        schema: type[T],
        *,
        allowance: int,
        earlier: Sequence[Attempt],
        on_attempt: Callable[[Attempt], None],
        wait: Callable[[float, str], None],
        check: Callable[[], None] = lambda: None,
    ) -> T:
        key = reply_key(self._settings, self._local_only, prompt, schema)
        if not earlier and (body := self._cache.get(key)):
            free = {"cached": True, "input_tokens": 0, "output_tokens": 0, "seconds": 0}
            on_attempt(kept := Attempt.model_validate_json(body).model_copy(update=free))
            earlier = [kept]

        def keep(attempt: Attempt) -> None:
            on_attempt(attempt)
            if attempt.outcome == "accepted":
                self._cache.put(key, attempt.model_dump_json())

        return super().ask(
            prompt, schema, allowance=allowance, earlier=earlier, on_attempt=keep, wait=wait, check=check
        )
