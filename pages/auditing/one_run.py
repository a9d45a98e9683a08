"""The three queues of one reading."""

import streamlit as st

from bhashya.audit.queues import QUEUES, RESEARCH_QUEUES, Entry, Reviewer
from bhashya.audit.worklist import Worklist, queue_of
from bhashya.runs.reading import Reading
from pages import session
from pages.auditing import adding, bench
from pages.widgets import blind, desk
from pages.widgets.text import draw, notice

_ADDING = "add"
_NOTHING_CITED = "There is nothing to judge here: this result shows no fact, claim, theme or contradiction."


def view(who: Reviewer) -> None:
    if not (run_id := session.current_run()):
        draw("nothing_to_audit")
        return
    reading = session.reading(run_id)
    if reading.run.status == "running" or not reading.subject:
        where = "Research" if reading.run.plan.research else "Read"
        notice(f"This reading is still gathering its evidence. Watch it on the {where} page, then come back.")
        return
    work = Worklist(session.home(), reading, who)
    wanted, research = st.query_params.get("item", ""), reading.run.plan.research
    wanted = "" if research and wanted == _ADDING else wanted
    entry = next((e for e in work.entries if wanted and wanted in (e.judged.key, e.item.label)), None)
    entry = entry or (None if wanted == _ADDING else work.after())
    queue = _ADDING if wanted == _ADDING else queue_of(entry) if entry else ""
    titles = RESEARCH_QUEUES if research else {}
    draw("queues", reading=reading, work=work, queues=QUEUES, titles=titles, queue=queue, current=entry, who=who)

    def move_on(judged: Entry) -> None:
        following = Worklist(session.home(), reading, who).after(judged.judged.key)
        _show(reading, following.judged.key if following else "")

    if wanted == _ADDING:
        adding.forms(who, reading, lambda key: _show(reading, key))
    elif entry:
        at = work.entries.index(entry)
        steps = [work.entries[(at + by) % len(work.entries)].judged.key for by in (-1, 1)]
        bench.draw_bench(who, entry, reading, move_on, lambda by: _show(reading, steps[by > 0]))
    else:
        kind, empty = ("answer", _NOTHING_CITED) if research else ("reading", "This reading has no items.")
        notice(f"You have judged every item of this {kind}." if work.entries else empty)
        with st.container(horizontal=True):
            bench.undo_button(who)
        desk.next_steps(blind.as_seen(reading))


def _show(reading: Reading, key: str) -> None:
    st.query_params.from_dict({"run": reading.run.id} | ({"item": key} if key else {}))
