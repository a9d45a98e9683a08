"""Why a request brought no answer, in words that tell the user what to mend."""

import math
import re

from bhashya.models import clock
from bhashya.models.hygiene import one_line
from bhashya.models.provider import Provider

DEFAULT_DELAY = 20.0
DEFAULT_DAILY_DELAY = 3600.0


class Refusal(Exception):
    """`cause` continues a sentence that begins with the provider's name. `detail` is the server's words.

    `scope` is as in `NoAnswer`.
    """

    def __init__(self, cause: str, detail: str = "", scope: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause, self.scope = cause, scope


class RateLimit(Refusal):
    def __init__(self, limit: str, delay: float | None, detail: str) -> None:
        self.limit = limit
        self.daily = _is_daily(limit)
        default = DEFAULT_DAILY_DELAY if self.daily else DEFAULT_DELAY
        self.delay = max(1.0, default if delay is None else delay)
        self.until = clock.now() + self.delay
        super().__init__(f"has reached its {limit}, so try again in {_duration(self.delay)}", detail, "quota")


def check_key(provider: Provider) -> None:
    if not (provider.key.isascii() and provider.key.isprintable()):
        raise Refusal(f"was not asked, as {provider.key_setting} holds a character that no key can have")


def not_a_reply(provider: Provider) -> Refusal:
    return Refusal(f"sent something other than a model's reply, so check {provider.url_setting}")


def rate_limit(provider: Provider, message: str, quota: str, delay: object) -> RateLimit:
    """`quota` holds a name such as "tokens per minute" or "RequestsPerDay"; `delay` is "7" or "7.5s"."""
    names = re.findall(r"(tokens|requests)(?:permodel)? ?per ?(minute|day)", quota.lower())
    limits = sorted((f"limit of {unit} per {period}" for unit, period in names), key=_is_daily)
    limit = limits[-1] if limits else "rate limit"
    stated = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)s?", str(delay))
    return RateLimit(limit, float(stated[1]) if stated else None, one_line(message, provider.secrets))


def http_error(provider: Provider, status: int, message: str, code: str) -> Refusal:
    """`code` is the service's own name for the error."""
    detail = one_line(message, provider.secrets)
    if status == 401 or code == "API_KEY_INVALID":
        return Refusal(f"did not accept the key, so check {provider.key_setting}", detail)
    if status == 404 or code in ("model_not_found", "model_decommissioned"):
        address = f" and {provider.url_setting}" if provider.api == "openai" else ""
        return Refusal(f"has no model {provider.model}, so check {provider.model_setting}{address}", detail)
    gist = re.split(r"[.!?](?: |$)", detail)[0]
    cause = f"answered HTTP {status}" + (f" ({gist})" if gist else "")
    if status == 403:
        return Refusal(f"{cause}, so check {provider.key_setting}")
    if status >= 500:
        return Refusal(f"{cause}, so try again later")
    setting = provider.url_setting if status < 400 or status == 405 else provider.model_setting
    scope = "request" if status in (400, 413, 422) else ""
    return Refusal(f"{cause}, so check {setting}", "" if detail.rstrip(".") == gist else detail, scope)


def no_response(provider: Provider, error: Exception) -> Refusal:
    """Goes by the class's name, since the three SDKs and their two HTTP libraries share no base class."""
    kind = type(error.__cause__ or error).__name__
    names = type(error).__name__ + kind
    if "Timeout" in names and "ConnectTimeout" not in names:
        wait = f"{provider.timeout:g} seconds"
        return Refusal(f"did not answer within {wait}, so try again or raise {provider.timeout_setting}")
    # The message about a malformed address can quote part of its password.
    detail = kind if kind == "InvalidURL" else one_line(f"{kind} {error.__cause__ or error}", provider.secrets)
    return Refusal(
        f"could not be reached at {provider.host}, so check the connection and {provider.url_setting}", detail
    )


def _is_daily(limit: str) -> bool:
    return limit.endswith("per day")


def _duration(seconds: float) -> str:
    if seconds <= 60:
        return "a minute"
    return f"{math.ceil(seconds / 60)} minutes" if seconds <= 7200 else f"{math.ceil(seconds / 3600)} hours"
