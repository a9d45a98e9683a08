"""The Analyst's counting: what recurs across works, all by code."""

from collections.abc import Collection

from bhashya.home import Home
from bhashya.records.research import Themes
from bhashya.research.survey.asking import is_survey

__all__ = ["is_survey", "survey"]


def survey(home: Home, question: str, works: Collection[str] = ()) -> Themes | None:
    """Within `works` (ids) if any are given. None if the library has no such works, or they have no such motif."""
    from bhashya.research.survey.themes import themes_of  # numpy is slow to import

    return themes_of(home, question, works)
