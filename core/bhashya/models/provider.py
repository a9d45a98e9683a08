"""Where requests go, according to the settings, and what comes back."""

import re
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import SecretStr

from bhashya.models.hygiene import secrets_of
from bhashya.settings import Settings, variable


class Reply(NamedTuple):
    text: str
    problem: str = ""
    """Why the provider itself holds the text to be unusable."""
    input_tokens: int = 0
    output_tokens: int = 0


CUT_OFF = "it was cut off at the output limit"


@dataclass(frozen=True)
class Provider:
    """One service, with the model of one tier."""

    name: str
    api: Literal["groq", "gemini", "openai"]
    model: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    timeout: float
    # The names by which a user mends each of the four above.
    model_setting: str
    url_setting: str
    key_setting: str
    timeout_setting: str

    @property
    def host(self) -> str:
        return re.split("[/?#]", self.url.partition("://")[2].rpartition("@")[2])[0]

    @property
    def account(self) -> "Provider":
        """The same for any two that draw on one allowance."""
        return replace(self, timeout=0, model_setting="")

    @property
    def on_this_machine(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")

    @property
    def http_options(self) -> dict[str, bool]:
        """Text goes to the address that was set: never on to a redirect, nor by proxy to this machine."""
        return {"follow_redirects": False, "trust_env": not self.on_this_machine}

    @property
    def secrets(self) -> list[str]:
        return secrets_of(self.key, self.url)


def providers(settings: Settings, tier: Literal["large", "small"], local_only: bool) -> list[Provider]:
    """In the order in which they are tried."""

    def make(
        name: str, api: Literal["groq", "gemini", "openai"], prefix: str, url: str, key: str, timeout: str
    ) -> Provider:
        small = f"{prefix}_small_model"
        model = small if tier == "small" and getattr(settings, small) else f"{prefix}_model"
        secret: SecretStr | None = getattr(settings, key)
        return Provider(
            name=name,
            api=api,
            model=getattr(settings, model),
            url=getattr(settings, url),
            key=secret.get_secret_value().strip() if secret else "",
            timeout=getattr(settings, timeout),
            model_setting=variable(model),
            url_setting=variable(url),
            key_setting=variable(key),
            timeout_setting=variable(timeout),
        )

    if settings.llm_url:
        return [make("Your server", "openai", "llm", "llm_url", "llm_key", "llm_timeout")]
    hosted = [
        make("Groq", "groq", "groq", "groq_base_url", "groq_api_key", "hosted_timeout"),
        make("Gemini", "gemini", "gemini", "google_gemini_base_url", "gemini_api_key", "hosted_timeout"),
    ]
    return [] if local_only else [provider for provider in hosted if provider.key]


def is_loopback(hostname: str) -> bool:
    try:
        address = ip_address(hostname)
    except ValueError:
        return hostname.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
