"""Whether a noun does harm or good: as a verb's subject, as its means, or in "the ravages of the frost"."""

from collections.abc import Iterator

from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.cue import Cue, Noun
from bhashya.texts.motifs.sentence import Sentence
from bhashya.texts.motifs.values import VALUED

_AGENTS = lx.CUES["agents"]
_KINDS = {"mild_harm": ("agent of harm", 2), "harm": ("agent of harm", 3), "good": ("agent of good", 3)}
_VERBS = {form: effect for kind, effect in _KINDS.items() for form in lx.verb_forms(_AGENTS[kind])}
_DEEDS = {noun: effect for kind, effect in _KINDS.items() for noun in _AGENTS[f"{kind}_nouns"].split()}
_PARTICLES = {
    form: lx.word_set(particles) for verb, particles in _AGENTS["particles"].items() for form in lx.verb_forms(verb)
}
_NEVER_AGENTS = lx.word_set(_AGENTS["never_agents"]) | lx.BODY
_ILLS = lx.word_set(lx.CUES["epithets"]["ills"], lx.CUES["epithets"]["also_ills"], lx.CUES["values"]["bad_nouns"])
_GOODS = lx.word_set(lx.CUES["epithets"]["goods"])
_MILD = lx.verb_forms(_AGENTS["mild_harm"])
_BRINGING = lx.verb_forms(_AGENTS["bringing"])
_BROUGHT = lx.labelled({"agent of good": lx.CUES["epithets"]["goods"], "agent of harm": lx.CUES["epithets"]["ills"]})
_NEED_OBJECT = lx.verb_forms(_AGENTS["need_object"]) | _MILD
_FORCES, _RELIEFS, _LACKING = (lx.word_set(_AGENTS[kind]) for kind in ("forces", "reliefs", "lacking"))
_FAILING, _ARRIVING = lx.verb_forms(_AGENTS["failing"]), lx.verb_forms("come return")
_HELPERS = lx.AUXILIARIES - lx.word_set("has have had hast hath having")
_OTHER_SUBJECT = lx.CONJUNCTIONS | lx.BE | lx.NEGATORS | (lx.SUBJECTS - lx.OBJECTS)
_BEFORE_VERB = lx.AUXILIARIES | lx.ADVERBS | lx.BE
_NOT_BEFORE_SUBJECT = (lx.PREPOSITIONS | lx.AUXILIARIES | {"let"}) - {"like", "as", "for", "till", "until"}
_OBJECT_SIGNS = lx.DETERMINERS | lx.NOUNS | {*VALUED} | {word for word in lx.OBJECTS if "sel" not in word}


def agency(s: Sentence, n: Noun) -> Iterator[Cue]:
    if n.motif in _NEVER_AGENTS:
        return
    two_before, before = s.words[n.outer - 2 : n.outer]
    if before == "of" and two_before in _DEEDS and lx.weight_of(n.motif) > 1:
        stance, strength = _DEEDS[two_before]
        yield Cue(stance, n.outer - 2, n.outer - 2, strength)
    yield from _as_subject(s, n)
    if before in {"by", "with"} or (before in {"on", "in"} and two_before == "away"):
        yield from _as_means(s, n.outer - 1)
    if before == "in" and two_before in _FAILING and n.motif in _FORCES and not s.denied(n.outer - 2):
        yield Cue("agent of harm", n.outer - 2, n.outer - 1, 2)
    if s.opens_clause(n.outer) and not s.denied(n.start) and not s.is_question:
        yield from _by_later_verb(s, n)
        yield from _as_relief(s, n)
    # The means may come first: "the year, with its frost, kills the rose".
    if s.words[n.outer - 2 : n.outer + 1] == [",", "with", "its"] and s.words[n.end + 1] == ",":
        yield from filter(None, [_act(s, n.end + 2)])


def _as_subject(s: Sentence, n: Noun) -> Iterator[Cue]:
    comma = s.words[n.end + 1] == ","
    at = n.end + 1 + comma
    relative = s.words[at] in {"that", "which", "who"}
    verb = at = at + relative
    while verb - at < 3 and (s.words[verb] in _BEFORE_VERB or s.words[verb].endswith("ly")):
        verb += 1
    helped = s.words[verb - 1] in _HELPERS
    inverted = _past_object(s, verb, helped)
    cue = _act(s, inverted or verb)
    if cue is None:
        return
    participle = s.words[verb].endswith("ing")
    passive = not participle and not lx.BE.isdisjoint(s.words[at:verb])
    governor = s.words[n.outer - 1]
    governed = governor in _NOT_BEFORE_SUBJECT
    # In "we felled the wood, killing its birds" the participle is ours.
    detached = comma and not (participle and (governor == "like" or not s.is_word(n.outer - 1)))
    # In "a joy in the child which sustains it" the clause is not the child's.
    if s.words[at - 1] == "which" and n.motif in lx.PERSONS:
        return
    if passive or s.denied(n.start) or (not relative and (governed or detached)):
        return
    # With no object the noun may be the patient: "the wave breaks".
    patient = verb + 1 + (s.words[verb + 1] in lx.PARTICLES)
    # "The frost kills" needs no object, but "the deer killed" may be a victim.
    active = helped or s.words[verb].endswith(("s", "eth"))
    # In "it burns that it may shine" a clause follows, and no object.
    has_object = s.words[patient] in _OBJECT_SIGNS and not (
        s.words[patient] == "that" and s.words[patient + 1] in lx.SUBJECTS
    )
    acts = inverted or has_object or (active and s.words[verb] not in _NEED_OBJECT)
    if s.words[verb] in _BRINGING:
        yield cue
    elif acts and _ILLS.isdisjoint(s.words[verb : patient + 3]):
        # A clause hung on a phrase may belong to an earlier noun.
        yield cue._replace(strength=2) if governed or comma or s.is_question else cue


def _past_object(s: Sentence, at: int, helped: bool) -> int | None:
    """The verb, if its object comes first: "the frost doth my garden kill", "the frost me slays"."""
    if s.is_question or not (s.words[at] in {"me", "thee", "us"} or (helped and s.words[at] in _OBJECT_SIGNS)):
        return None
    for verb in range(at + 1, at + 4):
        if not s.is_content(verb):
            break
        if s.words[verb] in _VERBS and s.words[verb - 1] not in lx.DETERMINERS:
            return verb if not s.is_word(verb + 1) or s.ends_line(verb) else None
    return None


def _by_later_verb(s: Sentence, n: Noun) -> Iterator[Cue]:
    """A subject's verb at a distance: "the frost came and killed it", "the frost, which came late, killed it"."""
    at = n.end + 1
    if s.words[at] == "," and s.words[at + 1] in {"that", "which"}:
        at += 2
    if not (s.is_content(at) or s.words[at] in lx.AUXILIARIES):
        return
    while at - n.end < 12 and s.is_word(at) and s.words[at] not in _OTHER_SUBJECT:
        at += 1
    if s.words[at] not in {",", "and"}:
        return
    verb = at + 1 + (s.words[at + 1] == "and")
    # Of two verbs that share an object, the second is next to it.
    verb += 2 * (s.words[verb] in _VERBS and s.words[verb + 1] == "and")
    inflected = s.words[verb].endswith(("s", "ed", "'d", "eth", "ing")) or s.words[verb] in lx.PASTS
    cue = _act(s, verb)
    if cue and inflected and s.words[verb + 1] in _OBJECT_SIGNS and _ILLS.isdisjoint(s.words[verb : verb + 4]):
        yield cue._replace(strength=2)


def _as_relief(s: Sentence, n: Noun) -> Iterator[Cue]:
    verb = n.end + 1 + (s.words[n.end + 1] in lx.AUXILIARIES | lx.BE)
    lack = verb + 2 + (s.words[verb + 2] in lx.DETERMINERS)
    if n.motif in _RELIEFS and s.words[verb] in _ARRIVING and s.words[verb + 1] == "to" and s.words[lack] in _LACKING:
        yield Cue("agent of good", verb, lack + s.is_content(lack + 1), 2)


def _as_means(s: Sentence, preposition: int) -> Iterator[Cue]:
    """Looks for the verb of "crushed by" or of "crushes the grass with"."""
    for verb in range(preposition - 1, preposition - 5, -1):
        if cue := _act(s, verb):
            word, after = s.words[verb : verb + 2]
            # Neither holds in "burning with love".
            passive = (word.endswith("ed") or word in lx.PASTS) and (after in lx.PARTICLES or verb + 1 == preposition)
            acts = (passive or after in _OBJECT_SIGNS) and s.words[verb - 1] not in lx.DETERMINERS
            if acts and not s.denied(verb) and _ILLS.isdisjoint(s.words[verb - 3 : preposition]):
                yield cue
            return
        if not s.is_word(verb) or s.words[verb] in lx.PREPOSITIONS or s.words[verb] in lx.CONJUNCTIONS:
            return


def _act(s: Sentence, verb: int) -> Cue | None:
    word = s.words[verb]
    particle = verb + 1 + (s.words[verb + 1] in lx.OBJECTS)
    if s.words[particle] in _PARTICLES.get(word, ()):
        return Cue("agent of harm", verb, particle, 2)
    if word in _BRINGING and s.words[particle] in _BROUGHT:
        return Cue(_BROUGHT[s.words[particle]], verb, particle, 2)
    # A river that "drowns its banks" amid talk of joy harms nobody.
    if word in _MILD and (s.words[verb + 1] == "its" or not _GOODS.isdisjoint(s.words[verb - 8 : verb + 12])):
        return None
    if word in _VERBS:
        stance, strength = _VERBS[word]
        return Cue(stance, verb, verb, strength)
    return None
