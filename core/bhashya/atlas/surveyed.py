"""The Atlas's view of a theme of a survey, in the books that the survey counted."""

from collections.abc import Sequence

from bhashya.counting.census import Census
from bhashya.counting.dating import Placed
from bhashya.errors import InputError
from bhashya.research.survey.scope import scope_of
from bhashya.runs.reading import Reading


def address_of(census: Census, reading: Reading, label: str) -> dict[str, str]:
    """A survey tells its books only in words, so its question chooses them again from today's library."""
    plan, themes = reading.run.plan, [item for item in reading.state.observations if item.kind == "theme"]
    if not (plan.research and (theme := next((theme for theme in themes if theme.label == label), None))):
        raise InputError("The address names no theme of a survey.")
    scope = scope_of(census, plan.question, plan.research.works)
    books = census.dater.placed(scope.works) if scope else []
    # After a motif's entry for the whole come those for each book, or each author.
    if scope and theme is not next(each for each in themes if each.motif == theme.motif):
        quoted = {excerpt.work for excerpt in theme.excerpts}
        parts = {_part(book, scope.by_author) for book in books if book.work.id in quoted}
        books = [book for book in books if _part(book, scope.by_author) in parts]
    if not books:
        raise InputError("The books that this survey counted are no longer in the library.")
    return {"motif": theme.motif} | _choice(books, census.dater.placed(census.works()))


def _part(book: Placed, by_author: bool) -> tuple[str, str | None]:
    return book.author if by_author else book.work.label, book.work.language


def _choice(books: Sequence[Placed], shelf: Sequence[Placed]) -> dict[str, str]:
    """As a scholar would make it: everything, an author, or some works."""
    ids = {book.work.id for book in books}
    if ids == {book.work.id for book in shelf}:
        return {}
    if books[0].work.author and ids == {book.work.id for book in shelf if book.author == books[0].author}:
        return {"author": books[0].author}
    return {"work": " ".join(sorted(ids))}
