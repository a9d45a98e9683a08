"""The standing observations, or the passages of an answer, as a W3C Web Annotation collection."""

from collections.abc import Iterable, Iterator

from bhashya.export.judged import standing_observations, status
from bhashya.export.sources import address
from bhashya.export.texts import cutters
from bhashya.home import Home
from bhashya.reading.attribution import voice
from bhashya.records.base import digest
from bhashya.records.reading import OF_RESEARCH, Excerpt, Line, Observation
from bhashya.records.research import Site
from bhashya.records.verdicts import Judged
from bhashya.runs import answers
from bhashya.runs.reading import Reading

_AROUND = 32
_CODE = {"type": "Software", "name": "Bhashya"}


def annotations(home: Home, reading: Reading) -> dict[str, object]:
    name, cutter = f"urn:bhashya:run:{reading.run.id}:annotations", cutters(home, reading)

    def annotation(key: str, excerpts: Iterable[Excerpt], **fields: object) -> dict[str, object]:
        targets = [_target(e, cutter(e.span.section).unit.text, answers.site_of(reading.state, e)) for e in excerpts]
        return {"id": f"{name}:{digest(key)[:16]}", "type": "Annotation", **fields, "target": targets}

    items = [
        annotation(
            Judged.of_observation(observation).key,
            observation.excerpts,
            motivation="commenting",
            creator=_creators(observation, reading),
            body=_bodies(observation, reading),
        )
        for observation in standing_observations(home, reading)
    ]
    if any(answer.kind == "evidence" for answer in reading.state.answers):  # nothing is said of its passages
        lines = (item for item in answers.cited(reading) if isinstance(item, Line))
        items += [annotation(line.id, [line.excerpt], motivation="highlighting", creator=[_CODE]) for line in lines]
    page = {"id": f"{name}:page", "type": "AnnotationPage", "startIndex": 0, "items": items}
    return {
        "@context": "http://www.w3.org/ns/anno.jsonld",
        "id": name,
        "type": "AnnotationCollection",
        "label": f"Observations on {reading.run.plan.title}",
        "total": len(items),
        **({"first": page} if items else {}),
    }


def _creators(observation: Observation, reading: Reading) -> list[dict[str, str]]:
    if observation.by == "scholar":
        return [{"type": "Person", "name": "A scholar"}]
    names = reading.models if observation.by == "model" else []
    return [{"type": "Software", "name": name} for name in names] or [_CODE]


def _bodies(observation: Observation, reading: Reading) -> list[dict[str, str]]:
    classes = {"motif": observation.valence} | {kind: kind for kind in OF_RESEARCH}
    bodies = [
        ("commenting", observation.reading),
        ("tagging", observation.motif * (observation.kind != "claim")),
        ("classifying", classes.get(observation.kind, "form")),
        # Research does not ask who speaks.
        ("describing", voice(observation) * (observation.kind not in OF_RESEARCH)),
        ("assessing", " ".join([status(observation), *_review(observation, reading)])),
    ]
    return [
        {"type": "TextualBody", "format": "text/plain", "purpose": purpose, "value": value}
        for purpose, value in bodies
        if value
    ]


def _review(observation: Observation, reading: Reading) -> Iterator[str]:
    state = reading.state
    if observation.kind != "claim" or observation.by != "model":
        return
    for claim in state.claims:
        if observation.id in claim.cites and (support := answers.support_of(state, claim)):
            yield f"{support.capitalize()}, in a model’s judgement."
    if state.answers[0].review != "reviewed":
        yield "The answer was not reviewed."


def _target(excerpt: Excerpt, text: str, site: Site | None) -> dict[str, object]:
    """Positions count code points of the unit's text, as `bhashya library show` prints it."""
    start, end = excerpt.span.start, excerpt.span.end
    around = {"prefix": text[max(start - _AROUND, 0) : start], "suffix": text[end : end + _AROUND]}
    target = {"type": "SpecificResource", "label": excerpt.citation}
    quoted = {"type": "TextQuoteSelector", "exact": excerpt.quote, **around}
    if site:  # a position in the stored text would mean nothing on the live page
        fetched = {"sourceDateStart": f"{site.fetched}T00:00:00Z", "sourceDateEnd": f"{site.fetched}T23:59:59Z"}
        return {**target, "source": address(site.url), "state": {"type": "TimeState", **fetched}, "selector": [quoted]}
    placed = {"type": "TextPositionSelector", "start": start, "end": end}
    return {**target, "source": f"urn:bhashya:text:{excerpt.span.section}", "selector": [quoted, placed]}
