"""Recognises headings, each from its own words and the gap above it."""

from collections import defaultdict
from typing import NamedTuple

import regex

from bhashya.texts.normal import WORD, normalise
from bhashya.texts.numerals import VALUES
from bhashya.texts.plain.blocks import PLACEHOLDER, Block

WIDE = 3
"""This many blank lines announce a new division."""

RULE = regex.compile(r"(?:[-*] *+){3,}+")
FRONT = regex.compile(
    r"(?i)(?:(?:the )?\w+['’]s |table of |biographical )?(?:preface|pr[ée]fa[ct]\w+|foreword|introduct\w+"
    r"|contents|dedication|acknowledge?ments?|voorwoord|vorwort|inhalt|inhoud)\b(?: to .*| by .*| note)?\W*"
    r"|(?:list of .*)?illustrations\W*|dramatis person\w+\W*|(?:the )?characters\W*"
    r"|(?:উৎসর্গ|ভূমিকা|মুখবন্ধ|সূচ[িী])(?:পত্র)?\W*"
)
BACK = regex.compile(
    r"(?i)\W*(?:(?:index|appendix|appendices|glossary|transcriber['’]?s?['’]? notes?)(?: of .*| to .*|\W.*)?"
    r"|(?:foot|end)?notes\W*|(?:a \w+ )?bibliography.*|printed (?:by|in) .*|(?:\w+ ){0,2}by the same author.*"
    r"|(?:other )?(?:works|books) by\b.*|(?:the following .*)?advertisements\b.*"
    r"|colophon|afterword|about the (?:author|translator)|পরিশিষ্ট|গ্রন্থপরিচয়)"
)
THE_END = regex.compile(r"(?i)(?:the end|finis)\.?")

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SPELT = VALUES | {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500}
_WORDS = "|".join(_SPELT)
_KEYWORD = regex.compile(
    r"(?=\p{Lu})(?i:(chapter|chapitre|kapitel|canto|stave|sonnet|poem|song|letter|scene|act|book|part|volume)"
    rf" (?:the )?(\d{{1,4}}|[IVXLC]{{1,9}}|(?:{_WORDS})(?:[- ](?:{_WORDS}))?))"
    r"(?:\.?|(?:[.:]? ?[-—–]+ ?|[.:] | (?!\p{Ll}))(.+))"
)
_NUMERAL = regex.compile(r"(\()?(\d{1,4}|(?!D\b)[IVXLCD]{1,12})(?:[.)]?|(?:\)|\.) (.+)|\.(?:--|—)(.+))")
_NAME = r"\p{Lu}[\w.]*(?: \p{Lu}[\w.]*){0,3}"
_NARRATOR = regex.compile(
    rf"(?!(?i:the|an?) )({_NAME})['’](?i:s? (?:story|narrative|diary|journal)(?:\W+continued)?)\W*"
    rf"|(?i:narrated by) ({_NAME})"
)
NO_TITLE = regex.compile(r"(?i)^\W*(?:chorus|refrain|(?:l['’])?envo[iy])\W*$|\S {3,}+\d+$")
_MARKUP = regex.compile(rf"[_=]| (?=\x01)|{PLACEHOLDER.pattern}")
_SMALL_WORD = regex.compile(r".{1,4}|about|after|among|before|between|through|under|without")


class Heading(NamedTuple):
    """`style` is "title", "narrator", a keyword such as "chapter", or a kind of numeral."""

    style: str
    words: str
    name: str
    number: int = 0


def plain(text: str) -> str:
    return normalise(_MARKUP.sub("", text)).strip()


def numbering(text: str, set_apart: bool = False) -> Heading | None:
    """Reads "Chapter One", "XIV." or "(2) Teaching Begins". Unless set apart, a sentence is a list's item."""
    if len(text) > 200:
        return None
    if not text.isprintable():
        text = plain(text)
    if found := _KEYWORD.fullmatch(text):
        return Heading(found[1].lower(), text, found[3] or "", _value(found[2]))
    if found := _NUMERAL.fullmatch(text):
        name = found[3] or found[4] or ""
        if not name or ((set_apart or is_title(name)) and not regex.match(r"\d|\w\.", name)):
            style = "(1)" if found[1] else "1" if found[2].isdigit() else "I"
            return Heading(style, text, name, _value(found[2]))
    return None


def is_title(text: str) -> bool:
    """In capitals, or with a capital on each word that matters."""
    words = WORD.findall(text)
    if not 0 < len(words) <= 16 or not words[0][0].isupper():
        return text.isupper() and len(words) <= 16
    return all(not word[0].islower() or _SMALL_WORD.fullmatch(word) for word in words) and (
        len(words) <= 2 * sum(not word[0].islower() for word in words)
    )


def find_headings(blocks: list[Block], framed: bool) -> tuple[list[Block], dict[int, Heading]]:
    """The blocks, with numbers parted from any text set close under them, and the headings by index."""
    tops = [numbering(block.lines[0].strip()) for block in blocks]
    seen = defaultdict(set)
    for numbered in filter(None, tops):
        seen[numbered.style].add(numbered.number)
    parted = []
    for block, top in zip(blocks, tops, strict=True):
        in_series = top and seen[top.style] & {top.number - 1, top.number + 1}
        if top and in_series and not top.name and block.lines[1:] and not numbering(block.lines[1].strip()):
            parted += [Block(block.gap, block.lines[:1]), Block(1, block.lines[1:], settled=block.settled)]
        else:
            parted.append(block)
    found = {index: heading for index, block in enumerate(parted) if (heading := _heading(block, framed))}
    # Unless it has neighbours, a lone "I" is a word and "1915" is a year.
    return parted, {
        index: heading
        for index, heading in found.items()
        if not (heading.words == "I" and 2 not in seen["I"])
        and not (heading.number > 999 and heading.number - 1 not in seen[heading.style])
    }


def _heading(block: Block, framed: bool) -> Heading | None:
    if len(block.lines) > 3 or block.size > 220 or NO_TITLE.search(block.lines[-1]):
        return None
    text = plain(block.text)
    numbered = numbering(text, set_apart=framed and block.gap >= WIDE and len(block.lines) == 1)
    if numbered and not any(numbering(line.strip()) for line in block.lines[1:]):
        return numbered
    return narrator(text) or (Heading("title", text, text) if _looks_titled(block, text, framed) else None)


def narrator(text: str) -> Heading | None:
    if not (found := _NARRATOR.fullmatch(text)):
        return None
    name = (found[1] or found[2]).rstrip(".")
    return Heading("narrator", text, name.title() if name.isupper() else name)


def _looks_titled(block: Block, text: str, framed: bool) -> bool:
    """The wider the gap, the less is asked of the words. A pasted text's gaps say little."""
    wide, open_ended = framed and block.gap >= WIDE, text[-1:].isalnum()
    if block.titled:
        return True
    if text.isupper() and (framed or len(block.lines) == 1):
        return len(text) > 2 and (wide or not text.endswith(("!", "?", '"', "”", "'", "’")))
    if len(block.lines) > 1 or text.startswith("["):
        return False
    if wide:
        return is_title(text) or (open_ended and len(text) < 50) or bool(FRONT.fullmatch(text))
    if text.upper() == text.lower():  # A script without capitals.
        return block.gap > 1 and bool(regex.fullmatch(r"\p{L}\w*(?:[ -]\w+){0,2}", text))
    return (open_ended and is_title(text)) or (block.gap > 1 and bool(FRONT.fullmatch(text)))


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    if not set(number.upper()) <= _ROMAN.keys():
        return sum(_SPELT.get(word, 0) for word in regex.split("[- ]", number.lower()))
    values = [_ROMAN[letter] for letter in number.upper()]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
