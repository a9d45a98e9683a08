"""One item beside its evidence, with a key for each verdict."""

from collections.abc import Callable

import streamlit as st

from bhashya.audit.judging import judge, undo
from bhashya.audit.queues import Entry, Reviewer, as_item, question_on, sentences_on
from bhashya.figures.cards import card
from bhashya.figures.passage import passage
from bhashya.knowledge.relations import relation_words
from bhashya.records.knowledge import Fact
from bhashya.records.reading import OF_RESEARCH, Item, Observation
from bhashya.records.texts import Section
from bhashya.records.verdicts import Decision, Reason, Verdict
from bhashya.runs.answers import site_of
from bhashya.runs.reading import Reading
from bhashya.texts.locators import source_passage
from pages import session
from pages.auditing import amending
from pages.entrance import visitor
from pages.widgets.text import draw, kept_problem, notice, problem_kept

_MARKED_SHOWN = 5
_VERDICTS_SHOWN = 30
_LINES_AROUND = 700
_REASONS: dict[Reason, str] = {
    "wrong": "Wrong",
    "wrong_speaker": "Wrong speaker",
    "literal_use": "Literal use",
    "irrelevant_here": "Irrelevant here",
}


def draw_bench(
    who: Reviewer,
    entry: Entry,
    reading: Reading | None,
    move_on: Callable[[Entry], None],
    turn: Callable[[int], None],
    undone: Callable[[Verdict], None] | None = None,
    adjudicating: bool = False,
    proposal: bool = False,
) -> None:
    """A `proposal` cannot be contested: readings use a contested fact."""
    key, kind = entry.judged.key, entry.judged.kind
    of_words = entry.judged.observation and entry.judged.observation.kind not in OF_RESEARCH
    # While a form is open, letters typed outside it must not be taken for verdicts.
    writing = amending.is_open(key)

    def give(decision: Decision, reason: Reason | None = None) -> None:
        with problem_kept():
            visitor.require("curator" if adjudicating else "reviewer")
            judge(session.home(), who, entry, decision, reason=reason, adjudicates=adjudicating)
            move_on(entry)

    def button(label: str, shortcut: str, action: Callable[..., None], *args: object, quiet: bool = False) -> None:
        # Keyed by item, so that a second, hasty keystroke cannot judge the next one unseen.
        st.button(
            label,
            key=f"{shortcut}-{key}",
            shortcut=shortcut,
            on_click=action,
            args=args,
            disabled=writing,
            type="tertiary" if quiet else "secondary",
        )

    left, right = st.columns([6, 5], gap="large")
    with left:
        draw("question", question=question_on(entry.judged), adjudicating=adjudicating)
        with st.container(horizontal=True, gap="xsmall", key="verdicts"):
            if kind == "contradiction":
                button("Settle", "E", amending.open_form, key, "amend")
            else:
                button("Accept", "A", give, "accept")
            button("Reject", "X", give, "reject")
            if kind != "contradiction":
                button("Amend", "E", amending.open_form, key, "amend")
            if not proposal:
                button("Contest", "T", give, "contest")
            button("Defer", "D", give, "defer")
        with st.container(horizontal=True, gap="small", vertical_alignment="center", key="reasons"):
            st.caption("Reject as", width="content")
            for number, (reason, label) in enumerate(_REASONS.items(), 1):
                if (of_words or reason in ("wrong", "irrelevant_here")) and (entry.unit or reason != "irrelevant_here"):
                    button(label, str(number), give, "reject", reason, quiet=True)
        if proposal:
            _proposal(entry)
        else:
            draw("cards", cards=[card(_bare(entry), session.home().library)], hidden=False, key=key)
        kept_problem()
        with st.container(key="item_form"):
            amending.form(who, entry, reading, adjudicating, move_on, proposal)
        with st.container(horizontal=True, gap="medium", key="moves"):
            button("Back", "Left", turn, -1, quiet=True)
            button("Next", "Right", turn, 1, quiet=True)
            button("Note", "N", amending.open_form, key, "note", quiet=True)
            undo_button(who, undone, disabled=writing)
        _record(who, entry)
    with right:
        _evidence(entry, reading, who.blind)


def undo_button(who: Reviewer, undone: Callable[[Verdict], None] | None = None, disabled: bool = False) -> None:
    """Undoes the reviewer's last verdict, and goes back to its item."""
    home = session.home()
    last = home.ledger.last_by(who.name, who.practice)

    @problem_kept()
    def go_back(verdict: Verdict) -> None:
        visitor.require("curator" if verdict.adjudicates or verdict.adopts else "reviewer")
        undo(home, who.name, verdict.id)
        key, view = verdict.item.key, st.query_params.get("view", "reading")
        if view != "proposals" and verdict.run not in home.reliance.runs_holding(key):
            st.session_state["undid"] = f"Undone: you had {verdict.done} “{verdict.item.text}”"
            return
        if undone:
            undone(verdict)
        elif view == "reading":
            st.query_params.from_dict({"run": verdict.run, "item": key})
        else:
            st.query_params["item"] = key

    # A stray key must not take back what was done on another page.
    is_elsewhere = last and not last.run and st.query_params.get("view") != "proposals"
    st.button(
        f"Undo my last{', in the graph' * bool(is_elsewhere)}: {last.done}" if last else "Undo",
        key=f"undo-{last and last.id}",
        shortcut=None if is_elsewhere else "U",
        type="tertiary",
        disabled=disabled or not last,
        on_click=go_back,
        args=(last,),
    )
    if undid := st.session_state.pop("undid", ""):
        notice(undid)


def _bare(entry: Entry) -> Item:
    """Without its standing, which a blind reviewer must not see."""
    kept = {name: getattr(entry.item, name) for name in ("label", "why", "comparison") if hasattr(entry.item, name)}
    return as_item(entry.judged).model_copy(update=kept)


def _proposal(entry: Entry) -> None:
    graph, stated = session.home().graph, entry.judged.fact
    assert stated
    fact = graph.facts_by_id([stated.id])[0]  # with its ends as merges show them
    entities = {entity.id: entity for entity in graph.entities(fact.ends)}
    new = [key for key, facts in graph.degrees(fact.ends).items() if not facts and entities[key].provisional]
    relation = relation_words(fact.relation, *(entities[end].kind for end in fact.ends))
    draw("proposal", fact=fact, item=entry.item, entities=entities, new=new, relation=relation)


def _record(who: Reviewer, entry: Entry) -> None:
    home, key = session.home(), entry.judged.key
    verdicts = home.ledger.on_each([key], who.name) if who.blind else home.ledger.on(key, latest=_VERDICTS_SHOWN)
    ruling = home.ledger.rulings([key]).get(key)
    runs = [] if who.practice else home.reliance.runs_holding(key)
    draw(
        "record",
        verdicts=[verdict for verdict in verdicts if not verdict.undoes and (who.gave(verdict) or not who.blind)],
        cut=len(verdicts) == _VERDICTS_SHOWN and not who.blind,
        undone={verdict.undoes for verdict in verdicts},
        standing=ruling.standing if ruling and not who.blind else None,
        marked=[home.runs.get(run) for run in runs[:_MARKED_SHOWN]],
        total=len(runs),
    )


def _evidence(entry: Entry, reading: Reading | None, blind: bool) -> None:
    library, judged = session.home().library, entry.judged
    if observation := judged.observation:
        sections = [excerpt.span.section for excerpt in observation.excerpts]
        for section in dict.fromkeys(sections if observation.kind == "claim" else sections[:1]):
            _lines(observation, section, reading)
    if judged.fact and judged.fact.proposal and not reading:
        _source_lines(judged.fact)
    if reading:
        c = judged.contradiction
        cited = dict.fromkeys([*c.a.cites, *c.b.cites, *(c.resolution.cites if c.resolution else ())] if c else [])
        items = {item.id: item for item in reading.logged.evidence()}
        draw(
            "resting",
            blind=blind,
            sentences=sentences_on(reading, entry.item),
            cards=[card(items[i], library) for i in cited if i in items],
        )


def _lines(observation: Observation, section: str, reading: Reading | None) -> None:
    here = [excerpt for excerpt in observation.excerpts if excerpt.span.section == section]
    if reading and (site := site_of(reading.logged, here[0])):
        draw("research_page", site=site, excerpts=here)
    elif unit := _section(section, reading):
        start, end = min(e.span.start for e in here), max(e.span.end for e in here)
        shown = observation.model_copy(update={"label": "shown"})
        around = passage(unit, [shown], start - _LINES_AROUND, end + _LINES_AROUND)
        draw("lines", paragraphs=around, unit=unit, citation=here[0].citation)


def _source_lines(fact: Fact) -> None:
    library = session.home().library
    if pages := [source for source in fact.sources if source.url and source.locator]:
        draw("research_quoted", sources=pages)
    if not (excerpt := next(filter(None, (source_passage(library, source) for source in fact.sources)), None)):
        if not pages:
            notice("Its book is not in this library, so the passage cannot be shown.")
        return
    unit, span = library.section(excerpt.span.section), excerpt.span
    shown = Observation(id="", label="its words", kind="form", motif="", excerpts=(excerpt,), reading="")
    around = passage(unit, [shown], span.start - _LINES_AROUND, span.end + _LINES_AROUND)
    draw("lines", paragraphs=around, unit=unit, citation=excerpt.citation)


def _section(section_id: str, reading: Reading | None) -> Section | None:
    """A verdict may have come from a home that has texts which this one lacks."""
    if reading and reading.situation and reading.situation.unit.id == section_id:
        return reading.situation.unit
    library = session.home().library
    return library.section(section_id) if library.stored(section_id.partition(":")[0]) else None
