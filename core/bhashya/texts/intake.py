"""From a book that was just read to a work on the shelf, at once or by way of a preview."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from bhashya.errors import InputError
from bhashya.records.texts import Book, Part, Work
from bhashya.texts.details import Details, corrected
from bhashya.texts.dividing import Edit
from bhashya.texts.library import Library, as_book, as_work
from bhashya.texts.previews import Preview

Outcome = Literal["added", "already there", "restored", "replaced"]


class Found(NamedTuple):
    work: Work
    parts: Sequence[Part]
    origin: str


class Added(NamedTuple):
    work: Work
    outcome: Outcome


def recognise(library: Library, book: Book, name: str, details: Details | None = None) -> Found:
    """A file that was added before is the work that it became, with the scholar's division and corrections."""
    new = as_work(book, name)
    work = library.made_from(new.id) or new
    parts = book.parts if work.id == new.id else library.book(work).parts
    return Found(corrected(work, details or Details()), parts, new.id)


def credited(found: Found, author: str) -> Found:
    """Only a work with no author takes this one, since a folder may hold several people's books."""
    return found if found.work.author else found._replace(work=corrected(found.work, Details.given(author=author)))


def blamed(path: str, error: InputError) -> str:
    """The error as one of many, with its file named once."""
    cause, name = str(error), PurePath(path).name
    if cause.startswith(name):
        return path + cause.removeprefix(name)
    return cause if path in cause else f"{path}: {cause}"


def outcome(library: Library, work_id: str) -> Outcome:
    """What saving the work would do."""
    return "restored" if library.is_removed(work_id) else "already there" if library.stored(work_id) else "added"


def add(library: Library, found: Found) -> Added:
    done = outcome(library, found.work.id)
    return Added(library.put(*found), done)


def hold(library: Library, found: Found, name: str) -> str:
    """Opens a preview, and gives its id."""
    library.previews.add(Preview(id=found.work.id, name=name, origin=found.origin, work=found.work), found.parts)
    return found.work.id


def divide_again(library: Library, work: Work) -> str:
    return hold(library, Found(work, library.book(work).parts, library.origin(work.id)), work.label)


def describe(library: Library, preview_id: str, details: Details) -> None:
    preview = library.previews.get(preview_id)
    library.previews.update(preview.model_copy(update={"work": corrected(preview.work, details)}))


def edit(library: Library, preview_id: str, change: Edit, after: int) -> None:
    """`after` counts the edits that the scholar had seen, so that a second tab cannot cut the wrong section."""
    preview = library.previews.get(preview_id)
    if after > len(preview.edits) or any(since.do != "retitle" for since in preview.edits[after:]):
        raise InputError("The preview had changed meanwhile, so that edit was not made: look, and try again.")
    _divide(library, preview, (*preview.edits, change))


def undo(library: Library, preview_id: str) -> Edit | None:
    """Gives the edit that it took back."""
    preview = library.previews.get(preview_id)
    _divide(library, preview, preview.edits[:-1])
    return preview.edits[-1] if preview.edits else None


def save(library: Library, preview_id: str) -> Added:
    preview = library.previews.get(preview_id)
    added = add(library, Found(preview.work, library.previews.parts(preview), preview.origin))
    library.previews.discard(preview_id)
    return added


def _divide(library: Library, preview: Preview, edits: tuple[Edit, ...]) -> None:
    changed = preview.model_copy(update={"edits": edits})
    work = as_work(as_book(preview.work, library.previews.parts(changed)))
    library.previews.update(changed.model_copy(update={"work": work}))
