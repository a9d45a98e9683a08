"""The texts that a run's spans point into: sections of the library, and web pages as the run fetched them."""

from collections.abc import Callable
from functools import cache

from bhashya.home import Home
from bhashya.records.research import Page
from bhashya.research import web
from bhashya.runs.reading import Reading
from bhashya.texts.excerpts import Cutter


def pages(reading: Reading) -> list[Page]:
    searches = (e.data["value"] for e in reading.events if e.type == "read" and e.key.startswith("web:"))
    return [page for results in searches for fetched in results for page in web.Fetched.model_validate(fetched).pages]


def cutters(home: Home, reading: Reading) -> Callable[[str], Cutter]:
    """By section id."""
    fetched = {page.section: page for page in pages(reading)}

    @cache
    def cutter(section: str) -> Cutter:
        if section in fetched:
            return web.cutter_of(fetched[section])
        unit = home.library.section(section)
        return Cutter(home.library.work(unit.work), unit)

    return cutter
