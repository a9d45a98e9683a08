"""`bhashya worker`."""

import click

from bhashya.cli.shared import print_nodes, say

_PLACES = click.IntRange(1, 64)


@click.command()
@click.option("--readings", type=_PLACES, default=4, show_default=True, help="Single readings and questions at once.")
@click.option("--units", type=_PLACES, default=2, show_default=True, help="Units of batches at once, besides those.")
def worker(readings: int, units: int) -> None:
    """Take runs from a team's queue, and print a line of JSON for each node of a run."""
    from bhashya.runs.workers.process import Worker
    from bhashya.settings import load_settings

    print_nodes()
    Worker(load_settings(), readings, units, lambda line: say(line, err=True)).run()
