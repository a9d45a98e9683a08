"""Renders the HTML templates. Every value is escaped, so text from a file or a model stays text."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bhashya.figures.latin import latin_beside, latin_under
from bhashya.knowledge.citing import reference, standing
from bhashya.reading.attribution import fact_kind, voice
from bhashya.reading.gate import CAP, DIMENSIONS, WEAK
from bhashya.reading.wording import count
from bhashya.records.runs import Run
from bhashya.runs import answers, progress, report
from bhashya.texts.bengali.words import is_bengali

_FOLDER = Path(__file__).parent / "templates"
STYLES = "\n".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob("*.css")))


def link(run: Run) -> str:
    return f"./{'research' if run.plan.research else ''}?run={run.id}"


_environment = Environment(
    loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_environment.globals.update(
    progress=progress, STANDS=report.STANDS, DIMENSIONS=DIMENSIONS, WEAK=WEAK, CAP=CAP, count=count
)
_environment.filters.update(reference=reference, standing=standing, fact_kind=fact_kind, voice=voice)
_environment.filters.update(latin_under=latin_under, latin_beside=latin_beside)
_environment.filters.update(link=link, quality=answers.quality)
_environment.tests.update(bengali=is_bengali)


def render(template: str, **values: object) -> str:
    return _environment.get_template(f"{template}.html").render(values)
