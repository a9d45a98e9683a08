"""What a machine did, and what people said of it."""

from collections import Counter
from collections.abc import Iterator

from bhashya.audit.queues import Entry, entries
from bhashya.export.document import Paragraph, Words, paragraph
from bhashya.export.judged import binding
from bhashya.home import Home
from bhashya.ledger.standing import reviewer_key
from bhashya.reading.wording import count, listed, opening, quote, when
from bhashya.records.runs import Run
from bhashya.records.verdicts import Verdict
from bhashya.runs import answers, report
from bhashya.runs.reading import Reading


def verdicts(home: Home, reading: Reading) -> list[Paragraph]:
    """Each item that has a binding verdict, cited or not."""
    return [
        paragraph("item", *about(entry), Words(" " + " ".join(map(_said, given)), "italic"))
        for entry in entries(home, reading)
        if (given := binding(home, entry))
    ]


def about(entry: Entry) -> list[Words]:
    """Names the item that a verdict or a note is on."""
    judged = entry.judged
    words = f" on {quote(judged.observation.excerpts[0].quote)}" if judged.observation else ""
    return [Words(opening(judged.kind), "bold"), Words(f"{words}: {judged.text}")]


def _said(verdict: Verdict) -> str:
    given = f"{opening(verdict.done)} by {verdict.reviewer}, {when(verdict.time.astimezone().date().isoformat())}"
    return f"{given}: {quote(verdict.note)}" if verdict.note else f"{given}."


def machine_use(home: Home, reading: Reading) -> str:
    made = _how_it_was_answered if reading.run.plan.research else _how_it_was_read
    return " ".join([*made(reading), *_what_was_checked(home, reading)])


def _made(run: Run) -> str:
    replay = f", a replay of run {run.plan.replay_of}" if run.plan.replay_of else ""
    return f"on {when(run.local_day.isoformat())} (run {run.id}{replay})"


def _withheld(number: int) -> list[str]:
    return [f"It withheld {count(number, 'item')}, not shown here."] * bool(number)


def _how_it_was_answered(reading: Reading) -> Iterator[str]:
    state, answer = reading.state, reading.state.answers[0]
    written = any(claim.by == "model" for claim in state.claims)
    yield f"Bhashya researched this question {_made(reading.run)}."
    if reading.models:
        cached = sum(call.attempt.cached for step in reading.steps for call in step.calls)
        requests = count(reading.model_calls, "request") + f", with {cached} more answered from a cache" * bool(cached)
        part = "wrote the answer and the report" if answer.kind == "answer" else "wrote the report"
        part = part if written else "took part but wrote nothing that is shown"
        yield f"A language model ({listed(reading.models)}) {part}, in {requests}."
    else:
        yield "No language model took part in the run."
    if any(o.kind == "theme" for o in state.observations):
        yield "Code made the counts and chose their examples."
    if any(search.source == "web" for search in state.searches):
        yield "The web was searched through Tavily. Pages are quoted as they were fetched, and may have changed since."
    if written and answer.review == "reviewed":
        yield "A model also fact-checked and reviewed each sentence: its judgements are not a scholar’s verdicts."
    elif written:
        yield "What the model wrote was not reviewed."
    if state.claims:
        yield "Code has checked that each quotation is in its source, not that the source or the answer is right."
    yield from _withheld(len(answers.withheld(state)))


def _how_it_was_read(reading: Reading) -> Iterator[str]:
    run, rules, made = reading.run, reading.run.plan.rules, _made(reading.run)
    if run.plan.reader == "model":
        models = f" ({listed(reading.models)})" if reading.models else ""
        requests = count(reading.model_calls, "request")
        yield f"This reading was written by a language model{models}, in {requests} made by Bhashya {made}."
    else:
        yield f"This dossier was gathered by Bhashya’s built-in reader {made}. No language model took part in the run."
    weights = ", ".join(f"{name.replace('_', ' ')} {weight:g}" for name, weight in rules.weights.items())
    bounds = f"{count(rules.max_revisions, 'revision')} and {count(rules.max_calls, 'request')}"
    yield f"Settings: a threshold of {rules.threshold:g}; weights of {weights}; at most {bounds}."
    if reading.decision:
        yield f"Evidence coverage was {reading.decision.confidence:.2f}, which is no probability of being right."
    yield report.CAVEAT
    yield from _withheld(len(reading.state.withheld))


def _what_was_checked(home: Home, reading: Reading) -> Iterator[str]:
    judged = [(entry, binding(home, entry)) for entry in entries(home, reading)]
    names = {reviewer_key(verdict.reviewer): verdict.reviewer for _, given in judged for verdict in given}
    if not names:
        yield "No person has yet checked any of it."
        return
    held = Counter(entry.judged.kind for entry, _ in judged if entry.item.label)
    checked = Counter(entry.judged.kind for entry, given in judged if entry.item.label and given)
    shares = listed(f"{checked[kind]} of {count(total, kind)}" for kind, total in held.items()) if held else "none"
    added = sum(bool(given) for entry, given in judged if not entry.item.label)
    yield f"Checked by {listed(sorted(names.values()))}: {shares}."
    if added:
        yield f"They added or amended {count(added, 'item')}."
