"""Giving, undoing and adopting verdicts."""

import logging
import secrets
from datetime import UTC, datetime, timedelta

from bhashya.audit.queues import Entry, Reviewer
from bhashya.errors import BhashyaError, InputError
from bhashya.home import Home
from bhashya.ledger.standing import is_waiting, reviewer_key
from bhashya.records.verdicts import Decision, Judged, Reason, Verdict
from bhashya.texts.normal import normal_line, normalise

LONGEST_NOTE = 4000
LONGEST_NAME = 200


def judge(
    home: Home,
    reviewer: Reviewer,
    entry: Entry,
    decision: Decision,
    *,
    reason: Reason | None = None,
    note: str = "",
    replacement: Judged | None = None,
    adjudicates: bool = False,
) -> Verdict:
    if decision == "note" and not note.strip():
        raise InputError("The note is empty.")
    if replacement and replacement.key == entry.judged.key:
        raise InputError("Nothing was changed.")
    if decision == "contest" and is_waiting(entry.judged, home.ledger.on):
        raise InputError("Readings use a contested fact, so a proposal must first be accepted.")
    reason = reason if decision == "reject" else None
    said = {"decision": decision, "reason": reason, "replacement": replacement, "adjudicates": adjudicates}
    return _save(home, reviewer, entry.judged, note, run=entry.run, unit=entry.unit, **said)


def undo(home: Home, name: str, verdict_id: str) -> Verdict:
    """The verdict stays in the ledger, and counts no longer."""
    with home.transaction():
        verdict = home.ledger.get(verdict_id)
        if not home.ledger.stands(verdict_id):
            state = "is itself an undo: give the verdict again instead" if verdict.undoes else "is undone already"
            raise InputError(f"Verdict {verdict_id} {state}.")
        if reviewer_key(name) != reviewer_key(verdict.reviewer):
            raise InputError(f"Only {verdict.reviewer} can undo that verdict: give your own, or adjudicate.")
        undoing = _stored(
            home,
            Reviewer(name, verdict.practice),
            verdict.item,
            "",
            decision="undo",
            undoes=verdict.id,
            run=verdict.run,
        )
    _write_back(home)
    return undoing


def adopt(home: Home, name: str, verdict_id: str) -> Verdict:
    """Gives a practice verdict again as one's own, so that it binds."""
    verdict = home.ledger.get(verdict_id)
    if not (verdict.practice and home.ledger.stands(verdict_id)):
        raise InputError(f"Verdict {verdict_id} is not a practice verdict that still stands.")
    said = {field: getattr(verdict, field) for field in ("decision", "reason", "replacement", "run", "unit")}
    return _save(home, Reviewer(name), verdict.item, verdict.note, adopts=verdict.id, **said)


def _save(home: Home, reviewer: Reviewer, item: Judged, note: str, **said: object) -> Verdict:
    verdict = _stored(home, reviewer, item, note, **said)
    _write_back(home)
    return verdict


def _stored(home: Home, reviewer: Reviewer, item: Judged, note: str, **said: object) -> Verdict:
    name, note = normal_line(reviewer.name), normalise(note).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A verdict needs its reviewer's name, of at most {LONGEST_NAME} characters.")
    if len(note) > LONGEST_NOTE:
        raise InputError(f"The note is longer than {LONGEST_NOTE:,} characters.")
    with home.transaction():
        # Later than all that it answers, even if a colleague's clock ran ahead.
        keys = [judged.key for judged in (item, said.get("replacement")) if isinstance(judged, Judged)]
        earlier = (home.ledger.last_touched(key) + timedelta(milliseconds=1) for key in keys)
        who = {"reviewer": name, "practice": reviewer.practice, "time": max([datetime.now(UTC), *earlier])}
        verdict = Verdict.model_validate({"id": secrets.token_hex(8), "item": item, "note": note} | who | said)
        home.ledger.append([verdict])
    return verdict


def _write_back(home: Home) -> None:
    """The verdict is safe by now. If the graph cannot take it yet, its next reader completes the write."""
    try:
        home.write_back()
    except BhashyaError as error:
        logging.getLogger(__name__).warning("The verdict is saved, and will reach the graph later. %s", error)
