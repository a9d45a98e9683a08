"""Puts a stance into plain words, claiming no more than its cue shows."""

from collections.abc import Sequence

import regex

from bhashya.reading.wording import listed, opening, quote
from bhashya.records.reading import Observation
from bhashya.texts.bengali.words import has_bengali
from bhashya.texts.motifs import DESCRIBING, PLURALS

# A petition's cue is the verb of the words quoted next, so it is not said twice.
_CLAUSES = {
    "asked for": "the speaker asks for {it}",
    "asked to be removed": "the speaker would do away with {it}",
    "wished well": "the speaker makes a wish for {it}",
    "preferred": "of two things the speaker chooses {it}",
    "negated": "{it} {be} named in the negative",
    "longed for": "{it} {be} spoken of with longing",
    "loved": "{it} {be} spoken of with love",
    "feared": "{it} {be} spoken of with fear",
    "hated": "{it} {be} spoken of with loathing",
    "missed": "{it} {be} spoken of as a loss",
    "agent of harm": "{shows} {it} doing harm",
    "agent of good": "{shows} {it} doing good",
    "shown as a thing to escape": "{shows} {it} as something to escape",
    "likened to something good": "{it} {be} equated with {cue}",
    "likened to something bad": "{it} {be} equated with {cue}",
    "tied to something good": "{it} {be} tied to {cue}",
    "tied to something bad": "{it} {be} tied to {cue}",
    "set beside something good": "{it} {be} set beside {cue}",
    "set beside something bad": "{it} {be} set beside {cue}",
    "named as a good": "{it} {be} named as a good",
    "named as an ill": "{it} {be} named as an ill",
}
_DESCRIBED = {"praised", "blamed", "afflicted", "shown as fierce"}
_ARTICLE = "(?i:an?|the|my|thy|thine|your|our|his|its|their|this|these)"
_LINK = regex.compile(r"^of | (?:of|like|as)$", regex.IGNORECASE)


def stance_of(observations: Sequence[Observation], opens: bool = False) -> str:
    """A clause on motifs that share a passage and a stance. With `opens`, it begins a sentence."""
    first = observations[0]
    template, named = _template(first), list({o.word: o for o in observations}.values())
    is_subject = template.startswith("{it}")
    clause = template.format(
        it=listed(glossed(o, opens and o is named[0]) if is_subject else _with_article(o) for o in named),
        be="are" if named[1:] or first.word.casefold() in PLURALS else "is",
        cue=quote(_LINK.sub("", first.cue)),
        shows=f"the words {quote(first.cue)} show" if " " in first.cue else f"the word {quote(first.cue)} shows",
    )
    return opening(clause) if opens else clause


def glossed(observation: Observation, opens: bool = False) -> str:
    """Its word in marks. A Bengali one is followed by its family, which is a guide and no translation."""
    word = observation.word
    is_foreign = has_bengali(word) and not has_bengali(observation.motif)
    return quote(opening(word) if opens else word) + f" ({observation.motif} motif)" * is_foreign


def _with_article(o: Observation) -> str:
    """“a shower” or “thy angry storm”, where the text has it so: no one asks for “shower”."""
    word, text = regex.escape(o.word), o.excerpts[0].quote
    found = regex.search(rf"\b{_ARTICLE} (?:(\w+) )?{word}(?![\w'’-])", text)
    if not found or text.count(o.word) > 1 or (found[1] and found[1] not in DESCRIBING):
        return glossed(o)
    # Only a capital that opens the passage is dropped: those of "THE rain" and of "send Thy rain" are the author's.
    is_opening = found.start() == 0 and found[0].split()[0].istitle()
    return quote(found[0][0].lower() + found[0][1:] if is_opening else found[0])


def _template(o: Observation) -> str:
    if o.valence == "ambiguous":
        return "{it} {be} shown as both good and bad"
    if o.stance in _DESCRIBED:
        if o.cue.lower().endswith((" like", " as")):
            return "{it} {be} the measure of what is {cue}"
        return "{it} {be} called {cue}" if o.cue.lower() in DESCRIBING else "{it} {be} tied to {cue}"
    if o.stance and o.stance.startswith("set beside") and _LINK.search(o.cue):
        return "{it} {be} tied to {cue}"
    # A scholar's amendment has a valence and no stance.
    if o.stance or o.valence in ("liberatory", "destructive") or not o.figurative:
        return _CLAUSES.get(o.stance or "", f"{{it}} {{be}} {o.valence}")
    in_simile = regex.search(rf"\b[Ll]ike (?:\S+ ){{0,6}}{regex.escape(o.word)}", o.excerpts[0].quote)
    return "{it} {be} part of a simile" if in_simile else "{it} {be} used figuratively"
