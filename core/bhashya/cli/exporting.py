"""`bhashya runs export`, `bhashya runs import` and `bhashya handout`."""

import json
from pathlib import Path

import click

from bhashya.cli.shared import json_option, open_home, show
from bhashya.errors import InputError
from bhashya.export.formats import ALIASES, FORMATS, document_format, export, write
from bhashya.storage.files import read_file, write_file

_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("export")
@click.argument("run")
@click.option("--format", "name", type=click.Choice([*FORMATS, *ALIASES], case_sensitive=False), default="markdown")
@click.option("--out", type=_FILE, help="The file to write, if not standard output.")
@json_option
def export_run(run: str, name: str, out: Path | None, as_json: bool) -> None:
    """Write a finished reading or answer, its observations or its sources, or a bundle for a colleague."""
    from bhashya.runs.reading import Reading

    name = ALIASES.get(name, name)
    if name == "docx" and not out:
        raise InputError("A Word file cannot be printed: give --out FILE.")
    home = open_home()
    data, about = export(home, Reading.load(home, run), name), {"run": run, "format": name}
    if out:
        write_file(out, data)
        show(as_json, about | {"file": str(out)}, f"Wrote {out}.")
    elif FORMATS[name].is_json:
        show(True, json.loads(data), "")
    else:
        show(as_json, about | {"text": data.decode()}, data.decode().removesuffix("\n"))


@click.command("import")
@click.argument("file", type=_FILE)
@json_option
def import_run(file: Path, as_json: bool) -> None:
    """Check a bundle, and add its run, texts, facts and verdicts."""
    from bhashya.export.bundle import MAX_BYTES
    from bhashya.export.unpacking import unpack

    added = unpack(open_home(), read_file(file, MAX_BYTES), file.name)
    show(as_json, added._asdict(), f"{added.summary} `bhashya runs show {added.run}` prints it.")


@click.command()
@click.argument("runs", metavar="RUN...", nargs=-1, required=True)
@click.option("--out", type=_FILE, required=True, help="A .docx, .html or .md file.")
@click.option("--title", default="", help="The handout's heading.")
@click.option("--student", is_flag=True, help="Leave the readings and answers out.")
@json_option
def handout(runs: tuple[str, ...], out: Path, title: str, student: bool, as_json: bool) -> None:
    """Gather finished runs into a handout, with all of their comparisons."""
    from bhashya.export.handout import Unit, comparisons, handout_document
    from bhashya.runs.reading import Reading

    name, home = document_format(out.name), open_home()
    readings = [Reading.load(home, run) for run in dict.fromkeys(runs)]
    units = [Unit(reading, comparisons(home, reading)) for reading in readings]
    write_file(out, write(handout_document(home, units, title, student), name))
    show(as_json, {"runs": [r.run.id for r in readings], "format": name, "file": str(out)}, f"Wrote {out}.")
