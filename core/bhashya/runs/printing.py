"""A report, written out as Markdown or as plain text."""

from collections.abc import Iterator

import regex

from bhashya.records.reading import Item, Line
from bhashya.research.drafts import DIRECT
from bhashya.research.passages import cut_to, narrowed
from bhashya.runs.reading import Reading
from bhashya.runs.report import CAVEAT, Block, blocks, byline, describe, evidence

_MARKDOWN_SIGNS = regex.compile(r"[\\`*_\[\]<>$|~#]|&(?=#?\w+;)|^[-+]|(?<=^\d+)[.)]|:(?=//|[\w+-]+:)|(?<=www)\.")


def _shortened(item: Item, document: list[Block], question: str) -> Item:
    """For a terminal, a passage is cut down to the stretch that the sentences citing it rest on."""
    if not isinstance(item, Line):
        return item
    said = [(block.heading, s.text) for block in document for s in block.sentences if item in s.cites]
    spans = [narrowed(item.excerpt, f"{question} {text}" if part == DIRECT else text).span for part, text in said]
    return item.model_copy(
        update={"excerpt": cut_to(item.excerpt, min(s.start for s in spans), max(s.end for s in spans))}
    )


def escape_markdown(words: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", words)


def write(reading: Reading, markdown: bool) -> str:
    """The whole reading. It holds no run id or time, so the same evidence gives the same text."""
    return "\n\n".join(_paragraphs(reading, markdown))


def _paragraphs(reading: Reading, markdown: bool) -> Iterator[str]:
    def text(words: str) -> str:
        words = " ".join(words.split())
        return escape_markdown(words) if markdown else words

    def heading(words: str, level: int = 2) -> str:
        return f"{'#' * level} {text(words)}" if markdown else words.upper() if level == 2 else text(words)

    plan, document = reading.run.plan, blocks(reading)
    yield heading(plan.title, 1)
    asked = plan.question and not plan.research and text(f"Your question: {plan.question}")
    yield from filter(None, [text(byline(reading)), asked])
    yield f"**{text(reading.headline)}**" if markdown else reading.headline
    for block in document:
        yield heading(block.heading)
        yield from filter(None, [text(block.lead)])
        rows = [
            " ".join([text(s.text), *(f"[{item.label}]" for item in s.cites)])
            + " (Disputed.)" * s.disputed
            + f" (Stale: {s.stale}.)" * bool(s.stale)
            for s in block.sentences
        ]
        yield " ".join(rows) if block.kind == "prose" else "\n".join(f"- {row}" for row in rows)
    if cited := evidence(document):
        yield heading("Evidence")
        if plan.research and not markdown:
            cited = [_shortened(item, document, plan.question) for item in cited]
        yield "\n".join(f"- [{item.label}] {text(describe(item, reading.state.sites))}" for item in cited)
        yield CAVEAT
