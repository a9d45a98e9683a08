"""Grammar that ties a noun to a valued word: "the chains of greed", "sleep is a balm", "saved from the flood"."""

from collections.abc import Iterator

from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.cue import Cue, Noun
from bhashya.texts.motifs.sentence import Sentence
from bhashya.texts.motifs.values import VALUED, is_asserted, is_plain, sides

_ATTITUDES = lx.CUES["attitudes"]
_ESCAPED = "shown as a thing to escape"
_KINDS = {"wished": "longed for", "loved": "loved", "feared": "feared", "missed": "missed", "escaped": _ESCAPED}
_STANCES = {phrase: stance for kind, stance in _KINDS.items() for phrase in lx.phrase_set(_ATTITUDES[kind])}
_GOVERNORS = frozenset(_STANCES)
_LAST_WORDS = {phrase[-1] for phrase in _GOVERNORS}
_RESCUES = lx.verb_forms(_ATTITUDES["rescue_verbs"]) | lx.word_set(_ATTITUDES["rescue_nouns"])
_STRICKEN = lx.word_set(_ATTITUDES["stricken"])
_RESTRAINTS, _BREAKING = lx.word_set(_ATTITUDES["restraints"]), lx.verb_forms(_ATTITUDES["breaking"])
_TIMES = lx.word_set(lx.CUES["nouns"]["times"])
_AFFLICTIONS = lx.word_set("sorrow pain fear hunger sickness heat")
_CAUSING = lx.verb_forms("make fill give bring")
_QUALITIES = sides("merits", "faults")
_FEELINGS = lx.noun_forms("fear dread terror hope love desire longing passion")
_NO_IMAGES = lx.PERSONS | lx.BODY


def attitude(s: Sentence, n: Noun) -> Iterator[Cue]:
    """A feeling or a fate that governs the noun: "a longing for the sea", "saved from the flood"."""
    at = n.outer - 1
    if n.motif in _NO_IMAGES:
        return
    breaks = at - (s.words[at] in lx.PARTICLES)
    # "A chain" may be a necklace, and "the bonds of love" are better kept.
    if n.motif in _RESTRAINTS and s.words[breaks] in _BREAKING and s.words[n.head] in lx.PLURALS:
        if VALUED.get(s.words[n.end]) != "good" and is_asserted(s, breaks):
            yield Cue(_ESCAPED, breaks, at, 1)
    elif s.words[at] in _LAST_WORDS:
        first = s.phrase_before(n.outer, _GOVERNORS)
        if first is not None and is_asserted(s, first):
            yield Cue(_STANCES[tuple(s.words[first : n.outer])], first, at, 1)
    elif s.words[at] in {"with", "by"} and s.words[at - 1] in _STRICKEN:
        if n.motif in _AFFLICTIONS and is_asserted(s, at):
            yield Cue("agent of harm", at - 1, at, 1)
    # Letters are delivered "from door to door".
    elif s.words[at] == "from" and s.words[n.end + 1] != "to":
        verb = next((verb for verb in range(at - 1, at - 4, -1) if s.words[verb] in _RESCUES), None)
        if verb is not None and is_asserted(s, verb):
            yield Cue(_ESCAPED, verb, at, 1)


def effect(s: Sentence, n: Noun) -> Iterator[Cue]:
    """What it does to someone: "the rain fills me with joy", "the wind gave us hope"."""
    relative = s.words[n.end + 1] in {"that", "which"}
    verb = n.end + 1 + relative
    verb += s.words[verb] in lx.AUXILIARIES
    if s.words[verb] not in _CAUSING or (s.words[n.outer - 1] in lx.PREPOSITIONS and not relative):
        return
    for at in range(verb + 1, verb + 7):
        if not s.is_word(at) or s.words[at] in lx.CONJUNCTIONS:
            return
        if side := VALUED.get(s.words[at]):
            caused = s.words[at - 1] in {"me", "us", "with"} or at == verb + 1
            if caused and n.motif not in _NO_IMAGES and is_asserted(s, at):
                yield Cue("agent of good" if side == "good" else "agent of harm", verb, at, 2)
            return


def equation(s: Sentence, n: Noun) -> Iterator[Cue]:
    """Either side of "is": "the town is a prison", "the town was like a prison", "greed is a fire"."""
    others = []
    if s.words[n.end + 1] in lx.BE and s.words[n.outer - 1] not in lx.PREPOSITIONS:
        at = n.end + 2 + (s.words[n.end + 2] == "like")
        at += s.words[at] in lx.DETERMINERS and s.words[at] != "that"
        at += s.words[at] == "only"
        others.append(at + (s.is_content(at) and s.is_content(at + 1) and s.words[at] not in VALUED))
    link = n.start - 1 - (s.words[n.start - 1] == "like")
    # In "joy is adding music" the noun is an object.
    linked = s.words[link] in lx.BE and not s.words[n.start].endswith("ing")
    if linked and s.words[s.noun_start(link - 1) - 1] not in lx.PREPOSITIONS:
        others.append(link - 1)
    for at in others:
        side = VALUED.get(s.words[at])
        alone = s.is_head(at) and s.words[at + 1] != "and" and s.words[at] != s.words[n.head]
        if side and alone and n.motif not in _NO_IMAGES and is_asserted(s, max(at, n.head)):
            yield Cue(f"likened to something {side}", at, at, 1)


def genitive(s: Sentence, n: Noun) -> Iterator[Cue]:
    """Either side of "of": "the lamp of love", "the prison of the dark"."""
    if n.motif in _NO_IMAGES:
        return
    # "The fear of shame" and "the love of truth" name what is felt.
    owner = VALUED.get(s.words[n.end]) if n.end > n.head and s.words[n.head] not in _FEELINGS else None
    # "A night of love" only says what the night was for.
    if s.words[n.end] == "love" and (n.motif in _TIMES or lx.weight_of(n.motif) == 1):
        owner = None
    quality = _QUALITIES.get(s.words[n.start - 2]) if s.words[n.start - 1] == "of" else None
    if owner and is_plain(s, n.head, n.end, owner):
        yield Cue(f"tied to something {owner}", n.head + 1, n.end, 1)
    elif quality and is_plain(s, n.start - 2, n.head, quality):
        yield Cue(f"tied to something {quality}", n.start - 2, n.start - 1, 1)


def simile(s: Sentence, n: Noun) -> Iterator[Cue]:
    """The measure of a quality has it: "as gentle as the dew", "cruel like the frost"."""
    ground = n.start - 2
    # "As" opens a clause in "it was lovely as the sun set".
    compares = s.words[n.start - 1] == "like" or (s.words[n.start - 1] == "as" and not s.is_content(n.end + 1))
    if compares and s.words[ground] in lx.EPITHETS and s.words[ground] not in lx.MOODS and is_asserted(s, ground):
        yield Cue(lx.EPITHETS[s.words[ground]], ground, ground + 1, 1)
