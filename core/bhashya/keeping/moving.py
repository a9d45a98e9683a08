"""Adds one home to another. Each step is stored by itself, so that the team is not kept waiting, and adds only what
is missing, so that a move that was cut short is completed by repeating it. Where the two differ, the team's stays.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values

from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.keeping import joining, naming, staging
from bhashya.keeping.backup import holds_anything
from bhashya.reading.wording import count, listed
from bhashya.settings import Settings

_NOUNS = {
    "works": "work",
    "runs": "run",
    "batches": "book reading",
    "verdicts": "verdict",
    "facts": "imported or proposed fact",
    "families": "motif edit",
}
_NO_GRAPH = "The folder holds no graph. If yours is in a Neo4j of its own, back it up, and move from that file too."


class Moved(NamedTuple):
    added: dict[str, int]
    conflicts: list[str]
    """A sentence for each thing that did not go over as it was."""

    @property
    def summary(self) -> str:
        added = [count(self.added[name], noun) for name, noun in _NOUNS.items() if self.added[name]]
        return f"Added {listed(added)}." if added else "There was nothing new to add."


def move(source: Path, settings: Settings, addresses: Sequence[str] = ()) -> Moved:
    """`source` is a home's folder, or a backup. Each of `addresses` is "NAME=ADDRESS"."""
    with staging.scratch() as folder:
        if source.is_dir():
            _check_folder(source, settings)
            staging.copy_home(source, folder)
        else:
            staging.unpack(source, folder)
        try:
            with closing(Home(Settings(home=folder))) as own:
                if not holds_anything(own):
                    raise InputError(f"The home {source} holds nothing to move.")
                unread = not own.store.notes() and (own.runs.recent(1) or own.ledger.size())
                with closing(Home(settings)) as team:
                    verdicts = naming.renamed(own, team, addresses, signs_in=bool(settings.oidc_issuer))
                    joining.join(joint := joining.Joint(own, team, Counter(), [_NO_GRAPH] if unread else [], verdicts))
        except StorageError as error:  # the scholar knows the home by its own name
            raise StorageError(str(error).replace(str(folder), str(source))) from None
    return Moved({name: joint.added[name] for name in _NOUNS}, joint.conflicts)


def _check_folder(source: Path, settings: Settings) -> None:
    if not (source / staging.DATABASE).is_file():
        raise InputError(f"{source} is not a personal home, since it has no {staging.DATABASE}: give one with --from.")
    named = dotenv_values(source / ".env", encoding="utf-8-sig").get("NEO4J_URI")
    if named and named != settings.neo4j_uri:
        raise InputError(f"The graph of {source} is in Neo4j: run `bhashya backup FILE` there, and move from FILE.")
