"""`bhashya verify`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bhashya.cli.shared import json_option, open_home, show

if TYPE_CHECKING:
    from bhashya.essays.checking import Report


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def verify(file: Path, as_json: bool) -> None:
    """Check each quotation in an essay (text, Markdown or Word) against the library. Exit 1 on any doubt."""
    from bhashya.essays import showing
    from bhashya.essays.checking import check_essay
    from bhashya.essays.files import essay_from_path

    essay = essay_from_path(file)
    report = check_essay(open_home(), essay)
    show(as_json, showing.as_json(report), "\n".join(_lines(report)))
    if report.strays or not report.all_exact:
        sys.exit(1)


def _lines(report: "Report") -> Iterator[str]:
    from bhashya.essays.checking import STANDS
    from bhashya.essays.showing import details
    from bhashya.reading.wording import quote

    for each in report.quotations:
        yield f"{each.place}: {STANDS[each.match.status]}: {quote(each.quotation.words)}"
        yield from (f"    {label}: {words}" for label, words in details(each))
    yield from (f"{stray.place}: an unpaired mark: {stray.context}" for stray in report.strays)
    yield from filter(None, (report.titles_said, report.summary))
