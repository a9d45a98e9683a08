"""Reads each kind of download as its own program would, and says what in it is more than text."""

import csv
import json
import re
from io import BytesIO, StringIO
from zipfile import ZipFile

import openpyxl
from lxml import etree
from markdown_it import MarkdownIt


def rendered_markdown(data):
    """With what GitHub and other viewers add: mathematics, emoji, and links made of bare addresses."""
    text = re.sub(r"(?<!\\)\$x\$", "<span class=math>x</span>", data.decode())
    text = re.sub(r"(?<!\\):cactus:", "🌵", text)
    text = re.sub(r"(?<= )http://\S+", r"<\g<0>>", text)
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    # A source's link is told from a leak by its `rel`, as on the pages, and then by its address.
    return f"<meta charset=utf-8>{html.replace('<a href', '<a rel=noreferrer href')}".encode()


def _xml(data):
    root = etree.fromstring(data)
    made = [element for element in root.iter("{*}u", "{*}img") if "zq" in (element.text or element.get("src", ""))]
    values = [value for element in root.iter("*") for value in element.values()]
    return "".join([*root.itertext(), *values]), [etree.tostring(element) for element in made]


def _word(data):
    archive = ZipFile(BytesIO(data))
    parts = [_xml(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")]
    links = [link for name in archive.namelist() if name.endswith(".rels") for link in etree.XML(archive.read(name))]
    outside = [link.attrib for link in links if link.get("TargetMode") == "External"]
    strays = [link for link in outside if not (link["Type"].endswith("hyperlink") and "/cited/" in link["Target"])]
    return "".join(text for text, _ in parts), [*strays, *(leak for _, leaks in parts for leak in leaks)]


def _csv(data):
    cells = [cell for row in csv.reader(StringIO(data.decode("utf-8-sig"))) for cell in row]
    return "\n".join(cells), [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def _xlsx(data):
    cells = [cell for sheet in openpyxl.load_workbook(BytesIO(data)) for row in sheet for cell in row]
    active = [cell.value for cell in cells if cell.data_type == "f" or cell.hyperlink]
    return "\n".join(str(cell.value) for cell in cells), active


def _bibtex(data):
    """Each row is an entry's start, its end or one field, with balanced braces and no mathematics."""
    field = r"  \w+ = \{(?:[^{}$]|\\\$|\{(?:[^{}$]|\\\$|\{\})*\})*\},"
    rows = data.decode().splitlines()
    return data.decode(), [row for row in rows if not re.fullmatch(rf"@\w+\{{[\w-]+,|\}}|{field}|", row)]


def _json(data):
    return json.dumps(json.loads(data), ensure_ascii=False), []


READERS = {"docx": _word, "xml": _xml, "graphml": _xml, "csv": _csv, "xlsx": _xlsx, "bib": _bibtex, "json": _json}
"""Each gives the file's text and its leaks."""
