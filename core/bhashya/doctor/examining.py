"""Runs every check at once. A check returns what it found, or raises a sentence that says what to mend."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from bhashya.doctor import services, stores
from bhashya.errors import BhashyaError
from bhashya.log.jobs import cause_of
from bhashya.models.provider import providers
from bhashya.settings import Settings, load_settings

SECONDS = 9.0

Check = Callable[[], str] | str
"""A service that is not set up has only a sentence that says so."""


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "off", "failed"]
    message: str


def examine() -> list[Finding]:
    try:
        settings = load_settings()
    except BhashyaError as error:
        return [Finding("Settings", "failed", f"{error} Nothing else can be checked until that is mended.")]
    checks = _checks(settings)
    late = f"It did not answer within {SECONDS:g} seconds, so check its address and the connection, and try again."
    found = {name: Finding(name, "failed", late) for name in checks}

    def run(name: str, check: Check) -> None:
        try:
            found[name] = Finding(name, "off", check) if isinstance(check, str) else Finding(name, "ok", check())
        except Exception as error:
            found[name] = Finding(name, "failed", cause_of(error))

    # Daemons, since a pool would wait at exit for a server that never answers.
    threads = [threading.Thread(target=run, args=item, daemon=True) for item in checks.items()]
    deadline = time.monotonic() + SECONDS
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    return [Finding("Settings", "ok", "Every setting is usable."), *found.values()]


def _checks(settings: Settings) -> dict[str, Check]:
    def optional(wanted: object, check: Callable[[Settings], str], otherwise: str) -> Check:
        return partial(check, settings) if wanted else otherwise

    large, small = providers(settings, "large", False), providers(settings, "small", False)
    models: dict[str, Check] = {}
    for provider in (each for pair in zip(large, small, strict=True) for each in pair):
        models.setdefault(f"{provider.name}, {provider.model}", partial(services.model, provider))
    no_model = "The built-in reader reads. For a model, set GROQ_API_KEY, GEMINI_API_KEY or BHASHYA_LLM_URL."
    signs_in = settings.public_url or settings.oidc_issuer or settings.oidc_client_id or settings.oidc_client_secret
    return {
        "Home": partial(stores.folder, settings),
        "Database": partial(stores.database, settings),
        "Workers": optional(settings.database_url, stores.workers, "Only a team's database needs them."),
        "Neo4j": optional(settings.neo4j_uri, stores.neo4j, "The graph is kept in the home. NEO4J_URI would move it."),
        **(models or {"Models": no_model}),
        "Tavily": optional(settings.tavily_api_key, services.search, "To search the web, set TAVILY_API_KEY."),
        "Sign-in": optional(signs_in, services.sign_in, "The workbench serves only this machine."),
    }
