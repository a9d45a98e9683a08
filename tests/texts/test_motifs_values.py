"""Stances that come from a valued word, or from what ties a motif to one."""

import pytest

from bhashya.texts.motifs import FAINT
from tests.texts.test_motifs import use_of

GOOD, BAD = "liberatory", "destructive"


@pytest.mark.parametrize(
    ("marked", "stance", "cue", "valence"),
    [
        ("It woke a yearning for the [sea].", "longed for", "yearning for", GOOD),
        ("We were thankful for the [shade].", "loved", "thankful for", GOOD),
        ("They hid in dread of the [wolves].", "feared", "dread of", BAD),
        ("The town was robbed of its [river].", "missed", "robbed of", GOOD),
        ("A rope saved the goat from the [flood].", "shown as a thing to escape", "saved the goat from", BAD),
        ("The farm lay in the grip of [winter].", "shown as a thing to escape", "grip of", BAD),
        ("The ox burst its [bonds].", "shown as a thing to escape", "burst", BAD),
        ("We knew the perils of the [sea].", "shown as a thing to escape", "perils of", BAD),
        ("Dear to me the [hills].", "praised", "Dear", GOOD),
        ("Kindle the fire of [longing].", "asked for", "Kindle", GOOD),
        ("The miller was sick with [grief].", "agent of harm", "sick with", BAD),
        ("The [rain] fills me with hope.", "agent of good", "fills me with hope", GOOD),
        ("The [bell] gave us dread.", "agent of harm", "gave us dread", BAD),
        ("The [sun] kisses the barn.", "agent of good", "kisses", GOOD),
        ("This [town] is like a prison.", "likened to something bad", "prison", BAD),
        ("Envy is a [worm].", "likened to something bad", "Envy", BAD),
        ("That [garden] was my only refuge.", "likened to something good", "refuge", GOOD),
        ("We drank the [wine] of friendship.", "tied to something good", "of friendship", GOOD),
        ("Who wove this [veil] of deceit?", "tied to something bad", "of deceit", BAD),
        ("I recall the serenity of the [hills].", "tied to something good", "serenity of", GOOD),
        ("Her step was as gentle as [dew].", "praised", "gentle as", GOOD),
        ("His word was cruel like the [frost].", "blamed", "cruel like", BAD),
        ("We sat in the kindly rays of the [sun].", "praised", "kindly", GOOD),
        ("The touch of the [wind] was bitter.", "blamed", "bitter", BAD),
        ("The [night] will be dreary.", "blamed", "dreary", BAD),
        ("They seek the true [wealth].", "praised", "true", GOOD),
        ("We had a terrible [winter].", "blamed", "terrible", BAD),
        ("[Joy] ran through the street.", "named as a good", "Joy", GOOD),
        ("At last we are [free].", "named as a good", "free", GOOD),
        ("We won [freedom] from fear.", "named as a good", "from fear", GOOD),
        ("Shall I stay in this [prison]?", "named as an ill", "prison", BAD),
        ("They sow [fear], envy and worse.", "set beside something bad", "envy", BAD),
        ("The hall was all [music] and mirth.", "set beside something good", "mirth", GOOD),
        ("Give me thy [poison].", "asked for", "Give me", GOOD),
        ("Take away this [joy].", "asked to be removed", "Take away", BAD),
        ("It was a false [peace].", "blamed", "false", BAD),
        ("There is no [joy] here.", "negated", "no", "unmarked"),
    ],
)
def test_a_valued_word_lends_its_side(marked, stance, cue, valence):
    _, use = use_of(marked)
    assert (use.stance, use.cue, use.valence) == (stance, cue, valence)
    assert use.stance not in FAINT or use.strength == 1


@pytest.mark.parametrize(
    "marked",
    [
        "I have no fear of the [sea].",
        "If the [town] is a prison, leave it.",
        "Is the [town] a prison?",
        "The [town] is not a prison.",
        "The [town] is in danger.",
        "Joy is adding [wings] to it.",
        "And what is [freedom]?",
        "Nothing saved the goat from the [flood].",
        "He delivers milk from [door] to door.",
        "The [rain] does not fill me with hope.",
        "It was not as gentle as [dew].",
        "It was lovely as the [sun] sank.",
        "We shared [joy] and sorrow.",
        "We never knew [joy].",
        "They [love] the old mill.",
        "He fell in [love] with a cook.",
        "Her [love] was known.",
        "The miller's [love] was known.",
        "He had a [love] of gossip.",
        "We cut the [love] scene.",
        "The boy hopped with [delight].",
        "They were dull in their [paradise].",
        "It was a [night] of love.",
        "She broke her [chain].",
        "The Holy [Ghost] was named.",
        "The [torch] burns that we may see.",
        "We took the narrow [path].",
        "It was eternal [night].",
        "Stay, my [love], stay.",
        "I [fear] that it is ruin.",
        "The [light] was on.",
        "The seat is [free] to all.",
    ],
)
def test_a_valued_word_is_not_enough(marked):
    assert use_of(marked)[1].valence == "unmarked"
