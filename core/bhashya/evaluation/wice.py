"""Runs the fact checker on WiCE, and then scores the rows against the labels."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, StringConstraints, ValidationError

from bhashya.errors import InputError
from bhashya.evaluation import journal
from bhashya.evaluation.checking import Checked, Cited, Judge
from bhashya.evaluation.costs import models_of, summed_up
from bhashya.evaluation.measures import estimate, sample
from bhashya.evaluation.pool import json_text, pooled
from bhashya.records.base import problems
from bhashya.settings import Settings
from bhashya.texts.normal import normal_line

LONGEST_CLAIM = 1000


class _Given(BaseModel):
    claim: Annotated[str, StringConstraints(pattern=r"\w", max_length=LONGEST_CLAIM)]
    evidence: list[str]
    label: Literal["supported", "partially_supported", "not_supported"]


class Row(NamedTuple):
    cited: Cited
    is_supported: bool


def read_claims(path: Path) -> list[Row]:
    """A claim's id is the number of its line."""
    rows = []
    for number, line in enumerate(json_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            given = _Given.model_validate_json(line)
        except ValidationError as error:
            raise InputError(f"Line {number} of {path.name} is not a WiCE claim ({problems(error)}).") from None
        claim, *sentences = (normal_line(text) for text in (given.claim, *given.evidence))
        page = "\n\n".join(filter(None, sentences))
        rows.append(Row(Cited(f"line-{number}", claim, page), given.label == "supported"))
    if not rows:
        raise InputError(f"{path.name} holds no claims.")
    return rows


def evaluate(
    settings: Settings,
    file: Path,
    out: Path,
    progress: journal.Progress,
    limit: int | None = None,
    seed: int = 0,
    give_up: Collection[str] = (),
) -> dict[str, Any]:
    given = read_claims(file)
    setup = journal.setup_of("wice", [row.cited for row in given], settings, "cited page")
    if not setup.models:
        raise InputError("The fact checker needs a model: set GROQ_API_KEY, GEMINI_API_KEY or BHASHYA_LLM_URL.")
    claims = sample({row.cited.id: row.cited for row in given}, limit, seed)
    with journal.opened(out) as kept, pooled([], settings) as (home, own):
        rows = kept.read(setup, Checked)
        kept.fill(rows, claims, Judge(home, own, setup, give_up), progress)
    right: dict[bool, list[float]] = {True: [], False: []}
    for cited, is_supported in given:
        if cited.id in claims:
            said = rows[cited.id].support
            right[is_supported].append(float(bool(said) and (said == "supported") == is_supported))
    checked = [rows[key] for key in claims]
    return {
        "claims": len(claims),
        "seed": seed,
        "models": models_of(checked),
        "balanced_accuracy": estimate(*right.values(), seed=seed) if all(right.values()) else None,
        "supported": {"claims": len(right[True]), "right": int(sum(right[True]))},
        "unsupported": {"claims": len(right[False]), "right": int(sum(right[False]))},
        "failures": sum(row.support is None for row in checked),
    } | summed_up(checked)
