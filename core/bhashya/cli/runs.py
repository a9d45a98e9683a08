"""`bhashya read` and `bhashya runs`."""

from functools import partial

import click

from bhashya.cli.batch import read_book
from bhashya.cli.shared import json_option, open_home, say, show


@click.command()
@click.argument("work")
@click.argument("number", metavar="N", type=int, required=False)
@click.option("--all", "whole", is_flag=True, help="Read every unit, as `book read` does.")
@click.option("--yes", is_flag=True, help="With --all: do not ask before spending a model's calls.")
@click.option("--question", default="", help="Steers the reading.")
@click.option("--built-in", is_flag=True, help="Use the built-in reader even though a model is set up.")
@click.option("--pause", is_flag=True, help="Wait for your audit before writing; `runs resume` goes on.")
@click.option("--passage", metavar="WORDS", help='Read only a part, given as "first words … last words".')
@click.option("--first-reading", is_flag=True, help="Know nothing that comes later in the work.")
@click.option("--estimate", is_flag=True, help="Only say how many calls to a model it would take.")
@json_option
def read(
    work: str,
    number: int | None,
    whole: bool,
    yes: bool,
    question: str,
    built_in: bool,
    pause: bool,
    passage: str | None,
    first_reading: bool,
    estimate: bool,
    as_json: bool,
) -> None:
    """Read unit N of WORK closely."""
    if whole == (number is not None) or (whole and (pause or first_reading or passage is not None)):
        raise click.UsageError("Give either a unit's number N, or --all without --pause, --passage or --first-reading.")
    if number is None:
        click.get_current_context().invoke(
            read_book, work=work, question=question, built_in=built_in, estimate=estimate, yes=yes, as_json=as_json
        )
        return
    from bhashya.cli.following import follow
    from bhashya.models.chain import Chain
    from bhashya.reading.situation import Situation
    from bhashya.runs import estimate as estimating
    from bhashya.runs.planning import check_length
    from bhashya.runs.runner import start
    from bhashya.settings import load_settings
    from bhashya.texts.selection import described

    home, settings = open_home(), load_settings()
    unit = home.library.unit(found := home.library.find(work), number)
    span = None if passage is None else described(unit, passage)
    check_length(found, unit, span)
    here = Situation(work=found, unit=unit, passage=span, first_reading=first_reading)
    cost = estimating.Estimate(0, 0, 0)
    if not built_in and (estimate or Chain(settings).destinations):
        cost = estimating.estimate(home, [here], settings.max_calls)
    if estimate:
        calls = {"calls": cost.likely, "most_calls": cost.most, "notes": cost.notes}
        said = cost.in_words if cost.likely else "The built-in reader makes no call."
        show(as_json, {"work": found.id, "unit": number, **calls}, said)
        return
    if cost.likely:
        say(cost.in_words, err=True)
    asked = partial(start, work_name=found.id, number=number, question=question, built_in=built_in, pause=pause)
    follow(partial(asked, passage=span, first_reading=first_reading), as_json)


@click.group()
def runs() -> None:
    """List, show and resume readings and answers."""


@runs.command("list")
@json_option
def list_runs(as_json: bool) -> None:
    """List the runs, newest first."""
    home = open_home()
    found = home.runs.recent()
    stale = home.reliance.faults([run.id for run in found])
    rows = [
        {
            "run": run.id,
            "kind": "research" if run.plan.research else "reading",
            "status": run.status,
            "headline": run.headline,
            "created": run.created,
            "stale": run.id in stale,
        }
        | run.plan.model_dump(include={"work", "unit", "title", "reader"})
        for run in found
    ]
    lines = [
        f"{run.id}  {run.local_time}  {run.plan.title}: {'Stale. ' * (run.id in stale)}{run.headline}" for run in found
    ]
    show(
        as_json, rows, "\n".join(lines) or "There are no runs yet: try `bhashya read WORK N` or `bhashya ask QUESTION`."
    )


@runs.command("show")
@click.argument("run")
@json_option
def show_run(run: str, as_json: bool) -> None:
    """Print a reading or an answer."""
    from bhashya.cli.following import print_reading
    from bhashya.runs.reading import Reading

    print_reading(Reading.load(open_home(), run), as_json)


@runs.command()
@click.argument("run")
@json_option
def resume(run: str, as_json: bool) -> None:
    """Go on with a run that stopped, failed or was interrupted."""
    from bhashya.cli.following import follow
    from bhashya.runs import runner

    follow(partial(runner.resume, run_id=run), as_json)


@runs.command()
@click.argument("run")
@json_option
def again(run: str, as_json: bool) -> None:
    """Read the same text or ask the same question again, with every verdict given since."""
    from bhashya.cli.following import follow
    from bhashya.runs import runner

    follow(partial(runner.again, run_id=run), as_json)


@runs.command()
@click.argument("run")
@json_option
def replay(run: str, as_json: bool) -> None:
    """Run the graph again from a run's record, with no key."""
    from bhashya.cli.following import follow
    from bhashya.runs import runner

    follow(partial(runner.replay, run_id=run), as_json)
