"""A reading as a document: the same blocks are written as Markdown, as plain text and on the page."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from bhashya.knowledge.citing import reference, standing
from bhashya.reading.attribution import credit, fact_kind, provenance
from bhashya.reading.state import by_label
from bhashya.reading.whole.scope import extent
from bhashya.reading.wording import quote
from bhashya.records.reading import Claim, Contradiction, Excerpt, Item, Line, Observation, PlacedFact, Side, Subject
from bhashya.records.research import Site
from bhashya.research.drafts import DIRECT, REPORT
from bhashya.runs import answers
from bhashya.runs.advice import advice
from bhashya.runs.reading import Reading

CAVEAT = "Code has checked that each quotation exists and each date is sourced, not that the reading is right."

ADVICE = "What you could add"
STANDS = {"a": "The first stands", "b": "The second stands", "both": "Both stand"}
_FIRST_READING = "A first reading: nothing later in the work is known to it."
_FAULTS = {
    "rejected": "has been rejected",
    "superseded": "has been amended",
    "contested": "is contested",
    "withdrawn": "has been withdrawn",
    "irrelevant": "has been judged irrelevant here",
}


class Sentence(NamedTuple):
    text: str
    cites: tuple[Item, ...] = ()
    stale: str = ""
    """Why the sentence can no longer be relied on."""
    disputed: bool = False


class Block(NamedTuple):
    heading: str
    sentences: list[Sentence]
    kind: Literal["prose", "list", "dispute", "advice"]
    lead: str = ""


def blocks(reading: Reading) -> list[Block]:
    state, prose = reading.state, reading.run.plan.reader == "model"
    if reading.run.plan.research:
        return _of_research(reading)
    found = [
        Block(title, [_cited(reading, claim) for claim in claims], "prose" if prose else "list")
        for title, claims in groupby(state.claims, lambda c: c.heading)
    ]
    # A dossier's questions belong with its reading of the text, before the history.
    facts = (n for n, block in enumerate(found) if not prose and isinstance(block.sentences[0].cites[0], PlacedFact))
    at = next(facts, len(found))
    found[at:at] = _disputes(reading, state.contradictions)
    wanted = [Sentence(text) for text in advice(reading)]
    return [*found, Block(ADVICE, wanted, "advice")] if wanted else found


def _of_research(reading: Reading) -> list[Block]:
    """The direct answer comes first, whoever gave it."""
    state = reading.state
    if not (answer := answers.answer_of(reading)):
        return []
    found = (
        []
        if answer.kind == "answer"
        else [Block(DIRECT if answer.kind == "survey" else reading.ending, [Sentence(answer.text)], "prose")]
    )
    for title, claims in groupby(state.claims, lambda c: c.heading):
        sentences = [
            _cited(reading, claim)._replace(
                cites=tuple(answers.sources_of(reading, claim)), disputed=answers.support_of(state, claim) == "disputed"
            )
            for claim in claims
        ]
        found.append(Block(title, sentences, "prose" if title in (DIRECT, REPORT) else "list"))
    closing = {"Limits": answer.remarks, "What was searched": answers.searched(state) * (answer.kind == "refusal")}
    closing[ADVICE] = advice(reading)
    notes = [Block(title, [Sentence(row) for row in rows], "advice") for title, rows in closing.items() if rows]
    return [*found, *_disputes(reading, answers.disputes(state)), *notes]


def _cited(reading: Reading, part: Claim | Side, prefix: str = "") -> Sentence:
    return Sentence(prefix + part.text, tuple(reading.items[item] for item in part.cites), why_stale(reading, part))


def why_stale(reading: Reading, part: Claim | Side) -> str:
    return "; ".join(f"{label} {_FAULTS[fault]}" for label, fault in reading.faults_under(part.cites).items())


def _disputes(reading: Reading, contradictions: Iterable[Contradiction]) -> list[Block]:
    prose, cited = reading.run.plan.reader == "model", partial(_cited, reading)
    disputes, was_resolved = [], {c.id for c in reading.logged.contradictions if c.resolution}
    for c in contradictions:
        ending = [cited(c.resolution, f"{STANDS[c.resolution.stands]}. ")] if c.resolution else []
        title = "Resolved contradiction" if c.resolution else "Open contradiction" if prose else "Question"
        reopened = not c.resolution and c.standing in ("rejected", "superseded") and c.id in was_resolved
        verdict = "reopened: its resolution was rejected" if reopened else credit(c)
        disputes.append(
            Block(
                f"{title} {c.label}" + (f" ({verdict})" if verdict else ""),
                [cited(c.a), cited(c.b), *ending],
                "dispute",
                c.question,
            )
        )
    return disputes


def byline(reading: Reading) -> str:
    if reading.run.plan.research:
        return answers.method(reading)
    if not (here := reading.situation):
        return ""
    scope = [here.passage and f"A passage: {extent(here)}.", _FIRST_READING * here.first_reading]
    return " ".join(filter(None, [here.work.byline, here.dating, *scope]))


def describe(item: Item, sites: Iterable[Site] = (), said: str = "") -> str:
    """One line on a piece of evidence, without the quotations and places that the sentence `said` has given."""
    match item:
        case Observation(kind="theme" | "claim", excerpts=excerpts):
            return " ".join(_located(excerpt, said) for excerpt in excerpts)
        case Observation(excerpts=excerpts):
            valence = f", {item.valence}" * (item.kind == "motif") + (f" (cue: {quote(item.cue)})" if item.cue else "")
            quoted = dict.fromkeys(quote(excerpt.quote) for excerpt in excerpts)
            new = [each for each in quoted if each.casefold() not in said.casefold()]
            words = (": " + "also " * (len(new) < len(quoted)) + ", ".join(new)) * bool(new)
            where = " (" + "; ".join(filter(None, [item.citation * (not item.comparison), provenance(item)])) + ")"
            where = where if new or where not in said else ""
            return f"{item.motif}{valence}{words}{where}." + f" {item.reading}" * (item.by != "code")
        case PlacedFact(fact=fact):
            sources = "; ".join(" ".join(filter(None, [reference(source), source.url])) for source in fact.sources)
            return f"{fact.claim} ({fact_kind(item)}; {standing(fact)}.) {item.why} Source: {sources}"
        case Line(excerpt=excerpt):
            web = (
                f" {s.url} ({answers.quality(s)}; fetched {s.fetched})." for s in sites if s.id == excerpt.span.section
            )
            return _located(excerpt, said) + next(web, "")
        case Claim(text=text):
            return f"From the working draft: {text}"
        case Subject(entity=entity):
            return f"{entity.name} ({entity.kind}), in the knowledge graph."
    return "The contradiction of this number." if isinstance(item, Contradiction) else ""


def _located(excerpt: Excerpt, said: str) -> str:
    words = quote(excerpt.quote)
    return f"{excerpt.citation}." if words in said else f"{words} ({excerpt.citation})."


def evidence(document: list[Block]) -> list[Item]:
    """The cited items, apart from contradictions, which have blocks of their own."""
    cited = {item.id: item for block in document for sentence in block.sentences for item in sentence.cites}
    return sorted(
        by_label(i for i in cited.values() if not isinstance(i, Contradiction)),
        key=lambda i: f"OPTNLKFWDE{i.label[0]}".index(i.label[0]),
    )
