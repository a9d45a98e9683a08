"""What a scholar has typed or ticked and not yet made anything of. A refresh must not lose it."""

import json
from typing import Any

from bhashya.storage.database import Database


class Drafts:
    def __init__(self, database: Database, owner: str = "") -> None:
        self._db, self._prefix = database, owner and f"{owner} "

    def of(self, owner: str) -> "Drafts":
        return Drafts(self._db, owner)

    def get(self, name: str, default: Any) -> Any:
        rows = self._db.query("SELECT body FROM drafts WHERE name = ?", self._prefix + name)
        return json.loads(rows[0][0]) if rows else default

    def put(self, name: str, value: object) -> None:
        sql = "INSERT INTO drafts VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET body = excluded.body"
        self._db.query(sql, self._prefix + name, json.dumps(value))
