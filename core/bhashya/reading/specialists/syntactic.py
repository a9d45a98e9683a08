"""Reads closely: form first, then imagery and register. It returns observations and the working draft."""

from collections.abc import Sequence
from typing import Annotated

from bhashya.check.checker import Checker, Rejected
from bhashya.models.budget import room
from bhashya.models.schema import bounds
from bhashya.reading import brief
from bhashya.reading.attribution import provenance
from bhashya.reading.gate import is_read, unread_motifs
from bhashya.reading.locator import Locator, Noted
from bhashya.reading.specialist import Desk, Reply, Sentence, Specialist
from bhashya.reading.state import State, labelled
from bhashya.reading.survey import Survey
from bhashya.reading.tables import Tables, observation_row
from bhashya.reading.wording import count, listed
from bhashya.records.base import stable_id
from bhashya.records.calls import Prompt
from bhashya.records.reading import Claim, Line, Observation

NAME = "syntactic"

SYSTEM = f"""\
You are a close reader. Read the numbered passage: its form first (syntax, repetition, address, turns, \
ending), then imagery and register. Notice what is absent as well as what is there, and draw on what you \
know of the genre and its conventions. A historian works beside you, so leave events and dates out.

observations: each says what one form or motif does here, in one or two sentences that a specialist would \
find worth making. Do not paraphrase, and do not repeat what is already counted.
- motif: a lower-case word or two, such as storm or refrain.
- words: where it is; a line id, and a short phrase copied exactly from that line.
- cites: any further line that the reading quotes or mentions; those in words count as cited.
- valence: the speaker's own attitude, from grammar and context, not from the word's usual mood. A harsh \
thing asked for is liberatory. Use ambiguous for cues on both sides; unmarked for no cue, for what is \
merely set aside, and for forms.
Read each listed motif that matters. Where a K line shows one differently, above all the first-listed, give \
that line an observation of its own, under the same motif name, with its own speaker's valence. A character's \
words are not the author's.

draft: a few sentences that argue one definite, contestable reading of the whole passage, and answer the \
scholar's question if one is given. Each cites the lines it rests on; together they reach every part.

{brief.CHECKED}"""


class CloseReading(Reply):
    observations: Annotated[list[Noted], bounds(maxItems=11)]
    draft: Annotated[list[Sentence], bounds(maxItems=5)]


def visit(desk: Desk, state: State) -> State:
    survey = desk.sources.survey()
    update = _with_model(desk, state, survey) if desk.has_model else _with_code(desk, survey)
    return update.model_copy(update={"frames": (survey.frame,)})


def _with_code(desk: Desk, survey: Survey) -> State:
    compared = [comparison.observation for comparison in survey.comparisons]
    findings = desk.sources.findings()
    seen = findings.applied([*survey.forms, *survey.motifs, *compared])
    observations = labelled([*seen, *findings.observations], (), "O", desk.step)
    telling = [o for o in observations if not o.comparison and (o.kind == "form" or is_read(o))]
    draft = [Claim(id=stable_id("claim", o.id), text=o.reading, cites=(o.id,)) for o in telling if o.motif != "shape"]
    return State(observations=observations, drafts=labelled(draft, (), "D", desk.step))


def _with_model(desk: Desk, state: State, survey: Survey) -> State:
    situation = desk.sources.situation()
    lines = list(brief.passage_lines(situation))
    windows = brief.windows(lines, situation)
    chosen = [_most_disputed(windows, state)] if state.visits_of(NAME) else list(range(len(windows)))
    if len(windows) > 1:
        desk.notes.append(f"Took up {len(chosen)} of the passage's {count(len(windows), 'window')}.")
    findings = desk.sources.findings()
    counted = labelled(
        [*findings.applied(survey.forms[:3]), *findings.observations], state.observations, "O", desk.step
    )
    lines += [comparison.line for comparison in survey.comparisons]
    checker = desk.checker([*lines, *state.evidence(), *counted])
    locator = Locator(desk, survey, checker)
    observations: list[Observation] = []
    draft: list[Claim] = []
    prompts = [
        Prompt(tier="large", system=SYSTEM, user=_request(desk, state, survey, counted, windows, number))
        for number in chosen
    ]
    desk.send_ahead(prompts, CloseReading)
    for earlier, (number, prompt) in enumerate(zip(chosen, prompts, strict=True)):
        desk.extra_windows = earlier  # granted one by one, so that repairs cannot starve the last windows
        task = f"Window {number + 1}" if len(windows) > 1 else "The close reading"
        if not (reply := desk.ask_within_budget(prompt, CloseReading, task)):
            continue
        for noted in reply.observations:
            with desk.withholding(f"{noted.motif}: {noted.reading}"):
                observation = locator.observation(noted)
                if all(observation.id != given.id for given in counted):
                    if findings.bars_out(observation):
                        raise Rejected("A scholar has rejected this motif and valence at these words.")
                    observations.append(observation)
        for claim in desk.claims(reply.draft, checker):
            cites = _through_observations(
                claim.cites, checker, [*state.observations, *(o for o in counted if o.reviewers), *observations]
            )
            # Two windows may write the same sentence, each with its own evidence.
            claim_id = stable_id("claim", claim.text, number)
            draft.append(claim.model_copy(update={"id": claim_id, "window": number, "cites": cites}))
    known = {old.id for old in state.observations}
    new = [
        o
        for o in (*counted, *findings.applied(_passed_over(survey, [*state.observations, *observations])))
        if o.id not in known
    ]
    return State(
        observations=labelled([*new, *observations], state.observations, "O", desk.step),
        drafts=labelled(draft, state.drafts, "D", desk.step),
        lines=brief.cited_lines(lines, [*observations, *draft]),
    )


def _passed_over(survey: Survey, read: Sequence[Observation]) -> list[Observation]:
    """The chief motif's other uses that the model left unread. The critique must still be able to see them."""
    chief, spans = next(iter(survey.frame.motifs), None), [e.span for o in read for e in o.excerpts]
    compared = (comparison.observation for comparison in survey.comparisons)
    return [o for o in compared if o.motif == chief and not any(map(o.excerpts[0].span.overlaps, spans))]


def _request(
    desk: Desk,
    state: State,
    survey: Survey,
    counted: Sequence[Observation],
    windows: list[list[Line]],
    number: int,
) -> str:
    situation, window = desk.sources.situation(), windows[number]
    first, last = window[0].excerpt.span.start, window[-1].excerpt.span.end
    motifs = [motif for motif, starts in survey.frame.motifs.items() if any(first <= at < last for at in starts)]
    part = f", PART {number + 1} OF {len(windows)}" if len(windows) > 1 else ""
    amount = (
        "3 or 4 observations and a draft of 2 sentences"
        if part
        else "up to 11 observations and a draft of 3 to 5 sentences"
    )
    opening = [
        brief.heading(situation, desk.sources.plan.question),
        f"THE PASSAGE{part}\n" + "\n".join(brief.passage_rows(window, situation)).strip(),
        (f"Motifs found by code: {', '.join(motifs)}. " if motifs else "") + f"Give {amount}.",
    ]
    tables = {
        "ALREADY COUNTED": [f"{o.label} {o.reading}" for o in counted if not o.reviewers],
        "SCHOLARS' FINDINGS, TO BUILD ON": [observation_row(o, in_view=False) for o in counted if o.reviewers],
        "THE SAME MOTIFS ELSEWHERE": [
            f"{c.line.label} [{c.observation.motif}] ({provenance(c.observation)}) "
            + " / ".join(c.line.excerpt.quote.splitlines())
            for c in survey.comparisons
            if c.observation.motif in motifs
        ],
    }
    if state.visits_of(NAME):
        opening.append(
            "This is a revision: give only new observations, then the whole draft again. "
            "Keep a sentence word for word unless it must change."
        )
        tables |= _feedback(desk, state, number)
    return brief.fit(desk, "\n\n".join(opening), tables, room(SYSTEM, CloseReading))


def _feedback(desk: Desk, state: State, window: int) -> dict[str, list[str]]:
    tables, unread = Tables(state, desk.sources.situation()), unread_motifs(state)
    return {
        "YOUR DRAFT": [f"{claim.label} {claim.text}" for claim in state.draft if claim.window == window],
        "YOUR OBSERVATIONS": [f"{o.label} {o.motif}: {o.reading}" for o in state.observations if o.by == "model"],
        "THE CRITIQUE": tables.contradictions("open")
        + tables.challenges(c for c in state.challenges if c.outcome == "open"),
        "DISCARDED LAST TIME": list(dict.fromkeys(item.reason for item in state.withheld if item.node == NAME)),
        "NOT YET READ": [listed(unread)] if unread else [],
    }


def _most_disputed(windows: list[list[Line]], state: State) -> int:
    """A revision reads one window again: one with no draft, else the one most challenged."""
    disputed = {item for c in state.challenges if c.outcome == "open" for item in (c.target, *c.cites)}

    def need(number: int) -> tuple[bool, int]:
        draft = [claim for claim in state.draft if claim.window == number]
        return not draft, sum(item.id in disputed for item in (*windows[number], *draft))

    return max(range(len(windows)), key=need)


def _through_observations(
    cites: Sequence[str], checker: Checker, observations: Sequence[Observation]
) -> tuple[str, ...]:
    """The draft is written before its observations have ids, so a cited line stands for those on it."""
    lines = [line.excerpt.span for item in cites if isinstance(line := checker.items[item], Line)]
    # A sentence about a line does not rest on its metre.
    read = [o for o in observations if o.kind != "prosody"]
    on_them = [o.id for o in read if any(e.span.overlaps(line) for e in o.excerpts for line in lines)]
    return tuple(dict.fromkeys([*cites, *on_them]))


def reads(state: State) -> set[str]:
    challenges = {c.id for c in state.challenges if c.outcome == "open" and (c.kind == "attack" or c.target == NAME)}
    return challenges | {item.id for item in state.withheld if item.node == NAME}


SPECIALIST = Specialist("Close reading", visit, reads, NAME, opens=True)
