"""What code alone can see in a unit: its form, its salient motifs, and their uses elsewhere."""

from bhashya.home import Home
from bhashya.reading.comparisons import Comparison, Shelf
from bhashya.reading.motifs import Motif, salient_motifs
from bhashya.reading.observing import observe_motif
from bhashya.reading.situation import Situation
from bhashya.reading.state import Frame
from bhashya.records.base import Record
from bhashya.records.reading import Observation
from bhashya.texts.excerpts import Cutter
from bhashya.texts.forms import Form, find_forms
from bhashya.texts.motifs import Edit, Lexicon, Use, lexicon_of
from bhashya.texts.normal import WORD
from bhashya.texts.voices import Voices

_PARTS = 5


class Survey(Record):
    frame: Frame
    forms: tuple[Observation, ...]
    motifs: tuple[Observation, ...]
    """The most salient first."""
    comparisons: tuple[Comparison, ...]
    families: tuple[Edit, ...] = ()
    """The scholars' edits as they then stood, so that a later edit changes neither a resume nor a replay."""

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.families)


def survey(situation: Situation, question: str, home: Home) -> Survey:
    cutter, voices = situation.cutter(), Voices(situation.unit)
    lexicon = home.families.lexicon()
    motifs = _motifs(situation, question, lexicon)
    return Survey(
        frame=_frame(situation, cutter, motifs),
        forms=tuple(observe_form(form, cutter, voices) for form in _forms(situation, home)),
        motifs=tuple(observation for motif in motifs for observation in observe_motif(motif, cutter, voices)),
        comparisons=tuple(Shelf(situation, home).comparisons(motifs, lexicon)),
        families=lexicon.edits,
    )


def _motifs(here: Situation, question: str, lexicon: Lexicon) -> list[Motif]:
    """A passage is looked at alone, but its offsets are the unit's."""

    def moved(use: Use) -> Use:
        edges = ("start", "end", "phrase_start", "phrase_end")
        return use._replace(**{edge: getattr(use, edge) + here.span[0] for edge in edges})

    motifs = salient_motifs(here.text_alone, question, lexicon)
    return [motif._replace(uses=list(map(moved, motif.uses))) for motif in motifs]


def _forms(here: Situation, home: Home) -> list[Form]:
    # Base rates are for whole units, and count the whole book.
    siblings = [] if here.passage or here.first_reading else home.library.units(here.work.id)
    forms, by = find_forms(here.text_alone, siblings, "passage" if here.passage else here.work.unit_kind), here.span[0]
    return [form._replace(spans=tuple((start + by, end + by) for start, end in form.spans)) for form in forms]


def _frame(here: Situation, cutter: Cutter, motifs: list[Motif]) -> Frame:
    starts = [segment.start for segment in here.segments(cutter)]
    parts = min(_PARTS, len(starts))
    return Frame(
        id="frame",
        section=cutter.unit.id,
        words=len(WORD.findall(here.text)),
        parts=tuple(starts[part * len(starts) // parts] for part in range(parts)),
        motifs={motif.name: tuple(use.start for use in motif.uses) for motif in motifs},
    )


def observe_form(form: Form, cutter: Cutter, voices: Voices) -> Observation:
    excerpts = tuple(cutter.cut(*span) for span in form.spans)
    narrator, speaker = voices.of([start for start, _ in form.spans])
    return Observation(
        id=Observation.id_for(form.name, excerpts),
        kind="form",
        motif=form.name,
        excerpts=excerpts,
        reading=form.description,
        narrator=narrator,
        speaker=speaker,
    )
