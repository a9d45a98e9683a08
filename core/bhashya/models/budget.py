"""How much fits in one request.

Groq's free plan allows 8,000 tokens a minute and counts the output cap before the call runs. A larger request
fails however long one waits.
"""

import json
import math
import re

from pydantic import BaseModel

from bhashya.models.schema import wire_schema

REQUEST_LIMIT = 7500
OUTPUT_CAP = 2400
REPAIR_TOKENS = 150
_FRAMING = 100


def tokens(text: str) -> int:
    """An estimate that errs high. Line numbers, labels and dates split into more tokens than words do."""
    return math.ceil(len(text.encode(errors="replace")) / 3) + len(re.findall(r"\d+", text))


def weight(system: str, user: str, schema: type[BaseModel]) -> int:
    """What Groq counts against the minute before it answers."""
    return tokens(system + user + json.dumps(wire_schema(schema))) + _FRAMING + OUTPUT_CAP


def room(system: str, schema: type[BaseModel]) -> int:
    """Tokens left for the user message, keeping space for a repair note and the reply."""
    reserved = OUTPUT_CAP + REPAIR_TOKENS + _FRAMING
    return REQUEST_LIMIT - reserved - tokens(system) - tokens(json.dumps(wire_schema(schema, bounded=1)))
