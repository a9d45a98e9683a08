"""Books that can be fetched by name from a Project Gutenberg mirror."""

import re
import tomllib
from urllib.parse import urlsplit

from bhashya.errors import InputError, ServiceError
from bhashya.records.base import Record
from bhashya.records.knowledge import alias_key
from bhashya.records.texts import Book
from bhashya.shipped import shipped
from bhashya.texts.plain import MAX_BYTES, decode, parse_book

_CONNECT_SECONDS = 4
_READ_SECONDS = 10


class Listing(Record):
    title: str
    gutenberg: int
    first_run: bool = False


def catalogue() -> list[Listing]:
    listed = tomllib.loads(shipped("kg_seed/catalogue.toml").read_text("utf-8"))["book"]
    return [Listing.model_validate(book) for book in listed]


def find_listing(name: str) -> Listing:
    """By title, a part of one, or any Gutenberg number."""
    if name.isdecimal():
        return Listing(title=f"Gutenberg book {int(name)}", gutenberg=int(name))
    found = [listing for listing in catalogue() if alias_key(name) in alias_key(listing.title)]
    if len(found) != 1:
        titles = ", ".join(listing.title for listing in found or catalogue())
        raise InputError(f"{name!r} does not name one book in the catalogue: choose from {titles}.")
    return found[0]


def fetch(listing: Listing, mirror: str) -> Book:
    import httpx  # slow to import

    url = f"{mirror.rstrip('/')}/cache/epub/{listing.gutenberg}/pg{listing.gutenberg}.txt"
    failed = f"{listing.title} could not be fetched from {urlsplit(mirror).hostname}"
    cut_off = f"{failed}: the download was cut off before the end of the book."
    timeout = httpx.Timeout(_READ_SECONDS, connect=_CONNECT_SECONDS)
    data = bytearray()

    def stay(request: httpx.Request) -> None:
        if request.url.netloc != httpx.URL(url).netloc:
            raise ServiceError(f"{failed}, which redirected to another site.")

    client = httpx.Client(timeout=timeout, follow_redirects=True, event_hooks={"request": [stay]})
    try:
        with client, client.stream("GET", url) as response:
            if response.status_code != httpx.codes.OK:
                raise ServiceError(f"{failed}, which answered HTTP {response.status_code}.")
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        if data:
            raise ServiceError(cut_off) from error
        raise ServiceError(f"{failed}: there is no network, or the site did not answer.") from error
    text = decode(bytes(data), listing.title)
    if not re.search(r"(?i)\*\*\* ?START OF", text):
        raise ServiceError(f"{failed}, which sent something other than a Project Gutenberg book.")
    if not re.search(r"(?i)\*\*\* ?END OF", text):
        raise ServiceError(cut_off)
    return parse_book(text)
