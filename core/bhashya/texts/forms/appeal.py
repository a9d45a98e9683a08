"""How a text turns to a listener: by name, with a request, or with a question."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import regex

from bhashya.texts.forms import bengali
from bhashya.texts.forms.outline import is_image, only_here
from bhashya.texts.forms.passage import CLAUSE, Finding, Passage, Range
from bhashya.texts.forms.wording import (
    AUXILIARIES,
    CONDITIONS,
    DETERMINERS,
    PREPOSITIONS,
    SUBJECTS,
    counted,
    listed,
    number,
    times,
    word_set,
)

_THOU = regex.compile(r"\b[Tt]h(?:ou|ee|y|ine|yself)\b")
_TITLE = r"""(?i:lord|master|king|queen|god|father|mother|brother|sister|friend|beloved|love|lover|darling
    |child|children|baby|heart|soul|poet|bride|lady|sir|traveller|stranger|comrade|dear|dearest
    |friends|brothers|sisters|comrades)"""
_VOCATIVE = regex.compile(
    rf"""(?<!\w)(?:
      (?:O|Oh(?=\ (?:my|thou)\b))\ (?!(?:I|how|what|that|for|if|let|where|when|why|no|yes|it|do|come)\b)
        [\w'’-]+(?:\ (?!(?:thou|art|who|where|when)\b)[\w'’-]+){{0,7}}(?=[,.!?;—]|--|\ (?:thou|who|where|when)\b)
      | (?<=,\ )thou(?:\ (?!\w+(?:st|lt)\b|art\b|who\b)[\w-]+){{1,3}}(?=[,.!?;—]|--)
      | (?<=,\ |(?:^|[.!?]\ |[\n"“])(?!Love|Heart)(?=[\w\ ]{{3,40}}[,!]))
        (?:[Mm]y\ (?:\w+\ )?|[Dd]ear\ )?{_TITLE}(?:\ of\ (?:my\ |all\ )?\w+)?(?=[,.!?;—]|--) )""",
    regex.VERBOSE,
)
# "My heart, the bird of the hills, has flown" speaks of the heart, not to it.
_SUBJECT_GOES_ON = regex.compile(r", (?:the|an?|that|which|like)\b[^,.;!?]+,\s(?:has|had|is|was|are|\w+(?:s|ed))\b")
_APOSTROPHE = regex.compile(r"(?<=^|\n|[.;!?] )\p{Lu}\w+(?=, (?:be|thou)\b)")
_LISTENER = regex.compile(r"\b(?:thou|thee|thy|you|your)\b|[?!]", regex.IGNORECASE)

_VERBS = word_set("""come let give take make bring send tell keep leave go speak sing listen hear awake wake
    arise forgive grant teach bid bless accept pluck behold remember forget ask look say sit stay lend be
    beware pardon kindle save fill carry seek""")
# These are also nouns, adjectives or participles, so they count only before an object or a particle.
_DOUBTFUL = word_set("""open break light put set shut cast lead hold show call touch lift raise draw turn
    strike pour wash hide cover throw bear free spread stand rise meet see think trust wait drown press
    crown kiss fling close stop burn find follow do have deliver bend pass""")
_OBJECTS = DETERMINERS | word_set("me us it him them not up down out away open off back no")
_ALSO_PARTICIPLES = word_set("shut put set cast spread")
_PRELUDES = word_set("and but then now only oh o ah so yet please never")
_STRETCH = regex.compile(r"""(?:[^;:"“”!?—–-]|(?<!-)-(?!-))+\??""")
_QUESTION = regex.compile(r"""\w[^?;"“”]*+(\?)?""")
_PAIRS_SHOWN = 6
_I, _YOU = regex.compile(r"\bI\b"), regex.compile(r"\b(?:you|thou|thee)\b", regex.IGNORECASE)
_YES_OR_NO = regex.compile(r"\W*(?:Yes|Yea|Ay|Aye|No|Nay)[,;:.!]")
_ASKS = regex.compile(
    r"(?:and |but )?(?:(?:wh(?:at|om?|ose|y|ere|ich|ence|ither)|how)\b|\L<verbs> (?!an? )\w+ )",
    regex.IGNORECASE,
    verbs=AUXILIARIES,
)


def vocatives(text: str) -> list[Range]:
    named = [m for m in _VOCATIVE.finditer(text) if m[0][0] == "O" or not _SUBJECT_GOES_ON.match(text, m.end())]
    things = [m for m in _APOSTROPHE.finditer(text) if is_image(m[0])]
    return sorted({m.span() for m in (*named, *things)} | {*bengali.vocatives(text)})


def address(p: Passage) -> Iterator[Finding]:
    if p.long:
        return
    calls = vocatives(p.text)
    # With no sign of a listener, "Mira, my friend, came" is only an apposition.
    if not (_LISTENER.search(p.text) or requests(p)):
        calls = [call for call in calls if p[call].startswith("O")]
    names = list({p[call].lower().removeprefix("o "): call for call in reversed(calls)}.values())
    names = sorted(names)[:4]
    thou = sorted({m[0].lower(): m.span() for m in reversed([*_THOU.finditer(p.text)])}.values())
    rarity, rate = p.rate(_THOU.search) if thou else (0, "")
    if names:
        quotes = listed([p.quote(name) for name in names])
        told = f"the terms of address include {quotes}" if names[1:] else f"a listener is addressed as {quotes}"
        if rate and quotes.count(" ") < 16:
            told += f"; thou-forms like {p.quote(thou[0])} occur in {rate}"
        yield Finding("address", 3.5 + len(names) * 0.7 + max(rarity, 0), names + thou[:1] + calls, told)
    elif thou:
        told = f"a listener is addressed with {listed([p.quote(form) for form in thou])}"
        yield Finding("address", 3.5 + rarity, thou, told + f"; such forms occur in {rate}" * bool(rate))


def requests(p: Passage) -> list[Range]:
    """Clauses that open with an imperative, where no earlier subject could own the verb."""
    found: list[Range] = []
    for sentence in p.sentences:
        for stretch in _STRETCH.finditer(p.text, *sentence):
            if not stretch[0].endswith("?"):
                found += _imperatives(p, stretch.span(), sentence[0])
    return found


def _imperatives(p: Passage, stretch: Range, sentence: int) -> Iterator[Range]:
    asking = False
    for place, clause in enumerate(CLAUSE.finditer(p.text, *stretch)):
        words, start = clause[0].lower().split(" "), clause.start()
        joined = words[0] == "and" and start > sentence + 1 and not asking
        # No comma is needed in "At your door let me wait".
        fronted = words[0] in PREPOSITIONS and "let" in words and SUBJECTS.isdisjoint(words[: words.index("let")])
        while len(words) > 1 and (words[0] in _PRELUDES or (fronted and words[0] != "let")):
            words, start = words[1:], p.text.index(" ", start) + 1
        verb, following = words[0], "".join(words[1:2])
        run_on = place > 0 and p.text[clause.start() - 2].isalpha()
        is_verb = verb in _VERBS or (verb in _DOUBTFUL and following in _OBJECTS)
        # With no object, "shut up in a corner" describes.
        describes = verb in _ALSO_PARTICIPLES and not PREPOSITIONS.isdisjoint(words[2:3]) and place > 0
        if (
            is_verb
            and not (describes and following in ("up", "down", "out", "away", "off"))
            and following not in SUBJECTS - {"it", "thou"} | {"of", "is"}
            and (verb == "let" or not (joined or run_on))
        ):
            asking = True
            yield p.phrase(clause.start() if "never" in clause[0][:6].lower() else start)
        elif not (asking or run_on or _is_preamble(p, clause.start(), words, place)):
            return


def _is_preamble(p: Passage, start: int, words: list[str], place: int) -> bool:
    """Whether a clause can stand before an imperative: a condition, a name, or a phrase with no subject."""
    if words[0] in CONDITIONS or _VOCATIVE.match(p.text, start):
        return True
    if SUBJECTS.intersection(words):
        return False
    if words[0] in PREPOSITIONS:
        # "In the wood the birds" has an article to spare, and so a subject.
        return sum((w in DETERMINERS - {"all"}) - (w in PREPOSITIONS or w == "of") for w in words) <= 0
    return place > 0 or len(words) == 1


def petition(p: Passage) -> Iterator[Finding]:
    asked = [] if p.long else requests(p)
    for span in asked:
        if mine := only_here(p, span):
            told = f"the book's only {p.quote(mine)} is in the request {p.quote(span)}"
            yield Finding("petition", 6.5, [span], told)
    # A bare "come" says less than "come to the well".
    distinct = sorted({p[span].lower(): span for span in asked if " " in p[span]}.values()) or asked[:1]
    if len(distinct) > 1:
        told = f"its requests include {p.quote(distinct[0])} and {p.quote(distinct[-1])}"
        yield Finding("petition", 3.5 + min(len(asked), 5) / 2, [distinct[0], distinct[-1], *asked], told)
    elif distinct:
        (span,) = distinct
        where = "makes"
        if len(p.sentences) > 1:
            where = (
                "opens with" if span[0] < p.members[0][1] else "closes with" if span[0] >= p.members[-1][0] else where
            )
        yield Finding("petition", 4, [span, *asked], f"the {p.kind} {where} a request, {p.quote(span)}")


def question(p: Passage) -> Iterator[Finding]:
    asked = [m.span() for span in p.sentences for m in _QUESTION.finditer(p.text, *span) if m[1]]
    if not asked or p.long:
        return
    spans = [_asking(p, span) for span in asked]
    first, closes = p.quote(spans[0]), not CLAUSE.search(p.text, asked[-1][1])
    rarity, rate = p.rate(_has_question)
    if len(asked) > 1:
        told = f"{counted(len(asked), 'question')} are asked, beginning with {first}"
        if len(asked) > 2 and 2 * sum(end - start for start, end in asked) > len(p.text):
            told = f"the {p.kind} is made mostly of questions: {number(len(asked))} are asked, beginning with {first}"
        told += f", and the {p.kind} ends on one" * closes
    elif asked[0][0] == p.members[0][0]:
        told = f"the {p.kind} is one question, {first}" if closes else f"the opening asks {first}"
    elif closes:
        yield Finding("ending", 6, spans, f"the {p.kind} ends on its only question, {first}")
        return
    else:
        told = f"one question is asked, {first}"
    if rate and told.count(" ") < 26:
        told += f"; questions occur in {rate}"
    weight = 3 + min(6 * len(asked) / len(p.sentences), len(asked), 5)
    yield Finding("question", weight + rarity / 2, spans, told)


def exchange(p: Passage) -> Iterator[Finding]:
    """Questions that are each followed by a statement, with some sign that it replies."""
    runs = [(asks, list(run)) for asks, run in groupby(p.sentences, lambda span: "?" in p[span][-3:])]
    pairs = [(run[-1], after[0]) for (asks, run), (_, after) in pairwise(runs) if asks and not after[2:]]
    if p.long or len(pairs) < 3 or 3 * len(pairs) < len(p.sentences):
        return
    statements = " ".join(p[span] for asks, run in runs if not asks for span in run)
    selves = [found for asked, _ in pairs[:_PAIRS_SHOWN] if (found := _I.search(p.text, *asked))]
    two_voices = selves and _YOU.search(statements) and not _I.search(statements)
    if two_voices or any(_YES_OR_NO.match(p[reply]) for _, reply in pairs):
        spans = [span for asked, reply in pairs for span in (_asking(p, asked), p.phrase(reply[0], commas=True))]
        told = f"question and answer alternate {times(len(pairs))}: {p.quote(spans[0])} is met by {p.quote(spans[1])}"
        told += "; only the questions say “I”, as if two voices spoke" * bool(two_voices)
        yield Finding("question and answer", 9, spans, told)


def _has_question(text: str) -> bool:
    return "?" in text


def _asking(p: Passage, span: Range) -> Range:
    """A question from its asking word, past any name or condition that leads up to it."""
    asks = (m for m in CLAUSE.finditer(p.text, *span) if _ASKS.match(m[0]))
    last_line = max(span[0], p.text.rfind("\n", *span))
    start = next((m.start() for m in asks), last_line if CLAUSE.search(p.text, last_line, span[1]) else span[0])
    return p.phrase(start, 14, commas=True)
