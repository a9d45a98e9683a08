"""Reads a survey's question in Bengali, where a word's part is told by its ending and by the word after it."""

from itertools import pairwise

import regex

from bhashya.texts.bengali.stems import bases
from bhashya.texts.bengali.words import SMALL, listed
from bhashya.texts.motifs import is_common
from bhashya.texts.normal import WORD, normalise


class _Words:
    """Each takes a noun's endings, so প্রতীক is in প্রতীকের but not in প্রতীক্ষা. One with a hyphen takes any."""

    def __init__(self, words: str) -> None:
        self._nouns = frozenset(listed(words))
        self._stems = tuple(word[:-1] for word in self._nouns if word.endswith("-"))

    def match(self, word: str) -> bool:
        return word.startswith(self._stems) or any(base in self._nouns for base, _ in bases(word))


_IMAGES = "চিত্রকল্প রূপকল্প মোটিফ প্রতীক প্রতীকী রূপক অনুষঙ্গ"
_THEMES = "বিষয়বস্তু ভাববস্তু মূলভাব থিম"
_AGAIN = "বারবার বারংবার ঘুরেফিরে পুনরাবৃত্ত- পৌনঃপুনিক-"
_HOW_MANY = "কতবার কতগুল- কতটি কয়টি কটি কটা কয়টা"
_MENTION = "উল্লেখ- শব্দ কথা ব্যবহ- প্রসঙ্গ"

THEMES = _Words(f"{_THEMES} বিষয়")
COUNTED = _Words(f"{_MENTION} {_IMAGES}")
"""It follows what is to be counted."""
LITERAL = _Words("শব্দ")
CHANGES = _Words("বদল- পরিবর্ত- বিবর্ত- পাল্ট-")
KINDS = {
    _Words("কবিতা কাব্য-"): "poetry",
    _Words("গান"): "songs",
    _Words("গল্প ছোটগল্প"): "stories",
    _Words("উপন্যাস"): "novels",
}
_FRAME = _Words(
    f"""{_IMAGES} {_THEMES} {_AGAIN} {_HOW_MANY} {_MENTION} বিষয় প্রধান প্রধানত মূল মূলত সবচেয়ে বেশি ফিরে ঘুরে কোন- কীভাবে
    কেমন এসেছ- আসে- আছে- হয়- রয়েছ- পাওয়া যায় দেখা করেছ- রচনা- লেখা বই গ্রন্থ সাহিত্য জুড়ে মধ্যে সময় সঙ্গে তুলনা-"""
)
_SIGNS = [
    [_Words(f"{_IMAGES} {_THEMES}")],
    [_Words(f"{_AGAIN} সবচেয়ে"), _Words("বিষয় শব্দ ছবি ভাবনা")],
    [_Words(_HOW_MANY), _Words(f"{_MENTION} এসেছ-")],
    [_Words("কতবার"), _Words("কবিতা গান")],
]
_CHIEF = _Words("প্রধান মূল")
_FACT = regex.compile(r"\b(?:কে|কেন|কবে|কখন)\b|\d+ ?(?:নং|নম্বর|সংখ্যক)")


def is_survey(question: str) -> bool:
    if _FACT.search(question := normalise(question)):
        return False
    words = WORD.findall(question)
    # Apart from such a word, বিষয়ে only means "about".
    asks_for_themes = any(_CHIEF.match(word) and THEMES.match(after) for word, after in pairwise(words))
    return asks_for_themes or any(all(any(map(each.match, words)) for each in sign) for sign in _SIGNS)


def is_frame(word: str, is_motif: bool) -> bool:
    """It belongs to the asking, and not to what is asked about."""
    is_small = word in SMALL or is_common(word) or word in listed("কী কি কত বার")
    return is_small or CHANGES.match(word) or (_FRAME.match(word) and not is_motif)
