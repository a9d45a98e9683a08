"""The contradictions that code can see: anachronisms, sources that disagree, and contrasts."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import regex

from bhashya.knowledge.templates import BEGINNINGS
from bhashya.reading.attribution import voice
from bhashya.reading.comparisons import OPPOSITE, is_puzzle, is_same_word
from bhashya.reading.motifs import LEADING
from bhashya.reading.observing import LONGEST_QUOTATION
from bhashya.reading.situation import Situation
from bhashya.reading.stances import stance_of
from bhashya.reading.state import State
from bhashya.reading.timing import ONCE, disagree
from bhashya.reading.translation.undercutting import undercut
from bhashya.reading.whole.reversals import reversals
from bhashya.reading.wording import quote, when
from bhashya.records.dates import period
from bhashya.records.reading import (
    Contradiction,
    ContradictionKind,
    Observation,
    PlacedFact,
    Resolution,
    Side,
    Subject,
)
from bhashya.texts.motifs import FAINT, weight_of
from bhashya.texts.voices import OWN_VOICE

MOST_CONTRASTS = 2

_EDGES = " .,;:\"'“”‘’"
_SPEECH_MARK = regex.compile(r"""["“”‘]|\s'|[,.!?]['’]""")


def conflicts(state: State, situation: Situation) -> list[Contradiction]:
    worded = [contradiction("draft", a, b, question=question) for a, b, question in undercut(state)]
    sources = disagreements(state.facts, state.subjects, only_scoring=True)
    return [*reversals(state), *_contrasts(state), *worded, *_anachronisms(state, situation), *sources]


def contradiction(kind: ContradictionKind, a: Side, b: Side, **more: object) -> Contradiction:
    return Contradiction.model_validate({"id": Contradiction.id_for(kind, a, b), "kind": kind, "a": a, "b": b, **more})


def _fact_side(placed: PlacedFact) -> Side:
    return Side(text=placed.fact.claim, cites=(placed.id,))


def _anachronisms(state: State, situation: Situation) -> Iterator[Contradiction]:
    """Something brought to the text that began after it. Only the date can settle a draft or a question."""
    if not (written := situation.written_by):
        return
    for subject in state.subjects:
        starts = [
            (period(p.fact.date).first, p.id, p)
            for p in state.facts
            if p.fact.date
            and p.fact.relation in (*BEGINNINGS, "OCCURRED")
            and not p.fact.unit
            and subject.id == (p.fact.object if p.fact.relation == "FOUNDED" else p.fact.subject)
        ]
        if not starts or min(starts)[0] <= written.last or subject.entity == situation.book:
            continue
        name, fact = subject.entity.name, _fact_side(min(starts)[2])
        drafted = [c for c in state.draft if subject.id in c.entities and subject.entity.kind != "work"]
        settled = Resolution(
            text=f"The text was {situation.dated}, so it cannot be a response to {name}, which is later.",
            cites=fact.cites,
            stands="b",
            by="code",
        )
        question = f"Can a text {situation.dated} refer to {name}?"
        if subject.named_in == "passage":
            named = Side(text=f"The passage names {name}.", cites=(subject.id,))
            yield contradiction("anachronism", named, fact, question=question)
        elif drafted or subject.named_in:
            brought = (
                Side(text=drafted[0].text, cites=(drafted[0].id,))
                if drafted
                else Side(text=f"The question brings in {name}.", cites=(subject.id,))
            )
            yield contradiction("anachronism", brought, fact, question=question, resolution=settled)


def disagreements(
    facts: Sequence[PlacedFact], subjects: Sequence[Subject], only_scoring: bool = False
) -> Iterator[Contradiction]:
    names = {subject.id: subject.entity.name for subject in subjects}
    for one, other in combinations(facts, 2):
        if disagree(one.fact, other.fact) and (one.points or other.points or not only_scoring):
            fact = one.fact
            subject = "this text" if fact.unit else names.get(fact.subject, "it")
            event = ONCE[fact.relation].format(subject, names.get(fact.object or "", "it"))
            dates = " or ".join(when(placed.fact.date or "") for placed in (one, other))
            question = f"The sources differ on when {event}: {dates}. Which is right?"
            yield contradiction("sources", _fact_side(one), _fact_side(other), question=question)


def _contrasts(state: State) -> Iterator[Contradiction]:
    """The strongest pair for each of two motifs, strong images first. They are raised once in a run."""
    if any(c.kind == "contrast" for c in state.contradictions):
        return
    cued = [o for o in state.observations if o.kind == "motif" and o.valence in OPPOSITE and o.stance not in FAINT]
    pairs = [
        (here, there)
        for here, there in combinations(sorted(cued, key=lambda o: bool(o.comparison)), 2)
        if not here.comparison and _family(here) == _family(there) and OPPOSITE[here.valence] == there.valence
    ]
    pairs = [pair for pair in pairs if _is_worth_asking(*pair)]
    best: dict[str, tuple[Observation, Observation]] = {}
    for pair in sorted(pairs, key=_strength, reverse=True):
        best.setdefault(_family(pair[0]), pair)
    chosen = sorted(best.values(), key=lambda pair: -_weight(pair[0]))[:MOST_CONTRASTS]
    for here, there in sorted(chosen, key=lambda pair: cued.index(pair[0])):
        yield contradiction("contrast", _use_side(here), _use_side(there), question=_question(here, there))
    if not best:
        yield from _unsettled(cued, state)


def _is_worth_asking(here: Observation, there: Observation) -> bool:
    """A model's or a scholar's contrast is theirs to make, and one within a poem is the poet's."""
    if not (here.by == there.by == "code" and there.comparison):
        return True
    same_work = here.excerpts[0].work == there.excerpts[0].work
    return is_puzzle(_family(here), (here.word, there.word), min(here.strength, there.strength), same_work)


def _unsettled(cued: Sequence[Observation], state: State) -> Iterator[Contradiction]:
    """A leading, strong image that recurs here with no charge, and has both charges elsewhere.

    An everyday one, as flowers are, would put the same two passages to every poem that names it.
    """
    leading = [pair for frame in state.frames for pair in list(frame.motifs.items())[:LEADING]]
    charged = {o.family for o in cued if not o.comparison}
    for motif in (motif for motif, starts in leading if starts[1:] and weight_of(motif) == 3 and motif not in charged):
        uses = {o.valence: o for o in cued if o.comparison and o.by == "code" and o.family == motif}
        # Only one and the same word: a lamp that is wanted and a torch that burns are no puzzle.
        if len(uses) == 2 and is_same_word(*(o.word for o in uses.values())):
            one, other = uses["liberatory"], uses["destructive"]
            question = (
                f"In {one.excerpts[0].citation}, {_charge(one)}, but in {other.excerpts[0].citation}, "
                f"{_charge(other)}. Which is closer to the {motif} motif here?"
            )
            yield contradiction("contrast", _use_side(one), _use_side(other), question=question)
            return


def _question(here: Observation, there: Observation) -> str:
    excerpt = there.excerpts[0]
    if not there.comparison:
        first, last = sorted((here, there), key=lambda o: o.excerpts[0].span.start)
        contrast = f"First {_charge(first)}, but later in the same text {_charge(last)}."
    else:
        where = f"{there.order}, at {excerpt.place}" if there.order else f"in {excerpt.citation}"
        contrast = f"Here {_charge(here)}, but {where}, {_charge(there)}."
    if here.speaker == there.speaker or not (here.speaker and there.speaker):
        return f"{contrast} What makes the difference?"
    ours, theirs = ("the text’s own voice" if o.speaker == OWN_VOICE else o.speaker for o in (here, there))
    voices = f"The speaker here is {ours}; there it is {theirs}."
    if not there.comparison:
        voices = f"The two voices are {ours} and {theirs}."
    return f"{contrast} {voices} Has the image changed, or only the speaker?"


def _family(observation: Observation) -> str:
    return observation.family or observation.motif


def _weight(observation: Observation) -> int:
    return weight_of(observation.family) if observation.family else 2


def _strength(pair: tuple[Observation, Observation]) -> float:
    here, there = pair
    same_word = bool(here.word) and is_same_word(here.word, there.word)
    nearness = 2 * (not there.comparison) + (here.excerpts[0].work == there.excerpts[0].work)
    return 3 * same_word + nearness + here.strength + there.strength + here.figurative + there.figurative


def _charge(observation: Observation, opens: bool = False) -> str:
    if observation.word:
        return stance_of([observation], opens)
    # A model's name for a motif may not be in the text, so it gets no quotation marks.
    return f"{'The' if opens else 'the'} {observation.motif} motif is {observation.stance or observation.valence}"


def _use_side(observation: Observation) -> Side:
    excerpt = observation.excerpts[0]
    whole = not (observation.word and observation.comparison) and len(excerpt.context) <= LONGEST_QUOTATION
    # A sentence that runs in or out of a speech would leave a quotation mark unpaired.
    whole = whole and not _SPEECH_MARK.search(excerpt.context.strip(_EDGES))
    words = excerpt.context.strip(_EDGES) if whole else excerpt.quote
    about = "; ".join(filter(None, [observation.order, excerpt.citation, excerpt.dated, voice(observation)]))
    return Side(text=f"{_charge(observation, opens=True)}: {quote(words)} ({about}).", cites=(observation.id,))
