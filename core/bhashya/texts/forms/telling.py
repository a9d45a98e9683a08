"""Who narrates, and who speaks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, islice

import regex

from bhashya.texts.forms.passage import CLAUSE, Finding, Passage, Range
from bhashya.texts.forms.wording import counted, listed, number
from bhashya.texts.normal import WORD
from bhashya.texts.voices import OWN_VOICE, Voices

_I = regex.compile(r"\bI\b(?!['’.])")
_NEUTRAL = ("", "say", "says", "said")
_SHARES = {
    0.03: "a little",
    0.1: "about a tenth",
    0.2: "about a fifth",
    0.25: "about a quarter",
    0.33: "about a third",
    0.5: "about half",
    0.67: "about two thirds",
    0.8: "most",
    0.97: "nearly all",
}


def narration(p: Passage) -> Iterator[Finding]:
    marks = [m for m in p.part.marks if m.kind == "narrator" and CLAUSE.search(p.text, m.start, m.end)]
    marks.sort(key=lambda mark: mark.start)
    if not marks and not (p.long and p.kind in ("story", "chapter")):
        return
    speech = _share(p)
    if marks:
        names = [name for name, _ in groupby(mark.value for mark in marks)]
        told = f"{names[0]} narrates"
        if len(names) > 1:
            told = f"the narration passes from {names[0]} to {', then to '.join(names[1:5])}"
            told += " and onward" * (len(names) > 5)
        yield Finding("narration", 10, [_opening(p, mark.start) for mark in marks], f"{told}, and {speech}")
        return
    edges = [0, *(edge for s in p.speeches for edge in (s.start, s.end)), len(p.text)]
    selves = [m for gap in zip(edges[::2], edges[1::2], strict=True) for m in _I.finditer(p.text, *gap)]
    if 150 * len(selves) > len(p.words):
        told = f"the narrator speaks as “I”, and {speech}"
        yield Finding("narration", 7, [p.phrase(selves[0].start())], told)
    elif _spoken(p) > 0.07:
        yield Finding("narration", 4, [p.phrase(p.speeches[0].start)], speech)


def _opening(p: Passage, start: int) -> tuple[int, int]:
    """A narrator's first words, across any commas."""
    words = list(islice(WORD.finditer(p.text, start, start + len(p.text[start:].partition("\n")[0])), 12))
    return (words[0].start(), words[-1].end()) if words else p.phrase(start)


def _spoken(p: Passage) -> float:
    return sum(speech.end - speech.start for speech in p.speeches) / len(p.text)


def _share(p: Passage) -> str:
    spoken = _spoken(p)
    share = _SHARES[min(_SHARES, key=lambda share: abs(share - spoken))] if spoken else "none"
    return f"{share} of the {p.kind} is marked as direct speech"


def dialogue(p: Passage) -> Iterator[Finding]:
    turns = _turns(p)
    ranked = sorted(turns, key=lambda voice: -len(turns[voice]))
    if p.long:
        shown = [voice for voice in ranked[:3] if len(turns[voice]) > 1]
        if len(shown) > 1:
            names = listed([_name(p, voice, turns[voice][0]) for voice in shown])
            told = f"the speakers most often named are {names}"
            yield Finding("dialogue", 6, [tag for voice in shown for tag in turns[voice][:4]], told)
    elif len(ranked) > 1:
        pair = sorted(ranked[:2], key=lambda voice: turns[voice][0])
        habits = [_habit(p, turns[voice]) for voice in pair]
        both = listed([_name(p, v, tag) + habit for v, (habit, tag) in zip(pair, habits, strict=True)])
        told = f"two voices speak: {both}"
        if ranked[2:]:
            lead = len(turns[ranked[1]]) > len(turns[ranked[2]])
            told = f"the two main voices are {both}" if lead else f"its voices include {both}"
            if len(ranked) == 3:
                told += f"; {_name(p, ranked[2], turns[ranked[2]][0])} is also a speaker"
        yield Finding("dialogue", 9, [tag for _, tag in habits] + sorted(p.turns), told)
    elif p.speeches:
        yield _one_voice(p)


def _turns(p: Passage) -> dict[str, list[Range]]:
    """The tags of each named voice. "Mira Devi" is counted with "Mira" where the text has both."""
    turns: dict[str, list[Range]] = defaultdict(list)
    if p.turns:
        voices = Voices(p.part)
        named = {tag: name for tag, speech in p.turns.items() if (name := voices.at(speech.start)[1])}
        names = set(named.values())
        for tag, name in named.items():
            turns[first if (first := name.split(" ")[0]) in names else name].append(tag)
    return turns


def _one_voice(p: Passage) -> Finding:
    spans = [p.phrase(speech.start, commas=True) for speech in p.speeches]
    weight = 3.5 + min(len(spans), 4) / 2
    tag = next((tag for tag, speech in p.turns.items() if speech.verb), None)
    told = _share(p) if _spoken(p) > 0.4 else f"the {p.kind} has direct speech"
    if not tag:
        return Finding("dialogue", weight, spans, f"{told}, beginning {p.quote(spans[0])}")
    rarity, rate = p.rate(lambda text: p[tag] in text)
    told += f", with the tag {p.quote(tag)}" + f", which occurs in {rate}" * (rarity < 0)
    return Finding("dialogue", weight + min(rarity, 0), [tag, *spans], told)


def _name(p: Passage, voice: str, tag: Range) -> str:
    if voice == OWN_VOICE:
        return "“I”"
    # "my brother" is the narrator's phrase, and would read as ours without its marks.
    start = p[tag].lower().find(voice.lower())
    if voice.startswith(("my ", "our ", "his ", "her ")) and start >= 0:
        return f"“{p[tag][start : start + len(voice)]}”"
    return voice


def _habit(p: Passage, tags: list[Range]) -> tuple[str, Range]:
    """A voice's favourite verb, other than "say", and a tag that shows it."""
    verbs = Counter(p.turns[tag].verb for tag in tags)
    verb = next((verb for verb, _ in verbs.most_common() if verb.lower() not in _NEUTRAL), None)
    if not verb:
        return f" ({counted(len(tags), 'turn')})" * (len(p.turns) > 2), tags[0]
    share = f" in {number(verbs[verb])} of {counted(len(tags), 'turn')}" * (len(tags) > 1)
    return f" (“{verb}”{share})", next(tag for tag in tags if p.turns[tag].verb == verb)
