"""The corpus's books, each parsed once for all the tests that read it."""

from functools import cache

from bhashya.texts.files import book_from_path

real_book = cache(book_from_path)
