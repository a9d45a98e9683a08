"""Makes what a server sent safe to store and to show."""

import json
import logging
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import unquote

_LINE_BYTES = 300
_CLIENTS = ("groq", "openai", "google_genai", "httpx", "httpx2", "httpcore", "httpcore2", "urllib3")


def quieten_clients() -> None:
    """Below this level they log addresses with their passwords, and whatever a server echoes."""
    for logger in map(logging.getLogger, _CLIENTS):
        if logger.level != logging.ERROR:  # setting it goes through every logger there is
            logger.setLevel(logging.ERROR)


def secrets_of(key: str, url: str) -> list[str]:
    """The key and any password in the address, as a server might echo them."""
    user, _, password = url.partition("://")[2].rpartition("@")[0].partition(":")
    basic = password and b64encode(unquote(f"{user}:{password}").encode(errors="replace")).decode()
    return [form for form in (basic, json.dumps(key)[1:-1], key, password, unquote(password)) if form]


def masked(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[key]")
    return text


def storable(text: str) -> str:
    """Lone surrogates cannot be encoded, and PostgreSQL refuses NUL."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def one_line(text: str, secrets: Iterable[str]) -> str:
    # Masking comes first, or clipping could leave half a key.
    printable = "".join(char if char.isprintable() else " " for char in masked(text, secrets))
    return " ".join(printable.split()).encode()[:_LINE_BYTES].decode(errors="ignore")


def could_be_a_word(secret: str) -> bool:
    """Local servers are often given a stand-in key such as "none", which a reply may use innocently."""
    return len(secret) < (16 if secret.isalpha() else 6)
