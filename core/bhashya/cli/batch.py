"""`bhashya book`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bhashya.cli.shared import json_option, leave_now, open_home, say, show
from bhashya.errors import InputError, ServiceError

if TYPE_CHECKING:
    from bhashya.home import Home
    from bhashya.records.runs import Batch
    from bhashya.runs.batch.driving import Started

_POLL_SECONDS = 0.5
_calls_option = click.option("--calls", type=click.IntRange(1), help="The budget of model calls for the whole batch.")
_tokens_option = click.option("--tokens", type=click.IntRange(1), help="The budget of tokens for the whole batch.")


@click.group()
def book() -> None:
    """Read a whole book, unit by unit."""


@book.command("read")
@click.argument("work")
@click.option("--units", default="", help="Only these, as in 1-20,35.")
@click.option("--unread", is_flag=True, help="Leave out the units that have a current reading.")
@click.option("--question", default="", help="Steers every reading.")
@click.option("--built-in", is_flag=True, help="Use the built-in reader even though a model is set up.")
@click.option("--estimate", is_flag=True, help="Only say how many calls to a model it would take.")
@click.option("--yes", is_flag=True, help="Do not ask before spending a model's calls.")
@_calls_option
@_tokens_option
@json_option
def read_book(
    work: str,
    units: str,
    unread: bool,
    question: str,
    built_in: bool,
    estimate: bool,
    yes: bool,
    calls: int | None,
    tokens: int | None,
    as_json: bool,
) -> None:
    """Read each unit of WORK closely."""
    from bhashya.models.chain import Chain
    from bhashya.runs.batch import choosing, driving
    from bhashya.runs.estimate import Estimate
    from bhashya.settings import load_settings

    home, settings = open_home(), load_settings()
    choice = choosing.choose(home, settings, work, units, unread, question, built_in).within(calls, tokens)
    destinations = [] if built_in else Chain(settings).destinations
    lines, cost = [f"{choice.work.label}: {choice.extent} to read."], Estimate(0, 0, 0)
    if choice.units and (destinations or (estimate and not built_in)):
        cost = choice.estimate
        lines += [cost.in_words, cost.against(choice.plan.rules.batch_budget)]
        lines += [cost.on_groq] if not destinations or destinations[0].name == "Groq" else []
    lines += [f"Text may be sent to {to.name}, at {to.host}." for to in destinations]
    lines += [] if destinations else ["The built-in reader will read, which makes no call."]
    if estimate:
        about = {"work": choice.work.id, "units": len(choice.units), "reader": choice.plan.reader}
        return show(as_json, about | {"calls": cost.likely, "most_calls": cost.most}, "\n".join(lines))
    if choice.units:
        say("\n".join(lines), err=True)
    if cost.likely and not yes:
        if not sys.stdin.isatty():
            raise InputError("Add --yes to spend these calls, or --built-in to read without a model.")
        click.confirm("Begin?", abort=True, err=True)
    return _follow(home, driving.start(home, settings, choice), as_json)


@book.command("list")
@json_option
def list_batches(as_json: bool) -> None:
    """List the batches, newest first."""
    found = open_home().runs.batches.recent()
    lines = [f"{batch.id}  {batch.local_time}  {batch.plan.title}. {batch.headline}" for batch in found]
    show(as_json, [_json(batch) for batch in found], "\n".join(lines) or "There are none yet: try `bhashya book read`.")


@book.command("show")
@click.argument("batch")
@click.option("--order", type=click.Choice(["unit", "worth", "coverage"]), default="unit", show_default=True)
@click.option("--csv", "file", type=click.Path(path_type=Path), help="Also write the table to this file.")
@json_option
def show_batch(batch: str, order: str, file: Path | None, as_json: bool) -> None:
    """Print a batch's table of results."""
    _print(open_home(), batch, as_json, order, file)


@book.command()
@click.argument("batch")
@_calls_option
@_tokens_option
@json_option
def resume(batch: str, calls: int | None, tokens: int | None, as_json: bool) -> None:
    """Read the units that are left, and try the failed ones again."""
    from bhashya.runs.batch import driving
    from bhashya.settings import load_settings

    home = open_home()
    _follow(home, driving.resume(home, load_settings(), batch, calls, tokens), as_json)


@book.command()
@click.argument("batch")
@json_option
def stop(batch: str, as_json: bool) -> None:
    """Stop a batch that is running in another window, after its present step."""
    batches = open_home().runs.batches
    found = batches.get(batch)
    batches.request_stop(batch)
    words = "It will stop after its present step." if found.status == "running" else "It is not running."
    show(as_json, _json(batches.get(batch)), f"{found.headline}. {words}")


def _follow(home: "Home", started: "Started", as_json: bool) -> None:
    from bhashya.runs.batch.results import doing, results

    batches, last = home.runs.batches, ""
    resuming = f"`bhashya book resume {started.batch}` goes on from here."
    say(f"Batch {started.batch}", err=True)
    try:
        while started.thread.is_alive():
            started.thread.join(_POLL_SECONDS)
            if (batch := batches.get(started.batch)).status == "running":
                line = f"{batch.headline}. {doing(home, batch, results(home, batch.id, blind=True))}"
                if line.partition(", waiting ")[:2] != last.partition(", waiting ")[:2]:  # not each second of a wait
                    say(last := line, err=True)
    except KeyboardInterrupt:
        batches.request_stop(started.batch)
        say(f"Stopped: {resuming}", err=True)
        try:
            deadline = time.monotonic() + 2
            while batches.get(started.batch).status == "running" and time.monotonic() < deadline:
                time.sleep(0.05)  # a thread cannot be joined again once Ctrl-C has broken a join
        finally:
            leave_now()
    batch = _print(home, started.batch, as_json)
    if batch.can_resume:
        raise ServiceError(f"{f'{batch.headline}. {batch.note}'.strip().removesuffix('.')}; {resuming}")


def _print(home: "Home", batch_id: str, as_json: bool, order: str = "unit", file: Path | None = None) -> "Batch":
    from bhashya.graphfiles.batch_table import motifs_in_words, results_csv
    from bhashya.reading.wording import count
    from bhashya.runs.batch.results import results
    from bhashya.storage.files import write_file

    batch, rows = home.runs.batches.get(batch_id), results(home, batch_id, order)
    if file:
        write_file(file, results_csv(rows))
    lines = []
    for row in rows:
        found = [f"coverage {row.coverage:.2f}" if row.coverage is not None else row.cause]
        found += [count(row.open_questions, "open question") if row.open_questions else "", motifs_in_words(row)]
        lines.append(f"{row.unit:>4}  {row.run or '':10}  {row.opening}")
        lines.append(" " * 18 + " · ".join(filter(None, ["Stale" * row.stale, row.headline, *found])))
    lines.append(f"\n{batch.plan.title}. {batch.headline}. {batch.note}".rstrip())
    lines += filter(None, [batch.spending])
    table = [row._asdict() | {"motifs": [{"motif": m, "valence": v} for m, v in row.motifs]} for row in rows]
    show(as_json, _json(batch) | {"results": table}, "\n".join(lines))
    return batch


def _json(batch: "Batch") -> dict[str, object]:
    about = batch.plan.model_dump(include={"work", "title", "reader", "question"})
    about["budget"] = batch.plan.rules.batch_budget.model_dump()
    return {"batch": batch.id} | about | batch.model_dump(exclude={"id", "plan"})
