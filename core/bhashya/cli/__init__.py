"""The `bhashya` command. Commands import what they need when they run, so that each starts quickly."""

import gc
import sys

import click

from bhashya import __version__
from bhashya.cli import (
    ask,
    atlas,
    audit,
    batch,
    comparing,
    doctor,
    evaluating,
    exporting,
    keeping,
    kg,
    kg_files,
    library,
    links,
    proposing,
    runs,
    scan,
    search,
    serve,
    verify,
    worker,
)
from bhashya.errors import BhashyaError


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--host", default="127.0.0.1", help="The address to listen on. Any but loopback needs sign-in.")
@click.option("--port", type=click.IntRange(1, 65535), help="The workbench's port, if not 8501.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.version_option(__version__)
@click.pass_context
def bhashya(context: click.Context, host: str, port: int | None, no_browser: bool) -> None:
    """Read a poem closely, step by visible step. With no command, opens the workbench."""
    if context.invoked_subcommand is None:
        from bhashya.cli.workbench import launch

        launch(host, port, open_browser=not no_browser)


for command in (
    library.library,
    runs.read,
    ask.ask,
    batch.book,
    runs.runs,
    audit.audit,
    kg.kg,
    exporting.handout,
    verify.verify,
    scan.scan,
    serve.serve,
    worker.worker,
    evaluating.evaluate,
    doctor.doctor,
):
    bhashya.add_command(command)
for command in (search.search, links.link, links.unlink, links.links):
    library.library.add_command(command)
for command in (atlas.atlas, atlas.motifs, keeping.backup, keeping.restore, keeping.team):
    bhashya.add_command(command)
for command in (comparing.diff, exporting.export_run, exporting.import_run):
    runs.runs.add_command(command)
for command in (kg_files.import_file, kg_files.export_file, kg_files.template_file):
    kg.kg.add_command(command)
for command in (proposing.propose, proposing.propose_claim, proposing.list_proposals):
    kg.kg.add_command(command)


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(20_000)  # at the usual 700, the collector takes a sixth of a command's time
    try:
        bhashya.main(arguments, "bhashya", standalone_mode=False)
    except BhashyaError as error:
        _fail(str(error), 1)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, code: int) -> None:
    click.echo(message, err=True)
    sys.exit(code)
