"""One request to one provider, judged and recorded as an attempt."""

import threading
import time

from pydantic import BaseModel, ValidationError

from bhashya.models import budget, chat, gemini, hygiene, refusals
from bhashya.models.provider import CUT_OFF, Provider, Reply
from bhashya.models.refusals import Refusal
from bhashya.models.schema import wire_schema
from bhashya.records.calls import Attempt, Prompt

# Parallel branches would otherwise import an SDK, and build its client, at the same moment.
_connecting = threading.Lock()


def request(provider: Provider, prompt: Prompt, schema: type[BaseModel], repair: str) -> tuple[Attempt, Refusal | None]:
    if provider.api != "gemini" and budget.tokens(prompt.user) > budget.room(prompt.system, schema):
        raise ValueError(f"The prompt for {schema.__name__} is larger than budget.room() allows.")
    blank = Attempt(provider=provider.name, model=provider.model, outcome="refused", repair=repair)
    started = time.monotonic()
    try:
        reply = _send(provider, prompt.system, prompt.user + repair, schema, room=0.4 if CUT_OFF in repair else 1)
    except Refusal as refusal:
        return blank.model_copy(update={"error": str(refusal), "seconds": time.monotonic() - started}), refusal
    secrets = [secret for secret in provider.secrets if not hygiene.could_be_a_word(secret)]
    text = hygiene.masked(reply.text, secrets)
    error = reply.problem or hygiene.one_line(_misfit(text, schema), secrets)
    answer = {
        "outcome": "invalid" if error else "accepted",
        "reply": hygiene.storable(text),
        "error": error,
        "input_tokens": reply.input_tokens,
        "output_tokens": reply.output_tokens,
        "seconds": time.monotonic() - started,
    }
    return blank.model_copy(update=answer), None


def repair_note(invalid: Attempt) -> str:
    """Appended to the prompt. The bad reply is left out: there is no room for it."""
    if invalid.error == CUT_OFF:
        advice = "Give a much shorter one, with fewer items and fewer words, as one JSON object."
    else:
        advice = "Answer again with one JSON object that fits the schema, and nothing else."
    complaint = f"\n\nYour last reply could not be used: {invalid.error}"
    while budget.tokens(f"{complaint}. {advice}") > budget.REPAIR_TOKENS:
        complaint = complaint[:-1]
    return f"{complaint}. {advice}"


def _send(provider: Provider, system: str, user: str, schema: type[BaseModel], room: float) -> Reply:
    refusals.check_key(provider)
    api = gemini if provider.api == "gemini" else chat
    try:
        is_local = provider.api not in ("groq", "gemini") and provider.on_this_machine
        shape = wire_schema(schema, bounded=room if is_local else 0)
        with _connecting:
            client = api.connect(provider)
            hygiene.quieten_clients()
        reply: Reply = api.send(client, provider, system, user, shape)
    except Refusal:
        raise
    except Exception as error:  # Whatever an SDK raises, the next provider gets its turn.
        raise refusals.no_response(provider, error) from None
    return reply


def _misfit(text: str, schema: type[BaseModel]) -> str:
    """What is wrong with a reply, if anything."""
    escaped_nul = "\\u0000" in text.replace("\\\\", "")
    if escaped_nul or text != hygiene.storable(text):
        return "it held characters that are not text"
    try:
        schema.model_validate_json(text)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, each['loc']))} {each['msg']}" for each in error.errors()[:3])
        return f"it did not fit the schema ({', '.join(problem.strip() for problem in problems)})"
    return ""
