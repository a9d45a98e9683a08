"""Repeated openings and repeated phrases. Neither needs to know the language."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile

import regex

from bhashya.texts.forms.appeal import requests
from bhashya.texts.forms.passage import BRIEF, CLAUSE, CLAUSES, TOKEN, Finding, Passage, Range
from bhashya.texts.forms.wording import AUXILIARIES, CONDITIONS, DETERMINERS, JOINTS, SMALL, number, times
from bhashya.texts.motifs import is_common

_AFTER_COMMA = regex.compile(r", (?:and )?(\w+)(?![\w'’-])")
_PIECE = regex.compile(r"\w+|\S")
_LINE_START = regex.compile(r"(?<=^\W{0,2})", regex.MULTILINE)
_LINE_END = regex.compile(r"[^\w\n]*$", regex.MULTILINE)
_STANZA_END = regex.compile(r"[^\w\n]*(?:\n\n|\n?$)")
_MID_CLAUSE = regex.compile(r"(?<=\w )")
_LOOSE_ENDS = (JOINTS | DETERMINERS | {"of"}) - {"that"}
_RUNNING = regex.compile(r"(?<![\w'’-])(\p{L}\w*(?: \w+)??)(,? \1(?![\w'’-])){2,}", regex.IGNORECASE)
_UNTELLING = SMALL - AUXILIARIES
_LONGEST = 24
_FEWEST_VARIED = 5
_MOST_VERSIONS = 4


def anaphora(p: Passage) -> Iterator[Finding]:
    openings = [m[0].split(" ") for span in p.members if (m := CLAUSE.match(p.text, *span))]
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, words in enumerate(openings):
        # An opening such as "The" or "I" repeats by chance, so it counts only with what follows it.
        least = 2 if p.long or words[0].lower() in SMALL - CONDITIONS else 1
        for size in range(least, min(len(words), 4) + 1):
            groups[tuple(map(str.lower, words[:size]))].append(index)
    for key, indexes in groups.items():
        run = _longest_run(indexes) if p.long else indexes
        # A reader can check a count of lines; where a clause begins is open to dispute.
        lines = [i for i in run if _LINE_START.match(p.text, p.members[i][0])] if p.verse and run[2:] else []
        run = lines if len(lines) > 2 and not p.long else run
        plain = SMALL.issuperset(key) and key[0] not in CONDITIONS
        enough = 2 if len(key) > 2 and len(p.members) <= 16 and not plain else 3 + (p.long and len(key) < 3)
        close = run[-1] - run[0] < (2 if plain else 3) * len(run) or (len(run) > 3 and not plain)
        members = [p.members[index] for index in run]
        if len(run) < enough or not close or len({p[member] for member in members}) == 1:
            continue
        columns = zip(*(openings[index] for index in run), strict=False)
        shared = [c[0] for c in takewhile(lambda c: len(set(map(str.lower, c))) == 1, columns)][:_LONGEST]
        while len(shared) > len(key) and shared[-1] in SMALL:
            shared.pop()
        spans = [(p.members[i][0], p.members[i][0] + len(" ".join(openings[i][: len(shared)]))) for i in run]
        weight = 4 + min(len(run), 6) / 2 + min(len(shared), 5) / 4 - 2 * plain - (p.long or len(run) < 3)
        yield _frame(p, members, spans, weight)


def _longest_run(indexes: list[int]) -> list[int]:
    runs: dict[int, list[int]] = defaultdict(list)
    for place, index in enumerate(indexes):
        runs[index - place].append(index)
    return max(runs.values(), key=len)


def _frame(p: Passage, members: list[Range], spans: list[Range], weight: float) -> Finding:
    """Tells a repeated opening, and what answers it if it opens a condition."""
    noun = "clauses"
    if p.verse and all(_LINE_START.match(p.text, start) for start, _ in members):
        noun = "lines"
    elif all(p.stops(start) for start, _ in members):
        noun = "sentences"
    told = f"{number(len(members))} {noun} {'in a row ' if p.long else ''}open with {p.quote(spans[0])}"
    if p[spans[0]].split(" ")[0].lower() not in CONDITIONS or p.long:
        return Finding("anaphora", weight, spans, told)
    asked = requests(p)
    answers = [{m[1]: m.span(1) for m in _AFTER_COMMA.finditer(p.text, *member)} for member in members]
    for word, first in answers[0].items():
        if (word not in SMALL or word == "then") and all(word in answer for answer in answers):
            pairs = [span for pair in zip(spans, (a[word] for a in answers), strict=True) for span in pair]
            gloss = ": a condition, then a request" if first[0] in dict(asked) else ""
            return Finding("anaphora", 10, pairs, f"{told}, and each is answered by {p.quote(first)}{gloss}")
    main = next((span for span in asked if span[0] > members[0][0]), None)
    if main and main[0] > members[-1][0] and not set(".!?") & set(p[members[0][0], main[0]]):
        return Finding("anaphora", 10, [main, *spans], f"{told} and delay one petition, {p.quote(main)}")
    return Finding("anaphora", weight, spans, told)


def refrain(p: Passage) -> Iterator[Finding]:
    places: dict[tuple[str, ...], list[Range]] = defaultdict(list)
    for words, span in _sayings(p) if p.long else _phrases(p):
        if not places[words] or places[words][-1][1] <= span[0]:
            places[words].append(span)
    printed = _spaced(p.text)
    for words, spans in places.items():
        if len(spans) > 1 + p.long and (finding := _refrain(p, words, spans, printed)):
            yield finding


def variation(p: Passage) -> Iterator[Finding]:
    """A line or clause that returns with one word changed."""
    versions: dict[tuple[str, ...], dict[str, tuple[Range, Range]]] = defaultdict(dict)
    for member in [] if p.long else p.members:
        spans = [token.span() for token in TOKEN.finditer(p.text, *member)]
        words, line = [p[span].lower() for span in spans], (spans[0][0], spans[-1][1])
        for at in range(len(words)) if _FEWEST_VARIED <= len(words) <= _LONGEST else ():
            if words[at] not in _UNTELLING:
                versions[*words[:at], "", *words[at + 1 :]].setdefault(words[at], (line, spans[at]))
    for found in (each.values() for each in versions.values() if 1 < len(each) <= _MOST_VERSIONS):
        lines, (word, *later) = zip(*found, strict=True)
        if {"“", "”", '"'}.isdisjoint(p[lines[0]]):
            changes = ", then ".join(map(p.quote, later))
            told = f"{p.quote(lines[0])} returns with one word changed: {p.quote(word)} becomes {changes}"
            yield Finding("variation", 7.5 + len(later) / 2, lines, told)


def drumming(p: Passage) -> Iterator[Finding]:
    """A word or two said again and again, with nothing between."""
    if not p.long and (found := _RUNNING.search(p.text)):
        told = f"the {p.kind} says {p.quote(found.span(1))} {times(1 + len(found.captures(2)))} in a row"
        yield Finding("repetition", 5, [found.span()], told)


def _spaced(text: str) -> str:
    """Each word and mark between spaces of its own, so that `count` finds a phrase across lines and in compounds."""
    return "".join(f" {piece} " for piece in _PIECE.findall(text.lower()))


def _sayings(p: Passage) -> Iterator[tuple[tuple[str, ...], Range]]:
    """In a long text phrases recur by chance, so only whole sentences and lines count."""
    for start, end in p.members:
        found = CLAUSES.match(p.text, start, end)
        if found and 2 <= found[0].count(" ") < _LONGEST and not TOKEN.search(p.text, found.end(), end):
            yield tuple(found[0].lower().split(" ")), found.span()


def _phrases(p: Passage) -> Iterator[tuple[tuple[str, ...], Range]]:
    counts = Counter(map(str.lower, TOKEN.findall(p.text)))
    for run in (run for member in p.members for run in CLAUSES.finditer(p.text, *member)):
        spans = [token.span() for token in TOKEN.finditer(p.text, *run.span())]
        words = tuple(p[span].lower() for span in spans)
        for first, (start, _) in enumerate(spans):
            for last in range(first, min(first + _LONGEST, len(spans))):
                if counts[words[last]] < 2:
                    break
                yield words[first : last + 1], (start, spans[last][1])


def _refrain(p: Passage, words: tuple[str, ...], spans: list[Range], printed: str) -> Finding | None:
    count, full = len(spans), sum(word not in SMALL for word in words)
    if not full or words[0] in ("and", "of") or words[-1] in _LOOSE_ENDS:
        return None
    ends = [end for _, end in spans]
    lines = p.verse and all(_LINE_END.match(p.text, end) for end in ends)
    closes = not p.long and (lines or all(map(p.stops, ends)))
    least = 5 - closes if count == 2 else 1 if closes else 2 if full == 2 else 3
    # In an epigram even one repeated word is part of the design.
    epigram = len(p.words) < BRIEF and not is_common(words[-1]) and len(words[-1]) > 2
    if len(words) < least and not epigram:
        return None
    quote = p.quote(spans[0])
    often = times(max(count, printed.count(_spaced(p[spans[0]]))))
    told = f"the words {quote} occur {often}" if words[1:] else f"the word {quote} occurs {often}"
    if count == 2 and spans[0][0] == p.members[0][0] and not TOKEN.search(p.text, ends[1]):
        told = f"the {p.kind} ends as it began, with {quote}"
    elif closes and len(p.stanzas) > 2 and all(_STANZA_END.match(p.text, end) for end in ends):
        told = f"{number(count)} {'stanzas' if p.verse else 'paragraphs'} close with {quote}"
    elif lines and all(_LINE_START.match(p.text, start) for start, _ in spans):
        told = f"the line {quote} occurs {times(count)}"
    elif closes:
        told = f"{number(count)} {'lines' if lines else 'sentences'} end with {quote}"
    bulk = (count - 1) * (len(words) + full)
    whole = closes + (not _MID_CLAUSE.match(p.text, spans[0][0])) / 2
    return Finding("refrain", 3 + 7 * bulk / (bulk + 20) + whole / 2 - 2 * p.long, spans, told)
