"""A text's size, its turn and its close."""

from collections.abc import Iterator

import regex

from bhashya.texts.forms.passage import BRIEF, CLAUSE, CLAUSES, Finding, Passage, Range
from bhashya.texts.forms.wording import SMALL, counted, number
from bhashya.texts.motifs import FAMILIES, NOUNS, is_common, motif_of, word_key, word_spans
from bhashya.texts.normal import WORD

_TURN = regex.compile(r"(?:But|Yet|And yet)\b")
_FULL_STOP = regex.compile(r"[.!?।॥]\W*$")
_RUNS_ON = regex.compile(r"[\p{L}\p{M}]$")
_INVERTED = regex.compile(r"\b(?:[Dd]oes|[Dd]id|[Dd]oth|[Dd]ost) (?:my|thy|his|her|our|your|their) (\w+) (\w+)\W*$")
_MINE = regex.compile(r"\b(?:[Mm]y|[Oo]ur) (\w+)(?![\w'’-])(?= (\w+)|)")


def is_image(word: str) -> bool:
    motif = motif_of(word)
    return motif is not None and FAMILIES[motif].weight > 1 and not is_common(word)


def only_here(p: Passage, span: Range) -> Range | None:
    """A "my" or "our" with an image, if the book has the phrase just once."""
    for mine in _MINE.finditer(p.text, *span) if p.has_rates else ():
        # In "my garden gate" the image only qualifies another noun.
        whole = not mine[2] or mine[2] in SMALL or p[span].lower().startswith("let " + mine[0].lower())
        if whole and is_image(mine[1]):
            stem = mine[1].lower().removesuffix("s")
            phrase = regex.compile(rf"\b{mine[0].split()[0]}\s{stem}s?\b", regex.IGNORECASE)
            if sum(len(phrase.findall(text)) for text in p.book if stem in text.lower()) == 1:
                return mine.span()
    return None


def is_lyric(p: Passage) -> bool:
    return 2 < len(p.lines) <= 40 and not p.long


def shape(p: Passage) -> Finding:
    if is_lyric(p):
        return _lyric_shape(p)
    opening = p.phrase(p.members[0][0], commas=True)
    sentences, stanzas = len(p.sentences), len(p.stanzas)
    if p.verse:
        size = counted(len(p.lines), "line") + f" in {counted(stanzas, 'stanza')}" * (stanzas > 1)
    elif p.long:
        size = counted(stanzas, "paragraph")
    elif sentences == 1:
        size = f"a single sentence of {counted(len(p.words), 'word')}"
    else:
        size = counted(sentences, "sentence") + f" in {counted(stanzas, 'paragraph')}" * (stanzas > 1)
    close = _close(p)
    if close[0] < opening[1]:
        return Finding("shape", 1, [close], f"the {p.kind} has {size}, ending {p.quote(close)}")
    told = f"the {p.kind} has {size}, from {p.quote(opening)} to {p.quote(close)}"
    return Finding("shape", 1, [opening, close], told)


def _lyric_shape(p: Passage) -> Finding:
    """Lines and stanzas, and how the sentences lie across them."""
    told = f"the {p.kind} has {counted(len(p.lines), 'line')}"
    sizes = [p[stanza].count("\n") + 1 for stanza in p.stanzas]
    if sizes[1:]:
        told += f" in {counted(len(sizes), 'stanza')}" + f" of {number(sizes[0])}" * (len(set(sizes)) == 1)
    # Without punctuation there is no telling where a sentence ends or a line runs on.
    if not _FULL_STOP.search(p[p.lines[-1]]):
        return Finding("shape", 1, [p.lines[0], p.lines[-1]], told)
    crossings = sum(not _FULL_STOP.search(p[stanza]) for stanza in p.stanzas)
    if len(p.sentences) - crossings == 1:
        told += ", all one sentence"
    elif crossings:
        told += f", with a sentence carried over {counted(crossings, 'stanza break')}"
    running = [line for line in p.lines if _RUNS_ON.search(p[line])]
    if not running:
        return Finding("shape", 1, [p.lines[0], p.lines[-1]], f"{told}; every line ends on a mark of punctuation")
    first = p.tail([*CLAUSES.finditer(p.text, *running[0])][-1].span(), 8)
    told += (
        f"; {counted(len(running), 'line')} {'run on, the first' if running[1:] else 'runs on,'} after {p.quote(first)}"
    )
    return Finding("shape", 1, [first, *running[1:]], told)


def inversion(p: Passage) -> Iterator[Finding]:
    """A line such as "the frost doth my garden kill"."""
    for line in reversed(p.lines):
        found = _INVERTED.search(p.text, *line)
        if found and found[1] in NOUNS and found[2] not in {*NOUNS, *SMALL} and "?" not in found[0]:
            span = found.start(), found.end(2)
            where = f"the {p.kind}'s last word" if line == p.lines[-1] else "the end of its line"
            yield Finding("inversion", 4.5, [span], f"a verb is held back until {where}, in {p.quote(span)}")


def _close(p: Passage) -> Range:
    *_, clause = CLAUSE.finditer(p.text, *p.members[-1])
    return p.tail(clause.span())


def turn(p: Passage) -> Iterator[Finding]:
    turns = [start for start, _ in p.members if _TURN.match(p.text, start)]
    if p.long or not 0 < len(turns) <= 2 or turns[-1] < len(p.text) * 0.45:
        return
    start = turns[-1]
    # "But is there room?" only asks the next question.
    if p.text[start:].partition("\n")[0].endswith("?") and p.text.count("?") > 2:
        return
    span = p.phrase(start, 11, commas=True)
    before = sum(end <= start for _, end in p.sentences)
    place = "the last sentence" if start - p.sentences[-1][0] in (0, 1) else ""
    if p.verse and p.text[start - 1] == "\n":
        lines = sum(bool(line) for line in p.text[:start].split("\n"))
        place = place or f"after {counted(lines, 'line')} the {p.kind}"
    if place or before:
        place = place or f"after {counted(before, 'sentence')} the {p.kind}"
        yield Finding("turn", 5.2, [span], f"{place} turns on {p.quote(span)}")


def ending(p: Passage) -> Iterator[Finding]:
    close = _close(p)
    *_, last = WORD.finditer(p.text, *close)
    word, quote = last[0].lower(), p.quote(last.span())
    earlier = sum(word_key(p[other]) == word_key(word) for other in word_spans(p.text)) - 1
    first = next((m for m in WORD.finditer(p.text, *p.members[0]) if m[0].lower() == word), None)
    # Length stands in for a list of the particles of other languages.
    if first and len(p.members) > 2 and len(word) > 2 and not is_common(word) and not p.long:
        told = f"the last word, {quote}, returns from the opening {'line' if p.verse else 'sentence'}"
        yield Finding("ending", 5, [first.span(), close], told)
    elif is_image(word) and not last[0].isupper() and (p.long or len(p.words) < BRIEF):
        yield Finding("ending", 3, [close], f"the {p.kind} closes on {p.quote(close)}")
    elif is_image(word) and not last[0].isupper() and not earlier:
        within = f": {p.quote(close)}" if p[close].removeprefix("and ") != last[0] else ""
        yield Finding("ending", 5, [close], f"the last word is {quote}, not used until then{within}")
