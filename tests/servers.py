"""A loopback server that speaks Groq's, Gemini's and OpenAI's wire formats to the real SDK clients.

with ModelServer(lambda request: {"motif": "storm"}) as server:
    chain = Chain(server.settings(home, "groq", "gemini"))
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bhashya.settings import Settings, variable

KEYS = {"groq": "gsk_test_0123456789", "gemini": "AIza-test-0123456789", "openai": "sk-test-0123456789"}
LOCAL_MODEL = "local-model"


@dataclass(frozen=True)
class Request:
    provider: str
    model: str
    system: str
    user: str
    schema: dict
    schema_name: str
    max_tokens: int
    headers: dict  # Names are in lower case.
    body: dict
    path: str


@dataclass(frozen=True)
class Fault:
    """Each of `chat` and `gemini` is (status, body, headers). With neither, no response is sent."""

    chat: tuple | None = None
    gemini: tuple | None = None
    hang: bool = False


def completion(text, finish="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
    body = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "model"}
    return 200, body | {"choices": [choice], "usage": usage}, {}


def _candidate(text, finish="STOP"):
    content = {"content": {"role": "model", "parts": [{"text": text}]}} if text else {}
    usage = {"promptTokenCount": 100, "candidatesTokenCount": 15, "thoughtsTokenCount": 5}
    return 200, {"candidates": [content | {"finishReason": finish}], "usageMetadata": usage}, {}


def chat_error(status, code, message, headers=None, **more):
    error = {"message": message, "type": "invalid_request_error", "code": code} | more
    return status, {"error": error}, headers or {}


def _gemini_error(status, name, message, **details):
    entries = [{"@type": f"type.googleapis.com/google.rpc.{kind}"} | rest for kind, rest in details.items()]
    error = {"code": status, "message": message, "status": name} | ({"details": entries} if entries else {})
    return status, {"error": error}, {}


def _quota(window, quota_id, seconds, gemini_seconds):
    message = f"Rate limit reached for model `m` in organization `org_1` on {window}: Limit 8000, Used 7000."
    headers = {} if seconds is None else {"retry-after": str(seconds)}
    details = {"QuotaFailure": {"violations": [{"quotaId": quota_id}]}}
    if gemini_seconds is not None:
        details["RetryInfo"] = {"retryDelay": f"{gemini_seconds}s"}
    return Fault(
        chat_error(429, "rate_limit_exceeded", message, headers),
        _gemini_error(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.", **details),
    )


def rate_limited(seconds=None):
    quota_id = "GenerateContentInputTokensPerModelPerMinute-FreeTier"
    return _quota("tokens per minute (TPM)", quota_id, seconds, seconds)


def daily_quota(seconds=10_800):
    return _quota("requests per day (RPD)", "GenerateRequestsPerDayPerProjectPerModel-FreeTier", seconds, 7)


def too_large():
    message = "Request too large for model `m` on tokens per minute (TPM): Limit 8000, Requested 9000."
    return Fault(
        chat_error(413, "rate_limit_exceeded", message),
        _gemini_error(400, "INVALID_ARGUMENT", "The input token count exceeds the maximum."),
    )


def wrong_key(message="Invalid API Key"):
    return Fault(
        chat_error(401, "invalid_api_key", message),
        _gemini_error(400, "INVALID_ARGUMENT", message, ErrorInfo={"reason": "API_KEY_INVALID"}),
    )


def retired_model():
    return Fault(
        chat_error(404, "model_not_found", "The model does not exist or you do not have access to it."),
        _gemini_error(404, "NOT_FOUND", "The model is not found for this API version."),
    )


def server_error(message="The service is unavailable."):
    return Fault(chat_error(503, "service_unavailable", message), _gemini_error(503, "UNAVAILABLE", message))


def cut_off(text=""):
    return Fault(completion(text, "length"), _candidate(text, "MAX_TOKENS"))


def json_validate_failed(text):
    """Groq's error for a reply that does not fit. Gemini just sends the text."""
    error = chat_error(400, "json_validate_failed", "Failed to generate JSON.", failed_generation=text)
    return Fault(error, _candidate(text))


def blocked(reason="RECITATION"):
    return Fault(completion(None, "content_filter"), _candidate(None, reason))


def blocked_prompt():
    return Fault(blocked().chat, (200, {"promptFeedback": {"blockReason": "SAFETY"}}, {}))


def empty():
    return Fault(completion(""), _candidate(""))


def raw(status, body, headers=None):
    """The same response from any provider. Bytes are sent as a web page, anything else as JSON."""
    return Fault((status, body, headers or {}), (status, body, headers or {}))


def dropped():
    return Fault()


def hung():
    """Silence until the server stops."""
    return Fault(hang=True)


def _parse(path, headers, body):
    if path.endswith(":generateContent"):
        config = body["generationConfig"]
        schema = config["responseJsonSchema"]
        system, user = (part["parts"][0]["text"] for part in (body["systemInstruction"], body["contents"][0]))
        model = path.rpartition("/models/")[2].partition(":")[0]
        fields = ("gemini", model, system, user, schema, schema["title"], config["maxOutputTokens"])
    else:
        provider = {"/openai/v1/chat/completions": "groq", "/v1/chat/completions": "openai"}[path]
        system, user = (message["content"] for message in body["messages"])
        shape = body["response_format"]["json_schema"]
        cap = body.get("max_completion_tokens") or body["max_tokens"]
        fields = (provider, body["model"], system, user, shape["schema"], shape["name"], cap)
    return Request(*fields, headers, body, path)


def _look_up(path, headers):
    """The models that there are, and Tavily's account of its credits."""
    key = headers.get("x-goog-api-key") or headers.get("authorization", "").removeprefix("Bearer ")
    if path == "/usage":
        usage = {"key": {"usage": 7, "limit": None}, "account": {"plan_usage": 7, "plan_limit": 1000}}
        return raw(200, usage) if key.startswith("tvly-") else wrong_key()
    if key not in KEYS.values():
        return wrong_key()
    models = [LOCAL_MODEL, *(value for field, value in Settings() if field.endswith("_model") and value)]
    if path in ("/openai/v1/models", "/v1/models"):
        return raw(200, {"object": "list", "data": [{"id": model, "object": "model"} for model in models]})
    name = path.removeprefix("/v1beta/models/")
    return raw(200, {"name": f"models/{name}"}) if name in models else retired_model()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._respond(self.server.owner.look_up(self.path, self.headers), self.path.startswith("/v1beta/"))

    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        try:
            request = _parse(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
            owner.requests.append(request)
            result = owner.answer(request)
        except Exception as error:
            owner.errors.append(error)
            return
        if not isinstance(result, Fault):
            text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
            result = Fault(completion(text), _candidate(text))
        self._respond(result, request.provider == "gemini")

    def _respond(self, result, as_gemini):
        if result.hang:
            self.server.owner.stopping.wait()
        elif response := result.gemini if as_gemini else result.chat:
            with suppress(ConnectionError):  # The client may have timed out, or been killed.
                self._send(*response)

    def _send(self, status, body, headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        kind = "text/html" if isinstance(body, bytes) else "application/json"
        self.send_response(status)
        for name, value in ({"content-type": kind, "content-length": len(data)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class ModelServer:
    """`answer(request)` returns the reply, as a str or a dict, or a Fault.

    An exception in `answer` drops the connection, and is raised again when the `with` block ends.
    """

    def __init__(self, answer):
        self.answer, self.look_up = answer, _look_up
        self.requests = []
        self.errors = []
        self.stopping = threading.Event()

    def __enter__(self):
        self._http = _Server(("127.0.0.1", 0), Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()
        if self.errors:
            raise self.errors[0]

    def env(self, *providers):
        """The environment variables that point Bhashya here."""
        return {variable(field): value for field, value in self._fields(providers).items()}

    def settings(self, home, *providers, **overrides):
        return Settings(home=home, **self._fields(providers) | overrides)

    def _fields(self, providers):
        fields = {
            "groq": {"groq_api_key": KEYS["groq"], "groq_base_url": self.url},
            "gemini": {"gemini_api_key": KEYS["gemini"], "google_gemini_base_url": self.url},
            "openai": {"llm_key": KEYS["openai"], "llm_url": f"{self.url}/v1", "llm_model": LOCAL_MODEL},
        }
        return {field: value for provider in providers for field, value in fields[provider].items()}
