"""The usable facts as rows that an import reads back to the same ids."""

import json
from collections.abc import Iterator
from functools import lru_cache

from bhashya.graphfiles import fields
from bhashya.graphfiles.cells import clean
from bhashya.graphfiles.columns import Row, heading
from bhashya.knowledge import bulk
from bhashya.knowledge.bulk import batches
from bhashya.knowledge.store import FactRow, Store
from bhashya.records import written_dates
from bhashya.records.knowledge import SAME_AS, USABLE, Entity

COLUMNS = (*(column for column in Row._fields if column != "end_date"), "id")
HEADINGS = [heading(column) for column in COLUMNS]


def usable(store: Store) -> Iterator[FactRow]:
    """A merge is a verdict, which only the JSON file carries."""
    return (row for row in bulk.all_rows(store) if row.standing in USABLE and row.relation != SAME_AS)


def table_rows(store: Store) -> Iterator[list[str]]:
    ends: dict[str, dict[str, str]] = {"": {}}
    for batch in batches(usable(store)):
        wanted = {end for row in batch for end in (row.subject, row.object) if end not in ends}
        ends.update((entity.id, _described(entity)) for entity in store.entities(wanted))
        for row in batch:
            yield _cells(row, ends[row.subject], ends[row.object])


def _described(entity: Entity) -> dict[str, str]:
    """By what follows "subject" or "object" in a column's name."""
    aliases = "; ".join(entity.aliases)
    if clean(aliases) != aliases or aliases.startswith("[") or fields.aliases(aliases) != entity.aliases:
        aliases = _json(entity.aliases)
    wikidata = {"_wikidata": entity.wikidata} if entity.wikidata else {}
    return {"": entity.name, "_type": entity.kind, "_aliases": aliases, "_id": entity.id, **wikidata}


def _cells(row: FactRow, subject: dict[str, str], other: dict[str, str]) -> list[str]:
    fact = row.fact
    source, *more = fact.sources
    texts = {
        "relation": fact.relation,
        "claim": fact.claim,
        "date": fact.date or "",
        "source": source.title,
        "url": source.url or "",
        "author": source.author or "",
        "source_year": "" if source.year is None else str(source.year),
        "locator": source.locator or "",
        "view_of": fact.view_of or "",
        "fiction": "yes" * fact.fiction,
        "standing": fact.standing,
        "unit": _json(fact.unit.model_dump(exclude_defaults=True)) if fact.unit else "",
        "id": row.id,
    }
    texts |= {"subject" + rest: text for rest, text in subject.items()}
    texts |= {"object" + rest: text for rest, text in other.items()}
    cells = {column: clean(text) for column, text in texts.items() if text}
    exact = {column: texts[column] for column, cell in cells.items() if cell != texts[column]}
    details = {
        "exact": exact | ({"date": fact.date} if fact.date and _is_fragile(fact.date) else {}),
        "gutenberg": source.gutenberg,
        "span": source.span and source.span.model_dump(),
        "sources": [each.model_dump(exclude_none=True) for each in more],
        **{key: texts.get(key) for key in ("subject_wikidata", "object_wikidata")},
    }
    if details := {key: value for key, value in details.items() if value}:
        cells["details"] = _json(details)
    return [cells.get(column, "") for column in COLUMNS]


@lru_cache(maxsize=20_000)
def _is_fragile(date: str) -> bool:
    """A spreadsheet turns a month into its first day, and the import doubts a year in the future."""
    try:
        return len(date) == len("1905-10") or written_dates.edtf(date) != date
    except written_dates.DateError:
        return True


def _json(value: object) -> str:
    """Readable if it can be, and otherwise so escaped that cleaning leaves it alone."""
    text = json.dumps(value, ensure_ascii=False)
    return text if clean(text) == text else json.dumps(value).replace("  ", " \\u0020").replace("  ", " \\u0020")
