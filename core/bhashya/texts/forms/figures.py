"""One thing set against another, or likened to it."""

from collections.abc import Iterator

import regex

from bhashya.texts.forms.outline import is_image
from bhashya.texts.forms.passage import CLAUSE, Finding, Passage, Range
from bhashya.texts.forms.wording import AUXILIARIES, DETERMINERS, PREPOSITIONS, SUBJECTS, listed, number

_PREPOSITION = "|".join(sorted(PREPOSITIONS | {"of", "because"}))
_LEAD = "|".join([_PREPOSITION, *sorted(DETERMINERS)])
_NOT_BUT = regex.compile(
    rf"""\b[Nn]ot\ (?!only)(?:
        (?:{_LEAD})(?:\ [\w'’-]+){{1,8}},?\s(?=but\ (?:{_LEAD})\b)
      | \w+\ (?:{_PREPOSITION})(?:\ [\w'’-]+){{1,6}}\ (?=but\ (?:{_PREPOSITION})\b)
      | (?:be\ )?(?:an?\ )?\w+\ | (?<=Not\ )\w+,\ )(?=but\ \w)""",
    regex.VERBOSE,
)
_BUT_NOT = regex.compile(rf"(?<=\w)(?:,|,? and|,? but|—|--) ?\b(not) (?:({_LEAD}) |\w+(?<!ing)[.;])")
_DENIAL = regex.compile(r"\b(?:not|no(?= )|never|nor|neither|none|nothing|cannot|\w+n['’]t)\b", regex.IGNORECASE)
_SIMILE = regex.compile(
    r"""\b(?:(?:nothing\ |not\ )?[Ll]ike
        (?<!\b(?:I|you|we|they|would|should|to|do\ not|did\ not|\w+n['’]t|the|who)\ like)
        \ (?!(?:as|to|it|this|that|me|you|him|them|us|so)\b)
      | [Aa]s\ (?:if|though)\ | as\ (?!long|soon|well|far|much|many|often)\w+\ as\ (?=an?\ |the\ )
      | (?<=\b(?:is|are|was|were)\ )(?!such|not|\w+(?:ed|ing|wn)\b)\w+\ as\ (?=an?\ |the\ )
      | (?:lonely|white|black|red|bright|pale|soft|sweet|swift|cold|still|free)\ as\ (?=an?\ |the\ )
      | [Ee]ven\ as\ (?=an?\ |the\ ))(?=\w)""",
    regex.VERBOSE,
)
_NEXT_CLAUSE = regex.compile(r" (?:and|but|when|while|let|I|he|she|we|they|thou)\b")


def negation(p: Passage) -> Iterator[Finding]:
    if p.long:
        return
    weight = 8 if len(p.sentences) <= 2 else 5
    for found in _NOT_BUT.finditer(p.text):
        denied, kept = (found.start(), found.start() + len(found[0].rstrip(", \n"))), p.phrase(found.end())
        # "but the night is long" is a new statement, not the other half of this one.
        if (SUBJECTS | AUXILIARIES - {"be"}).intersection(p[kept].lower().split(" ")[:5]):
            continue
        told = f"one thing is denied and another put in its place: {p.quote(denied)}, {p.quote(kept)}"
        yield Finding("negation", weight, [denied, kept], told)
    for found in _BUT_NOT.finditer(p.text):
        *_, clause = CLAUSE.finditer(p.text, 0, found.start())
        # The affirmed half is likely to begin with the same word as the denied one.
        twin = clause[0].rfind(f" {found[2]} ")
        kept = p.tail((clause.start() + twin + 1, clause.end()), 9)
        denied = p.phrase(found.start(1))
        told = f"one thing is affirmed and another denied: {p.quote(kept)}, {p.quote(denied)}"
        yield Finding("negation", weight, [kept, denied], told)
    denials = list(_DENIAL.finditer(p.text))
    if len(denials) >= max(4, len(p.words) / 25):
        spans = [_denying(p, denial.start()) for denial in (denials[-1], *denials[:11])]
        quotes = listed(list(dict.fromkeys([p.quote(spans[1]), p.quote(spans[0])])))
        told = f"{number(len(denials))} negatives run through the {p.kind}, as in {quotes}"
        yield Finding("negation", 4 + min(25 * len(denials) / len(p.words), 3), spans, told)


def _denying(p: Passage, denial: int) -> Range:
    """The clause that holds a negative, or the part from the negative on if the clause is long."""
    clause = p.phrase(next(c.start() for c in CLAUSE.finditer(p.text) if c.end() > denial))
    return clause if " " in p[denial, clause[1]] else p.phrase(denial)


def simile(p: Passage) -> Iterator[Finding]:
    spans = []
    for found in _SIMILE.finditer(p.text):
        start, end = p.phrase(found.start(), 11)
        cut = _NEXT_CLAUSE.search(p.text, found.end(), end) if found.end() < end else None
        spans.append((start, cut.start() if cut else end))
    spans = sorted({p[span]: span for span in reversed(spans)}.values())
    if p.long:
        images = [s for s in spans if p[s].startswith("like ") and any(map(is_image, p[s].split(" ")[:4]))]
        if len(images) >= 3:
            told = f"its similes include {listed([p.quote(span) for span in images[:2]])}"
            yield Finding("simile", 2, images[:2], told)
    elif spans:
        rarity, rate = p.rate(_SIMILE.search)
        quotes = listed([p.quote(span) for span in spans[:2]])
        told = f"its similes include {quotes}" if spans[1:] else f"the {p.kind} draws a comparison, {quotes}"
        if rate and told.count(" ") < 24:
            told += f"; similes occur in {rate}"
        yield Finding("simile", 4 + min(len(spans), 4) / 2 + rarity / 2, spans, told)
