"""Google's Gemini API."""

import json
import math
from datetime import datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from bhashya.models import clock, refusals
from bhashya.models.hygiene import one_line
from bhashya.models.provider import CUT_OFF, Provider, Reply

if TYPE_CHECKING:
    from google.genai import Client, errors, types

# Thinking is spent from the cap, so a small one yields no text at all.
OUTPUT_CAP = 16_000


@lru_cache(maxsize=16)
def connect(provider: Provider) -> "Client":
    from google.genai import Client, client, types

    # Each argument that is left out would be taken from the environment.
    return Client(
        vertexai=False,
        api_key=provider.key,
        debug_config=client.DebugConfig(client_mode=None),
        http_options=types.HttpOptions(
            base_url=provider.url,
            api_version="v1beta",
            timeout=max(1, round(provider.timeout * 1000)),
            retry_options=types.HttpRetryOptions(attempts=1),
            client_args=provider.http_options,
            async_client_args=provider.http_options,
        ),
    )


def send(client: "Client", provider: Provider, system: str, user: str, schema: dict[str, Any]) -> Reply:
    from google.genai import errors, types

    # No temperature: these models ignore it.
    config = types.GenerateContentConfig(
        system_instruction=system,
        response_mime_type="application/json",
        response_json_schema=schema,
        max_output_tokens=OUTPUT_CAP,
        thinking_config=types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW),
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
    try:
        response = client.models.generate_content(model=provider.model, contents=user, config=config)
    except errors.APIError as error:
        raise _refusal(provider, error) from None
    except (ValueError, TypeError, AttributeError):
        raise refusals.not_a_reply(provider) from None
    return _reply(provider, response)


def _reply(provider: Provider, response: "types.GenerateContentResponse") -> Reply:
    """A block comes as HTTP 200 and raises nothing."""
    reason: types.FinishReason | types.BlockedReason | None
    if response.candidates:
        reason = response.candidates[0].finish_reason
    elif response.prompt_feedback:
        reason = response.prompt_feedback.block_reason
    else:
        raise refusals.not_a_reply(provider)
    finish = reason.value if reason else "no reason given"
    if finish not in ("STOP", "MAX_TOKENS"):
        raise refusals.Refusal(f"declined to answer ({one_line(finish, provider.secrets)})", scope="blocked")
    text = response.text or ""
    if not text.strip() and finish == "STOP":
        raise refusals.Refusal("sent an empty reply", scope="request")
    reply = Reply(text, CUT_OFF if finish == "MAX_TOKENS" else "")
    if usage := response.usage_metadata:
        spent = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
        return reply._replace(input_tokens=usage.prompt_token_count or 0, output_tokens=spent)
    return reply


def _refusal(provider: Provider, error: "errors.APIError") -> refusals.Refusal:
    try:
        details = {key: value for entry in error.details["error"]["details"] for key, value in entry.items()}
    except (LookupError, TypeError, AttributeError):
        details = {}
    message = str(error.message or "")
    if error.code != 429:
        return refusals.http_error(provider, error.code, message, str(details.get("reason")))
    quota = json.dumps(details.get("violations"))
    # A daily quota also states a delay of some seconds, though it lasts until midnight Pacific time.
    delay = _until_midnight() if "PerDay" in quota else details.get("retryDelay")
    return refusals.rate_limit(provider, message, quota, delay)


def _until_midnight() -> int:
    today = datetime.fromtimestamp(now := clock.now(), ZoneInfo("America/Los_Angeles"))
    midnight = today.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    return math.ceil(midnight.timestamp() - now)
