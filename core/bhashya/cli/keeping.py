"""`bhashya backup`, `bhashya restore` and `bhashya team move`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bhashya.cli.shared import json_option, show
from bhashya.errors import InputError

if TYPE_CHECKING:
    from bhashya.keeping.backup import Contents

_PATH = click.Path(path_type=Path)
_NO_KEYS = "A backup holds no keys, passwords or settings."


@click.command()
@click.argument("file", type=_PATH)
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Save the library, runs, verdicts and graph in one file, even while they are in use. Keys are left out."""
    from bhashya.keeping.backup import back_up, own_packs
    from bhashya.settings import load_settings

    contents = back_up(settings := load_settings(), file)
    outside = [str(folder) for folder in own_packs(settings, inside=False)]
    lines = [f"Saved {contents.summary} in {file}. {_NO_KEYS}"]
    lines += [f"The pack {folder} lies outside the home, so copy its files yourself." for folder in outside]
    show(as_json, _json(file, contents) | {"packs_left_out": outside}, "\n".join(lines))


@click.command()
@click.argument("file", type=_PATH)
@click.option("--replace", is_flag=True, help="Set aside what the home holds now, and restore in its place.")
@json_option
def restore(file: Path, replace: bool, as_json: bool) -> None:
    """Restore a backup into an empty home."""
    from bhashya.keeping.restoring import restore as restore_file
    from bhashya.settings import load_settings

    done = restore_file(settings := load_settings(), file, replace)
    lines = [f"Restored {done.contents.summary}, as of {done.created}. {_NO_KEYS}"]
    lines += [f"What the home held before is in {done.aside}."] if done.aside else []
    lines += [f"To use your pack, name {settings.home / pack} in BHASHYA_PACKS." for pack in done.contents.packs]
    more = {"created": done.created, "set_aside": done.aside and str(done.aside)}
    show(as_json, _json(file, done.contents) | more, "\n".join(lines))


@click.group()
def team() -> None:
    """Work with a team's shared home."""


@team.command()
@click.option("--from", "source", type=_PATH, help="A personal home's folder, or a backup. By default, BHASHYA_HOME.")
@click.option(
    "--as", "addresses", multiple=True, metavar="NAME=ADDRESS", help="The address that a reviewer signs in with."
)
@json_option
def move(source: Path | None, addresses: tuple[str, ...], as_json: bool) -> None:
    """Add a personal home's works, runs, verdicts and facts to the team's. The personal home is left as it is."""
    from bhashya.keeping import moving
    from bhashya.settings import load_settings

    if not (settings := load_settings()).database_url:
        raise InputError("To move into a team's home, set BHASHYA_DATABASE_URL and the team's NEO4J_ settings.")
    moved = moving.move(source or settings.home, settings, addresses)
    lines = [moved.summary, *(f"- {conflict}" for conflict in moved.conflicts)]
    show(as_json, moved._asdict(), "\n".join(lines))


def _json(file: Path, contents: "Contents") -> dict[str, object]:
    counts = {name: contents.counts[name] for name in ("works", "runs", "verdicts")}
    return {"file": str(file), **counts, "facts": contents.counts["import"], "packs": contents.packs}
