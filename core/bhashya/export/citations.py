"""References as BibTeX and CSL-JSON, for a reference manager."""

import unicodedata
from collections import Counter
from collections.abc import Iterator

import regex

from bhashya.export.document import one_line
from bhashya.export.sources import Name, Reference

# BibTeX counts even escaped braces, so those are written as commands.
_TEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)


def bibtex(references: list[Reference]) -> str:
    entries = []
    for key, r in _keyed(references):
        fields = {
            "author": r.author and _tex_name(r.author),
            "translator": r.translator and _tex_name(r.translator),
            "title": f"{{{_tex(r.title)}}}",
            "year": r.year,
            "date": r.published,
            "publisher": r.publisher,
            "howpublished": _tex(r.site),
            "url": r.url,
            "urldate": r.fetched,
            "note": _tex(r.note),
        }
        rows = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        entries.append(f"@{'book' if r.is_book else 'misc'}{{{key},\n{rows}}}\n")
    return "\n".join(entries)


def csl(references: list[Reference]) -> list[dict[str, object]]:
    items: list[dict[str, object]] = []
    for key, r in _keyed(references):
        fields = {
            "id": key,
            "type": "book" if r.is_book else "webpage",
            "title": r.title,
            "author": r.author and [_csl_name(r.author)],
            "translator": r.translator and [_csl_name(r.translator)],
            "issued": _csl_date(r.published or r.year),
            "accessed": _csl_date(r.fetched),
            "container-title": r.site,
            "publisher": r.publisher,
            "URL": r.url,
            "note": r.note,
        }
        items.append({name: value for name, value in fields.items() if value})
    return items


def _keyed(references: list[Reference]) -> Iterator[tuple[str, Reference]]:
    """Keys such as tagore1912 and tagore1912-2."""
    seen: Counter[str] = Counter()
    for r in references:
        name = unicodedata.normalize("NFKD", Name.of(r.author).family if r.author else r.title)
        key = (regex.sub("[^a-z]", "", name.lower())[:20] or "source") + str(r.year or "")
        seen[key] += 1
        yield key + f"-{seen[key]}" * (seen[key] > 1), r


def _tex(text: str) -> str:
    return one_line(text).translate(_TEX)


def _tex_name(words: str) -> str:
    name = Name.of(words)
    return _tex(name.inverted) if name.given else f"{{{_tex(words)}}}"


def _csl_date(date: str | int | None) -> dict[str, object] | None:
    return {"date-parts": [[int(part) for part in str(date).split("-")]]} if date else None


def _csl_name(words: str) -> dict[str, str]:
    name = Name.of(words)
    return name._asdict() if name.given else {"literal": words}
