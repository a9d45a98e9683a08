"""`bhashya audit`."""

from typing import TYPE_CHECKING, Any

import click

from bhashya.cli.shared import json_option, open_home, say, show

if TYPE_CHECKING:
    from bhashya.records.verdicts import Decision, Verdict

by_option = click.option("--by", required=True, help="The reviewer's name.")

_REASONS = ["wrong", "wrong-speaker", "literal-use", "irrelevant-here"]


@click.group()
def audit() -> None:
    """Judge the items of a reading or an answer, and any fact of the graph."""


def _said(verdict: "Verdict", as_json: bool) -> None:
    home, key = open_home(), verdict.item.key
    standing = home.ledger.rulings([key])[key].standing or "withdrawn"
    if standing == "unreviewed" and verdict.item.fact and verdict.item.fact.proposal:
        standing = "proposed"
    stale = sorted(run for run, faults in home.reliance.faults(home.reliance.runs_holding(key)).items() if faults)
    text = f"Verdict {verdict.id} is saved. The {verdict.item.kind} is {standing}."
    text += " It is irrelevant to this text." * (verdict.reason == "irrelevant_here")
    text += f" Now stale: {', '.join(stale)}." if stale and verdict.decision in ("reject", "contest") else ""
    show(as_json, {"verdict": verdict.id, "standing": standing, "stale_runs": stale}, text)


def _add_command(decision: "Decision", summary: str) -> click.Command:
    @audit.command(decision, help=f"{summary} ITEM is an id, or a label such as F4.")
    @click.argument("item")
    @click.option("--run", help="The run that holds the item. A fact of the graph, given by its id, needs none.")
    @by_option
    @click.option("--note", default="")
    @click.option("--practice", is_flag=True, help="The verdict binds nothing until it is adopted.")
    @click.option("--adjudicate", is_flag=True, help="Set aside every earlier verdict on the item.")
    @json_option
    def command(
        item: str, run: str, by: str, note: str, practice: bool, adjudicate: bool, as_json: bool, reason: str = ""
    ) -> None:
        from bhashya.audit.judging import judge
        from bhashya.audit.queues import Reviewer, find_entry, find_fact
        from bhashya.runs.reading import Reading

        home = open_home()
        why: Any = reason.replace("-", "_") if reason else None
        entry = find_entry(home, Reading.load(home, run), item) if run else find_fact(home, item, why)
        _said(
            judge(home, Reviewer(by, practice), entry, decision, reason=why, note=note, adjudicates=adjudicate), as_json
        )

    return command


_add_command("accept", "Accept an item.")
_add_command("reject", "Reject an item.").params.append(click.Option(["--reason"], type=click.Choice(_REASONS)))
_add_command("contest", "Mark an item as contested.")
_add_command("note", "Add a note to an item, without judging it.")


@audit.command()
@click.argument("verdict")
@by_option
@json_option
def undo(verdict: str, by: str, as_json: bool) -> None:
    """Undo a verdict of your own. It stays in the ledger."""
    from bhashya.audit import judging

    _said(judging.undo(open_home(), by, verdict), as_json)


@audit.command()
@click.argument("verdict")
@by_option
@json_option
def adopt(verdict: str, by: str, as_json: bool) -> None:
    """Make a practice verdict your own, so that it binds."""
    from bhashya.audit import judging

    _said(judging.adopt(open_home(), by, verdict), as_json)


@audit.command("list")
@click.option("--run", help="Only the verdicts given on this run.")
@json_option
def list_verdicts(run: str | None, as_json: bool) -> None:
    """List the ledger, oldest first."""
    home = open_home()
    verdicts = home.ledger.of_run(home.runs.get(run).id) if run else home.ledger.all()
    undone = {verdict.undoes for verdict in verdicts}
    # Only the form that is asked for, as a ledger can be long.
    if as_json:
        show(True, [_row(v, v.id in undone) for v in verdicts], "")
    else:
        lines = [f"{v.id}  {v.summary}{' (undone)' * (v.id in undone)}\n    {v.item.text}" for v in verdicts]
        say("\n".join(lines) or "There are no verdicts yet.")


def _row(verdict: "Verdict", undone: bool) -> dict[str, Any]:
    own = {"verdict": verdict.id, "item": verdict.item.key.partition("@")[0], "text": verdict.item.text}
    return own | {"undone": undone} | verdict.model_dump(mode="json", exclude={"id", "item", "replacement", "unit"})
