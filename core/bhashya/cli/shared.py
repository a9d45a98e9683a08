"""What all commands have in common."""

import json
import logging
import os
import re
import sys
from typing import TYPE_CHECKING, NoReturn

import click

if TYPE_CHECKING:
    from bhashya.home import Home

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

# A terminal would obey these if a file or a model supplied them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def open_home() -> "Home":
    from bhashya.home import Home
    from bhashya.settings import load_settings

    return Home(load_settings())


def say(text: str, err: bool = False) -> None:
    click.echo(_CONTROLS.sub("", text).encode(errors="replace"), err=err)


def print_nodes() -> None:
    """From now on, a line of JSON for each node of a run."""
    from bhashya.log.port import NODE_LOG

    NODE_LOG.addHandler(logging.StreamHandler(sys.stdout))
    NODE_LOG.setLevel(logging.INFO)


def show(as_json: bool, value: object, text: str) -> None:
    if as_json:  # escaped, not dropped, or a script's offsets into a text would be wrong
        text = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False, indent=1))
    say(text)


def leave_now() -> NoReturn:
    """After Ctrl-C. An ordinary exit would wait for the model to answer."""
    os._exit(130)
