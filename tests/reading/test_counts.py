"""A count in a dossier is true of the printed text, or says what it leaves out."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bhashya.reading.motifs import salient_motifs
from bhashya.reading.observing import observe_motif
from bhashya.records.texts import Section, Work
from bhashya.texts.excerpts import Cutter
from bhashya.texts.forms import find_forms
from bhashya.texts.forms.wording import number
from bhashya.texts.motifs import FAMILIES
from bhashya.texts.voices import Voices

LINES = [
    "We walked from morn to night.",
    "Is there a bed for the night?",
    "They come at night.",
    "The night's edge is near midnight.",
    "My king, the king has gone.",
    "A king rode by a king.",
    "The light is on the kelp, and my load is light.",
    "I light the light.",
    "O kelp, the kelp's root is in the kelp.",
    "A light-hearted gleam.",
]
TIMES = r"comes (twice|\S+(?= times))"
NUMBERS = {number(n): n for n in range(1, 100)} | {"twice": 2}


def unit_of(text):
    return Section(kind="unit", text=text, id="w:unit-1", work="w", number=1)


def counts(text):
    unit = unit_of(text)
    cutter = Cutter(Work(id="w", content_hash="", units=1), unit)
    found = [o for motif in salient_motifs(unit, "") for o in observe_motif(motif, cutter, Voices(unit))]
    return [o for o in found if re.search(TIMES, o.reading)]


def test_a_set_phrase_is_among_the_times_that_a_word_comes():
    (night,) = counts("\n".join(LINES[:3]))
    assert night.reading.startswith("The word “night” comes three times, once in a set phrase")


@settings(max_examples=60)
@given(st.lists(st.sampled_from(LINES), min_size=3, max_size=8))
def test_a_count_and_what_it_leaves_out_make_up_what_is_printed(lines):
    printed = re.findall(r"\w+", "\n".join(lines).lower())
    for o in counts("\n".join(lines)):
        stated = NUMBERS[re.search(TIMES, o.reading)[1]]
        left_out = sum(NUMBERS[word] for word in re.findall(r"leaving out (\S+)", o.reading))
        is_family = o.family and " motif comes" in o.reading
        words = FAMILIES[o.family].words if is_family else re.findall(r"“(\w+)”", o.reading.lower()) or [o.motif]
        assert stated + left_out == sum(word in words for word in printed), o.reading


def test_a_repeated_phrase_is_counted_where_a_line_break_parts_it_too():
    text = "The cold grey sea is wide,\nThe cold grey sea can hide,\nI saw the cold\ngrey sea at last."
    (refrain,) = [form for form in find_forms(unit_of(text), [], "poem") if " occur " in form.description]
    assert "three times" in refrain.description
