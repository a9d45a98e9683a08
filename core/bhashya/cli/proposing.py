"""`bhashya kg propose`, `bhashya kg propose-claim` and `bhashya kg proposals`."""

from typing import Any, get_args

import click

from bhashya.cli.shared import json_option, open_home, say, show
from bhashya.errors import ServiceError
from bhashya.records.knowledge import EntityKind

_KIND = click.Choice(get_args(EntityKind))


@click.command()
@click.argument("work")
@click.option("--built-in", is_flag=True, help="Use no model: propose the sentences that date a named thing.")
@click.option("--fiction/--history", default=None, help="Whether its events are those of a story.")
@click.option("--estimate", is_flag=True, help="Only say how many calls to a model it would take.")
@json_option
def propose(work: str, built_in: bool, fiction: bool | None, estimate: bool, as_json: bool) -> None:
    """Propose facts from a work in the library. No reading uses one until a scholar accepts it."""
    from bhashya.audit.proposals import waiting
    from bhashya.models.chain import Chain
    from bhashya.proposing import jobs
    from bhashya.reading.wording import count
    from bhashya.settings import load_settings

    home, settings = open_home(), load_settings()
    book, destinations = home.library.find(work), [] if built_in else Chain(settings).destinations
    calls = jobs.calls_needed(home, book) if destinations or (estimate and not built_in) else 0
    if estimate:
        return show(as_json, {"work": book.id, "calls": calls}, f"About {count(calls, 'call')} to a model.")
    if destinations:
        say(f"About {count(calls, 'call')} to {destinations[0].name}, at {destinations[0].host}.", err=True)
    fiction = jobs.is_fiction(home, book) if fiction is None else fiction
    thread, last = jobs.start(home, settings, book, bool(destinations), fiction), ""
    while thread.is_alive():
        thread.join(0.5)
        if (now := jobs.progress(home, book)) and now.status == "running" and now.steps and now.summary != last:
            say(last := now.summary, err=True)
    ended = jobs.progress(home, book)
    assert ended
    if ended.status in ("failed", "interrupted"):
        raise ServiceError(ended.summary)
    withheld = [{"text": text, "reason": reason} for text, reason in ended.withheld]
    result = {"work": book.id, "reader": "model" if ended.by_model else "built-in", "status": ended.status}
    lines = [f"Withheld: {text}\n    {reason}" for text, reason in ended.withheld]
    if any(row.work == book.id for row in waiting(home)):
        lines.append(f"{ended.summary} `bhashya kg proposals --work {book.id}` lists those waiting.")
    else:
        lines.append(f"{ended.summary} None is waiting: only a sentence that dates a named thing is proposed, once.")
    return show(as_json, result | {"added": ended.added, "withheld": withheld}, "\n".join(lines))


@click.command("propose-claim")
@click.argument("run")
@click.argument("sentence")
@click.option("--subject", required=True, help="Whom or what it is about, by any name.")
@click.option("--subject-kind", type=_KIND, help="Needed if the subject is new to the graph.")
@click.option("--relation", default="is described as", show_default=True)
@click.option("--object", "other", default="")
@click.option("--object-kind", type=_KIND, help="Needed if the object is new to the graph.")
@click.option("--date", default="", help="Such as 1907, about 1907, April 1910 or 1905-1907.")
@click.option("--view-of", default="", help="Whose view it is, if it is an opinion.")
@click.option("--fiction/--history", default=None, help="Whether it happens inside a story.")
@json_option
def propose_claim(run: str, sentence: str, fiction: bool | None, as_json: bool, **given: Any) -> None:
    """Propose a sentence of an answer as a fact, with its sources. SENTENCE is a label such as S2."""
    from bhashya.audit import nominating
    from bhashya.runs.reading import Reading

    home = open_home()
    found = nominating.candidate(home, Reading.load(home, run), sentence)
    subject = nominating.entity_named(home, given["subject"], given["subject_kind"])
    other = nominating.entity_named(home, given["other"], given["object_kind"])
    edge = subject, given["relation"], other
    fact = nominating.propose(
        home, found, edge, given["date"], given["view_of"], found.fiction if fiction is None else fiction
    )
    said = f"{fact.id} is proposed: {fact.claim}\nNo reading uses it until a scholar accepts it."
    show(as_json, {"fact": fact.id, "claim": fact.claim, "standing": fact.standing}, said)


@click.command("proposals")
@click.option("--work", help="Only those from this work.")
@click.option("--limit", type=click.IntRange(1, 10**9), default=1000, show_default=True)
@json_option
def list_proposals(work: str | None, limit: int, as_json: bool) -> None:
    """List the proposed facts that wait for a verdict, book by book and the best first."""
    from bhashya.audit.proposals import waiting
    from bhashya.knowledge.citing import fact_json

    home = open_home()
    wanted = home.library.find(work).id if work else None
    facts = [row.fact for row in waiting(home) if wanted in (None, row.work)]
    if len(facts) > limit:
        say(f"Only the first {limit:,} of {len(facts):,} are shown: raise --limit for more.", err=True)
        del facts[limit:]
    entities = {entity.id: entity for entity in home.graph.entities({end for fact in facts for end in fact.ends})}
    ends = {key: f"{entity.name} ({entity.kind})" for key, entity in entities.items()}
    rows = [
        f"{fact.id}  {fact.date or 'undated'}  {ends[fact.subject]} {fact.relation} {ends.get(fact.object or '', '')}"
        f"\n    {fact.claim} [{fact.sources[0].title}]"
        for fact in facts
    ]
    names = {key: entity.name for key, entity in entities.items()}
    empty = "No proposal is waiting: `bhashya kg propose WORK` makes some."
    show(as_json, [fact_json(fact, names) for fact in facts], "\n".join(rows) or empty)
