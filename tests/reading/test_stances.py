"""A stance is told in plain words, which quote only what the text has."""

import pytest

from bhashya.reading.observing import observe_uses
from bhashya.reading.stances import stance_of
from bhashya.records.texts import Work
from bhashya.texts.excerpts import Cutter
from bhashya.texts.motifs import find_uses
from bhashya.texts.voices import Voices
from tests.reading.test_counts import unit_of


def observed(text):
    unit = unit_of(text)
    cutter = Cutter(Work(id="w", content_hash="", units=1), unit)
    return observe_uses(find_uses(text)[:1], cutter, Voices(unit), in_full=True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Send us thy kindly rain.", "The speaker asks for “thy kindly rain”"),
        ("Send us Thy rain.", "The speaker asks for “Thy rain”"),
        ("THE frost kills the barley.", "The word “kills” shows “THE frost” doing harm"),
        ("Send a burst of song.", "The speaker asks for “song”"),
        ("Break these chains.", "The speaker would do away with “these chains”"),
        ("We crossed the dreary sand.", "“Sand” is called “dreary”"),
        ("The roses are sick.", "“Roses” are called “sick”"),
        ("It was a flood of joy.", "“Flood” is tied to “joy”"),
        ("I recall the beauty of the hills.", "“Hills” are tied to “beauty”"),
        ("Her step was as gentle as dew.", "“Dew” is the measure of what is “gentle”"),
        ("The frost kills the barley.", "The word “kills” shows “the frost” doing harm"),
        ("It was swept away by the flood.", "The words “swept away” show “the flood” doing harm"),
        ("Envy is a worm.", "“Worm” is equated with “Envy”"),
        ("We walked without a lamp.", "“Lamp” is named in the negative"),
        ("She ran like a young horse.", "“Horse” is part of a simile"),
        ("We forded the stream of time.", "“Stream” is used figuratively"),
        ("It was a sweet and cruel wine.", "“Wine” is shown as both good and bad"),
    ],
)
def test_each_stance(text, said):
    assert observed(text).reading == f"{said}: “{text[:-1]}”."


def test_a_figure_is_told_by_the_valence_that_a_scholar_gave_it():
    amended = observed("We forded the stream of time.").model_copy(update={"by": "scholar", "valence": "destructive"})
    assert stance_of([amended]) == "“stream” is destructive"
