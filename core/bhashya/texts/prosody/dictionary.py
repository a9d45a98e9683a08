"""Looks up English words in the CMU dictionary, as gruut ships it: American speech, in IPA."""

import sqlite3
from bisect import bisect_left
from functools import cache, lru_cache

Phones = tuple[str, ...]

PRIMARY, SECONDARY = "ˈ", "ˌ"
_VOWELS = "aeiouæɑɔəɚɛɪʊʌ"


def bare(phone: str) -> str:
    return phone.lstrip(PRIMARY + SECONDARY)


def is_vowel(phone: str) -> bool:
    return bare(phone)[0] in _VOWELS


@cache
def word_table() -> tuple[sqlite3.Connection, range]:
    from gruut_lang_en import get_lang_dir

    uri = f"{(get_lang_dir() / 'lexicon.db').as_uri()}?immutable=1"
    database = sqlite3.connect(uri, uri=True, check_same_thread=False, cached_statements=0)
    return database, range(1, database.execute("SELECT max(id) FROM word_phonemes").fetchone()[0] + 1)


@lru_cache(maxsize=1 << 14)
def _word_at(row: int) -> str:
    return str(word_table()[0].execute("SELECT word FROM word_phonemes WHERE id = ?", (row,)).fetchone()[0])


@lru_cache(maxsize=1 << 14)
def look_up(word: str) -> tuple[Phones, ...]:
    """The usual pronunciation first. The table has no index, but it is in order to within a few rows."""
    database, rows = word_table()
    first = bisect_left(rows, word, key=_word_at) + rows.start
    query = "SELECT phonemes FROM word_phonemes WHERE id BETWEEN ? AND ? AND word = ? ORDER BY pron_order"
    return tuple(tuple(phones.split()) for (phones,) in database.execute(query, (first - 8, first + 8, word)))
