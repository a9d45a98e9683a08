"""A pydantic model's JSON Schema, in the subset that every provider accepts."""

import json
import math
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field

# Strict modes may refuse these keywords, so the model is told in words and pydantic enforces them.
_DESCRIBED = ("minLength", "maxLength", "uniqueItems")


def bounds(**keywords: Any) -> Any:
    """Limits that stop a small model from looping until it is cut off.

    Only a server on this machine is sent them, since Groq refuses `maxItems`. No reply is held to them.
    """
    return Field(json_schema_extra={"bounds": keywords})


def wire_schema(model: type[BaseModel], bounded: float = 0) -> dict[str, Any]:
    """References are inlined, so the model must not be recursive. Only the root keeps its title.

    `bounded` is the share of its `bounds` that each list may fill; with 0 no bounds are sent.
    """
    schema = json.loads(_generated(model))
    definitions = schema.pop("$defs", {})
    return {"title": model.__name__} | _simplified(schema, definitions, bounded)


@lru_cache(maxsize=64)  # slow to generate, and wanted three times for each request
def _generated(model: type[BaseModel]) -> str:
    """As text, so that each caller has a copy of its own."""
    return json.dumps(model.model_json_schema())


def _simplified(schema: dict[str, Any], definitions: dict[str, Any], bounded: float) -> dict[str, Any]:
    node = dict(schema)
    if reference := node.pop("$ref", None):
        node = definitions[reference.rpartition("/")[2]] | node
    node.pop("title", None)
    node.pop("discriminator", None)
    if "const" in node:
        node["enum"] = [node.pop("const")]
    if "oneOf" in node:
        node["anyOf"] = node.pop("oneOf")
    if limits := ", ".join(f"{key}={node.pop(key)}" for key in _DESCRIBED if key in node):
        node["description"] = f"{node.get('description', '')} ({limits})".lstrip()
    node |= _scaled(node.pop("bounds", {}), bounded)

    if "properties" in node:
        node["properties"] = {name: _simplified(sub, definitions, bounded) for name, sub in node["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            node[key] = _simplified(node[key], definitions, bounded)
    for key in ("anyOf", "prefixItems"):
        if key in node:
            node[key] = [_simplified(sub, definitions, bounded) for sub in node[key]]
    return node


def _scaled(limits: dict[str, Any], share: float) -> dict[str, Any]:
    return {key: math.ceil(value * share) if key == "maxItems" else value for key, value in limits.items() if share}
