"""Reads a survey's question in Bengali, where a word's part is told by its ending and by the word after it."""

import regex

from bhashya.texts.bengali.words import SMALL, listed
from bhashya.texts.motifs import is_common
from bhashya.texts.normal import normalise


def _any(words: str) -> regex.Pattern[str]:
    """Words that begin so, whatever their endings."""
    return regex.compile(rf"\b(?:{'|'.join(listed(words))})\w*")


_IMAGES = "চিত্রকল্প রূপকল্প মোটিফ প্রতীক রূপক অনুষঙ্গ"
_THEMES = "বিষয়বস্তু ভাববস্তু মূলভাব থিম"
_AGAIN = "বারবার বারংবার ঘুরেফিরে পুনরাবৃত্ত পৌনঃপুনিক"
_HOW_MANY = "কতবার কতগুল কতটি কয়টি কটি কটা কয়টা"
_MENTION = "উল্লেখ শব্দ কথা ব্যবহ প্রসঙ্গ"

THEMES = _any(f"{_THEMES} বিষয়")
COUNTED = _any(f"{_MENTION} {_IMAGES}")
"""It follows what is to be counted."""
LITERAL = _any("শব্দ")
CHANGES = _any("বদল পরিবর্ত বিবর্ত পাল্ট")
KINDS = {
    _any("কবিতা কাব্য"): "poetry",
    regex.compile(r"গান(?:ে|ের|গুল\w+)?$"): "songs",
    _any("গল্প ছোটগল্প"): "stories",
    _any("উপন্যাস"): "novels",
}
_FRAME = _any(
    f"""{_IMAGES} {_THEMES} {_AGAIN} {_HOW_MANY} {_MENTION} বিষয় প্রধান মূল সবচেয়ে বেশি ফিরে ঘুরে কোন কীভাবে কেমন
    এসেছ আসে আছে হয় রয়েছ পাওয়া যায় দেখা করেছ রচনা লেখা বই গ্রন্থ সাহিত্য জুড়ে মধ্যে সময় সঙ্গে তুলনা"""
)
_SIGNS = [
    [_any(f"{_IMAGES} {_THEMES}")],
    [_any(f"{_AGAIN} সবচেয়ে"), _any("বিষয় শব্দ ছবি ভাবনা")],
    [_any("প্রধান মূল"), _any("বিষয়")],
    [_any(_HOW_MANY), _any(f"{_MENTION} এসেছ")],
    [_any("কতবার"), _any("কবিতা গান")],
]
_FACT = regex.compile(r"\b(?:কে|কেন|কবে|কখন)\b|\d+ ?(?:নং|নম্বর|সংখ্যক)")


def is_survey(question: str) -> bool:
    question = normalise(question)
    return not _FACT.search(question) and any(all(word.search(question) for word in sign) for sign in _SIGNS)


def is_frame(word: str, is_motif: bool) -> bool:
    """It belongs to the asking, and not to what is asked about."""
    is_small = word in SMALL or is_common(word) or word in listed("কী কি কত বার")
    return is_small or bool(CHANGES.match(word) or (_FRAME.match(word) and not is_motif))
