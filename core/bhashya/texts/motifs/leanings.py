"""Words that custom inclines to one side, as "dawn" and "thorn", take it once their sentence gives a sign."""

from collections.abc import Iterator

from bhashya.texts.motifs import lexicon as lx
from bhashya.texts.motifs.cue import Cue
from bhashya.texts.motifs.senses import is_abstract
from bhashya.texts.motifs.sentence import Sentence
from bhashya.texts.motifs.values import ALLIES, Side, around, is_plain, is_set_phrase, is_verb, named

_JOINS = {"and", "or", ","}
_OWNERS = lx.noun_forms("life soul")
_REACH = 10


class _Leaning:
    """One side's lists. `deeds` names the verbs of agency that count as its company."""

    def __init__(self, side: Side, deeds: str) -> None:
        lists = lx.LEANINGS[side]
        self.side = side
        self.pairs = lx.phrase_set(lists["pairs"])
        self.unopposed = lx.word_set(lists["unopposed"])
        self.words = lx.noun_forms(lists["nouns"]) | lx.word_set(lists["others"]) | self.unopposed
        self.figures = lx.noun_forms(lists["figures"])
        self.verbs = lx.verb_forms(lists["verbs"])
        self.allies = ALLIES[side]
        self.heads = (lx.noun_forms(lists["heads"]) | self.allies) - lx.noun_forms(lists["idle_heads"])
        verbs = f"{lists['company_verbs']} {lx.CUES['agents'][deeds]}"
        self.company = self.allies | lx.word_set(lists["company"]) | lx.verb_forms(verbs)


_GOOD, _BAD = _Leaning("good", "good"), _Leaning("bad", "harm")
_LEANINGS = {word: (own, other) for own, other in ((_GOOD, _BAD), (_BAD, _GOOD)) for word in own.words}


def leaning(s: Sentence, at: int) -> list[Cue]:
    word = s.words[at]
    if word not in _LEANINGS:
        return []
    own, other = _LEANINGS[word]
    if is_set_phrase(s, at) or (word in lx.NOUNS and is_verb(s, at)) or not is_plain(s, at, at, own.side):
        return []
    stance = f"set beside something {own.side}"
    if sign := next(_signs(s, at, own), None):
        return [Cue(stance, *sign, 1)]
    near = {s.words[place]: place for place in around(s, at, at, _REACH) if s.words[place] != word}
    if not other.company.isdisjoint(near):
        return []
    if word in own.unopposed:
        return [named(own.side, at)]
    # One valued word is chance, and three are a mood.
    company = sorted((place for each, place in near.items() if each in own.company), key=lambda place: abs(place - at))
    return [Cue(stance, company[0], company[0], 1)] if len(company) > 2 else []


def _signs(s: Sentence, at: int, own: _Leaning) -> Iterator[tuple[int, int]]:
    """The words that grammar ties to it, and that bear its leaning out."""
    before, word, after = s.words[at - 1 : at + 2]
    start, end = s.noun_start(at), s.noun_end(at)
    if (before, word) in own.pairs or (before in own.allies and before in lx.EPITHETS):
        yield at - 1, at - 1
    if (word, after) in own.pairs:
        yield at + 1, at + 1
    for partner, join in ((at - 2, before), (at + 2, after)):
        # A comma may end the phrase, so the partner must end its own: not "the harp, fair lady".
        if join in _JOINS and s.words[partner] in own.allies and (join != "," or not s.is_content(partner + 1)):
            yield partner, partner
    # "The joy of his life" praises something else.
    if s.words[start - 1] == "of" and s.words[start - 2] in own.heads and word not in _OWNERS:
        yield start - 2, start - 1
    # "In the light of reason" is no image.
    idiom = word == "light" and s.words[at - 2] in {"in", "by"} and before == "the"
    if end > at and word in own.figures and is_abstract(s.words[end]) and not idiom:
        yield at + 1, end
    # A verb that is not known as one is taken into the noun phrase.
    for verb in (start - 1, start):
        if verb < at and s.words[verb] in own.verbs and s.words[verb - 1] not in lx.DETERMINERS and s.is_head(at):
            yield verb, verb
