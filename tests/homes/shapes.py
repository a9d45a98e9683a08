"""The stored format as text: the migrations, and each field of each record that is stored as JSON."""

import json
from importlib import import_module
from pkgutil import iter_modules

from pydantic.json_schema import models_json_schema

from bhashya import records
from bhashya.essays.essay import Essay
from bhashya.keeping.archive import Header
from bhashya.knowledge.names import Mention
from bhashya.knowledge.sqlite import GRAPH_MIGRATIONS
from bhashya.proposing.jobs import Progress
from bhashya.reading.findings import Findings
from bhashya.reading.situation import Situation
from bhashya.reading.state import State
from bhashya.reading.survey import Survey
from bhashya.reading.translation.links import Link
from bhashya.reading.whole.notes import Kept, Note
from bhashya.reading.whole.parts import Part
from bhashya.records.base import Record
from bhashya.research.web import Fetched
from bhashya.runs.reading import Call, Wait
from bhashya.storage.migrations import MIGRATIONS
from bhashya.texts.motifs.families import Edit
from bhashya.texts.previews import Preview

_IN_TABLES = (Edit, Essay, Header, Kept, Preview, Progress)
_IN_LOGS = (Call, Fetched, Findings, Link, Mention, Note, Part, Situation, State, Survey, Wait)


def shapes():
    modules = [import_module(f"{records.__name__}.{module.name}") for module in iter_modules(records.__path__)]
    kinds = {k for m in modules for k in vars(m).values() if isinstance(k, type) and issubclass(k, Record)}
    schemas = models_json_schema([(kind, "validation") for kind in {*kinds, *_IN_TABLES, *_IN_LOGS}])[1]["$defs"]
    fields = [
        f"{name}.{field}: {json.dumps(_plain(about), sort_keys=True, ensure_ascii=False)}"
        for name, schema in sorted(schemas.items())
        for field, about in sorted(schema.get("properties", {}).items())
    ]
    steps = [" ".join(sql.split()) for step in (*MIGRATIONS, *GRAPH_MIGRATIONS) for sql in step.split(";")]
    return "\n".join([*steps, *fields, ""]).replace("#/$defs/", "")


def _plain(schema):
    return {key: value for key, value in schema.items() if key not in ("title", "description")}
