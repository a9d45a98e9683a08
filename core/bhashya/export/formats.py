"""The formats by name. A writer is imported only when its file is asked for."""

import json
import re
from typing import TYPE_CHECKING, NamedTuple

from bhashya.errors import InputError

if TYPE_CHECKING:
    from bhashya.export.document import Document
    from bhashya.home import Home
    from bhashya.runs.reading import Reading


class Format(NamedTuple):
    label: str
    suffix: str
    mime: str

    @property
    def is_json(self) -> bool:
        return self.suffix.endswith(".json")


FORMATS = {
    "docx": Format("Word", ".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "html": Format("Web page", ".html", "text/html"),
    "markdown": Format("Markdown", ".md", "text/markdown"),
    "annotations": Format("Web Annotation", ".annotations.json", "application/ld+json"),
    "tei": Format("TEI", ".xml", "application/tei+xml"),
    "bibtex": Format("BibTeX", ".bib", "application/x-bibtex"),
    "csl": Format("CSL-JSON", ".csl.json", "application/json"),
    "bundle": Format("Bundle", ".bundle.json", "application/json"),
}
ALIASES = {"md": "markdown", "word": "docx"}
DOCUMENTS = ("docx", "html", "markdown")


def formats_for(reading: "Reading") -> list[str]:
    return [name for name in FORMATS if name != "tei" or not reading.run.plan.research]


def export(home: "Home", reading: "Reading", name: str) -> bytes:
    from bhashya.export import annotations, bundle, citations, sources, tei, unpacking
    from bhashya.export.reading import finished, reading_document

    finished(reading)
    if name not in formats_for(reading):
        raise InputError("TEI marks up the text of a reading: for the passages of an answer, export annotations.")
    match name:
        case "annotations":
            return _json(annotations.annotations(home, reading))
        case "tei":
            return tei.tei(home, reading).encode()
        case "bibtex":
            return citations.bibtex(sources.all_references(home, reading)).encode()
        case "csl":
            return _json(citations.csl(sources.all_references(home, reading)))
        case "bundle":
            data = bundle.pack(home, reading)
            unpacking.checked(data, "The bundle")  # better refused now than when a colleague opens it
            return data
    return write(reading_document(home, reading), name)


def write(document: "Document", name: str) -> bytes:
    from bhashya.export.markdown import markdown
    from bhashya.export.webpage import webpage

    if name == "docx":
        from bhashya.export.word import word  # slow to import

        return word(document)
    return (webpage if name == "html" else markdown)(document).encode()


def document_format(file: str) -> str:
    for name in DOCUMENTS:
        if file.lower().endswith(FORMATS[name].suffix):
            return name
    raise InputError(f"{file} must end in .docx, .html or .md, which says what to write.")


def file_name(title: str, name: str) -> str:
    words = re.findall(r"[^\W_]+", title.lower().replace("’", ""), re.ASCII)
    return ("-".join(words)[:80] or "bhashya") + FORMATS[name].suffix


def _json(value: object) -> bytes:
    return f"{json.dumps(value, ensure_ascii=False, indent=1)}\n".encode()
