"""The inbox, the disagreements, and practice verdicts waiting to be adopted."""

import streamlit as st

from bhashya.audit.agreement import agreement
from bhashya.audit.judging import adopt
from bhashya.audit.queues import Entry, Reviewer, as_item, entries
from bhashya.ledger.standing import opinions
from bhashya.reading.wording import count
from pages import session
from pages.auditing import bench
from pages.entrance import visitor
from pages.widgets.text import draw, errors_shown, notice

_BATCH = 200
_LISTED = 30
_HIDDEN = "You are working blind, so other reviewers' verdicts are hidden."


def inbox(who: Reviewer) -> None:
    """The order is fixed for a batch at a time, so that it does not shift under the reviewer's hands."""
    home, state = session.home(), st.session_state
    if state.get("inbox", (None,))[0] != who or not state["inbox"][1]:
        waiting, total = home.reliance.inbox(who.name, who.blind or who.practice, _BATCH, practice=who.practice)
        state["inbox"] = who, waiting, total - len(waiting)
    _, waiting, beyond = state["inbox"]
    if not waiting:
        notice("The inbox is empty: nothing is waiting for a verdict. New readings will fill it.")
        bench.undo_button(who)
        return
    key, run_id = waiting[0]
    reading = session.reading(run_id)
    if not (entry := next((e for e in entries(home, reading) if e.judged.key == key), None)):
        del state["inbox"]  # its run has gone on without it since the batch was drawn
        st.rerun()
    draw("inbox", waiting=count(len(waiting) + beyond, "item"), reading=reading, who=who)

    def turn(by: int) -> None:
        waiting[:] = [*waiting[by:], *waiting[:by]]

    def move_on(judged: Entry) -> None:
        waiting[:] = [row for row in waiting if row[0] != judged.judged.key]

    bench.draw_bench(who, entry, reading, move_on, turn, undone=lambda v: waiting.insert(0, (v.item.key, v.run)))


def disagreements(who: Reviewer) -> None:
    if who.blind:
        notice(_HIDDEN)
        return
    home = session.home()
    contested = home.ledger.contested(_BATCH)
    keys = [ruling.item.key for ruling in contested]
    if (key := st.query_params.get("item", "")) in keys:
        at = keys.index(key)
        item, runs = contested[at].item, home.reliance.runs_holding(key)
        reading = session.reading(runs[0]) if runs else None
        found = (e for e in (entries(home, reading) if reading else ()) if e.judged.key == key)
        entry = next(found, Entry(item, as_item(item), "", ""))

        def turn(by: int) -> None:
            st.query_params["item"] = keys[(at + by) % len(keys)]

        final = visitor.may("curator")  # a reviewer only adds their own verdict
        bench.draw_bench(who, entry, reading if entry.run else None, lambda _: turn(1), turn, adjudicating=final)
        return
    rows = [(ruling.item, opinions(ruling.item.key, home.ledger.on)) for ruling in contested[:_LISTED]]
    draw("disagreements", rows=rows, more=len(contested) > _LISTED, agreement=agreement(home))


def practice(who: Reviewer) -> None:
    if who.blind:
        notice(_HIDDEN)
        return
    verdicts = session.home().ledger.unadopted_practice(_LISTED)
    notice(
        "These bind nothing. To adopt one is to give it as your own."
        if verdicts
        else "No practice verdict is waiting. Switch on Practice in the sidebar to give verdicts that bind nothing."
    )
    for verdict in verdicts:
        said, action = st.columns([6, 1], vertical_alignment="center")
        with said:
            draw("practice", verdict=verdict)
        if visitor.button("curator", "Adopt", kind=action.button, key=f"adopt-{verdict.id}", disabled=who.practice):
            with errors_shown():
                adopt(session.home(), who.name, verdict.id)
                st.rerun()
