"""A document as Markdown, in the part of it that every viewer shows alike."""

from bhashya.export.document import Document, Paragraph, Words
from bhashya.runs.printing import escape_markdown

_OPENINGS = {
    "title": "# ",
    "heading": "## ",
    "subheading": "### ",
    "item": "- ",
    "source": "- ",
    "quotation": "> ",
    "line": "`{}` ",
    "last_line": "`{}` ",
    "note": "{}. ",
}
_FACES = {"": "", "italic": "*", "bold": "**"}


def markdown(document: Document) -> str:
    rows = []
    for paragraph, following in zip(document.paragraphs, [*document.paragraphs[1:], None], strict=True):
        opening = _OPENINGS.get(paragraph.style, "").format(paragraph.number)
        rows.append(opening + "".join(map(_words, paragraph.words)).strip() + _ending(paragraph, following))
    return "".join(rows)


def _ending(paragraph: Paragraph, following: Paragraph | None) -> str:
    if paragraph.style == "line":
        return "  \n"
    in_list = following and following.style == paragraph.style and paragraph.style in ("item", "note", "source")
    return "\n" if in_list or not following else "\n\n"


def _words(words: Words) -> str:
    if words.link:
        return f"<{words.link}>"
    text = words.text
    if bare := text.strip():  # emphasis cannot begin or end with a space
        face = _FACES[words.face]
        text = text.replace(bare, face + escape_markdown(bare) + face)
    return text + (f" [{', '.join(map(str, words.notes))}]" if words.notes else "")
