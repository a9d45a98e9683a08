"""Copies the graph from one back end to the other."""

from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.knowledge import bulk
from bhashya.settings import Settings


def copy_graph(settings: Settings, to_neo4j: bool) -> bulk.Added:
    """Adds what the other lacks, and removes nothing from either."""
    if not settings.neo4j_uri:
        raise InputError("To copy the graph to or from Neo4j, set NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD.")
    served, embedded = Home(settings), Home(settings.model_copy(update={"neo4j_uri": None, "local_graph": True}))
    source, target = (embedded, served) if to_neo4j else (served, embedded)
    store = source.graph.store
    # The packs install themselves, and write-back brings each verdict with whatever it made.
    facts = (row.fact.unjudged() for row in bulk.all_rows(store) if row.origin == "import")
    added = bulk.add(target.graph.store, facts, lambda: bulk.all_entities(store))
    target.write_back()
    return added
