"""Words that carry a value of their own, and the signs that a sentence does not stand by one."""

from itertools import takewhile
from typing import Literal

from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.cue import Cue
from bhashya.texts.motifs.sentence import Sentence

Side = Literal["good", "bad"]

_VALUES, _EPITHETS, _AGENTS = lx.CUES["values"], lx.CUES["epithets"], lx.CUES["agents"]


def sides(good: str, bad: str) -> dict[str, Side]:
    """From each form of the nouns in two lists to its side."""
    lists: dict[Side, str] = {"good": _VALUES[good], "bad": _VALUES[bad]}
    return {form: side for side, nouns in lists.items() for form in lx.noun_forms(nouns)}


VALUED = sides("good_nouns", "bad_nouns")
_PLAINLY, _OFTEN = sides("plainly_good", "plainly_bad"), sides("often_good", "often_bad")
_GOOD = lx.noun_forms(_VALUES["good_nouns"]) | lx.word_set(_EPITHETS["praise"])
_BAD = lx.noun_forms(_VALUES["bad_nouns"]) | lx.word_set(_EPITHETS["blame"])
_IDLE = lx.word_set(_VALUES["idle"])
ALLIES = {"good": _GOOD - _IDLE, "bad": _BAD - _IDLE}
_SOMBRE = lx.verb_forms(" ".join([_AGENTS["harm"], _AGENTS["mild_harm"], _VALUES["sombre"]]))
_AGAINST = {"good": _BAD | _SOMBRE, "bad": _GOOD}
_SET_PHRASES, _TELLING = lx.phrase_set(_VALUES["set_phrases"]), lx.phrase_set(_VALUES["telling"])
_SUPPOSING = lx.word_set("if unless whether lest suppose")
_OTHERS = lx.word_set("her their")
_BEFORE_VERB = (lx.SUBJECTS | lx.AUXILIARIES | lx.NEGATORS | {"who", "these", "those"}) - {"have", "has", "had"}
_AFTER_VERB = (lx.DETERMINERS | lx.OBJECTS) - {"that", "itself"}
_BEFORE_NOUN = (lx.DETERMINERS | lx.PREPOSITIONS) - {"to"}
_PAIRING = lx.word_set("and or nor of , is in with")
_STOPS = {"", ";", ":", '"', "“", "”"}


def is_asserted(s: Sentence, at: int) -> bool:
    """Whether a word stands outside any question, condition or denial."""
    for before in range(at - 1, at - 12, -1):
        word = s.words[before]
        if word in _SUPPOSING or (word in lx.NEGATORS and s.words[before + 1] not in {"only", "merely"}):
            return False
        if word == "but" or not s.is_word(before):
            break
    return not s.is_question


def is_plain(s: Sentence, first: int, last: int, side: Side) -> bool:
    """Whether some words are not denied, and have nothing of the other side close by, as "joy and sorrow" has.

    A question or a condition leaves them standing: "shall I leave this prison?" still calls it one.
    """
    near = [*range(first - 1, last + 2)]
    near += [at + step for at, step in ((first - 1, -1), (last + 1, 1)) if s.words[at] in _PAIRING]
    return not s.denied(first) and _AGAINST[side].isdisjoint(s.words[at] for at in near)


def own_sense(s: Sentence, at: int) -> list[Cue]:
    """The last resort: "joy" names a good and "poison" an ill, where nothing near says otherwise."""
    before, word, after = s.words[at - 1 : at + 2]
    word = word.removesuffix("'s")
    side = _PLAINLY.get(word) or _OFTEN.get(word)
    if side is None or is_set_phrase(s, at):
        return []
    # "Freedom from fear" mixes nothing.
    ill = at + 2 + (s.words[at + 2] in lx.DETERMINERS)
    if after == "from" and lx.MOTIFS.get(word) == "freedom" and VALUED.get(s.words[ill]) == "bad" and not s.denied(at):
        return [Cue("named as a good", at + 1, ill, 1)]
    # A question may doubt a good, and "they love gossip" praises no love.
    doubted = s.is_question and before not in lx.DETERMINERS and before != "of"
    doubtful = side == "good" and (doubted or (word in lx.NOUNS and is_verb(s, at)))
    if doubtful or not is_plain(s, at, at, side):
        return []
    reported = lx.MOTIFS.get(word) == "love" and _reports_love(s, at)
    if (word in _PLAINLY and not reported) or not _TELLING.isdisjoint([(before, word), (word, after)]):
        return [named(side, at)]
    allies = (other for other in around(s, at, at, 5) if s.words[other] in ALLIES[side] and s.words[other] != word)
    return [Cue(f"set beside something {side}", ally, ally, 1) for ally in allies][:1]


def _reports_love(s: Sentence, at: int) -> bool:
    """As "her love", "a love of comfort", "the love scene" and "she dearly loves" do, which praise nothing."""
    owned = any(word in _OTHERS or word.endswith("'s") for word in s.words[s.noun_start(at) : at])
    compound = s.words[at] == "love" and s.words[at + 1] in lx.NOUNS and not s.ends_line(at)
    verb = s.words[at] == "loves" or s.words[at - 1].endswith("ly")
    return owned or compound or verb or s.words[at + 1] in {"of", "for"}


def named(side: Side, at: int) -> Cue:
    return Cue("named as a good" if side == "good" else "named as an ill", at, at, 1)


def is_set_phrase(s: Sentence, at: int) -> bool:
    before, word, after = s.words[at - 1 : at + 2]
    return not _SET_PHRASES.isdisjoint([(before, word), (word, after)])


def is_verb(s: Sentence, at: int) -> bool:
    before, after = s.words[at - 1], s.words[at + 1]
    return before in _BEFORE_VERB or (before not in _BEFORE_NOUN and after in _AFTER_VERB)


def around(s: Sentence, first: int, last: int, reach: int) -> list[int]:
    """The tokens on either side, as far as a strong stop."""
    found: list[int] = []
    for way in (range(last + 1, last + reach + 1), range(first - 1, first - reach - 1, -1)):
        found += takewhile(lambda at: s.words[at] not in _STOPS, way)
    return found
