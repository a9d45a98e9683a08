"""`bhashya doctor`."""

import sys

import click

from bhashya.cli.shared import json_option, show

_MARKS = {"ok": "✓ ok    ", "off": "– off   ", "failed": "✗ FAILED"}


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the settings, keys, models and databases, and say how to mend what fails."""
    from bhashya.doctor.examining import examine

    found = examine()
    well = all(finding.status != "failed" for finding in found)
    lines = [f"{_MARKS[finding.status]}  {finding.check}: {finding.message}" for finding in found]
    show(as_json, {"ok": well, "checks": [finding._asdict() for finding in found]}, "\n".join(lines))
    if not well:
        sys.exit(1)
