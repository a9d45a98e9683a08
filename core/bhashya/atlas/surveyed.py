"""The Atlas's view of each theme of a survey, in the books that the survey counted."""

from collections.abc import Sequence

from bhashya.counting.census import Census
from bhashya.counting.dating import Placed
from bhashya.home import Home
from bhashya.records.reading import Observation
from bhashya.records.runs import Plan
from bhashya.research.survey.scope import scope_of


def addresses(home: Home, plan: Plan, themes: Sequence[Observation]) -> dict[str, dict[str, str]]:
    """By theme. A survey tells its books only in words, so its question chooses them again from today's library."""
    census = Census(home)
    if not (themes and plan.research and (scope := scope_of(census, plan.question, plan.research.works))):
        return {}
    shelf, books = census.dater.placed(census.works()), census.dater.placed(scope.works)
    found, seen = {}, set()
    for theme in themes:
        counted = books
        # After a motif's entry for the whole come those for each book, or each author.
        if theme.motif in seen:
            quoted = {excerpt.work for excerpt in theme.excerpts}
            parts = {_part(book, scope.by_author) for book in books if book.work.id in quoted}
            counted = [book for book in books if _part(book, scope.by_author) in parts]
        seen.add(theme.motif)
        if counted:
            found[theme.id] = {"motif": theme.motif} | _choice(counted, shelf)
    return found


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
