"""A clock that moves only while someone sleeps, and a Groq that keeps its documented limits by it."""

import json
import math
import threading
import time
from collections import Counter

from tests.servers import Fault, chat_error, completion

FREE = {"TPM": 8000, "RPM": 30, "TPD": 200_000, "RPD": 1000}
PAID = {"TPM": 250_000, "RPM": 1000, "RPD": 500_000}
_NAMES = {"T": "tokens", "R": "requests", "M": "minute", "D": "day"}
_SECONDS = {"M": 60, "D": 86_400}


class Clock:
    def __init__(self):
        self.began = self.time = time.time()

    def now(self):
        return self.time

    def sleep(self, seconds):
        until = self.time + seconds
        time.sleep(0.0001)
        self.time = max(self.time, until)


class MeteredGroq:
    """An `answer` for ModelServer. Each allowance returns evenly, and the unused output cap is never given back."""

    def __init__(self, answer, clock, limits=FREE):
        self.answer, self.clock, self.limits = answer, clock, limits
        self.statuses = Counter()
        self._used = {}
        self._lock = threading.Lock()

    def __call__(self, request):
        prompt = len((request.system + request.user + json.dumps(request.schema)).encode()) // 4
        with self._lock:
            refusal = self._admit(request.model, prompt + request.max_tokens)
            headers = self._headers(request.model)
            self.statuses[refusal[0] if refusal else 200] += 1
        status, body, more = refusal or completion(json.dumps(self.answer(request)))
        return Fault((status, body, more | headers))

    def _rate(self, name):
        return self.limits[name] / _SECONDS[name[2]]

    def _left(self, model, name):
        used, at = self._used.get((model, name), (0, 0))
        return self.limits[name] - max(0, used - (self.clock.now() - at) * self._rate(name))

    def _admit(self, model, tokens):
        if tokens > self.limits["TPM"]:
            return chat_error(413, "rate_limit_exceeded", "Request too large on tokens per minute (TPM).")
        after = {name: self._left(model, name) - (tokens if name[0] == "T" else 1) for name in self.limits}
        seconds, name = max((-left / self._rate(name), name) for name, left in after.items())
        if seconds > 0:
            message = f"Rate limit reached on {_NAMES[name[0]]} per {_NAMES[name[2]]} ({name})."
            return chat_error(429, "rate_limit_exceeded", message, {"retry-after": math.ceil(seconds)})
        self._used |= {(model, name): (self.limits[name] - left, self.clock.now()) for name, left in after.items()}
        return None

    def _headers(self, model):
        headers = {}
        for unit, name in (("tokens", "TPM"), ("requests", "RPD")):
            limit, left = self.limits[name], self._left(model, name)
            values = {"limit": limit, "remaining": int(left), "reset": f"{(limit - left) / self._rate(name):.2f}s"}
            headers |= {f"x-ratelimit-{what}-{unit}": value for what, value in values.items()}
        return headers
