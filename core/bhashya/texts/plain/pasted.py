"""Restores the layout that a text loses when it is typed, or copied from a web page or a word processor."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

import regex

from bhashya.texts.plain.blocks import Block
from bhashya.texts.plain.headings import FRONT, NO_TITLE, RULE, WIDE, is_title, numbering, plain
from bhashya.texts.plain.wrapping import SENTENCE_END, Wrapping

_SHORT = regex.compile(r"""["“]?(?=\p{L}.)(?:\S++ ){0,6}\S*[\w?!"”)]""")
_SPEECH = regex.compile(r"""["“].*[.?!,]["”]""")


def single_spaced(blocks: list[Block]) -> list[Block]:
    """Closes up verse that has a blank line under every line. Sayings and dialogue stop at each line's end."""
    lines = [block.lines[0] for block in blocks if not _stands_apart(block)]
    if len(lines) < max(4, 0.75 * len(blocks)) or any(block.lines[1:] or block.size > 150 for block in blocks):
        return blocks
    if sum(bool(SENTENCE_END.match(line)) for line in lines) > 0.6 * len(lines):
        return blocks
    closed = [replace(blocks[0], lines=[*blocks[0].lines])]
    for above, block in pairwise(blocks):
        if block.gap > 1 or _stands_apart(above) or _stands_apart(block):
            closed.append(replace(block, gap=max(block.gap // 2, 1), lines=[*block.lines]))
        else:
            closed[-1].lines.extend(block.lines)
    return closed


def _stands_apart(block: Block) -> bool:
    text = block.text
    title = block.gap >= WIDE and is_title(text) and text[-1].isalnum()
    return bool(block.titled or title or numbering(text) or RULE.fullmatch(text))


def with_titles(blocks: list[Block]) -> list[Block]:
    """Marks a poem's title, and if the text opens with one, the titles of the poems after it."""
    wrapping = Wrapping(blocks, framed=False)
    verse = [at for at, block in enumerate(blocks) if "\n" in wrapping.undo(block)]
    found = {at for at in verse if _heads_stanza(blocks[at])}
    found |= {at - 1 for at in verse if at and _heads_poem(blocks[at - 1], blocks[at])}
    lone = {at for at, block in enumerate(blocks) if not block.lines[1:] and _SHORT.fullmatch(block.text)}
    # Among other lines that stand alone, only its capitals show the first to be a title.
    if 0 not in found or (lone - found and not is_title(blocks[0].lines[0].strip())):
        return blocks
    if len({blocks[index].lines[0] for index in found}) < len(found):
        return blocks  # Speakers, or a refrain.
    # Without a wider gap or a rule above it, a lone short line is as likely to be verse.
    weak = {at for at in found if blocks[at].gap == 1 and not RULE.fullmatch(blocks[at - 1].text)}
    weak = {at for at in weak if not blocks[at].lines[0].isupper()}
    if len(weak) < 2 or not all(_opens_poem(blocks[at], blocks[at + 1]) for at in weak):
        found -= weak
    if any(numbering(block.lines[0].strip()) for block in blocks):
        found = {0}
    marked = []
    for index, block in enumerate(blocks):
        if index not in found:
            marked.append(block)
            continue
        marked.append(Block(max(block.gap, WIDE), block.lines[:1], titled=True))
        if block.lines[1:]:
            marked.append(Block(1, block.lines[1:], settled=block.settled))
    return marked


def _could_head(line: str) -> bool:
    unfit = numbering(line) or NO_TITLE.search(line) or FRONT.fullmatch(line) or _SPEECH.fullmatch(line)
    return bool(_SHORT.fullmatch(line)) and not unfit


def _heads_poem(block: Block, below: Block) -> bool:
    if block.lines[1:]:
        return False
    line = plain(block.text)
    short = len(line) < 0.8 * median(map(len, below.lines))
    return _could_head(line) and (is_title(line) or (short and block.gap > max(below.gap, 1)))


def _opens_poem(title: Block, below: Block) -> bool:
    return title.text[-1].isalnum() and len(below.lines) > 2 and not below.text[0].islower()


def _heads_stanza(block: Block) -> bool:
    """With no blank line under it, a title has to look quite unlike the lines that follow."""
    line, *rest = map(plain, block.lines)
    if len(rest) < 2 or not (_could_head(line) and line[-1].isalnum() and is_title(line)) or is_title(rest[0]):
        return False
    short = len(line) < 0.5 * median(map(len, rest))
    return line.isupper() or (short and block.gap > 1 and rest[0][:1].isupper())
