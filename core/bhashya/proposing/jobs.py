"""Proposing from one book, in a thread of its own. Its progress is stored, so any page or command can draw it."""

import threading
import time
from contextlib import suppress
from functools import partial
from typing import Literal

from bhashya.check.checker import Rejected
from bhashya.errors import InputError, StorageError
from bhashya.home import Home
from bhashya.knowledge.names import mentions
from bhashya.log.jobs import cause_of
from bhashya.models.chain import Chain
from bhashya.proposing import asking, builtin
from bhashya.proposing.drafts import Book, Draft, is_english
from bhashya.proposing.filing import file
from bhashya.records.base import Record, digest
from bhashya.records.texts import Work
from bhashya.settings import Settings
from bhashya.storage.database import Lock

_REQUESTS_A_CALL = 4
"""A reply and its repair, from each of two providers."""


class Progress(Record):
    status: Literal["running", "done", "stopped", "failed", "interrupted"] = "running"
    by_model: bool
    fiction: bool
    steps: int = 0
    """Calls to the model, including those answered before."""
    done: int = 0
    added: int = 0
    withheld: tuple[tuple[str, str], ...] = ()
    """A claim, and the reason."""
    note: str = ""
    """What it is waiting for, or why it failed."""

    @property
    def summary(self) -> str:
        calls = f" after {self.done} of {self.steps} calls" if self.steps else ""
        working = f"{self.done} of {self.steps} calls answered" if self.steps else "Reading the book"
        state = {"running": working, "done": "Finished"}.get(self.status, self.status.capitalize() + calls)
        withheld = f", and {len(self.withheld)} withheld by the check" if self.withheld else ""
        again = " Going again repeats no finished call." * (self.by_model and self.status not in ("running", "done"))
        added = f"{self.added:,} new proposal{'' if self.added == 1 else 's'}"
        added += ", marked as fiction" * bool(self.fiction and self.added)
        return f"{state}: {added}{withheld}. {self.note}".strip() + again


class _Stopped(Exception):
    pass


def is_fiction(home: Home, work: Work) -> bool:
    """What the scholar last said, or else what its form suggests."""
    last = progress(home, work)
    return last.fiction if last else work.unit_kind == "story"


def calls_needed(home: Home, work: Work) -> int:
    """Those not yet answered. A reply that has to be repaired costs one more."""
    return sum(_saved(home, call) is None for call in asking.calls(Book(work, home.library.sections(work.id))))


def progress(home: Home, work: Work) -> Progress | None:
    def stored() -> Progress | None:
        body = home.drafts.get(f"proposing:progress:{work.id}", None)
        return Progress.model_validate(body) if body else None

    if (found := stored()) and found.status == "running" and (lock := _own(home, work, seconds=0)):
        try:  # Nobody owns it: it either ended just now, or its process died.
            found = stored()
        finally:
            lock.release()
        return found.model_copy(update={"status": "interrupted"}) if found and found.status == "running" else found
    return found


def stop(home: Home, work: Work) -> None:
    home.drafts.put(f"proposing:stop:{work.id}", True)


def is_stopping(home: Home, work: Work) -> bool:
    return bool(home.drafts.get(f"proposing:stop:{work.id}", False))


def start(home: Home, settings: Settings, work: Work, by_model: bool, fiction: bool) -> threading.Thread:
    if not (by_model or is_english(work)):
        raise InputError(f"Without a model, facts can be proposed only from English, and {work.label} is not.")
    if not (lock := _own(home, work, seconds=0.3)):
        raise InputError(f"Facts are already being proposed from {work.label}, here or in another window.")
    home.drafts.put(f"proposing:stop:{work.id}", False)
    job = _Job(home, Chain(settings), work, Progress(by_model=by_model, fiction=fiction))
    job.report()

    def run() -> None:
        try:
            status, note = job.execute()
            with suppress(StorageError):  # the freed lock will show it as interrupted
                job.report(status=status, note=note)
        finally:
            lock.release()

    thread = threading.Thread(target=run, name=f"proposing-{work.id}", daemon=True)
    thread.start()
    return thread


class _Job:
    def __init__(self, home: Home, chain: Chain, work: Work, first: Progress) -> None:
        self._home, self._chain, self._work, self._now = home, chain, work, first

    def report(self, **changes: object) -> None:
        self._now = self._now.model_copy(update=changes)
        self._home.drafts.put(f"proposing:progress:{self._work.id}", self._now.model_dump())

    def execute(self) -> tuple[str, str]:
        try:
            book = Book(self._work, self._home.library.sections(self._work.id))
            if self._now.by_model:
                self._ask(book)
            else:
                found = list(builtin.drafts(book))
                self._wait(0, "")
                self._file(book, found)
        except _Stopped:
            return "stopped", ""
        except Exception as error:
            return "failed", cause_of(error)
        return "done", ""

    def _ask(self, book: Book) -> None:
        calls = asking.calls(book)
        self.report(steps=len(calls))
        for done, call in enumerate(calls, 1):
            self._wait(0, "")
            reply, named = self._reply(call), partial(mentions, self._home.graph, any_case=True)
            found, withheld = [], list(self._now.withheld)
            for given in reply.facts:
                try:
                    found.append(asking.checked(book, call, given, named))
                except Rejected as reason:
                    withheld.append((given.claim[:500], str(reason)))
            self._file(book, found)
            self.report(done=done, withheld=tuple(withheld), note="")

    def _reply(self, call: asking.Call) -> asking.Proposals:
        if (saved := _saved(self._home, call)) is not None:
            return asking.Proposals.model_validate(saved)
        reply = self._chain.ask(
            call.prompt,
            asking.Proposals,
            allowance=_REQUESTS_A_CALL,
            earlier=(),
            on_attempt=lambda _: None,
            wait=self._wait,
        )
        self._home.drafts.put(_reply_name(call), reply.model_dump())
        return reply

    def _file(self, book: Book, drafts: list[Draft]) -> None:
        self.report(added=self._now.added + file(self._home, book, drafts, self._now.by_model, self._now.fiction))

    def _wait(self, seconds: float, reason: str) -> None:
        if seconds:
            self.report(note=f"Waiting {seconds:.0f} s for {reason}.")
        until = time.monotonic() + seconds
        while not is_stopping(self._home, self._work):
            if (left := until - time.monotonic()) <= 0:
                return
            time.sleep(min(left, 0.2))
        raise _Stopped


def _reply_name(call: asking.Call) -> str:
    return f"proposing:reply:{digest(call.prompt.system, call.prompt.user)}"


def _saved(home: Home, call: asking.Call) -> object:
    return home.drafts.get(_reply_name(call), None)


def _own(home: Home, work: Work, seconds: float) -> Lock | None:
    return home.runs.try_lock(f"proposing-{work.id}", seconds)
