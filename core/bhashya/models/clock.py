"""The time by which requests are paced and quotas waited for. Tests put a faster clock in its place."""

import time
from datetime import datetime

now = time.time
sleep = time.sleep


def in_words(moment: float) -> str:
    """With the zone, as the reader may be on another machine."""
    return datetime.fromtimestamp(moment).astimezone().strftime("%H:%M %Z on %Y-%m-%d")
