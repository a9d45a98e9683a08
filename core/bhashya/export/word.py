"""A document as a Word file. Each kind of paragraph has a named style, so that a scholar can restyle it at once."""

from datetime import UTC, datetime
from io import BytesIO
from itertools import zip_longest
from typing import Any, NamedTuple

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from bhashya.export.document import Document, Style, Words
from bhashya.export.footnotes import Footnotes, element

_ACCENT, _QUIET, _INK = "9A3B26", "675F55", "000000"
_LONGEST_PROPERTY = 255


class _Look(NamedTuple):
    name: str
    size: float
    before: float = 0
    after: float = 6
    indent: float = 0
    hanging: float = 0
    colour: str = _INK
    leading: float = 1.15


_LOOKS: dict[Style, _Look] = {
    "title": _Look("Title", 20),
    "heading": _Look("Heading 1", 14, before=20),
    "subheading": _Look("Heading 2", 11, before=12, after=4, colour=_ACCENT),
    "text": _Look("Normal", 10.5),
    "small": _Look("Small Print", 9, after=10, colour=_QUIET),
    "item": _Look("List Bullet", 10.5, after=4, indent=0.6, hanging=0.6),
    "line": _Look("Verse Line", 11, after=0, indent=1.2, hanging=1.2),
    "last_line": _Look("Passage", 11, after=8, indent=1.2, hanging=1.2),
    "quotation": _Look("Quotation", 10.5, indent=1.2),
    "note": _Look("footnote text", 8.5, after=2, indent=0.6, hanging=0.6, leading=1),
    "source": _Look("Bibliography", 9, after=3, indent=0.8, hanging=0.8, leading=1),
}


def word(document: Document) -> bytes:
    file = _blank(document.title)
    styles = {style: _style(file, look) for style, look in _LOOKS.items()}
    footnotes = Footnotes(file, _mark_style(file))
    for paragraph, following in zip_longest(document.paragraphs, document.paragraphs[1:]):
        is_note = paragraph.style == "note"
        if not is_note and following and following.style == "note":  # the heading of the notes
            continue
        written = footnotes.add(int(paragraph.number)) if is_note else file.add_paragraph()
        written._p.style = styles[paragraph.style]  # setting a style by name searches them all, for every line
        if paragraph.new_page:
            written.paragraph_format.page_break_before = True
        if paragraph.number and not is_note:
            number = written.add_run(f"{paragraph.number}\t").font
            number.size, number.color.rgb = Pt(8), RGBColor.from_string(_QUIET)
        for words in paragraph.words:
            _add(written, words)
            footnotes.mark(written, words.notes)
    file.save(data := BytesIO())
    return data.getvalue()


def _blank(title: str) -> WordFile:
    file = docx.Document()
    about, page = file.core_properties, file.sections[0]
    about.title, about.author, about.comments = title[:_LONGEST_PROPERTY], "", ""
    about.created = about.modified = datetime.now(UTC)
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.8)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(element("fldSimple", instr="PAGE"))
    return file


def _style(file: WordFile, look: _Look) -> str:
    """Sets up a style, and gives its id."""
    styles: Any = file.styles
    style = styles[look.name] if look.name in styles else styles.add_style(look.name, WD_STYLE_TYPE.PARAGRAPH)
    # The template's theme fonts would outrank ours. Bengali is set in the face and size for complex scripts.
    properties = style.element.get_or_add_rPr()
    properties.clear()
    style.font.name, style.font.size = "Georgia", Pt(look.size)
    style.font.bold, style.font.color.rgb = look.name.startswith("Heading"), RGBColor.from_string(look.colour)
    style.font.cs_bold = style.font.bold
    properties.rFonts.set(qn("w:cs"), "Nirmala UI")
    properties.extend([element("szCs", val=f"{look.size * 2:.0f}"), element("lang", bidi="bn-IN")])
    for unwanted in style.element.xpath("w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        unwanted.getparent().remove(unwanted)
    shape = style.paragraph_format
    shape.space_before, shape.space_after, shape.line_spacing = Pt(look.before), Pt(look.after), look.leading
    shape.left_indent, shape.first_line_indent, shape.widow_control = Cm(look.indent), Cm(-look.hanging), True
    return str(style.style_id)


def _mark_style(file: WordFile) -> str:
    styles: Any = file.styles
    style = styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
    style.font.superscript = True
    return str(style.style_id)


def _add(paragraph: WordParagraph, words: Words) -> None:
    run = paragraph.add_run(words.text)
    if words.face:
        run.italic, run.bold = words.face == "italic", words.face == "bold"
        run.font.cs_italic, run.font.cs_bold = run.italic, run.bold
    if words.link:
        link = element("hyperlink")
        link.set(qn("r:id"), paragraph.part.relate_to(words.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        link.append(run._r)
        paragraph._p.append(link)
