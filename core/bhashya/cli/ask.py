"""`bhashya ask`."""

from functools import partial
from typing import Any

import click

from bhashya.cli.shared import json_option


@click.command()
@click.argument("question")
@click.option(
    "--source",
    type=click.Choice(["library", "web", "both"], case_sensitive=False),
    default="library",
    show_default=True,
    help="The library includes the knowledge graph.",
)
@click.option(
    "--mode",
    type=click.Choice(["auto", "single", "graph"], case_sensitive=False),
    default="auto",
    show_default=True,
    help="With auto, a simple question gets a single pass, and the whole graph if that fails.",
)
@click.option("--work", "works", multiple=True, help="Search only this work. It may be given several times.")
@click.option("--built-in", is_flag=True, help="Give the evidence alone, even though a model is set up.")
@click.option("--fresh", is_flag=True, help="Take no search or reply from the cache.")
@json_option
def ask(question: str, built_in: bool, as_json: bool, **how: Any) -> None:
    """Answer a QUESTION with citations, or survey what recurs across works."""
    from bhashya.cli.following import follow
    from bhashya.records.research import Research
    from bhashya.runs import asking

    follow(partial(asking.ask, question=question, research=Research(**how), built_in=built_in), as_json)
