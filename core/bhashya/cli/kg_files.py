"""`bhashya kg import`, `export` and `template`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bhashya.cli.shared import json_option, open_home, show
from bhashya.storage.files import reading, writing

if TYPE_CHECKING:
    from bhashya.graphfiles.importing import Preview
    from bhashya.records.written_dates import Order

_file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.command("export")
@_file_argument
@json_option
def export_file(file: Path, as_json: bool) -> None:
    """Write the usable facts to .csv, .xlsx or .graphml, or the whole graph with every verdict to .json."""
    from bhashya.graphfiles.exporting import export

    with writing(file) as out:
        counts = export(open_home(), file.name, out)
    verdicts = f" and {counts['verdicts']:,} verdicts" if "verdicts" in counts else ""
    show(as_json, {"file": str(file), **counts}, f"Wrote {counts['facts']:,} facts{verdicts} to {file}.")


@click.command("template")
@_file_argument
@json_option
def template_file(file: Path, as_json: bool) -> None:
    """Write a .csv or .xlsx table to fill in and import."""
    from bhashya.errors import InputError
    from bhashya.graphfiles.exporting import template

    if file.exists():  # it may be last week's template, filled in
        raise InputError(f"{file} is already there: choose another name.")
    with writing(file) as out:
        template(file.name, out)
    show(as_json, {"file": str(file)}, f"Wrote {file}. Fill it in, then run `bhashya kg import --preview` on it.")


@click.command("import")
@_file_argument
@click.option("--preview", "only_preview", is_flag=True, help="Show how the file is understood, and change nothing.")
@click.option("--source", default="", help="The source's title, for rows that name none.")
@click.option("--dates", "order", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/1905.")
@json_option
def import_file(file: Path, only_preview: bool, source: str, order: "Order | None", as_json: bool) -> None:
    """Add the facts of a table (.csv, .tsv, .txt, .xlsx, .xls, .ods), or an exported .json file."""
    from bhashya.graphfiles import importing
    from bhashya.graphfiles.facts import Options

    home, options = open_home(), Options(source, order)
    with reading(file) as data:
        done = (importing.preview if only_preview else importing.import_file)(home, data, file.name, options)
    if isinstance(done, importing.Preview):
        show(as_json, _preview_json(done), _preview_text(done))
    else:
        show(as_json, done._asdict(), "\n".join([f"Added {done.summary}.", *done.notes]))


def _preview_json(preview: "Preview") -> dict[str, object]:
    from bhashya.knowledge.citing import fact_json

    return preview.new._asdict() | {
        "already_there": preview.already_there,
        "first_facts": [fact_json(fact, preview.names) for fact in preview.first_facts],
        "new_entities": [entity.model_dump(exclude_defaults=True) for entity, _ in preview.new_entities],
        "matches": [{"name": name, "entity": entity.name, "id": entity.id} for name, entity in preview.matches],
    }


def _preview_text(preview: "Preview") -> str:
    from bhashya.knowledge.citing import reference

    def part(title: str, rows: list[str], total: int = 0) -> list[str]:
        more = [f"and {total - len(rows):,} more"] * (total > len(rows))
        return [f"\n{title}:", *(f"  {row}" for row in rows + more)] if rows else []

    facts = [
        f"{fact.date or 'undated'}  {f' {fact.relation} '.join([*map(preview.names.__getitem__, fact.ends), ''][:2])}\n"
        f"      {fact.claim} [{'; '.join(map(reference, fact.sources))}]"
        for fact in preview.first_facts
    ]
    matches = [f"{name} is {entity.name} ({entity.kind})" for name, entity in preview.matches]
    new = [f"{entity.name} ({entity.kind}, {why})" for entity, why in preview.new_entities]
    return "\n".join(
        [
            f"An import would add {preview.new.summary}. Facts already there: {preview.already_there:,}.",
            *preview.new.notes,
            *part("The first facts", facts),
            *part("Names that the graph knows", matches, preview.matched),
            *part("New entities", new, preview.new.entities),
        ]
    )
