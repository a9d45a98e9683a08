"""Loads packs: folders of TOML files that a scholar can review in a diff."""

import tomllib
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import Any

from bhashya.errors import InputError
from bhashya.knowledge.changes import changing
from bhashya.knowledge.store import Store
from bhashya.records.base import digest, problems
from bhashya.records.dates import Source
from bhashya.records.knowledge import Entity, Fact
from bhashya.shipped import shipped

_ALIKE = 0.6
# Each bundle is tried in a new home, which installs the packs again.
_parsed = lru_cache(maxsize=64)(tomllib.loads)


def pack_folders() -> list[Path]:
    return sorted(path.parent for path in shipped("kg_seed").glob("*/entities.toml"))


class Packs:
    def __init__(self, wanted: str) -> None:
        """`wanted` lists, with commas: "all", "none", a shipped pack's name, or a folder."""
        self.folders = list(dict.fromkeys(path for name in wanted.split(",") for path in _folders(name.strip())))
        self._version = digest([pack_texts(folder) for folder in self.folders])

    def are_in(self, notes: Mapping[str, str]) -> bool:
        return notes.get("packs") == self._version

    def install(self, store: Store) -> None:
        entities: dict[str, Entity] = {}
        facts: list[Fact] = []
        for its_entities, its_facts in map(read_pack, self.folders):
            facts += its_facts
            for entity in its_entities:
                first = entities.get(entity.id, entity)
                names = tuple(dict.fromkeys([*first.names, *entity.names]))
                entities[entity.id] = first.model_copy(update={"aliases": names[1:]})
        if unknown := sorted({end for fact in facts for end in fact.ends} - {*entities}):
            raise InputError(f"A pack has facts about {unknown[0]!r}, an entity that no pack in use defines.")
        with changing(store) as change:
            change.replace_packs(list(entities.values()), facts)
            store.set_notes({"packs": self._version})


def _folders(name: str) -> list[Path]:
    known = {folder.name: [folder] for folder in pack_folders()}
    if (found := (known | {"all": pack_folders(), "none": [], "": []}).get(name.casefold())) is not None:
        return found
    if not any((folder := Path(name).expanduser().resolve()).glob("*.toml")):
        choices = ", ".join(["all", "none", *known])
        raise InputError(f"BHASHYA_PACKS names {name!r}, which is not {choices}, or a folder of .toml files.")
    return [folder]


def reworded(one: Fact, other: Fact) -> bool:
    """Whether two facts say the same of the same edge and date, in mostly the same words."""

    def edge(fact: Fact) -> tuple[object, ...]:
        return fact.stated or (fact.subject, fact.object), fact.relation, fact.date, fact.unit, fact.view_of

    return edge(one) == edge(other) and SequenceMatcher(None, one.claim.split(), other.claim.split()).ratio() >= _ALIKE


def read_pack(folder: Path) -> tuple[list[Entity], list[Fact]]:
    files, name = {}, ""
    try:
        for name, text in pack_texts(folder).items():
            files[name] = _parsed(text)
        sources = {key: source for file in files.values() for key, source in file.get("source", {}).items()}
        entities, facts = [], []
        for file_name, file in files.items():
            for key, entity in file.get("entity", {}).items():
                name = f"{file_name}, entity {key}"
                entities.append(Entity(id=key, **entity))
            for number, fact in enumerate(file.get("fact", []), 1):
                name = f"{file_name}, fact {number}"
                facts.append(_fact(fact, sources))
    except KeyError as error:
        raise InputError(f"The pack {folder} cannot be used: {name} needs {error}, which is missing.") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"The pack {folder} cannot be used: {name}: {problems(error)}.") from None
    return entities, facts


def pack_texts(folder: Path) -> dict[str, str]:
    try:
        return {path.name: path.read_text("utf-8-sig") for path in sorted(folder.glob("*.toml"))}
    except (OSError, UnicodeDecodeError):
        raise InputError(f"The pack {folder} has a file that cannot be read as UTF-8 text.") from None


def _fact(row: dict[str, Any], sources: dict[str, Any]) -> Fact:
    cited = [Source(**sources[source["key"]], locator=source.get("locator")) for source in row["sources"]]
    return Fact.model_validate(row | {"sources": cited}).unjudged()
