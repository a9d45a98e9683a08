"""Files that name a path or an address get neither. A server of our own listens for the attempt."""

import select
import socket
import zipfile
from io import BytesIO

import pytest

from bhashya.errors import InputError
from bhashya.essays.files import essay_from_bytes
from tests.graphfiles import tables
from tests.texts import making

SECRET = "marmalade"


@pytest.fixture(params=["path", "file", "http"])
def target(request, tmp_path):
    (path := tmp_path / "secret.txt").write_text(SECRET)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        yield {"path": str(path), "file": path.as_uri(), "http": f"http://127.0.0.1:{port}/"}[request.param]
        assert select.select([listener], [], [], 0)[0] == []


def outcome(read, *arguments):
    try:
        return repr(read(*arguments))
    except InputError as error:
        return str(error)


def with_entity(data, words, target):
    """The archive, with `words` replaced by an external entity in each part that has them."""
    old = zipfile.ZipFile(BytesIO(data))
    parts = {name: old.read(name) for name in old.namelist()}
    changed = [name for name in parts if words in parts[name]]
    assert changed
    for name in changed:
        body = parts[name].split(b"?>", 1)[-1].replace(words, b"&x;")
        parts[name] = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{target}">]>'.encode() + body
    return making.archive(parts)


def test_a_book_includes_nothing(target):
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" parse="text" href="{target}"/>'
    embedded = f'<p>A line.</p><img src="{target}"/><iframe src="{target}"></iframe><object data="{target}"></object>'
    kept = {
        "a.xml": making.tei(f"<div><p>A line. {include}</p></div>", f'<!DOCTYPE TEI SYSTEM "{target}">'),
        "a.html": making.page(embedded),
        "a.md": f"---\ntitle: !include {target}\n---\nA line.\n\n![a]({target})\n",
        "a.epub": making.epub([embedded]),
    }
    for name, data in kept.items():
        book = outcome(making.read, data, name)
        assert "A line." in book
        assert SECRET not in book
    entity = making.tei("<div><p>&x;</p></div>", f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{target}">]>')
    assert "external entity" in outcome(making.read, entity, "a.xml")


def test_an_epub_s_chapters_are_only_its_own(target, tmp_path):
    old = zipfile.ZipFile(BytesIO(making.epub()))
    parts = {name: old.read(name).replace(b'href="', f'href="{target}#'.encode()) for name in old.namelist()}
    escaping = {str(tmp_path / "written.txt"): b"x", "../written.txt": b"x"}
    assert SECRET not in outcome(making.read, making.archive(parts | escaping), "a.epub")
    assert not [*tmp_path.glob("written.txt"), *tmp_path.parent.glob("written.txt")]


def test_word_files_and_workbooks_resolve_no_entity(target, tmp_path):
    import docx

    document = docx.Document()
    document.add_paragraph("A line of PLACE.")
    document.save(out := BytesIO())
    word = with_entity(out.getvalue(), b"PLACE", target)
    assert SECRET not in outcome(making.read, word, "a.docx") + outcome(essay_from_bytes, word, "a.docx")
    rows = [["subject", "relation", "claim", "source"], ["Ada Vale", "DESCRIBED_AS", "She lived at PLACE.", "A Life"]]
    plain, home = tables.workbook({"Facts": rows}), tables.empty_home(tmp_path / "home")
    assert "PLACE" in outcome(tables.preview, home, plain, "a.xlsx")
    assert SECRET not in outcome(tables.preview, home, with_entity(plain, b"PLACE", target), "a.xlsx")
