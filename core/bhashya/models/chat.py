"""Chat completions, as Groq and OpenAI-compatible servers speak them."""

import re
from functools import lru_cache
from typing import Any

from bhashya.models import refusals
from bhashya.models.budget import OUTPUT_CAP
from bhashya.models.pacing import pace_of
from bhashya.models.provider import CUT_OFF, Provider, Reply

_HEADERS = {"accept", "authorization", "content-length", "content-type", "host", "user-agent"}


@lru_cache(maxsize=16)
def connect(provider: Provider) -> Any:
    """The SDK's completions resource. It gives raw responses, as the SDKs do not validate what they parse."""
    sdk: Any
    if provider.api == "groq":
        import groq as sdk

        client_class = sdk.Groq
    else:
        import openai as sdk

        client_class = sdk.OpenAI
    # Given no key, the SDK would send the user's OPENAI_API_KEY to this server.
    key = provider.key or "no-key"
    client = client_class(
        api_key=key,
        base_url=provider.url,
        timeout=provider.timeout,
        max_retries=0,
        default_headers={"Authorization": f"Bearer {key}"},
        http_client=sdk.DefaultHttpxClient(event_hooks={"request": [_drop_headers]}, **provider.http_options),
    )
    return client.chat.completions.with_raw_response


def _drop_headers(request: Any) -> None:
    """The SDKs add headers from the environment, such as OPENAI_CUSTOM_HEADERS, meant for other servers."""
    for name in set(request.headers) - _HEADERS:
        if not name.startswith("x-stainless-raw"):  # The SDK reads this one back.
            del request.headers[name]


def send(completions: Any, provider: Provider, system: str, user: str, schema: dict[str, Any]) -> Reply:
    # Ollama knows only the older name for the cap.
    options: dict[str, object] = {"max_completion_tokens" if provider.api == "groq" else "max_tokens": OUTPUT_CAP}
    if provider.api == "groq" and "gpt-oss" in provider.model:
        options["reasoning_effort"] = "low"
    name = re.sub(r"[^A-Za-z0-9_-]", "_", schema["title"])
    try:
        response = completions.create(
            model=provider.model,
            messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
            response_format={"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}},
            temperature=0,
            **options,
        ).http_response
    except Exception as error:
        if not hasattr(error, "status_code"):  # Each SDK has its own APIStatusError.
            raise
        _note_limits(provider, error.response)  # type: ignore[attr-defined]
        return _failed(provider, error)
    _note_limits(provider, response)
    try:
        return _reply(response.json())
    except (ValueError, LookupError, TypeError, AttributeError):
        raise refusals.not_a_reply(provider) from None


def _note_limits(provider: Provider, response: Any) -> None:
    """Other servers use the same headers for other periods."""
    pace_of(provider).hear(response.headers if provider.api == "groq" else {})


def _reply(body: Any) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    text, finish = choice["message"].get("content") or "", choice.get("finish_reason")
    if finish == "content_filter" or choice["message"].get("refusal"):
        raise refusals.Refusal("declined to answer", scope="blocked")
    if not text.strip() and finish != "length":
        raise refusals.Refusal("sent an empty reply", scope="request")
    counts = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
    return Reply(text, CUT_OFF if finish == "length" else "", *counts)


def _failed(provider: Provider, error: Any) -> Reply:
    """Raises the refusal, unless the error is Groq's way of reporting a reply that does not fit."""
    body = error.body.get("error", error.body) if isinstance(error.body, dict) else error.body
    fields = body if isinstance(body, dict) else {"message": body}
    message, code = str(fields.get("message") or ""), str(fields.get("code"))
    if code == "json_validate_failed":
        text = str(fields.get("failed_generation") or "")
        # Nothing at all is generated when reasoning uses up the cap.
        cut_off = not text or "max completion tokens reached" in text + message
        return Reply(text, CUT_OFF if cut_off else "it did not fit the schema")
    if error.status_code == 429 and code != "insufficient_quota":
        raise refusals.rate_limit(provider, message, message, error.response.headers.get("retry-after"))
    raise refusals.http_error(provider, error.status_code, message, code)
