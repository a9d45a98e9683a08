"""Imported once by the parent that every child is forked from, so that none pays for libraries and dictionaries."""

import gc
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.inquiries import TWO_STEPS, ask
from tests.readings import LYRIC, read

for name in ("psycopg_pool", "langgraph.checkpoint.postgres", "google.genai", "tests.faults.children"):
    import_module(name)
with TemporaryDirectory() as folder:
    read(Path(folder, "reading"), text=LYRIC, providers=("gemini",))
    ask(Path(folder, "research"), TWO_STEPS, mode="graph")
gc.collect()
gc.freeze()
