"""What the knowledge graph holds."""

import unicodedata
from functools import lru_cache
from typing import Literal, get_args

import regex
from pydantic import Field

from bhashya.records.base import Record, stable_id
from bhashya.records.dates import Edtf, Source

EntityKind = Literal["person", "organization", "movement", "work", "event", "place", "motif"]
Standing = Literal["proposed", "unreviewed", "accepted", "contested", "rejected", "superseded"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)
USABLE: tuple[Standing, ...] = ("unreviewed", "accepted", "contested")
SAME_AS = "SAME_AS"
"""While such a fact stands accepted, its subject is merged into its object."""
TRANSLATION_OF, VERSION_OF = LINKS = ("TRANSLATION_OF", "VERSION_OF")
"""From a unit to its original, and to another translation of the same."""

_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{M}+")
_NOT_A_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


@lru_cache(maxsize=16_384)  # the check asks for each word of each sentence
def alias_key(name: str) -> str:
    """A name without its case, spacing, punctuation and Latin accents. Bengali vowel signs stay."""
    return _NOT_A_LETTER.sub("", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", name))).casefold()


class Entity(Record):
    id: str
    name: str
    kind: EntityKind
    aliases: tuple[str, ...] = ()
    wikidata: str | None = None
    provisional: bool = False
    """It answers to its names only while a usable fact touches it, so a mere proposal changes no reading."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


def new_entity(name: str, kind: EntityKind, provisional: bool = False) -> Entity:
    """Its id comes from its name and kind, so that two homes make the same entity."""
    return Entity(id=stable_id(kind, alias_key(name) or name), name=name, kind=kind, provisional=provisional)


class UnitRef(Record):
    """One unit of a work. It is matched by its opening words, since editions number differently."""

    number: int
    opens: str
    counterpart: "UnitRef | None" = None
    """For a link, the unit that answers to it in the work that is the fact's object."""


class Fact(Record):
    """A typed edge between two entities or, with no object, a statement about one."""

    subject: str
    relation: str = Field(pattern="^[A-Z][A-Z_]*$")
    object: str | None = None
    claim: str = Field(min_length=1)
    date: Edtf | None = None
    sources: tuple[Source, ...] = Field(min_length=1)
    unit: UnitRef | None = None
    view_of: str | None = None
    fiction: bool = False
    compiled_by: Literal["model", "code", "scholar", "import"] = "model"
    proposal: bool = False
    """No reading may use it until a scholar has accepted it."""
    supersedes: tuple[str, ...] = ()
    """The facts that this one was amended from, the latest first."""
    standing: Standing = "unreviewed"
    reviewers: tuple[str, ...] = ()
    stated: tuple[str, str | None] | None = None
    """Its own subject and object, where a merge of entities has put others in their place."""

    @property
    def id(self) -> str:
        places = sorted(f"{source.url or source.title} {source.locator or ''}" for source in self.sources)
        opens = self.unit and self.unit.opens
        if self.unit and self.unit.counterpart:
            places.append(self.unit.counterpart.opens)
        words = [unicodedata.normalize("NFC", text) for text in (self.claim, opens or "", *places)]
        subject, other = self.stated or (self.subject, self.object)
        return stable_id("fact", subject, self.relation, other, self.date, words)

    def unjudged(self) -> "Fact":
        """As it was before any verdict or merge."""
        subject, other = self.stated or (self.subject, self.object)
        marks = {"standing": "proposed" if self.proposal else "unreviewed", "reviewers": ()}
        return self.model_copy(update=marks | {"subject": subject, "object": other, "stated": None})

    @property
    def ends(self) -> tuple[str, ...]:
        return (self.subject, self.object) if self.object else (self.subject,)
