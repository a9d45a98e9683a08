"""A model that fails at random in every way that the loopback server knows, and notes when it is asked."""

import random
import time
from collections import Counter, defaultdict

from tests import servers
from tests.fake_reader import honest
from tests.fake_researcher import researcher

FAULTS = {
    "429 with a delay": servers.rate_limited(2),
    "429 with none": servers.rate_limited(),
    "daily quota": servers.daily_quota(),
    "too large": servers.too_large(),
    "wrong key": servers.wrong_key(),
    "retired model": servers.retired_model(),
    "503": servers.server_error(),
    "cut off": servers.cut_off('{"observations": ['),
    "refused JSON": servers.json_validate_failed("{]"),
    "malformed JSON": "{]",
    "recitation": servers.blocked(),
    "blocked prompt": servers.blocked_prompt(),
    "empty": servers.empty(),
    "a proxy's page": servers.raw(502, b"<h1>Bad gateway</h1>"),
    "dropped": servers.dropped(),
    "hung": servers.hung(),
}
_REPAIR = "\n\nYour last reply could not be used"


def stand_in(request):
    return (researcher if request.schema_name in ("Searches", "Draft", "Findings", "Faults") else honest)(request)


class Weather:
    def __init__(self, seed):
        self.rate = 0.0
        self.faults = Counter()
        self.asked = defaultdict(list)
        """For each prompt, the times at which it arrived."""
        self._chance, self._deck = random.Random(seed), []

    def __call__(self, request):
        self.asked[request.system, request.user.partition(_REPAIR)[0]].append(time.time())
        if self._chance.random() >= self.rate:
            return stand_in(request)
        # Dealt from a shuffled deck, so that a short trial meets every kind.
        deck = self._deck = self._deck or self._chance.sample(list(FAULTS), len(FAULTS))
        self.faults[name := deck.pop()] += 1
        return FAULTS[name]
