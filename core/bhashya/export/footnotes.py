"""Word's own footnotes, for which python-docx has no interface."""

from typing import Any

from docx.document import Document as WordFile
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.parts.story import StoryPart
from docx.text.paragraph import Paragraph


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


class Footnotes:
    """Word numbers them as they are first marked, which is how a document numbers its notes."""

    def __init__(self, file: WordFile, mark_style: str) -> None:
        self._mark_style, self._marked = mark_style, set[int]()
        self._notes, listed = element("footnotes"), element("footnotePr")
        for number, rule in ((-1, "separator"), (0, "continuationSeparator")):
            self._notes.append(element("footnote", element("p", element("r", element(rule))), type=rule, id=number))
            listed.append(element("footnote", id=number))
        file.settings.element.find(qn("w:compat")).addprevious(listed)
        name, package = PackURI("/word/footnotes.xml"), file.part.package
        self._part = StoryPart(name, CONTENT_TYPE.WML_FOOTNOTES, self._notes, package)
        file.part.relate_to(self._part, RELATIONSHIP_TYPE.FOOTNOTES)

    def add(self, number: int) -> Paragraph:
        """A note's paragraph, to be filled."""
        paragraph = Paragraph(element("p", self._raised(element("footnoteRef"))), self._part)
        paragraph.add_run("\t")
        self._notes.append(element("footnote", paragraph._p, id=number))
        return paragraph

    def mark(self, paragraph: Paragraph, numbers: tuple[int, ...]) -> None:
        """A note is printed once. A later mark is a cross-reference, which Word can renumber with it."""
        for at, number in enumerate(numbers):
            name = f"_Ref{number:09}"
            if at:
                paragraph._p.append(self._raised(text=","))
            if number in self._marked:
                paragraph._p.append(
                    element("fldSimple", self._raised(text=str(number)), instr=rf"NOTEREF {name} \f \h")
                )
            else:
                self._marked.add(number)
                paragraph._p.append(element("bookmarkStart", id=number, name=name))
                paragraph._p.append(self._raised(element("footnoteReference", id=number)))
                paragraph._p.append(element("bookmarkEnd", id=number))

    def _raised(self, *children: Any, text: str = "") -> Any:
        run = element("r", *children)
        run.style = self._mark_style
        if text:
            run.add_t(text)
        return run
