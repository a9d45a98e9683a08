"""Checks of keys and addresses, by calls that hold no text of the user's and that hosted services do not charge for."""

from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlsplit

import httpx

from bhashya import access
from bhashya.errors import InputError, ServiceError
from bhashya.models import hygiene, refusals
from bhashya.models.provider import Provider, is_loopback
from bhashya.settings import Settings
from bhashya.web import tavily

SECONDS = 7.0


def _call(url: str, headers: dict[str, str], body: object = None) -> httpx.Response:
    hygiene.quieten_clients()
    local = is_loopback(httpx.URL(url).host)
    method = "POST" if body else "GET"
    return httpx.request(method, url, headers=headers, json=body, timeout=SECONDS, trust_env=not local)


def model(provider: Provider) -> str:
    try:
        refusals.check_key(provider)
        _find(provider)
    except refusals.Refusal as refusal:
        raise ServiceError(f"{provider.name} {refusal.cause}.") from None
    except httpx.TimeoutException:
        mend = f"check the connection and {provider.url_setting}"
        raise ServiceError(f"{provider.name} did not answer within {SECONDS:g} seconds, so {mend}.") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise ServiceError(f"{provider.name} {refusals.no_response(provider, error).cause}.") from None
    return f"{provider.host} {'accepts the key and ' * bool(provider.key)}has the model."


def _find(provider: Provider) -> None:
    base = provider.url.rstrip("/") + {"groq": "/openai/v1", "gemini": "/v1beta", "openai": ""}[provider.api]
    if provider.api == "gemini":
        url = f"{base}/models/{quote(provider.model.removeprefix('models/'))}"
        _field(provider, _call(url, {"x-goog-api-key": provider.key}), "name")
        return
    headers = {"authorization": f"Bearer {provider.key or 'no-key'}"}
    listed = _field(provider, _call(f"{base}/models", headers), "data")
    if any(isinstance(each, dict) and each.get("id") == provider.model for each in listed or ()):
        return
    if provider.api == "groq":
        raise refusals.http_error(provider, 404, "", "")
    # Some servers answer to names that they do not list.
    body = {"model": provider.model, "messages": [{"role": "user", "content": "Hello"}], "max_tokens": 1}
    _field(provider, _call(f"{base}/chat/completions", headers, body), "choices")


def _field(provider: Provider, response: httpx.Response, name: str) -> Any:
    if response.status_code == 429:
        raise refusals.rate_limit(provider, "", response.text, response.headers.get("retry-after"))
    if response.status_code != 200:
        code, message = "API_KEY_INVALID" if "API_KEY_INVALID" in response.text else "", ""
        with suppress(ValueError, LookupError, TypeError):
            message = str(response.json()["error"]["message"])
        raise refusals.http_error(provider, response.status_code, message, code)
    try:
        return response.json()[name]
    except (ValueError, LookupError, TypeError):
        raise refusals.not_a_reply(provider) from None


def search(settings: Settings) -> str:
    key, status = tavily.require_key(settings), None
    try:
        response = _call(f"{settings.tavily_url.rstrip('/')}/usage", {"authorization": f"Bearer {key}"})
        status = response.status_code
        usage = response.json()
        used, limit = int(usage["account"]["plan_usage"]), usage["account"]["plan_limit"]
        plan = f"{used:,} of the plan's {int(limit):,} credits are used" if limit else f"{used:,} credits are used"
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError) as error:
        cause = tavily.cause_of(error if status is None else ValueError(), status, [key], SECONDS)
        raise ServiceError(f"Tavily {cause}.") from None
    if limit and used >= int(limit) and not usage["account"].get("paygo_limit"):
        raise ServiceError(f"{plan}, so raise the plan or wait for the next month.")
    return f"Tavily accepts the key, and {plan}."


def sign_in(settings: Settings) -> str:
    if missing := access.unset(settings):
        raise InputError(f"Sign-in is only partly set up, so set {'; '.join(missing)}.")
    access.check_lists(settings)
    oidc = access.provider(settings)
    try:
        if not _call(oidc["server_metadata_url"], {}).json()["authorization_endpoint"]:
            raise LookupError
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError):
        raise ServiceError("No OIDC provider answered, so check the connection and BHASHYA_OIDC_ISSUER.") from None
    host = urlsplit(oidc["server_metadata_url"]).hostname
    return f"{host} answers. It must allow {oidc['redirect_uri']}. Only signing in tests the client's id and secret."
