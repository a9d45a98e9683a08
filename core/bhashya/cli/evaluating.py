"""`bhashya eval`."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bhashya.cli.shared import json_option, leave_now, say, show

_PROGRESS_SECONDS = 2


@click.group("eval")
def evaluate() -> None:
    """Score research on a public benchmark. Your own library is left alone."""


def _benchmark(command: Callable[..., None]) -> click.Command:
    for option in (
        json_option,
        click.option("--give-up", multiple=True, metavar="ID", help="Count a provider's refusal of it as a failure."),
        click.option("--seed", type=click.IntRange(0), default=0, help="Of the sample and the intervals."),
        click.option("--limit", type=click.IntRange(1), help="Take a random sample of this size."),
        click.option("--out", type=Path, required=True, help="The JSONL file of rows. A run goes on from its end."),
        click.argument("file", type=Path),
    ):
        command = option(command)
    return evaluate.command()(command)


@_benchmark
@click.option("--source", type=click.Choice(["library", "web"], case_sensitive=False), default="library")
@click.option("--auto", is_flag=True, help="Also score the router, which chooses between the two routes.")
def hotpot(as_json: bool, **how: Any) -> None:
    """Score retrieval on a HotpotQA FILE and, with a model, the single pass beside the graph."""
    from bhashya.evaluation import hotpot, tables

    _run(hotpot.evaluate, tables.hotpot_text, as_json, how)


@_benchmark
def wice(as_json: bool, **how: Any) -> None:
    """Score the fact checker on a WiCE FILE."""
    from bhashya.evaluation import tables, wice

    _run(wice.evaluate, tables.wice_text, as_json, how)


def _run(score: Callable[..., object], text: Callable[[Any], str], as_json: bool, how: dict[str, Any]) -> None:
    from pydantic_core import to_jsonable_python

    from bhashya.settings import load_settings

    last = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > _PROGRESS_SECONDS:
            last = time.monotonic()
            say(f"{done} of {total} done", err=True)

    try:
        scores = score(load_settings(), progress=progress, **how)
    except KeyboardInterrupt:
        say("Stopped: the same command goes on from here.", err=True)
        leave_now()
    show(as_json, to_jsonable_python(scores), text(scores))
